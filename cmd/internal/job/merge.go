package job

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"sameshelf/analyze/shelf"
	"sameshelf/data/runlog"
	"sameshelf/data/study"
)

// Merge joins finished shards into one run, or one check of the shelf.
type Merge struct {
	Shards []string
	Out    string
	// Against and Language are for a shelf.
	Against, Language string
}

// parseShard reads I/N. Both are 0 for "".
func parseShard(text string) (shard, shards int, err error) {
	if _, bad := fmt.Sscanf(text+"\n", "%d/%d\n", &shard, &shards); text != "" && (bad != nil || shard < 1 || shard > shards) {
		return 0, 0, fmt.Errorf("--shard is %q; write I/N, with I from 1 to N", text)
	}
	return shard, shards, nil
}

// Run does the job.
func (m Merge) Run(_ context.Context, e *Env) error {
	if _, err := os.Stat(filepath.Join(m.Shards[0], shelf.ShardFile)); err == nil {
		return m.mergeShelves(e)
	} else if m.Against != "" {
		return errors.New("--against is for the shards of inspect")
	}
	var shards []*runlog.Run
	begun := &start{}
	for _, dir := range m.Shards {
		run, err := runlog.Open(dir)
		if err != nil {
			return err
		}
		if err := joins(run, shards); err != nil {
			return err
		}
		shards = append(shards, run)
		for _, event := range run.Events() {
			if slices.Contains([]string{runlog.EventAbandoned, runlog.EventInvalidated, runlog.EventRuling, runlog.EventControl}, event.Kind) {
				begun.carried = append(begun.carried, event)
			}
		}
	}
	slices.SortFunc(shards, func(a, b *runlog.Run) int { return a.Created.Compare(b.Created) })
	first := shards[0]
	files, err := first.Given()
	if err != nil {
		return err
	}
	begun.manifest = first.Manifest
	begun.manifest.Shard, begun.manifest.After = "", relink(first.After, first.Dir, m.Out)
	in := &study.Inputs{Study: first.Study, Needs: first.Needs, Catalog: first.Latest().Catalog, Labels: first.Latest().Labels, Prompt: first.Prompt, Notes: first.Notes, Files: files}
	run, err := e.write(m.Out, begun, in, ofEach(shards, (*runlog.Run).Rows), ofEach(shards, (*runlog.Run).Steps))
	if err != nil {
		return err
	}
	_, of, _ := strings.Cut(first.Shard, "/")
	e.Out.Printf("%s has %d of %s shards.", m.Out, len(shards), of)
	e.next(slices.Concat([]string{"report"}, seriesOf(run), []string{"--out", "report"})...)
	return nil
}

func ofEach[R any](runs []*runlog.Run, rows func(*runlog.Run, func(*R) error) error) func(func(*R) error) error {
	return func(yield func(*R) error) error {
		for _, run := range runs {
			if err := rows(run, yield); err != nil {
				return err
			}
		}
		return nil
	}
}

// joins reports why a run is not another shard of the same collection.
func joins(run *runlog.Run, shards []*runlog.Run) error {
	if run.Shard == "" {
		return fmt.Errorf("%s is not a shard; it was collected without --shard", run.Dir)
	} else if len(run.Snapshots) > 1 {
		return fmt.Errorf("%s was refrozen, so its catalog is not the other shards'; merge first, then refreeze the merged run", run.Dir)
	}
	identity := func(r *runlog.Run) string {
		_, of, _ := strings.Cut(r.Shard, "/")
		ids := []string{r.Phase, of}
		for _, link := range r.After {
			ids = append(ids, link.ID)
		}
		return study.Hash([]any{r.Hashes, r.Plan, ids})
	}
	for _, other := range shards {
		if identity(other) != identity(run) {
			return fmt.Errorf("%s and %s are shards of different studies, plans or splits", other.Dir, run.Dir)
		} else if other.Shard == run.Shard {
			return fmt.Errorf("%s and %s are both shard %s; give one", other.Dir, run.Dir, run.Shard)
		}
	}
	return nil
}
