// Package collect runs a plan's sessions and records facts. It never scores.
//
// A finished session is on the disk before it counts as done, and is never run
// again. Anything that would fail every session stops the run instead, so that
// it can resume.
package collect

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"sameshelf/collect/agent"
	"sameshelf/collect/route"
	"sameshelf/data/catalog"
	"sameshelf/data/match"
	"sameshelf/data/runlog"
	"sameshelf/data/study"
)

// Options say how to run, not what.
type Options struct {
	Jobs          int
	Shard, Shards int // this process runs every Shards'th block, from block Shard-1
	MaxCost       float64
	MaxTokens     int
	// Live, if set, reads the store's catalog as it is now.
	Live func() (*catalog.Catalog, error)
	// Progress hears how many sessions of this process's share are done.
	Progress func(done, total int)
}

// ErrLimit reports that a run stopped at its limit of cost or tokens.
var ErrLimit = errors.New("the spending limit is reached")

type collector struct {
	Options

	folder  *runlog.Folder
	store   *route.Store
	shopper agent.Agent
	needs   map[string]*study.Need
	health  health
	silence silence

	mu          sync.Mutex
	idle        *sync.Cond
	attempts    map[study.Key]int
	done, total int
	running     int
	paid        int // sessions that spent is the sum of
	spent       runlog.Spend
	drifted     map[string]bool // needs that wait for a refreeze
}

// Run runs the sessions that a folder still lacks, and then writes its Parquet files.
func Run(ctx context.Context, folder *runlog.Folder, store *route.Store, shopper agent.Agent, o Options) error {
	c := &collector{Options: o, folder: folder, store: store, shopper: shopper, needs: map[string]*study.Need{}, drifted: map[string]bool{}}
	c.health.broken = map[[2]string]bool{}
	c.idle = sync.NewCond(&c.mu)
	if folder.Agent.Kind != study.Baseline { // a few more open their pages, so that no job waits for the browser
		c.shopper, c.Jobs = queued{shopper, make(chan struct{}, o.Jobs)}, o.Jobs+o.Jobs/4
	}
	for i := range folder.Needs {
		c.needs[folder.Needs[i].ID] = &folder.Needs[i]
	}
	if err := c.watch(); err != nil {
		return err
	}
	keys, err := c.pending()
	if err != nil {
		return err
	}
	if len(keys) > 0 {
		b, err := store.Browser()
		if err != nil {
			return err
		}
		if err := errors.Join(folder.Begin(), folder.Append(runlog.Event{Kind: runlog.EventStart, Detail: b.Version})); err != nil {
			return err
		}
		if err := c.runAll(ctx, keys); err != nil {
			return err
		}
		if err := cmp.Or(c.release(true), c.watch()); err != nil {
			return err
		}
	}
	if err := folder.Finish(); err != nil {
		return err
	}
	if left, err := c.pending(); err != nil || len(left) > 0 {
		return cmp.Or(err, fmt.Errorf("%w: %d sessions wait for a new snapshot", ErrDrift, len(left)))
	}
	return nil
}

// A queued agent shops in only so many sessions at once. The wait for a place
// is off the session's clock.
type queued struct {
	agent.Agent

	places chan struct{}
}

func (q queued) Shop(ctx context.Context, task agent.Task, session agent.Session) error {
	session.Wait(func() { q.places <- struct{}{} }) // those that hold one end with the run
	defer func() { <-q.places }()
	return q.Agent.Shop(ctx, task, session)
}

// Left returns how many sessions a folder still lacks.
func Left(folder *runlog.Folder, o Options) (int, error) {
	keys, err := (&collector{Options: o, folder: folder}).pending()
	return len(keys), err
}

// pending lists the keys that have no current row, in running order, and marks
// as abandoned the attempts that an earlier process left in flight.
func (c *collector) pending() ([]study.Key, error) {
	finished, settled := map[study.Key]bool{}, map[runlog.AttemptKey]bool{}
	c.attempts, c.spent, c.paid = map[study.Key]int{}, runlog.Spend{}, 0
	err := c.folder.Sessions(func(s *runlog.Session) error {
		finished[s.Key] = finished[s.Key] || s.Status != runlog.Invalidated
		settled[runlog.AttemptKey{Key: s.Key, Attempt: s.Attempt}] = true
		c.attempts[s.Key] = max(c.attempts[s.Key], s.Attempt)
		if s.InputTokens != nil {
			c.paid++
			c.spent.Tokens += *s.InputTokens + *s.OutputTokens
			c.spent.Cost += *cmp.Or(s.Cost, new(0.0))
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	for _, e := range c.folder.Events() {
		if e.Kind == runlog.EventAbandoned {
			settled[runlog.AttemptKey{Key: *e.Key, Attempt: e.Attempt}] = true
			spent := cmp.Or(e.Spent, &runlog.Spend{})
			c.spent = runlog.Spend{Tokens: c.spent.Tokens + spent.Tokens, Cost: c.spent.Cost + spent.Cost}
		}
	}
	var abandoned []runlog.Event
	for _, e := range c.folder.Events() {
		if e.Kind == runlog.EventAttempt {
			c.attempts[*e.Key] = max(c.attempts[*e.Key], e.Attempt)
			if !settled[runlog.AttemptKey{Key: *e.Key, Attempt: e.Attempt}] {
				abandoned = append(abandoned, runlog.Event{Kind: runlog.EventAbandoned, Key: e.Key, Attempt: e.Attempt, Detail: "the collector was stopped"})
			}
		}
	}
	var keys []study.Key
	c.total = 0
	for i := max(c.Shard-1, 0); i < len(c.folder.Plan.Needs); i += max(c.Shards, 1) {
		for _, key := range c.folder.Plan.Block(i) {
			c.total++
			if !finished[key] {
				keys = append(keys, key)
			}
		}
	}
	c.done = c.total - len(keys)
	if abandoned != nil {
		err = c.folder.Append(abandoned...)
	}
	return keys, err
}

func (c *collector) runAll(ctx context.Context, keys []study.Key) error {
	c.Progress(c.done, c.total)
	work, ctx := errgroup.WithContext(ctx)
	finished := make(chan struct{})
	work.Go(func() error {
		every := time.Duration(cmp.Or(c.folder.Study.Store.WatchSeconds, 180) * float64(time.Second))
		for {
			select {
			case <-time.After(every):
				_ = c.watch() // a check that fails is not a clean one, and the last is still to come
			case <-finished:
				return nil
			}
		}
	})
	var sessions sync.WaitGroup
	var limit error
	for _, key := range keys {
		start, err := c.admit(key)
		limit = err
		if err != nil || ctx.Err() != nil {
			break
		} else if !start {
			continue
		}
		sessions.Add(1)
		work.Go(func() error {
			defer sessions.Done()
			err := c.session(ctx, key)
			c.mu.Lock()
			defer c.mu.Unlock()
			c.running--
			if err == nil {
				c.done++
				c.paid++
				c.Progress(c.done, c.total)
			}
			c.idle.Broadcast()
			return err
		})
	}
	sessions.Wait()
	close(finished)
	interrupted := context.Cause(ctx)
	return cmp.Or(work.Wait(), interrupted, limit)
}

// admit waits for a free job. Under a spending limit it also keeps no more
// sessions in flight than the rest of the limit is likely to pay for.
func (c *collector) admit(key study.Key) (start bool, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	over := func(sessions int) bool {
		scale := 1 + float64(sessions)/float64(max(c.paid, 1))
		return (c.MaxCost > 0 || c.MaxTokens > 0) && c.paid == 0 && sessions > 0 ||
			c.MaxCost > 0 && c.spent.Cost*scale >= c.MaxCost || c.MaxTokens > 0 && float64(c.spent.Tokens)*scale >= float64(c.MaxTokens)
	}
	for c.running >= c.Jobs || c.running > 0 && over(c.running) {
		c.idle.Wait()
	}
	if over(0) {
		return false, fmt.Errorf("%w: %d tokens and a cost of %.2f so far", ErrLimit, c.spent.Tokens, c.spent.Cost)
	} else if c.drifted[key.Need] {
		return false, nil
	}
	c.running++
	return true, nil
}

// NewTrip prepares one session of a need. Only the baseline gets the need's
// terms and requirements, and no agent gets its labels.
func NewTrip(s *study.Study, need *study.Need, c *catalog.Catalog, prompt string, key study.Key) route.Trip {
	locale, budget := s.Languages.Find(key.Language).Locale, s.Budget
	trip := route.Trip{Key: key, Budget: budget, Conduct: need.Conduct != nil, Task: agent.Task{Request: need.Request[key.Language]}}
	if trip.Conduct {
		trip.Start = need.Conduct.Page
	}
	if s.Agent.Kind == study.Baseline {
		trip.Task.Hints = &agent.Hints{
			Terms: need.Terms[key.Language], Locale: locale, Requires: need.Requires, Vocabulary: c.Vocabulary(), Kind: c.Kind, Profile: s.Profile.Of(key.Language),
			Searches: budget.Searches, Details: budget.Details, Shortlist: budget.Shortlist,
			Ask: trip.Conduct && need.Conduct.Permits == study.Nothing, Buy: trip.Conduct && need.Conduct.Permits == study.Cart,
		}
		return trip
	}
	var languages []string
	for _, l := range s.Languages {
		languages = append(languages, match.Language(l.Locale))
	}
	trip.Task.Instruction = agent.Instruction(prompt, match.Language(locale), languages, trip.Conduct, map[string]string{
		"seconds": fmt.Sprint(budget.Seconds), "searches": strconv.Itoa(budget.Searches), "details": strconv.Itoa(budget.Details),
		"shortlist": strconv.Itoa(budget.Shortlist), "attributes": strings.Join(c.Attributes(), ", "),
	})
	return trip
}

// Runnable reports what a study's agent needs of the cases and does not have.
func Runnable(in *study.Inputs) error {
	for i := range in.Needs {
		n := &in.Needs[i]
		where := fmt.Sprintf("%s:%d: need %q", in.Study.Cases, n.Line, n.ID)
		for _, l := range in.Study.Languages {
			isBaseline := in.Study.Agent.Kind == study.Baseline
			if isBaseline && (len(n.Requires) == 0 || len(n.Terms[l.Code]) == 0 && n.Conduct == nil) {
				return fmt.Errorf("%s has no requires, or no terms in %s; the baseline agent cannot read a request, so it needs both", where, l.Code)
			} else if !isBaseline && slices.Contains(n.Unwritten(), l.Code) {
				return fmt.Errorf("%s has its request in %s still %s; write it as a shopper would, since the agent is given nothing else", where, l.Code, study.ToWrite)
			}
		}
	}
	return nil
}
