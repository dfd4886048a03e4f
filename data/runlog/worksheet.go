package runlog

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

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
		*at(s) = table.Split(cell)
		if cell == none || cell == "" && blankIsEmpty {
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
	s.Bounded = new(match.Same(cell, "bounded"))
	if !*s.Bounded && cell != "" && !slices.Contains([]string{"unbounded", "unclear", "none"}, match.Fold(cell)) {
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
