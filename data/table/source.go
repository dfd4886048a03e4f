package table

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/xuri/excelize/v2"
)

// A source yields records with their line numbers, then io.EOF.
type source func() ([]string, int, error)

// A lookahead is a source whose coming records can be seen before they are taken.
type lookahead struct {
	source source
	ahead  []record
}

type record struct {
	cells []string
	line  int
	err   error
}

// peek returns the i'th record to come, from 0.
func (l *lookahead) peek(i int) record {
	for len(l.ahead) <= i {
		var r record
		r.cells, r.line, r.err = l.source()
		l.ahead = append(l.ahead, r)
	}
	return l.ahead[i]
}

func (l *lookahead) next() ([]string, int, error) {
	if len(l.ahead) == 0 {
		return l.source()
	}
	r := l.ahead[0]
	l.ahead = l.ahead[1:]
	return r.cells, r.line, r.err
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
	if bytes.Count(text, []byte("\n")) < bytes.Count(text, []byte("\r"))/2+1 {
		text = bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	}
	if bytes.Count(text, []byte("\n")) > MaxRows && unquotedLines(text) > MaxRows {
		return nil, fmt.Errorf("%s is %w", name, errRows)
	}
	var sources []source
	for _, separator := range ",;\t|，" {
		sources = append(sources, records(text, separator))
	}
	return sources, nil
}

var errRows = fmt.Errorf("over the limit of %d rows; split the file", MaxRows)

// unquotedLines counts rows without keeping them, so that too many are
// refused before they fill memory.
func unquotedLines(text []byte) int {
	lines, quoted := 0, false
	for part := range bytes.SplitSeq(text, []byte(`"`)) {
		if !quoted {
			lines += bytes.Count(part, []byte("\n"))
		}
		quoted = !quoted
	}
	return lines
}

func records(text []byte, separator rune) source {
	limited := &io.LimitedReader{R: bytes.NewReader(text)}
	r := csv.NewReader(limited)
	r.Comma, r.FieldsPerRecord, r.LazyQuotes, r.TrimLeadingSpace = separator, -1, true, separator != '\t'
	return func() ([]string, int, error) {
		from := r.InputOffset()
		limited.N = MaxRowBytes
		cells, err := r.Read()
		if err != nil && limited.N > 0 {
			return nil, 0, err
		} else if limited.N == 0 {
			return nil, LineAt(text, from), fmt.Errorf("this row is over the limit of %d MB; look for a quotation mark that is never closed", MaxRowBytes>>20)
		}
		line, _ := r.FieldPos(0)
		if raw := text[from:r.InputOffset()]; bytes.IndexByte(raw, '"') >= 0 && swallows(raw, cells, separator) {
			return nil, line, errors.New(`a quotation mark opens a cell here and does not close it; write a mark inside a cell twice, as in "12"" wide"`)
		}
		return cells, line, nil
	}
}

// swallows reports whether a stray quotation mark has run cells or rows
// together. One that has not, as in 12" wide, is harmless.
func swallows(raw []byte, cells []string, separator rune) bool {
	written := strings.ReplaceAll(string(raw), "\r\n", "\n")
	for _, cell := range cells {
		if strings.Contains(cell, "\n") || strings.ContainsRune(cell, separator) {
			var closed bool
			_, written, closed = strings.Cut(written, `"`+strings.ReplaceAll(cell, `"`, `""`)+`"`)
			if !closed {
				return true
			}
		}
	}
	return false
}

func worksheets(name string, data []byte) ([]source, error) {
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: MaxBytes, UnzipXMLSizeLimit: MaxBytes})
	if err != nil {
		return nil, fmt.Errorf("%s is not a readable xlsx workbook: %w", name, err)
	}
	var sources []source
	for _, sheet := range book.GetSheetList() {
		rows, err := book.Rows(sheet)
		if visible, _ := book.GetSheetVisible(sheet); err != nil || !visible {
			continue // a chart sheet has no rows
		}
		line := 0
		sources = append(sources, func() ([]string, int, error) {
			line++
			if !rows.Next() {
				if err := rows.Error(); err != nil {
					return nil, line, err
				}
				return nil, line, io.EOF
			}
			cells, err := rows.Columns(excelize.Options{RawCellValue: true})
			return cells, line, err
		})
	}
	return sources, nil
}
