package collect

import (
	"cmp"
	"context"
	"errors"
	"time"

	"sameshelf/collect/route"
	"sameshelf/data/runlog"
	"sameshelf/data/study"
)

// maxCrashes is how often a browser may go down under one session before that session is taken for the cause.
const maxCrashes = 3

// session runs one key until it has a row, or the run must stop.
func (c *collector) session(ctx context.Context, key study.Key) error {
	for tries := 1; ctx.Err() == nil; tries++ {
		attempt, spent := c.nextAttempt(key), &runlog.Spend{}
		if err := c.folder.Append(runlog.Event{Kind: runlog.EventAttempt, Key: &key, Attempt: attempt}); err != nil {
			return err
		}
		record, err := c.attempt(ctx, key, attempt, spent)
		if err == nil && (record.Session.Fault == "store" || record.Session.Status == runlog.Timeout) {
			if err = c.storeIsUp(ctx, key.Language); errors.Is(err, errBlip) && tries >= maxCrashes {
				err = nil // a store this unsteady is a finding
			}
		}
		if errors.Is(err, route.ErrBrowser) && tries >= maxCrashes {
			record, err = &runlog.Record{Session: runlog.Session{
				Key: key, Attempt: attempt, Status: runlog.Errored, Fault: "browser", Shortlist: []string{}, Started: time.Now(),
				Reasons: []string{runlog.Reason(runlog.Errored, "browser: it crashed three times during this session")},
			}}, nil
		}
		if err == nil {
			record.Session.Catalog = c.folder.Latest().Hash
			return c.add(record)
		}
		_, outage := errors.AsType[route.Outage](err)
		logged := c.folder.Append(runlog.Event{Kind: runlog.EventAbandoned, Key: &key, Attempt: attempt, Detail: err.Error(), Spent: spent, Outage: outage})
		if again := outage && tries < route.MaxTries || errors.Is(err, route.ErrBrowser); logged != nil || !again {
			return cmp.Or(logged, err)
		}
	}
	return context.Cause(ctx)
}

func (c *collector) nextAttempt(key study.Key) int {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.attempts[key]++
	return c.attempts[key]
}

// attempt runs a session once, and adds what its model used to spent.
func (c *collector) attempt(ctx context.Context, key study.Key, attempt int, spent *runlog.Spend) (*runlog.Record, error) {
	trip := NewTrip(&c.folder.Study, c.needs[key.Need], c.folder.Latest().Catalog, c.folder.Prompt, key)
	trip.Agent, trip.Attempt = c.shopper, attempt
	trip.Spend = func(tokens int, cost float64) {
		c.mu.Lock()
		defer c.mu.Unlock()
		for _, s := range []*runlog.Spend{spent, &c.spent} {
			s.Tokens, s.Cost = s.Tokens+tokens, s.Cost+cost
		}
	}
	var stepBegan time.Time
	trip.Watch = func(step runlog.Step, _ string, _ func() []string) {
		c.health.saw(step)
		stepBegan = time.Now()
	}
	trip.Suspect = func(context.Context) error { return c.searchIsUp(ctx, key, stepBegan) }
	return c.store.Run(ctx, trip)
}
