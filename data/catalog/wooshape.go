package catalog

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"sameshelf/data/match"
	"sameshelf/data/table"
)

// A wooShape is what is known of an export before its columns are.
type wooShape struct {
	*table.Table

	rows  []table.Row
	named map[wooField]table.Column
}

func (s wooShape) isNamed(column table.Column) bool {
	for _, known := range s.named {
		if known == column {
			return true
		}
	}
	return false
}

// Each column that is matched scores matched, and following scores inSequence
// more if the one before it in the file is the one before it in the order.
const matched, inSequence = 10, 3

// align matches the file's first columns to the exporter's order, as well as
// their values allow. It returns each field's column, counted from 1.
func (s wooShape) align() map[wooField]int {
	type step struct {
		score, column, place int
		before               *step
	}
	best, steps := &step{place: -1, column: -1}, []*step{}
	start := best
	for column := range min(len(s.Header), len(wooOrder)+10) {
		earlier := steps
		for place, c := range wooOrder {
			worth, ok := s.fit(table.Column(column), c)
			if !ok {
				continue
			}
			here := &step{column: column, place: place}
			for _, before := range append(slices.Clip(earlier), start) {
				if before.place >= place {
					continue
				}
				score := before.score + matched + worth
				skipsNothing := !slices.ContainsFunc(wooOrder[before.place+1:place], func(c wooColumn) bool { return !c.optional })
				if before.column == column-1 && skipsNothing {
					score += inSequence
				}
				if score > here.score {
					here.score, here.before = score, before
				}
			}
			steps = append(steps, here)
			if here.score > best.score {
				best = here
			}
		}
	}
	aligned := map[wooField]int{}
	for at := best; at != start; at = at.before {
		aligned[wooOrder[at.place].field] = at.column + 1
	}
	return aligned
}

// addedHeader matches the header of a numbered attribute or download, or of a plugin's field.
var addedHeader = regexp.MustCompile(`\d|[:：]`)

// fit reports whether a column could be a field, and what such a match is worth.
func (s wooShape) fit(column table.Column, c wooColumn) (worth int, ok bool) {
	if known, named := s.named[c.field]; named || s.isNamed(column) {
		return 100, named && known == column
	}
	header := match.Fold(s.Header[column])
	isMeasure := slices.Contains([]wooField{"Weight", "Length", "Width", "Height"}, c.field)
	if header == "" || addedHeader.MatchString(header) || c.holds == wooNumber && isMeasure != strings.HasSuffix(header, ")") {
		return 0, false
	}
	var filled, misfits, noes int
	for _, row := range s.rows {
		cell := row.Get(column)
		if c.field == wooParent && (cell != "") != strings.Contains(match.Fold(row.Get(s.named[wooType])), "variation") {
			misfits++
		}
		if cell == "" {
			continue
		}
		filled++
		if c.holds != nil && !c.holds.MatchString(match.Fold(cell[:min(len(cell), 200)])) {
			misfits++
		} else if c.field == wooInStock && isNo(cell) {
			noes++
		}
		if misfits*10 > len(s.rows) {
			return 0, false
		}
	}
	switch {
	case misfits*10 > max(filled, 1) && c.field != wooParent, filled == 0 && c.field == wooName:
		return 0, false
	case filled == 0 || noes*2 > filled: // a flag that is mostly off is as likely another
		return 0, true
	}
	return c.worth, true
}

// shareAWord reports whether two headers have a word in common, or a part of one, as Angebotspreis and Regulärer Preis do.
func shareAWord(a, b string) bool {
	letters := []rune(match.Fold(a))
	for i, r := range letters {
		length := 4
		if unicode.In(r, unicode.Han, unicode.Hangul) {
			length = 1
		}
		part := string(letters[i:min(i+length, len(letters))])
		if i+length <= len(letters) && !strings.ContainsFunc(part, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) }) && strings.Contains(match.Fold(b), part) {
			return true
		}
	}
	return false
}
