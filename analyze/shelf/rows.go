package shelf

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"sameshelf/data/table"
)

// RowsFile has a row for each variant, language and route.
const RowsFile = "shelf.csv"

// CarriedFile has the earlier faults whose rows were unread or absent this time, so that they are not new when they show again.
const CarriedFile = "carried.csv"

// A Row is how one variant fared in one condition.
type Row struct {
	Product string `json:"product_id"`
	Variant string `json:"variant_id"`

	Condition

	Result Result `json:"result"`
	Shown  string `json:"shown"`
	Export string `json:"export"`
	Name   string `json:"name"` // the product's, in the row's language
}

var header = []string{"product_id", "variant_id", "language", "route", "result", "shown", "export"}

func (s *Shelf) rows(e *Entry, visit func(Row)) {
	for place, id := range e.Variants {
		for i, c := range s.Conditions {
			r := e.Looks[i].on(place)
			visit(Row{e.ID, id, c, r.Result, r.Shown, r.Export, e.Names[c.Language]})
		}
	}
}

// WriteRows writes [RowsFile].
func (s *Shelf) WriteRows(w io.Writer) error {
	sheet := table.NewWriter(w, slices.Clone(header)...)
	err := s.each(func(e *Entry) {
		s.rows(e, func(r Row) {
			sheet.Write(r.Product, r.Variant, r.Language, r.Route, string(r.Result), r.Shown, r.Export)
		})
	})
	return errors.Join(err, sheet.Flush())
}

// A fault is what makes two rows the same fault, whatever values they show.
type fault struct {
	variant string
	Condition
	result Result
}

// Known holds the faults of an earlier check.
type Known map[fault]bool

func faultOf(variant string, c Condition, result Result) fault {
	return fault{variant, Condition{strings.ToLower(c.Language), strings.ToLower(c.Route)}, result}
}

func (k Known) has(r Row, result Result) bool { return k[faultOf(r.Variant, r.Condition, result)] }

// Write writes [CarriedFile].
func (k Known) Write(w io.Writer) error {
	var rows [][]string
	for f := range k {
		rows = append(rows, []string{f.variant, f.Language, f.Route, string(f.result)})
	}
	slices.SortFunc(rows, slices.Compare)
	sheet := table.NewWriter(w, "variant_id", "language", "route", "result")
	for _, row := range rows {
		sheet.Write(row...)
	}
	return sheet.Flush()
}

// ReadKnown reads the faults in an earlier [RowsFile] or [CarriedFile].
func ReadKnown(path string) (Known, error) {
	data, err := table.ReadFile(path, table.MaxBytes)
	if err != nil {
		return nil, err
	}
	t, err := table.Parse(path, data, "", func(t *table.Table) bool {
		return t.Has("variant_id") && t.Has("language") && t.Has("route") && t.Has("result")
	})
	if err != nil {
		return nil, fmt.Errorf("%w; give the %s of an earlier inspect", err, RowsFile)
	}
	known := Known{}
	variant, language, route, column := t.Column("variant_id"), t.Column("language"), t.Column("route"), t.Column("result")
	for row := range t.Rows() {
		if result := Result(strings.ToLower(row.Get(column))); result.rank() < 0 {
			row.Fail("%q is not a result of inspect", row.Get(column))
		} else if result.IsFault() {
			known[faultOf(row.ID(variant), Condition{row.Get(language), row.Get(route)}, result)] = true
		}
	}
	return known, t.Err()
}
