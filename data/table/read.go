package table

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/unicode/norm"
)

// titleRows is how far down a header may stand.
const titleRows = 30

// ErrNoHeader reports that no row looked like the header that was asked for.
var ErrNoHeader = errors.New("no header row")

// A Table is a header and the rows below it. Its methods keep the first
// fault that they meet, and [Table.Rows] stops there: check [Table.Err].
type Table struct {
	Name   string
	Header []string

	columns map[string]int // by Key; -1 for a name that stands twice
	next    source
	err     error
}

// A source yields records with their line numbers, then io.EOF.
type source func() ([]string, int, error)

// A Row is one record. Its cells are trimmed.
type Row struct {
	Line  int
	cells []string
	t     *Table
}

// A Column is a position in a table; Absent is one that it does not have.
type Column int

// Absent is the column that reads as empty in every row.
const Absent Column = -1

// Key reduces a column name to what survives retyping: no case, width,
// spaces, hyphens or underscores.
func Key(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || r == '_' || r == '-' || unicode.Is(unicode.Cf, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKC.String(name))
}

// Parse opens CSV, TSV or xlsx bytes at the first row that isHeader accepts.
// Asking for the header settles the separator, the worksheet and any title
// rows at once.
func Parse(name string, data []byte, encoding string, isHeader func(*Table) bool) (*Table, error) {
	sources, err := readings(name, data, encoding)
	if err != nil {
		return nil, err
	}
	var first []string
	for _, next := range sources {
		for range titleRows {
			cells, _, err := next()
			if err != nil || len(cells) > MaxColumns {
				break
			}
			t := &Table{Name: name, next: next, columns: map[string]int{}}
			for i, cell := range cells {
				t.Header = append(t.Header, trim(cell))
				key := Key(cell)
				if _, twice := t.columns[key]; twice {
					i = -1
				}
				t.columns[key] = i
			}
			delete(t.columns, "")
			if isHeader(t) {
				return t, nil
			}
			if len(t.columns) > len(first) {
				first = t.Header
			}
		}
	}
	if first == nil {
		return nil, fmt.Errorf("%s: %w (the file is empty, or wider than %d columns)", name, ErrNoHeader, MaxColumns)
	}
	return nil, fmt.Errorf("%s: %w that fits (the widest row is %.200q)", name, ErrNoHeader, strings.Join(first, ", "))
}

// IsWorkbook reports whether the bytes are a zip archive, as xlsx is.
func IsWorkbook(data []byte) bool { return bytes.HasPrefix(data, []byte("PK\x03\x04")) }

// readings lists the ways to read a file: a source per worksheet or separator.
func readings(name string, data []byte, encoding string) ([]source, error) {
	if bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")) {
		return nil, fmt.Errorf("%s is an old or password-protected Excel file; save it as .xlsx or CSV", name)
	}
	if IsWorkbook(data) {
		return worksheets(name, data)
	}
	text, err := Text(name, data, encoding)
	if err != nil {
		return nil, err
	}
	if bytes.Count(text, []byte("\n")) < bytes.Count(text, []byte("\r"))/2 {
		text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	}
	var sources []source
	for _, separator := range ",;\t|，" {
		r := csv.NewReader(bytes.NewReader(text))
		r.Comma, r.FieldsPerRecord, r.LazyQuotes, r.TrimLeadingSpace = separator, -1, true, separator != '\t'
		sources = append(sources, func() ([]string, int, error) {
			from := r.InputOffset()
			cells, err := r.Read()
			if err != nil {
				return nil, 0, err
			}
			line, _ := r.FieldPos(0)
			// A stray quote is harmless inside a line, but an open one swallows the rows below.
			raw := bytes.TrimSpace(text[from:r.InputOffset()])
			if bytes.IndexByte(raw, '\n') >= 0 && bytes.Count(raw, []byte(`"`))%2 == 1 {
				return nil, line, errors.New("a quotation mark opens here and is never closed")
			}
			return cells, line, nil
		})
	}
	return sources, nil
}

func worksheets(name string, data []byte) ([]source, error) {
	const unzipped = 2 * MaxBytes
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: unzipped, UnzipXMLSizeLimit: unzipped})
	if err != nil {
		return nil, fmt.Errorf("%s is not a readable xlsx workbook: %w", name, err)
	}
	var sources []source
	for _, sheet := range book.GetSheetList() {
		rows, err := book.Rows(sheet)
		if err != nil {
			continue // a chart sheet has no rows
		}
		line := 0
		sources = append(sources, func() ([]string, int, error) {
			if line++; !rows.Next() {
				return nil, line, io.EOF
			}
			cells, err := rows.Columns(excelize.Options{RawCellValue: true})
			return cells, line, err
		})
	}
	return sources, nil
}

// Has reports whether the table has a column under any of the names.
func (t *Table) Has(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { _, ok := t.columns[Key(name)]; return ok })
}

// Column finds the first of the names that the table has.
func (t *Table) Column(names ...string) Column {
	for _, name := range names {
		if i, ok := t.columns[Key(name)]; ok {
			if i < 0 && t.err == nil {
				t.err = fmt.Errorf("%s has two columns named %q; rename or delete one", t.Name, name)
			}
			return Column(i)
		}
	}
	return Absent
}

// Rename gives the column now called from the name to, in place of any
// column that had it. It reports whether there was such a column.
func (t *Table) Rename(from, to string) bool {
	i, ok := t.columns[Key(from)]
	if !ok || i < 0 {
		return false
	}
	if old, taken := t.columns[Key(to)]; taken && old >= 0 {
		t.Header[old] = ""
	}
	t.columns[Key(to)], t.Header[i] = i, to
	return true
}

// Rows yields the rows below the header, once. It passes over empty rows and
// repeats of the header.
func (t *Table) Rows() iter.Seq[Row] {
	return func(yield func(Row) bool) {
		for count := 0; t.err == nil; count++ {
			cells, line, err := t.next()
			if errors.Is(err, io.EOF) {
				return
			}
			row := Row{Line: line, t: t}
			width := 0
			for i := range cells {
				if cells[i] = trim(cells[i]); cells[i] != "" {
					width = i + 1
				}
			}
			row.cells = cells[:width]
			switch {
			case err != nil:
				row.Fail("%v", err)
			case count >= MaxRows:
				row.Fail("over the limit of %d rows; split the file", MaxRows)
			case width > len(t.Header):
				row.Fail("%d cells under a header of %d; put quotes around a cell that holds the separator", width, len(t.Header))
			case width == 0 || width > 1 && slices.Equal(row.cells, t.Header[:width]):
			case !yield(row):
				return
			}
		}
	}
}

// Err returns the first fault found in the table.
func (t *Table) Err() error { return t.err }

// Fail records a fault on this row, unless the table has one already.
func (r Row) Fail(format string, args ...any) {
	if r.t.err == nil {
		r.t.err = fmt.Errorf("%s:%d: %s", r.t.Name, r.Line, fmt.Sprintf(format, args...))
	}
}

// Get returns a cell, or "" for one that the row does not have.
func (r Row) Get(c Column) string {
	if c < 0 || int(c) >= len(r.cells) {
		return ""
	}
	return r.cells[c]
}

var (
	rounded = regexp.MustCompile(`^\d([.,]\d+)?[eE]\+\d{2}$`)
	decimal = regexp.MustCompile(`^\d+\.0$`)
)

// ID returns a cell that identifies something. It refuses a number that a
// spreadsheet has rounded, since the lost digits cannot be recovered.
func (r Row) ID(c Column) string {
	id := norm.NFKC.String(r.Get(c))
	switch {
	case strings.Contains(id, "+") && rounded.MatchString(id):
		r.Fail("%s is %s: a spreadsheet rounded this long ID; export it again, or format the column as text", r.t.Header[c], id)
	case strings.HasSuffix(id, ".0") && decimal.MatchString(id):
		return strings.TrimSuffix(id, ".0")
	}
	return id
}

// trim removes padding, and the marks that keep a spreadsheet from reading
// text as a formula or a number.
func trim(cell string) string {
	cell = strings.TrimFunc(cell, func(r rune) bool { return unicode.IsSpace(r) || r == '\ufeff' || r == '\u200b' })
	if inner, ok := strings.CutPrefix(cell, `="`); ok && strings.Index(inner, `"`) == len(inner)-1 {
		return strings.TrimSuffix(inner, `"`)
	}
	if strings.HasPrefix(cell, "'") && guarded.MatchString(cell) {
		return cell[1:]
	}
	return cell
}
