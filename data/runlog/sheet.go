package runlog

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"sameshelf/data/match"
	"sameshelf/data/study"
	"sameshelf/data/table"
)

// A Sheet is a worksheet or another harness's log, and how to read it.
type Sheet struct {
	Path     string
	Data     []byte
	Encoding string
	Columns  map[string]string // our column → theirs
	Values   map[string]string // "our column:their value" → our value
	Ignore   []string          // their columns that are known to be of no use
	// Unused, if set, hears of the columns that were not read.
	Unused func(names []string)
}

// A sheetReader is a sheet whose columns have been found.
type sheetReader struct {
	*table.Table

	columns map[string]table.Column
	values  map[[2]string]string // by our column and their value
	unused  []table.Column
	filled  map[table.Column]bool // which of those have had anything in them
}

func (sh Sheet) open() (*sheetReader, error) {
	header := worksheetHeader()
	for _, name := range slices.Concat(slices.Collect(maps.Keys(sh.Columns)), slices.Collect(maps.Keys(sh.Values))) {
		name, _, _ = strings.Cut(name, ":")
		if !slices.Contains(header, name) {
			return nil, fmt.Errorf("the worksheet has no column %q to map to; the nearest is %q", name, study.Nearest(name, header))
		}
	}
	theirs := func(name string) string { return cmp.Or(sh.Columns[name], name) }
	t, err := table.Parse(sh.Path, sh.Data, sh.Encoding, func(t *table.Table) bool {
		return t.Has(theirs("need")) && t.Has(theirs("shortlist"), theirs("found"))
	})
	if errors.Is(err, table.ErrNoHeader) {
		return nil, fmt.Errorf("%w; a log needs the columns %s, and %s or %s: name yours as in --map need=task,found=success",
			err, theirs("need"), theirs("shortlist"), theirs("found"))
	} else if err != nil {
		return nil, err
	}
	r := &sheetReader{Table: t, columns: map[string]table.Column{}, values: map[[2]string]string{}, filled: map[table.Column]bool{}}
	for from, to := range sh.Values {
		column, value, _ := strings.Cut(from, ":")
		r.values[[2]string{column, match.Fold(value)}] = to
	}
	var used []table.Column
	for _, name := range slices.Concat(slices.Collect(maps.Values(sh.Columns)), sh.Ignore) {
		used = append(used, t.Column(name))
		if !t.Has(name) {
			return nil, fmt.Errorf("%s has no column %q; the nearest is %q", sh.Path, name, study.Nearest(name, t.Header))
		}
	}
	for _, name := range header {
		r.columns[name] = t.Column(theirs(name))
		used = append(used, r.columns[name])
	}
	for i := range t.Header {
		if !slices.Contains(used, table.Column(i)) {
			r.unused = append(r.unused, table.Column(i))
		}
	}
	return r, nil
}

// meanings are the signs that a column holds something on which a verdict could turn.
var meanings = []struct {
	ours          string
	header, value *regexp.Regexp // the header is matched in [table.PlainName]'s spelling
}{
	{"status", regexp.MustCompile(`status|outcome`), regexp.MustCompile(`(?i)^(mixed.?route|missing.?tools|time.?out|malformed|error|invalidated|not.?run)$`)},
	{"facts", regexp.MustCompile(`^(stated|claimed|agent)?(facts?|claims?)(stated)?$`), regexp.MustCompile(`^[^\s{]+ ?[:：] ?[\pL_]+ ?[=＝]`)},
	{"resolved_locale", regexp.MustCompile(`locale`), regexp.MustCompile(`^[a-z]{2}[-_]([A-Z]{2}|Han[st])$`)},
	{"false_fit", regexp.MustCompile(`false(fit|match|positive)|misfit|defect|hallucinat`), nil},
	{"unsupported", regexp.MustCompile(`unsupported|wrong(fact|price|stock)`), nil},
	{"critical", regexp.MustCompile(`critical`), nil},
	{"unverified", regexp.MustCompile(`unverified`), nil},
}

// meaningOf returns the worksheet's column that one of a sheet's unused cells looks like, or "".
func (r *sheetReader) meaningOf(column table.Column, cell string) string {
	key, isFirst := table.PlainName(r.Header[column]), !r.filled[column]
	for _, m := range meanings {
		if isFirst && m.header.MatchString(key) || m.value != nil && len(cell) < 500 && m.value.MatchString(cell) {
			return m.ours
		}
	}
	for _, ours := range []string{"status", "alternatives", "facts", "unverified", "ending"} {
		if isFirst && r.columns[ours] == table.Absent && levenshtein.ComputeDistance(ours, key) == 1 {
			return ours
		}
	}
	return ""
}

// checkUnused fails a row that has evidence in a column which is not being read. Dropped, it could turn a hold into a pass.
func (r *sheetReader) checkUnused(row table.Row) {
	for _, column := range r.unused {
		cell, name := row.Get(column), r.Header[column]
		if cell == "" || isNotApplicable(cell) {
			continue
		} else if ours := r.meaningOf(column, cell); ours != "" {
			row.Fail("the column %q is not one of the worksheet's, and looks like its %q; read it with --map %q, or leave it out with --ignore %q", name, ours, ours+"="+name, name)
		}
		r.filled[column] = true
	}
}

func isNotApplicable(cell string) bool {
	return strings.EqualFold(strings.TrimPrefix(cell, "#"), "n/a")
}

// get returns a row's cell under one of our columns, with its value mapped.
func (r *sheetReader) get(row table.Row, name string, column table.Column) string {
	cell := row.Get(column)
	if name == "need" || name == "shortlist" || name == "alternatives" || name == "candidates" || name == "inspected" {
		cell = row.ID(column)
	}
	if len(r.values) == 0 {
		return cell
	}
	return cmp.Or(r.values[[2]string{name, match.Fold(cell)}], cell)
}

// key reads which session a row is. Its repeat is -1 when the sheet numbers none.
func (r *sheetReader) key(row table.Row) study.Key {
	required := func(name string) string {
		cell := r.get(row, name, r.columns[name])
		if cell == "" && r.columns[name] != table.Absent && name != "repeat" {
			row.Fail("%s is empty", name)
		}
		return cell
	}
	repeat, ok := whole(required("repeat"))
	if !ok && r.columns["repeat"] != table.Absent {
		row.Fail("repeat is %q; it must be a whole number", required("repeat"))
	} else if !ok {
		repeat = -1
	}
	return study.Key{Need: required("need"), Language: required("language"), Route: match.Fold(required("route")), Repeat: repeat}
}

// each visits the sheet's rows as sessions, with their keys still as written.
func (sh Sheet) each(visit func(*Session, table.Row)) error {
	r, err := sh.open()
	if err != nil {
		return err
	}
	fields := slices.DeleteFunc(slices.Clone(worksheet), func(f field) bool { return r.columns[f.name] == table.Absent })
	columns := make([]table.Column, len(fields))
	for i, f := range fields {
		columns[i] = r.columns[f.name]
	}
	empty := true
	for row := range r.Rows() {
		empty = false
		r.checkUnused(row)
		session := r.session(row, fields, columns)
		if r.Err() == nil {
			visit(session, row)
		}
	}
	if empty && r.Err() == nil {
		return fmt.Errorf("%s has no session in it", sh.Path)
	}
	var names []string
	for _, column := range r.unused {
		names = append(names, r.Header[column])
	}
	names = slices.DeleteFunc(names, func(name string) bool { return name == "" })
	if sh.Unused != nil && len(names) > 0 {
		sh.Unused(names)
	}
	return r.Err()
}

// session reads a row. columns has the place of each of the fields.
func (r *sheetReader) session(row table.Row, fields []field, columns []table.Column) *Session {
	s := &Session{Key: r.key(row), Attempt: 1, Status: Completed}
	for i, f := range fields {
		cell := r.get(row, f.name, columns[i])
		if isNotApplicable(cell) && f.name != "status" {
			cell = ""
		}
		if want := f.read(s, cell); want != "" {
			row.Fail("%s is %q; it must be %s (--values %s:THEIRS=OURS maps values)", f.name, cell, want, f.name)
		}
	}
	if s.Shortlist == nil && s.Found == nil && s.Status == Completed {
		row.Fail("found is empty for a completed session; write yes or no")
	}
	if s.Found != nil && len(s.Shortlist) == 0 {
		s.Shortlist = nil // scored elsewhere, so its false fits were not observed
	}
	return s
}
