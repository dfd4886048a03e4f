package runlog

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"

	"sameshelf/data/match"
	"sameshelf/data/study"
	"sameshelf/data/table"
)

// A field is one column of the worksheet beyond the key: how a session's value
// is written, and how a cell is read. read returns what was wrong, or "".
type field struct {
	name  string
	write func(*Session) string
	read  func(s *Session, cell string) string
}

var worksheet = []field{
	{"status", func(s *Session) string { return string(s.Status) }, readStatus},
	listField("shortlist", true, func(s *Session) *[]string { return &s.Shortlist }),
	listField("alternatives", true, func(s *Session) *[]string { return &s.Alternatives }),
	{"facts", writeFacts, readFacts},
	flagField("unverified", func(s *Session) **bool { return &s.Unverified }),
	{"ending", writeEnding, readEnding},
	countField("searches", func(s *Session) **int { return &s.Searches }),
	countField("details", func(s *Session) **int { return &s.Details }),
	{"seconds", func(s *Session) string { return show(s.Seconds, decimal) }, readSeconds},
	listField("terms", false, func(s *Session) *[]string { return &s.Terms }),
	listField("candidates", false, func(s *Session) *[]string { return &s.Candidates }),
	listField("inspected", false, func(s *Session) *[]string { return &s.Inspected }),
	{"resolved_locale", func(s *Session) string { return s.ResolvedLocale }, func(s *Session, cell string) string { s.ResolvedLocale = cell; return "" }},
	flagField("found", func(s *Session) **bool { return &s.Found }),
	flagField("false_fit", func(s *Session) **bool { return &s.FalseFit }),
	flagField("unsupported", func(s *Session) **bool { return &s.Unsupported }),
	flagField("critical", func(s *Session) **bool { return &s.Critical }),
}

func worksheetHeader() []string {
	header := []string{"need", "language", "route", "repeat"}
	for _, f := range worksheet {
		header = append(header, f.name)
	}
	return header
}

// show writes a value that may not have been observed.
func show[T any](v *T, format func(T) string) string {
	if v == nil {
		return ""
	}
	return format(*v)
}

func yesOrNo(flag bool) string {
	if flag {
		return "yes"
	}
	return "no"
}

func decimal(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }

// none stands for a list of evidence that was observed and is empty, since a
// blank cell is one that was not observed.
const none = "(none)"

func listField(name string, blankIsEmpty bool, at func(*Session) *[]string) field {
	return field{name, func(s *Session) string {
		if list := *at(s); list != nil && len(list) == 0 && !blankIsEmpty {
			return none
		}
		return table.Join(*at(s))
	}, func(s *Session, cell string) string {
		if *at(s) = table.Split(cell); cell == none || cell == "" && blankIsEmpty {
			*at(s) = []string{}
		}
		return ""
	}}
}

func flagField(name string, at func(*Session) **bool) field {
	return field{name, func(s *Session) string { return show(*at(s), yesOrNo) }, func(s *Session, cell string) string {
		if value, ok := match.Bool(cell); ok {
			*at(s) = &value
		} else if cell != "" {
			return "yes or no"
		}
		return ""
	}}
}

func countField(name string, at func(*Session) **int) field {
	return field{name, func(s *Session) string { return show(*at(s), strconv.Itoa) }, func(s *Session, cell string) string {
		if n, ok := whole(cell); ok {
			*at(s) = &n
		} else if cell != "" {
			return "a whole number"
		}
		return ""
	}}
}

func whole(cell string) (int, bool) {
	if n, err := strconv.ParseUint(cell, 10, 31); err == nil || cell == "" {
		return int(n), err == nil
	}
	q, ok := match.Number(cell)
	return int(q.Amount.IntPart()), ok && q.Unit == "" && q.Amount.IsInteger() && !q.Amount.IsNegative() && q.Amount.NumDigits() < 10
}

func readSeconds(s *Session, cell string) string {
	mark := byte('.')
	if !strings.Contains(cell, ".") {
		mark = ',' // no session lasts thousands of seconds
	}
	if q, ok := match.NumberWith(cell, mark); ok && q.Unit == "" && !q.Amount.IsNegative() {
		s.Seconds = new(q.Amount.InexactFloat64())
	} else if cell != "" {
		return "a number"
	}
	return ""
}

func readStatus(s *Session, cell string) string {
	s.Status = Status(cell)
	if !slices.Contains(Statuses, s.Status) {
		s.Status = Status(match.Attribute(match.Fold(cell)))
	}
	if !slices.Contains(Statuses, s.Status) {
		return fmt.Sprint("one of ", Statuses)
	}
	return ""
}

func writeEnding(s *Session) string {
	if s.Bounded != nil && *s.Bounded {
		return "bounded"
	}
	return ""
}

func readEnding(s *Session, cell string) string {
	if s.Bounded = new(match.Same(cell, "bounded")); !*s.Bounded && cell != "" && !slices.Contains([]string{"unbounded", "unclear", "none"}, match.Fold(cell)) {
		return "bounded, unclear or blank"
	}
	return ""
}

func writeFacts(s *Session) string {
	items := make([]string, len(s.Facts))
	for i, f := range s.Facts {
		items[i] = f.Variant + ":" + f.Attribute + "=" + f.Value
	}
	return table.Join(items)
}

// The variant may be a link with colons and equals signs of its own.
var factCell = regexp.MustCompile(`(?s)^(.+?)\s*[:：]\s*([^:：/?&=＝]+?)\s*[=＝]\s*(.*)$`)

func readFacts(s *Session, cell string) string {
	for _, item := range table.Split(cell) {
		m := factCell.FindStringSubmatch(item)
		if m == nil {
			return "VARIANT:attribute=value, separated by ;"
		}
		s.Facts = append(s.Facts, Fact{m[1], m[2], m[3]})
	}
	return ""
}

// WriteWorksheet writes a row for each session that rows yields. The columns
// that no session of a scored or an unscored log has are left out.
func WriteWorksheet(w io.Writer, scored bool, rows func(func(*Session) error) error) error {
	drop := []string{"found"}
	if scored {
		drop = []string{"shortlist", "alternatives", "facts"}
	}
	sheet := table.NewWriter(w, study.Without(worksheetHeader(), drop)...)
	fields := slices.DeleteFunc(slices.Clone(worksheet), func(f field) bool { return slices.Contains(drop, f.name) })
	var cells []string
	err := rows(func(s *Session) error {
		cells = append(cells[:0], s.Need, s.Language, s.Route, strconv.Itoa(s.Repeat))
		for _, f := range fields {
			cells = append(cells, f.write(s))
		}
		sheet.Write(cells...)
		return nil
	})
	return errors.Join(err, sheet.Flush())
}

// A Sheet is a worksheet or another harness's log, and how to read it.
type Sheet struct {
	Path     string
	Data     []byte
	Encoding string
	Columns  map[string]string // our column → theirs
	Values   map[string]string // "our column:their value" → our value
}

// misspelled refuses a header that is one slip away from a column that the
// sheet lacks: without its status column, every session would count as completed.
func misspelled(t *table.Table, columns []table.Column) error {
	for i, name := range worksheetHeader() {
		if !slices.Contains([]string{"status", "alternatives", "facts", "unverified", "ending"}, name) {
			continue // its absence changes no score
		}
		for at, theirs := range t.Header {
			if columns[i] == table.Absent && !slices.Contains(columns, table.Column(at)) && levenshtein.ComputeDistance(table.Key(name), table.Key(theirs)) == 1 {
				return fmt.Errorf("%s has a column %q and none named %q; rename it, or give --map %s=%s", t.Name, theirs, name, name, theirs)
			}
		}
	}
	return nil
}

// each visits the sheet's rows as sessions, with their keys still as written.
// A repeat is -1 when the sheet numbers none.
func (sh Sheet) each(visit func(*Session, table.Row)) error {
	header := worksheetHeader()
	values := map[[2]string]string{}
	for from, to := range sh.Values {
		column, value, _ := strings.Cut(from, ":")
		values[[2]string{column, match.Fold(value)}] = to
	}
	for _, name := range slices.Concat(slices.Collect(maps.Keys(sh.Columns)), slices.Collect(maps.Keys(sh.Values))) {
		if name, _, _ = strings.Cut(name, ":"); !slices.Contains(header, name) {
			return fmt.Errorf("the worksheet has no column %q to map to; the nearest is %q", name, study.Nearest(name, header))
		}
	}
	theirs := func(name string) string { return cmp.Or(sh.Columns[name], name) }
	t, err := table.Parse(sh.Path, sh.Data, sh.Encoding, func(t *table.Table) bool {
		return t.Has(theirs("need")) && t.Has(theirs("shortlist"), theirs("found"))
	})
	if errors.Is(err, table.ErrNoHeader) {
		return fmt.Errorf("%w; a log needs the columns %s, and %s or %s: name yours as in --map need=task,found=success",
			err, theirs("need"), theirs("shortlist"), theirs("found"))
	} else if err != nil {
		return err
	}
	columns := make([]table.Column, len(header))
	for i, name := range header {
		if columns[i] = t.Column(theirs(name)); columns[i] == table.Absent && sh.Columns[name] != "" {
			return fmt.Errorf("%s has no column %q; the nearest is %q", sh.Path, theirs(name), study.Nearest(theirs(name), t.Header))
		}
	}
	if err := misspelled(t, columns); err != nil && t.Has("shortlist") {
		return err
	}
	empty := true
	for row := range t.Rows() {
		get := func(i int) string {
			cell := row.Get(columns[i])
			if name := header[i]; name == "need" || name == "shortlist" || name == "alternatives" || name == "candidates" || name == "inspected" {
				cell = row.ID(columns[i])
			}
			if len(values) == 0 {
				return cell
			}
			return cmp.Or(values[[2]string{header[i], match.Fold(cell)}], cell)
		}
		s := Session{Key: study.Key{Need: get(0), Language: get(1), Route: match.Fold(get(2)), Repeat: -1}, Attempt: 1, Status: Completed}
		if n, ok := whole(get(3)); ok {
			s.Repeat = n
		} else if columns[3] != table.Absent {
			row.Fail("repeat is %q; it must be a whole number", get(3))
		}
		for i := range 3 {
			if get(i) == "" && columns[i] != table.Absent {
				row.Fail("%s is empty", header[i])
			}
		}
		for i, f := range worksheet {
			if columns[4+i] != table.Absent {
				if want := f.read(&s, get(4+i)); want != "" {
					row.Fail("%s is %q; it must be %s (--values %s:THEIRS=OURS maps values)", f.name, get(4+i), want, f.name)
				}
			}
		}
		if s.Shortlist == nil && s.Found == nil && s.Status == Completed {
			row.Fail("found is empty for a completed session; write yes or no")
		}
		if s.Found != nil && len(s.Shortlist) == 0 {
			s.Shortlist = nil // scored elsewhere, so its false fits were not observed
		}
		if empty = false; t.Err() == nil {
			visit(&s, row)
		}
	}
	if empty && t.Err() == nil {
		return fmt.Errorf("%s has no session in it", sh.Path)
	}
	return t.Err()
}
