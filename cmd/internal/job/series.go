package job

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"sameshelf/analyze"
	"sameshelf/data/runlog"
	"sameshelf/data/study"
)

// A Place says where a new run goes, and where it stands in its series.
type Place struct {
	Out   string
	Cases string
	Phase string
	After string
	Note  string
}

func (p *Place) check() error {
	p.Phase = cmp.Or(strings.ToLower(p.Phase), runlog.Discovery)
	switch {
	case !slices.Contains([]string{runlog.Discovery, runlog.Regression, runlog.Confirmation, runlog.Monitor}, p.Phase):
		return fmt.Errorf("there is no phase %q; use discovery, regression, confirmation or monitor", p.Phase)
	case p.Phase == runlog.Discovery && p.After != "":
		return errors.New("--after needs --phase regression, confirmation or monitor")
	case p.Phase != runlog.Discovery && p.After == "":
		return fmt.Errorf("--phase %s follows an earlier run; name it with --after", p.Phase)
	}
	return nil
}

// words are the place's flags, with no path of this machine in them.
func (p *Place) words() []string {
	words := []string{"--out", filepath.Base(p.Out)}
	if p.Cases != "" {
		words = append(words, "--cases", filepath.Base(p.Cases))
	}
	if p.After != "" {
		words = append(words, "--phase", p.Phase, "--after", filepath.Base(p.After))
	}
	return words
}

// withAncestors opens a run, after those earlier ones of its series that are
// still where they were.
func withAncestors(dir string) ([]*runlog.Run, error) {
	run, err := runlog.Open(dir)
	if err != nil {
		return nil, err
	}
	var runs []*runlog.Run
	for _, link := range run.After {
		if earlier, err := runlog.Open(filepath.Join(dir, link.Path)); err == nil && earlier.ID == link.ID {
			runs = append(runs, earlier)
		}
	}
	return append(runs, run), nil
}

// seriesOf lists the folders of a run's series, for a command line.
func seriesOf(run *runlog.Run) []string {
	var dirs []string
	for _, link := range run.After {
		dirs = append(dirs, filepath.Join(run.Dir, link.Path))
	}
	return append(dirs, run.Dir)
}

// A start is what a new run takes from its series.
type start struct {
	manifest runlog.Manifest
	carried  []runlog.Event // rulings, so that nobody answers twice
	earlier  []*runlog.Run
}

// begin links a new run to its series, and refuses a monitor of a series that did not ship.
func (e *Env) begin(p *Place, rulings []runlog.Event) (*start, error) {
	s := &start{manifest: runlog.Manifest{Version: e.Version, Phase: p.Phase, Created: time.Now().UTC(), Note: p.Note}}
	events := [][]runlog.Event{rulings}
	if p.After != "" {
		var err error
		if s.earlier, err = withAncestors(p.After); err != nil {
			return nil, err
		}
		last := s.earlier[len(s.earlier)-1]
		s.manifest.After = relink(append(slices.Clone(last.After), runlog.Link{ID: last.ID, Phase: last.Phase}), last.Dir, p.Out)
		for _, run := range s.earlier {
			events = append(events, run.Events())
		}
	}
	for _, ruling := range runlog.Rulings(events...) {
		s.carried = append(s.carried, runlog.Event{Kind: runlog.EventRuling, Ruling: &ruling})
	}
	if p.Phase != runlog.Monitor {
		return s, nil
	}
	released := s.earlier
	for len(released) > 0 && released[len(released)-1].Phase == runlog.Monitor {
		released = released[:len(released)-1]
	}
	if len(released) == 0 {
		return nil, fmt.Errorf("the runs before %s are no longer beside it; a monitor run needs its whole series", p.After)
	}
	result, err := analyze.Analyze(released, analyze.Options{VerdictOnly: true})
	if err == nil && result.Decision.Verdict != analyze.Ship {
		err = fmt.Errorf("a monitor run follows a series that shipped, and this one's verdict is %s; repair it, then use --phase regression", result.Decision.Verdict)
	}
	return s, err
}

// earlierNeeds lists the needs of the series so far.
func (s *start) earlierNeeds() []study.Need {
	var needs []study.Need
	for _, run := range s.earlier {
		needs = append(needs, run.Needs...)
	}
	return needs
}

// relink makes links that are relative to one folder relative to another.
func relink(links []runlog.Link, from, to string) []runlog.Link {
	to, _ = filepath.Abs(to)
	links = slices.Clone(links)
	for i := range links {
		dir, _ := filepath.Abs(filepath.Join(from, links[i].Path))
		relative, _ := filepath.Rel(to, dir)
		links[i].Path = filepath.ToSlash(relative)
	}
	return links
}
