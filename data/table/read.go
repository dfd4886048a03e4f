package table

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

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

	columns map[string]int // by PlainName; -1 for a name that stands twice
	written []string       // the header before any renaming
	records *lookahead
	err     error
}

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

// PlainName reduces a column name to what survives retyping: no case, width,
// spaces, hyphens or underscores.
func PlainName(name string) string {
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
	var fault error
	for _, next := range sources {
		records := &lookahead{source: next}
		for range titleRows {
			cells, line, err := records.next()
			if len(cells) > MaxColumns {
				err = fmt.Errorf("over the limit of %d columns", MaxColumns)
			}
			if err != nil {
				if fault == nil && !errors.Is(err, io.EOF) {
					fault = fmt.Errorf("%s:%d: %w", name, line, err)
				}
				if len(cells) > MaxColumns {
					return nil, fault
				}
				break
			}
			t := &Table{Name: name, records: records, columns: map[string]int{}}
			for i, cell := range cells {
				t.Header = append(t.Header, trim(cell))
				key := PlainName(cell)
				if _, twice := t.columns[key]; twice {
					i = -1
				}
				t.columns[key] = i
			}
			delete(t.columns, "")
			t.written = slices.Clone(t.Header)
			if isHeader(t) {
				return t, nil
			}
			if len(t.columns) > len(first) {
				first = t.written
			}
		}
	}
	if first == nil && fault != nil {
		return nil, fault
	} else if first == nil {
		return nil, fmt.Errorf("%s: %w (the file is empty)", name, ErrNoHeader)
	}
	return nil, fmt.Errorf("%s: %w that fits (the widest row is %.200q)", name, ErrNoHeader, strings.Join(first, ", "))
}

// Has reports whether the table has a column under any of the names.
func (t *Table) Has(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { _, ok := t.columns[PlainName(name)]; return ok })
}

// Column finds the first of the names that the table has.
func (t *Table) Column(names ...string) Column {
	for _, name := range names {
		if i, ok := t.columns[PlainName(name)]; ok {
			if i < 0 && t.err == nil {
				t.err = fmt.Errorf("%s has two columns named %q; rename or delete one", t.Name, name)
			}
			return Column(i)
		}
	}
	return Absent
}

// Peek returns up to n of the rows to come that are not empty, and leaves them to be read.
func (t *Table) Peek(n int) []Row {
	var rows []Row
	for i := 0; len(rows) < n; i++ {
		r := t.records.peek(i)
		if r.err != nil {
			break
		}
		if row := t.row(slices.Clone(r.cells), r.line); t.isData(row) {
			rows = append(rows, row)
		}
	}
	return rows
}

// row trims a record's cells, and drops the empty ones at its end.
func (t *Table) row(cells []string, line int) Row {
	width := 0
	for i := range cells {
		cells[i] = trim(cells[i])
		if cells[i] != "" {
			width = i + 1
		}
	}
	return Row{Line: line, cells: cells[:width], t: t}
}

// isData reports whether a row is not empty, a repeat of the header or a row of totals.
func (t *Table) isData(row Row) bool {
	width := len(row.cells)
	repeatsHeader := width > 1 && width <= len(t.written) && slices.Equal(row.cells, t.written[:width])
	return width > 0 && !repeatsHeader && !isTotal(row.cells)
}

// Rename gives columns new names all at once, each in place of any column
// that had it. names maps new to old. It returns the old names that the table
// lacks, and then changes nothing.
func (t *Table) Rename(names map[string]string) (missing []string) {
	at := map[string]Column{}
	for _, to := range slices.Sorted(maps.Keys(names)) {
		at[to] = t.Column(names[to])
		if !t.Has(names[to]) {
			missing = append(missing, names[to])
		}
	}
	if missing != nil || t.err != nil {
		return missing
	}
	for to, from := range names {
		if old, taken := t.columns[PlainName(to)]; taken && old >= 0 {
			t.Header[old] = ""
		}
		delete(t.columns, PlainName(from))
	}
	for _, to := range slices.Sorted(maps.Keys(names)) {
		t.columns[PlainName(to)], t.Header[at[to]] = int(at[to]), to
	}
	return nil
}

// Rows yields the rows below the header, once. It passes over empty rows,
// repeats of the header and rows of totals.
func (t *Table) Rows() iter.Seq[Row] {
	return func(yield func(Row) bool) {
		for count := 0; t.err == nil; count++ {
			cells, line, err := t.records.next()
			if errors.Is(err, io.EOF) {
				return
			}
			row := t.row(cells, line)
			width := len(row.cells)
			switch {
			case err != nil:
				row.Fail("%v", err)
			case count >= MaxRows:
				row.Fail("%v", errRows)
			case width > len(t.Header):
				row.Fail("%d cells under a header of %d; put quotes around a cell that holds the separator", width, len(t.Header))
			case !t.isData(row):
			case !yield(row):
				return
			}
		}
	}
}

var (
	totalLabel = regexp.MustCompile(`(?i)^((grand |sub)?totals?|sum|[合总總小][计計])[:：]?$`)
	totalSum   = regexp.MustCompile(`^\PL*\d\PL*$`)
)

// isTotal reports whether a row is a label such as Total, and then only sums.
func isTotal(cells []string) bool {
	label := slices.IndexFunc(cells, func(cell string) bool { return cell != "" })
	return label < len(cells)-1 && !slices.ContainsFunc(cells[label+1:], func(cell string) bool {
		return cell != "" && (cell[0]|' ' >= 'a' && cell[0] <= 'z' || !totalSum.MatchString(cell))
	}) && totalLabel.MatchString(cells[label])
}

// Err returns the first fault found in the table.
func (t *Table) Err() error { return t.err }

// Fail records a fault of the whole table, unless it has one already.
func (t *Table) Fail(format string, args ...any) {
	if t.err == nil {
		t.err = fmt.Errorf("%s: %s", t.Name, fmt.Sprintf(format, args...))
	}
}

// Written returns a column's header as the file has it.
func (t *Table) Written(c Column) string { return t.written[c] }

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
	rounded = regexp.MustCompile(`^\d([.,]\d+)?[eE]\+\d{2,3}$`)
	decimal = regexp.MustCompile(`^\d+\.0$`)
)

// ID returns a cell that identifies something, as [ID] reads it.
func (r Row) ID(c Column) string {
	id, err := ID(r.Get(c))
	if err != nil {
		r.Fail("%s %v", r.t.Header[c], err)
	}
	return id
}

// ID tidies an identifier. It refuses a number that a spreadsheet has rounded,
// since the lost digits cannot be recovered.
func ID(text string) (string, error) {
	switch id := norm.NFKC.String(text); {
	case strings.Contains(id, "+") && rounded.MatchString(id):
		return id, fmt.Errorf("is %s: a spreadsheet rounded this long ID; export it again, or format the column as text", id)
	case strings.HasSuffix(id, ".0") && decimal.MatchString(id):
		return strings.TrimSuffix(id, ".0"), nil
	default:
		return id, nil
	}
}

// trim removes padding, and the marks that keep a spreadsheet from reading
// text as a formula or a number.
func trim(cell string) string {
	cell = strings.TrimFunc(strings.ReplaceAll(cell, "\u00a0", " "), func(r rune) bool { return unicode.IsSpace(r) || r == '\ufeff' || r == '\u200b' })
	if inner, ok := strings.CutPrefix(cell, `="`); ok && inner != "" && strings.Index(inner, `"`) == len(inner)-1 {
		return strings.TrimSuffix(inner, `"`)
	}
	if strings.HasPrefix(cell, "'") && guarded.MatchString(cell) {
		return cell[1:]
	}
	return cell
}
