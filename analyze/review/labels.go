package review

import (
	"cmp"
	"io"
	"time"

	"sameshelf/analyze/score"
	"sameshelf/data/runlog"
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

// CompareLabels reads that sheet. It returns a ruling for each need on which
// the person agrees with the study, and says where they do not. Its error
// wraps [table.ErrNoHeader] for any other kind of sheet.
func CompareLabels(path, encoding string, in *study.Inputs, reviewer string, now time.Time) (agreed []runlog.Ruling, disagreements []string, err error) {
	data, err := table.ReadFile(path, table.MaxBytes)
	if err != nil {
		return nil, nil, err
	}
	t, err := table.Parse(path, data, encoding, func(t *table.Table) bool { return t.Has("need") && t.Has("qualifying") })
	if err != nil {
		return nil, nil, err
	}
	plan := study.NewPlan(&in.Study, in.Needs, 0)
	slots, need, qualifying := study.NewSlots(&plan), t.Column("need"), t.Column("qualifying")
	for row := range t.Rows() {
		place, listed := slots.Need(row.ID(need)), study.ParseLabels(row.ID(qualifying))
		if place < 0 || listed == nil { // the sheet also has the needs held out for confirmation
			continue
		}
		variants, problem := study.Enumerated(in.Catalog, *listed)
		problem = cmp.Or(problem, study.Disagreement(in.Qualifying(place), in.Catalog.IDs(variants)))
		if problem != "" {
			disagreements = append(disagreements, row.ID(need)+": the sheet "+problem)
		} else {
			agreed = append(agreed, runlog.Ruling{
				Claim: score.LabelsID(&in.Needs[place], in.Qualifying(place)), Kind: score.KindLabels, Text: row.ID(need) + ": " + row.Get(qualifying),
				Answer: score.Yes, Reviewer: reviewer, Time: now,
			})
		}
	}
	return agreed, disagreements, t.Err()
}
