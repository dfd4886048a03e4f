package table

import (
	"encoding/csv"
	"io"
	"regexp"
	"strings"
)

var (
	// altered matches text that a spreadsheet would run, round or strip of its zeros.
	altered = regexp.MustCompile(`^'*([=+\-@\t\r＝＋－＠]|\d{12,}$|0\d+$)|^'+\d+$`)
	// guarded matches such text behind the apostrophe that protects it.
	guarded = regexp.MustCompile(`^'+([=+\-@\t\r＝＋－＠]|\d+$)`)
)

// A Writer writes CSV that Excel opens as UTF-8, with every cell kept as
// text. [Parse] reads the same cells back.
type Writer struct{ csv *csv.Writer }

// NewWriter starts a sheet with its header.
func NewWriter(w io.Writer, header ...string) *Writer {
	_, _ = io.WriteString(w, "\ufeff") // a failing writer fails again in Flush
	sheet := &Writer{csv.NewWriter(w)}
	sheet.Write(header...)
	return sheet
}

// Write adds a row, and may change cells. Flush reports any error.
func (w *Writer) Write(cells ...string) {
	for i, cell := range cells {
		cell = strings.TrimSpace(cell)
		// Words and short numbers are most of a sheet, and skip the pattern.
		plain := cell == "" || 'A' <= cell[0] && cell[0] <= 'z' || '1' <= cell[0] && cell[0] <= '9' && len(cell) < 12
		if !plain && altered.MatchString(cell) {
			cells[i] = "'" + cell
		}
	}
	_ = w.csv.Write(cells)
}

// Flush ends the sheet.
func (w *Writer) Flush() error {
	w.csv.Flush()
	return w.csv.Error()
}

var escaper = strings.NewReplacer(`\`, `\\`, ";", `\;`, "；", `\；`)

// Join writes a list into one cell, separated by semicolons.
func Join(items []string) string {
	escaped := make([]string, 0, 8)
	for _, item := range items {
		if strings.ContainsAny(item, `\;；`) {
			item = escaper.Replace(item)
		}
		escaped = append(escaped, item)
	}
	return strings.Join(escaped, ";")
}

// Split reads a list from one cell. Either width of semicolon separates, and
// a backslash makes the next one literal.
func Split(cell string) []string {
	var items []string
	var item strings.Builder
	end := func() {
		if s := strings.TrimSpace(item.String()); s != "" {
			items = append(items, s)
		}
		item.Reset()
	}
	escaped := false
	for _, r := range cell {
		separator := r == ';' || r == '；'
		switch {
		case escaped && !separator && r != '\\':
			item.WriteString(`\` + string(r))
		case !escaped && separator:
			end()
		case escaped || r != '\\':
			item.WriteRune(r)
		}
		escaped = !escaped && r == '\\'
	}
	if escaped {
		item.WriteByte('\\')
	}
	end()
	return items
}
