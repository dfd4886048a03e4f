package runlog

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"sameshelf/data/contract"
	"sameshelf/data/study"
)

// Format is the latest version of the run folder that this release reads. It
// adds broad labels to format 1, which a run with none is still written in.
const Format = 2

// The files of a run folder.
const (
	manifestFile = "run.json"
	eventsFile   = "events.jsonl"
	journalFile  = "journal.arrows"
	sessionsFile = "sessions.parquet"
	stepsFile    = "steps.parquet"
	studyFile    = "frozen/study.json"
	casesFile    = "frozen/cases.json"
	lockFile     = "lock"
	tracesDir    = "traces"
	scratchDir   = "tmp"
)

// The phases.
const (
	Discovery    = "discovery"
	Regression   = "regression"
	Confirmation = "confirmation"
	Monitor      = "monitor"
)

// A Manifest is run.json: what was settled before the first session.
type Manifest struct {
	Format  int       `json:"format"`
	Version string    `json:"version"` // of sameshelf, and so of the baseline agent
	Phase   string    `json:"phase"`
	After   []Link    `json:"after,omitempty"` // the series so far, oldest first
	Created time.Time `json:"created"`
	Note    string    `json:"note,omitempty"`
	Command string    `json:"command"` // reproduces the run; holds no path
	Shard   string    `json:"shard,omitempty"`

	Imported         bool `json:"imported,omitempty"`
	RoutesUnobserved bool `json:"routes_unobserved,omitempty"`
	NoStudy          bool `json:"no_study,omitempty"` // the plan is what the log implied

	// Hashes are of the inputs as understood: study, cases, catalog, labels, gate and prompt.
	Hashes      map[string]string          `json:"hashes"`
	Browser     string                     `json:"browser,omitempty"`
	Agent       study.Agent                `json:"agent"`
	SessionType string                     `json:"session_type"`
	Tools       map[string][]contract.Tool `json:"tools,omitempty"` // on each language's opening page
	Plan        study.Plan                 `json:"plan"`
}

// A Link names an earlier run of the series.
type Link struct {
	ID    string `json:"id"`
	Phase string `json:"phase"`
	Path  string `json:"path"` // relative to this run's folder
}

type frozenStudy struct {
	study.Study

	PromptText string `json:"prompt_text,omitempty"`
	NotesText  string `json:"notes_text,omitempty"`
}

// A Run is an opened run folder.
type Run struct {
	Manifest

	Dir       string
	ID        string // the start of the manifest's hash
	Study     study.Study
	Needs     []study.Need // all the cases; the plan may have fewer
	Snapshots []Snapshot   // oldest first
	Prompt    string
	Notes     string

	mu     sync.Mutex
	events []Event
}

// Events returns what has happened to the run, oldest first.
func (r *Run) Events() []Event {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.events
}

// Exists reports whether a folder holds a run.
func Exists(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, manifestFile))
	return err == nil
}

// Open reads a run's manifest and frozen inputs, and checks that none has
// been edited.
func Open(dir string) (*Run, error) {
	r := &Run{Dir: dir}
	manifest, err := os.ReadFile(r.path(manifestFile))
	if err != nil {
		return nil, fmt.Errorf("%s is not a run folder: it has no readable %s; make one with collect or import", dir, manifestFile)
	}
	err = json.Unmarshal(manifest, &r.Manifest)
	if r.Format > Format {
		return nil, fmt.Errorf("%s is in run format %d, and this sameshelf reads up to format %d; upgrade sameshelf", dir, r.Format, Format)
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", r.path(manifestFile), err)
	}
	r.ID = study.Hash(manifest)[:12]
	if r.events, err = ReadEvents(r.path(eventsFile)); err != nil {
		return nil, err
	}
	if len(r.events) == 0 || r.events[0].Kind != EventCreated {
		return nil, fmt.Errorf("%s is missing or has lost its first line; restore it from a copy", r.path(eventsFile))
	}
	var frozen frozenStudy
	r.Needs = make([]study.Need, 0, len(r.Plan.Needs))
	hashes, into := map[string]string{}, map[string]any{studyFile: &frozen, casesFile: &r.Needs}
	for _, e := range r.Events() {
		maps.Copy(hashes, e.Frozen)
		if e.Frozen != nil {
			r.Snapshots = append(r.Snapshots, Snapshot{Hash: e.Catalog})
		}
	}
	snapshots := make([]frozenSnapshot, len(r.Snapshots))
	for i := range snapshots {
		into[snapshotFile(i)], into[broadFile(i)] = &snapshots[i], &snapshots[i].rows
	}
	var work errgroup.Group
	for name, hash := range hashes {
		work.Go(func() error {
			data, err := os.ReadFile(r.path(name))
			if err != nil || study.Hash(data) != hash {
				return fmt.Errorf("%s was edited or lost after the run was frozen; restore it, or collect a new run", r.path(name))
			}
			switch target := into[name].(type) {
			case nil:
			case *[]byte:
				*target = data
			default:
				return json.Unmarshal(data, target)
			}
			return nil
		})
	}
	if err := work.Wait(); err != nil {
		return nil, err
	}
	for i := range snapshots {
		if err := snapshots[i].thaw(&r.Snapshots[i]); err != nil {
			return nil, fmt.Errorf("%s: %w", r.path(broadFile(i)), err)
		}
	}
	r.Study, r.Prompt, r.Notes = frozen.Study, frozen.PromptText, frozen.NotesText
	return r, nil
}

func (r *Run) path(name string) string { return filepath.Join(r.Dir, filepath.FromSlash(name)) }

// Latest returns the snapshot that new sessions run under.
func (r *Run) Latest() *Snapshot { return &r.Snapshots[len(r.Snapshots)-1] }

// Frozen returns when the latest snapshot was taken, in this machine's zone.
func (r *Run) Frozen() time.Time {
	frozen := r.Created
	for _, e := range r.Events() {
		if e.Kind == EventRefrozen {
			frozen = e.Time
		}
	}
	return frozen.Local()
}

// An AttemptKey names one row of the log.
type AttemptKey struct {
	study.Key

	Attempt int
}

// Sessions visits every row in order, with invalidations applied to its
// status. The row is reused between calls.
func (r *Run) Sessions(visit func(*Session) error) error {
	return r.scan(nil, false, true, func() func(*Session) error { return visit })
}

// Scan is [Run.Sessions] for speed: it reads only the named columns, and from
// several goroutines, each with a visit function that visitor makes for it.
func (r *Run) Scan(only []string, visitor func() func(*Session) error) error {
	return r.scan(only, true, true, visitor)
}

func (r *Run) scan(only []string, parallel, invalidate bool, visitor func() func(*Session) error) error {
	invalid := map[AttemptKey]string{}
	for _, e := range r.Events() {
		if e.Kind == EventInvalidated && invalidate {
			invalid[AttemptKey{*e.Key, e.Attempt}] = e.Detail
		}
	}
	if only != nil && len(invalid) == 0 && len(r.Snapshots) == 1 { // then these tell no row from another
		only = study.Without(only, []string{"attempt", "catalog_hash"})
	}
	return read(r, sessionsFile, sessionColumns, only, parallel, func() func(*Session) error {
		visit := visitor()
		if len(invalid) == 0 {
			return visit
		}
		return func(s *Session) error {
			if detail, ok := invalid[AttemptKey{s.Key, s.Attempt}]; ok {
				s.Status, s.Reasons = Invalidated, append([]string{Reason(Invalidated, detail)}, s.Reasons...)
			}
			return visit(s)
		}
	})
}

// Steps visits every step in order. The row is reused between calls.
func (r *Run) Steps(visit func(*Step) error) error {
	return read(r, stepsFile, stepColumns, nil, false, func() func(*Step) error { return visit })
}

// Attempts visits the steps of each attempt together.
func (r *Run) Attempts(visit func([]Step)) error {
	var steps []Step
	err := r.Steps(func(s *Step) error {
		if len(steps) > 0 && (s.Key != steps[0].Key || s.Attempt != steps[0].Attempt) {
			visit(steps)
			steps = nil
		}
		steps = append(steps, *s)
		return nil
	})
	if err == nil && len(steps) > 0 {
		visit(steps)
	}
	return err
}

// read takes rows from the journal while there is one, since it then holds
// them all, and otherwise from Parquet.
func read[R any](r *Run, name string, cs columns[R], only []string, parallel bool, visitor func() func(*R) error) error {
	journal, err := os.Open(r.path(journalFile))
	if errors.Is(err, fs.ErrNotExist) {
		return readParquet(r.path(name), cs, only, parallel, visitor)
	} else if err != nil {
		return err
	}
	defer journal.Close()
	info, err := journal.Stat()
	if err != nil {
		return err
	}
	visit := visitor()
	_, err = readFrames(journal, info.Size(), func(stream, steps []byte) error {
		if name == stepsFile {
			stream = steps
		}
		rows, err := decodeStream(cs, stream)
		for i := 0; i < len(rows) && err == nil; i++ {
			err = visit(&rows[i])
		}
		return err
	})
	if err != nil {
		return fmt.Errorf("%s: %w", journal.Name(), err)
	}
	return nil
}
