package job

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"sameshelf/collect"
	"sameshelf/collect/browser"
	"sameshelf/collect/route"
	"sameshelf/data/runlog"
	"sameshelf/data/study"
)

// Try runs one session and prints each step. It never enters a run.
type Try struct {
	Study, Cases, Need, Language, Route string
	Show, Full                          bool
}

// Run does the job.
func (t Try) Run(ctx context.Context, e *Env) error {
	s, err := e.load(ctx, t.Study, t.Cases, true)
	if err != nil {
		return err
	}
	if err := cmp.Or(s.Label(false), s.Study.Enforceable(), collect.Runnable(s.Inputs)); err != nil {
		return err
	}
	plan := study.NewPlan(&s.Study, s.Needs, 0)
	plan.Routes = []string{study.Page, study.Tool, study.Free}
	key, slots := study.Key{Need: t.Need, Language: cmp.Or(t.Language, plan.Languages[0]), Route: t.Route, Repeat: 1}, study.NewSlots(&plan)
	if slots.Of(key) < 0 {
		return fmt.Errorf("cannot try that: %s", slots.Why(key))
	}
	shopper, release, err := e.shopper(s)
	if err != nil {
		return err
	}
	defer release()
	store, err := route.NewStore(&s.Study, s.keys, browser.Options{Path: e.Browser, Visible: t.Show})
	if err != nil {
		return err
	}
	defer store.Close()
	if _, err := store.Tools(ctx, s.Study.Languages.Find(key.Language), key.Route != study.Page); err != nil {
		return err
	}
	qualifying := s.Qualifying(slots.Need(t.Need))
	trip := collect.NewTrip(&s.Study, &s.Needs[slots.Need(t.Need)], s.Catalog, s.Prompt, key)
	trip.Agent, trip.Watch = shopper, func(step runlog.Step, shown string, secrets func() []string) {
		e.secrets.Add(secrets()...)
		e.Out.Printf("%2d %s %s  [%s, %.2f s]", step.Index, step.Action, step.Arguments, strings.TrimSpace(step.Outcome+" "+step.Kind), step.Seconds)
		lines := strings.Split(e.secrets.Clean(shown), "\n") // before it is cut short
		if !t.Full && len(lines) > 8 {
			lines = append(lines[:8], fmt.Sprintf("… %d more lines; --full shows them", len(lines)-8))
		}
		for _, line := range lines {
			if !t.Full {
				line = fmt.Sprintf("%.200s", line)
			}
			e.Out.Printf("     %s", line)
		}
	}
	e.Out.Printf("%s: %s", key, trip.Task.Request)
	record, err := store.Run(ctx, trip)
	if err != nil {
		return err
	}
	row := record.Session
	e.Out.Printf("%s in %.1f s (searches: %d, details: %d). %s", row.Status, *row.Seconds, *row.Searches, *row.Details, strings.Join(row.Reasons, "; "))
	for _, reference := range row.Shortlist {
		ids := s.Catalog.IDs(s.Catalog.Resolve(reference))
		fits := len(ids) > 0 && !slices.ContainsFunc(ids, func(id string) bool { return !slices.Contains(qualifying, id) })
		if fits {
			e.Out.Printf("Recommended %s, which qualifies.", reference)
		} else {
			e.Out.Printf("Recommended %s, which is not a qualifying variant.", reference)
		}
	}
	e.Out.Printf("Qualifying: %s", cmp.Or(strings.Join(qualifying, ", "), "none"))
	e.next("collect", s.path, "--out", "run-1")
	return nil
}
