package collect

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"sameshelf/data/catalog"
	"sameshelf/data/runlog"
	"sameshelf/data/study"
)

// ErrDrift reports that the store's catalog is no longer the frozen one.
var ErrDrift = errors.New("the store's catalog has changed")

// watch compares the live catalog with the frozen one, and invalidates what a
// change may have touched.
func (c *collector) watch() error {
	if c.Live == nil {
		return nil
	}
	began := time.Now().UTC()
	live, err := c.Live()
	if err != nil {
		return err
	}
	frozen := c.folder.Latest().Catalog
	now := &study.Inputs{Needs: c.folder.Needs, Catalog: frozen.Updated(live)}
	changes := catalog.Diff(frozen, now.Catalog)
	check := runlog.Event{Kind: runlog.EventWatched, Time: began, Detail: Describe(changes)}
	if changes == nil {
		return c.folder.Append(check)
	}
	if err := now.Label(true); err != nil {
		return err
	}
	events, needs, err := invalidations(c.folder.Run, now, changes)
	c.mu.Lock()
	c.drifted = needs
	c.mu.Unlock()
	return cmp.Or(err, c.folder.Append(append(events, check)...))
}

// Describe names the first few changes to a catalog.
func Describe(changes []catalog.Change) string {
	var parts []string
	for _, change := range changes[:min(3, len(changes))] {
		parts = append(parts, change.String())
	}
	if len(changes) > 3 {
		parts = append(parts, fmt.Sprintf("and %d more", len(changes)-3))
	}
	return strings.Join(parts, "; ")
}

// Refreeze moves a run on to a changed catalog. The pairs that the change may
// have touched are invalidated, so that the run does them again.
func Refreeze(folder *runlog.Folder, now *study.Inputs) error {
	changes := catalog.Diff(folder.Latest().Catalog, now.Catalog)
	if changes == nil {
		return nil
	}
	events, _, err := invalidations(folder.Run, now, changes)
	if err != nil {
		return err
	}
	return folder.Refreeze(now, events)
}

// invalidations returns an event for each current row of an affected pair, and
// the needs whose answers the change touches. A pair is affected if it ended
// after the last clean check, and its need's answers changed or it was shown a
// changed variant. A need that gains or loses all its answers is redone whole.
func invalidations(run *runlog.Run, now *study.Inputs, changes []catalog.Change) ([]runlog.Event, map[string]bool, error) {
	before, detail := run.Latest(), Describe(changes)
	changed := map[string]bool{}
	for _, change := range changes {
		changed[change.Variant] = true
	}
	isChanged := func(id string) bool { return changed[id] }
	changedIn := func(c *catalog.Catalog) []catalog.Variant {
		return slices.DeleteFunc(c.All(), func(v catalog.Variant) bool { return !isChanged(c.ID(v)) })
	}
	wasChanged, nowChanged := changedIn(before.Catalog), changedIn(now.Catalog)
	touched, flipped := map[string]bool{}, map[string]bool{}
	for i := range run.Needs {
		touched[run.Needs[i].ID] = slices.ContainsFunc(wasChanged, before.Labels[i].Has) || slices.ContainsFunc(nowChanged, now.Labels[i].Has)
		flipped[run.Needs[i].ID] = (before.Labels[i].Len() == 0) != (now.Labels[i].Len() == 0)
	}
	var clean time.Time
	for _, e := range run.Events() {
		if e.Kind == runlog.EventWatched && e.Detail == "" || e.Kind == runlog.EventRefrozen {
			clean = e.Time
		}
	}
	pair := func(k study.Key) study.Key { k.Route = ""; return k }
	affected := map[study.Key]bool{}
	var rows []runlog.AttemptKey
	err := run.Sessions(func(s *runlog.Session) error {
		if s.Status == runlog.Invalidated {
			return nil
		}
		rows = append(rows, runlog.AttemptKey{Key: s.Key, Attempt: s.Attempt})
		seconds := *cmp.Or(s.Seconds, new(0.0)) + *cmp.Or(s.Waited, new(0.0))
		recent := s.Started.Add(time.Duration(seconds * float64(time.Second))).After(clean)
		if flipped[s.Need] || recent && (touched[s.Need] || slices.ContainsFunc(slices.Concat(s.Candidates, s.Inspected, s.Shortlist), func(reference string) bool {
			return slices.ContainsFunc(before.Catalog.IDs(before.Catalog.Resolve(reference)), isChanged)
		})) {
			affected[pair(s.Key)] = true
		}
		return nil
	})
	var events []runlog.Event
	for _, row := range rows {
		if affected[pair(row.Key)] {
			events = append(events, runlog.Event{Kind: runlog.EventInvalidated, Key: &row.Key, Attempt: row.Attempt, Detail: detail})
		}
	}
	return events, touched, err
}
