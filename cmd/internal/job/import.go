package job

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"sameshelf/data/runlog"
	"sameshelf/data/shell"
	"sameshelf/data/study"
	"sameshelf/data/table"
)

// Import makes a run of a worksheet, or of another harness's log.
type Import struct {
	Place

	Sheet, Study, Encoding string
	Columns, Values        map[string]string
	Ignore                 []string
	RoutesUnobserved       bool
}

// Run does the job.
func (i Import) Run(ctx context.Context, e *Env) error {
	if err := i.check(); err != nil {
		return err
	} else if i.Cases != "" && i.Study == "" {
		return errors.New("--cases needs --study")
	}
	data, err := table.ReadFile(i.Sheet, table.MaxBytes)
	if err != nil {
		return err
	}
	sheet := runlog.Sheet{Path: i.Sheet, Data: data, Encoding: i.Encoding, Columns: i.Columns, Values: i.Values, Ignore: i.Ignore}
	var unused []string
	sheet.Unused = func(names []string) { unused = names }
	words := append([]string{"import", filepath.Base(i.Sheet)}, i.words()...)
	var in *study.Inputs
	var rulings []runlog.Event
	firstRepeat := 1
	if i.Study == "" {
		if in, firstRepeat, err = sheet.Implied(); err != nil {
			return err
		}
		in.Study.Name = strings.TrimSuffix(filepath.Base(i.Sheet), filepath.Ext(i.Sheet))
	} else {
		s, err := e.load(ctx, i.Study, i.Cases, false)
		if err != nil {
			return err
		}
		rulings, err = s.rulings()
		if err = cmp.Or(err, s.Label(i.Phase == runlog.Monitor)); err != nil {
			return err
		}
		in, words, sheet.Encoding = s.Inputs, append(words, "--study", filepath.Base(s.path)), cmp.Or(i.Encoding, s.Study.Encoding)
	}
	begun, err := e.begin(&i.Place, rulings)
	if err != nil {
		return err
	}
	for _, flag := range []struct {
		name  string
		pairs map[string]string
	}{{"--map", i.Columns}, {"--values", i.Values}} {
		for _, key := range slices.Sorted(maps.Keys(flag.pairs)) {
			words = append(words, flag.name, key+"="+flag.pairs[key])
		}
	}
	for _, name := range i.Ignore {
		words = append(words, "--ignore", name)
	}
	if i.RoutesUnobserved {
		words = append(words, "--routes-unobserved")
	}
	m := &begun.manifest
	m.Imported, m.NoStudy, m.RoutesUnobserved, m.Plan, m.Command = true, i.Study == "", i.RoutesUnobserved, study.NewPlan(&in.Study, in.Needs, 0), shell.Command(words...)
	rows := 0
	run, err := e.write(i.Out, begun, in, func(yield func(*runlog.Session) error) error {
		return sheet.Sessions(&m.Plan, in.Study.Languages, firstRepeat)(func(s *runlog.Session) error {
			rows++
			if m.NoStudy { // no catalog can check them, so the log's own scores stand
				s.Shortlist, s.Facts = nil, nil
			}
			return yield(s)
		})
	}, nil)
	if err != nil {
		return err
	}
	e.Out.Printf("%s has %d rows, for a plan of %d sessions.", i.Out, rows, m.Plan.Size())
	if unused != nil {
		e.Out.Printf("Columns that were not used: %s.", strings.Join(unused, ", "))
	}
	e.next(slices.Concat([]string{"report"}, seriesOf(run), []string{"--out", "report", "--open"})...)
	return nil
}

// write makes a new run of rows that are already known.
func (e *Env) write(dir string, begun *start, in *study.Inputs, sessions func(func(*runlog.Session) error) error, steps func(func(*runlog.Step) error) error) (*runlog.Run, error) {
	folder, err := runlog.Hold(dir, e.secrets)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	if folder.Run != nil {
		return nil, fmt.Errorf("%s already holds a run, and a run is never overwritten; name a new folder", dir)
	}
	err = folder.Create(begun.manifest, in, begun.carried, sessions, steps)
	return folder.Run, err
}
