package review

import (
	"cmp"
	"io"

	"sameshelf/data/study"
	"sameshelf/data/table"
)

// WriteLabels writes the sheet on which a second person lists each need's
// qualifying variants, from its requests and the catalog alone.
func WriteLabels(w io.Writer, languages []string, needs []study.Need) error {
	header := []string{"need"}
	for _, language := range languages {
		header = append(header, "request@"+language)
	}
	sheet := table.NewWriter(w, append(header, "qualifying")...)
	for i := range needs {
		row := []string{needs[i].ID}
		for _, language := range languages {
			row = append(row, needs[i].Request[language])
		}
		sheet.Write(append(row, "")...)
	}
	return sheet.Flush()
}

// CompareLabels reads that sheet, and returns how many of the study's needs it
// labels and, by need, where it disagrees. Its error wraps [table.ErrNoHeader]
// for any other kind of sheet.
func CompareLabels(path, encoding string, in *study.Inputs) (labelled int, disagreements [][2]string, err error) {
	data, err := table.ReadFile(path, table.MaxBytes)
	if err != nil {
		return 0, nil, err
	}
	t, err := table.Parse(path, data, encoding, func(t *table.Table) bool { return t.Has("need") && t.Has("qualifying") })
	if err != nil {
		return 0, nil, err
	}
	plan := study.NewPlan(&in.Study, in.Needs, 0)
	slots, need, qualifying := study.NewSlots(&plan), t.Column("need"), t.Column("qualifying")
	for row := range t.Rows() {
		place, listed := slots.Need(row.ID(need)), study.ParseLabels(row.ID(qualifying))
		if place < 0 || listed == nil { // the sheet also has the needs held out for confirmation
			continue
		}
		variants, problem := study.Enumerated(in.Catalog, *listed)
		if labelled++; cmp.Or(problem, study.Disagreement(in.Labels[place], in.Catalog.IDs(variants))) != "" {
			disagreements = append(disagreements, [2]string{row.ID(need), cmp.Or(problem, study.Disagreement(in.Labels[place], in.Catalog.IDs(variants)))})
		}
	}
	return labelled, disagreements, t.Err()
}
