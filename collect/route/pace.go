package route

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"sameshelf/collect/access"
	"sameshelf/collect/agent"
	"sameshelf/collect/browser"
	"sameshelf/data/link"
	"sameshelf/data/runlog"
)

// An Outage spoils an attempt without saying anything of the store's search:
// the store is refusing or failing every shopper. The attempt can be run again.
type Outage string

func (o Outage) Error() string { return string(o) }

// MaxTries is how often one session is begun through outages.
const MaxTries = 10

// Retry calls a function again while it meets an [Outage].
func Retry(try func() error) (err error) {
	for range MaxTries {
		err = try()
		if _, again := errors.AsType[Outage](err); !again {
			break
		}
	}
	return err
}

// A Pace holds all of a store's sessions back when the store asks for that. The zero value holds none back.
type Pace struct {
	mu      sync.Mutex
	until   time.Time
	running int
	most    int // sessions at once; 0 for any number
	backoff time.Duration
	gap     time.Duration // between any two steps
	next    time.Time     // when the gap after the latest step ends
}

// Space keeps the steps of all sessions a gap apart.
func (p *Pace) Space(gap time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.gap = gap
}

// Hold makes every session wait before its next step.
func (p *Pace) Hold(wait time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if until := time.Now().Add(wait); until.After(p.until) {
		p.until = until
	}
}

// slow holds the sessions, halves how many may run at once, and doubles any gap. With no wait given, each is twice the one before.
func (p *Pace) slow(wait time.Duration) {
	p.mu.Lock()
	if time.Now().After(p.until) { // or this is another session meeting the same refusal
		p.most = max(1, min(p.running, cmp.Or(p.most, p.running))/2)
		p.gap = max(p.gap, min(2*p.gap, 10*time.Second))
		if time.Since(p.until) > time.Minute {
			p.backoff = 0
		}
		p.backoff = min(max(2*p.backoff, time.Second), 30*time.Second)
	}
	wait = cmp.Or(wait, p.backoff)
	p.mu.Unlock()
	p.Hold(wait)
}

// Await returns once sessions may go on.
func (p *Pace) Await(ctx context.Context) error {
	return p.await(ctx, func() bool { return true })
}

// enter waits until another session may begin.
func (p *Pace) enter(ctx context.Context) (leave func(), err error) {
	err = p.await(ctx, func() bool {
		if p.most > 0 && p.running >= p.most {
			return false
		}
		p.running++
		return true
	})
	return func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.running--
	}, err
}

// await calls take, under the lock, until it succeeds outside any hold.
func (p *Pace) await(ctx context.Context, take func() bool) error {
	for {
		p.mu.Lock()
		wait := max(time.Until(p.until), time.Until(p.next))
		taken := wait <= 0 && take()
		if taken {
			p.next = time.Now().Add(p.gap)
		}
		p.mu.Unlock()
		if taken {
			return nil
		}
		select {
		case <-time.After(cmp.Or(max(wait, 0), 20*time.Millisecond)):
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

// longestWait is the longest Retry-After that is waited out.
const longestWait = 5 * time.Minute

// throttled slows every session down for an HTTP 429, and returns the error for the one that met it.
func (s *Store) throttled(t browser.Throttle) error {
	wait, what := access.RetryAfter(t.RetryAfter), link.Origin(t.URL)+" answered HTTP 429 (too many requests)"
	if wait > longestWait {
		return agent.Halt{Err: fmt.Errorf("%s, and asks for a wait of %s", what, wait.Round(time.Second))}
	}
	s.Pace.slow(wait)
	return Outage(what)
}

// spoil ends a session whose outcome would say nothing of the store.
func (v *session) spoil(why error) {
	v.spoiled = cmp.Or(v.spoiled, why)
	v.end(errOver)
}

// watchForOutage spoils a session that was throttled, or that failed while the store is failing everyone.
func (v *session) watchForOutage(step *runlog.Step, activity browser.Activity) {
	// A widget from elsewhere may be throttled with no harm to a page that has its products.
	i := slices.IndexFunc(activity.Throttles, func(t browser.Throttle) bool {
		return t.Page || v.store.Credentials.OnStore(t.URL) || step.Index > 0 && (len(step.Shown) == 0 || step.Kind == runlog.Search && t.Carries(step.Term))
	})
	switch {
	case v.answered:
	case i >= 0:
		v.spoil(v.store.throttled(activity.Throttles[i]))
	case step.Outcome == runlog.Failed && v.life.Err() == nil && v.Suspect != nil && step.Index > 0:
		v.clock.pause(func() {
			if err := v.Suspect(v.life); err != nil {
				v.spoil(err)
			}
		})
	}
}
