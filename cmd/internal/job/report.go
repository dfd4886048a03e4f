package job

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/pkg/browser"
	"golang.org/x/sync/errgroup"

	"sameshelf/analyze"
	"sameshelf/data/runlog"
	"sameshelf/data/shell"
	"sameshelf/data/table"
	"sameshelf/report"
)

func judge(dirs []string, o analyze.Options) (*analyze.Result, error) {
	runs := make([]*runlog.Run, len(dirs))
	for i, dir := range dirs {
		var err error
		if runs[i], err = runlog.Open(dir); err != nil {
			return nil, err
		}
	}
	return analyze.Analyze(runs, o)
}

// Report writes the report of a series of runs.
type Report struct {
	Runs           []string
	Out, Language  string
	Notes, ECharts string
	Open           bool
	Difference     float64 // in points
}

// Run does the job.
func (r Report) Run(_ context.Context, e *Env) error {
	result, err := r.write(e)
	if err != nil {
		return err
	}
	last := r.Runs[len(r.Runs)-1]
	switch latest := result.Latest(); {
	case slices.ContainsFunc(latest.Conditions, func(c analyze.Condition) bool { return c.Unverified.N > 0 }):
		e.next("review", last)
	case latest.Repairs != nil && result.Decision.Verdict != analyze.Ship && !latest.Setup.Imported:
		e.Err.Printf("Next, after one repair: %s", shell.Command("collect", "STUDY", "--out", "NEW-RUN", "--phase", runlog.Regression, "--after", last))
	case latest.Phase == runlog.Regression && !latest.Setup.Imported:
		e.next("collect", "STUDY", "--out", "NEW-RUN", "--phase", runlog.Confirmation, "--after", last, "--cases", "confirmation.yaml")
	case result.Decision.Verdict == analyze.Ship:
		e.next(append([]string{"gate"}, r.Runs...)...)
	}
	if r.Open && browser.OpenFile(filepath.Join(r.Out, report.Index)) != nil {
		e.Err.Printf("No browser window could be opened here; open the file yourself.")
	}
	return nil
}

func (r Report) write(e *Env) (*analyze.Result, error) {
	if r.Difference < 0 || r.Difference > 100 {
		return nil, errors.New("--difference is in points, from 0 to 100")
	}
	var o report.Options
	var result *analyze.Result
	var work errgroup.Group
	work.Go(func() (err error) { o.Words, err = report.NewWords(r.Language); return err })
	work.Go(func() (err error) {
		result, err = judge(r.Runs, analyze.Options{Difference: r.Difference / 100})
		return err
	})
	if err := work.Wait(); err != nil {
		return nil, err
	}
	if r.Notes != "" {
		data, err := table.ReadFile(r.Notes, 1<<20)
		if err == nil {
			data, err = table.Text(r.Notes, data, "")
		}
		if err != nil {
			return nil, err
		}
		result.Notes = e.secrets.Clean(string(data))
	}
	if r.ECharts != "" {
		var err error
		if o.ECharts, err = table.ReadFile(r.ECharts, 16<<20); err != nil {
			return nil, err
		}
	}
	if err := report.Write(r.Out, result, o); err != nil {
		return nil, fmt.Errorf("the report was not written, and any earlier one is whole: %w", err)
	}
	e.Out.Verdict(o.Words, result)
	e.Out.Printf("Report: %s", filepath.Join(r.Out, report.Index))
	return result, nil
}

// Gate gives the verdict as an exit code.
type Gate struct {
	Runs     []string
	Language string
	MaxAge   string
}

// Run does the job.
func (g Gate) Run(_ context.Context, e *Env) error {
	o := analyze.Options{VerdictOnly: true}
	if g.MaxAge != "" {
		age, err := time.ParseDuration(g.MaxAge)
		if days, bad := strconv.ParseFloat(strings.TrimSuffix(g.MaxAge, "d"), 64); bad == nil && strings.HasSuffix(g.MaxAge, "d") {
			age, err = time.Duration(days*24*float64(time.Hour)), nil
		}
		if err != nil || age < 0 {
			return fmt.Errorf("--max-age is %q; write a time such as 90m, 24h or 7d", g.MaxAge)
		}
		o.NotBefore = time.Now().Add(-age)
	}
	words, err := report.NewWords(g.Language)
	if err != nil {
		return err
	}
	result, err := judge(g.Runs, o)
	if err != nil {
		return err
	}
	e.Out.Verdict(words, result)
	if result.Decision.Verdict == analyze.Ship {
		return nil
	}
	e.next(slices.Concat([]string{"report"}, g.Runs, []string{"--out", "report"})...)
	if result.Decision.Verdict == analyze.Incomplete {
		return Exit(3)
	}
	return Exit(1)
}
