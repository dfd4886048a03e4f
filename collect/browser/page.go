package browser

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"strings"
	"time"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"sameshelf/data/contract"
)

// A Refusal is an action that the page cannot take as asked, such as a click
// on a control that has gone.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// Evaluate runs JavaScript in the page and decodes what it returns or resolves to.
func (t *Tab) Evaluate(ctx context.Context, expression string, into any) error {
	return t.evaluate(ctx, 0, expression, into)
}

// evaluate is [Tab.Evaluate] in one of a frame's worlds; 0 is the page's own.
func (t *Tab) evaluate(ctx context.Context, world runtime.ExecutionContextID, expression string, into any) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	defer context.AfterFunc(t.ctx, func() { cancel(ErrCrashed) })()
	result, err := cdp.Call(ctx, t.session, runtime.Evaluate, runtime.EvaluateParams{Expression: expression, ContextID: world, ReturnByValue: new(true), AwaitPromise: new(true)})
	switch {
	case err != nil:
		return cmp.Or(context.Cause(ctx), err)
	case result.ExceptionDetails != nil:
		return Refusal(thrown(result.ExceptionDetails.Exception))
	case into == nil || result.Result.Value == nil:
		return nil
	}
	return json.Unmarshal(result.Result.Value, into)
}

func thrown(exception *runtime.RemoteObject) string {
	if exception == nil {
		return "the page threw an error"
	}
	message, _, _ := strings.Cut(cmp.Or(exception.Description, strings.Trim(string(exception.Value), `"`)), "\n    at ")
	return strings.TrimPrefix(message, "Error: ")
}

// Navigate starts loading a page; [Tab.Settle] waits for it.
func (t *Tab) Navigate(ctx context.Context, address string) error {
	t.mu.Lock()
	t.opened = time.Now()
	t.mu.Unlock()
	result, err := cdp.Call(ctx, t.session, page.Navigate, page.NavigateParams{URL: address})
	if err == nil && result.ErrorText != "" {
		return Refusal(result.ErrorText)
	}
	return err
}

// How long a page may keep an action waiting. A request that outlasts its
// patience is taken for a long poll; the page's own document has no limit but
// the session's.
const (
	ownPatience   = 15 * time.Second
	otherPatience = 3 * time.Second
	restless      = 5 * time.Second // a page that never stops fetching is read after this
)

// Settle waits until the page has finished reacting: no navigation, request
// or short timer is outstanding. It then evaluates an expression there.
func (t *Tab) Settle(ctx context.Context, expression string, into any) error {
	for start := time.Now(); ; {
		var starts int
		err := t.await(ctx, func() (wait time.Duration) {
			starts = t.starts
			if t.loading {
				return time.Hour
			}
			wait = time.Until(t.requested.Add(time.Second))
			for _, f := range t.pending {
				patience := otherPatience
				if t.own(f.URL) {
					patience = ownPatience
				}
				if f.since.Sub(start) < restless {
					wait = max(wait, time.Until(f.since.Add(patience)))
				}
			}
			return wait
		})
		if err != nil {
			return err
		}
		var read struct {
			Inputs int
			Held   []string
			Value  json.RawMessage
		}
		var text string // a string crosses the protocol far faster than an object
		err = t.Evaluate(ctx, `(async () => JSON.stringify({...await window.__sameshelf?.quiet(), value: await (`+expression+`)}))()`, &text)
		_, replaced := errors.AsType[*cdproto.Error](err) // the document went while it was being read
		t.mu.Lock()
		busy := t.loading || t.starts != starts && time.Since(start) < restless
		if err == nil {
			err = json.Unmarshal([]byte(text), &read)
			t.activity.Inputs, t.activity.Held = max(t.activity.Inputs, read.Inputs), append(t.activity.Held, read.Held...)
		}
		t.mu.Unlock()
		if busy && ctx.Err() == nil || replaced && time.Since(start) < ownPatience {
			continue
		} else if err != nil || into == nil || read.Value == nil {
			return err
		}
		return json.Unmarshal(read.Value, into)
	}
}

// AwaitMove waits until the tab has left a position or has begun to, or some time is up.
func (t *Tab) AwaitMove(ctx context.Context, from Position, patience time.Duration) error {
	limit := time.Now().Add(patience)
	return t.await(ctx, func() time.Duration {
		if t.position != from || t.loading {
			return 0
		}
		return time.Until(limit)
	})
}

// Back goes to the page before, but not back out of the store.
func (t *Tab) Back(ctx context.Context) error {
	history, err := cdp.Call(ctx, t.session, page.GetNavigationHistory, cdp.Empty{})
	if err != nil {
		return err
	}
	if history.CurrentIndex < 1 || history.Entries[history.CurrentIndex-1].URL == "about:blank" {
		return Refusal("There is no earlier page.")
	}
	t.mu.Lock()
	t.requested = time.Now()
	t.mu.Unlock()
	return send(ctx, t.session, page.NavigateToHistoryEntry, page.NavigateToHistoryEntryParams{EntryID: history.Entries[history.CurrentIndex-1].ID})
}

// Trials returns the origin-trial tokens of the page.
func (t *Tab) Trials(ctx context.Context) ([]contract.Trial, error) {
	result, err := cdp.Call(ctx, t.session, page.GetOriginTrials, page.GetOriginTrialsParams{FrameID: t.frame})
	var trials []contract.Trial
	for _, trial := range result.OriginTrials {
		for _, token := range trial.TokensWithStatus {
			if p := token.ParsedToken; p != nil {
				trials = append(trials, contract.Trial{Feature: p.TrialName, Origin: p.Origin, Expires: time.Unix(int64(p.ExpiryTime), 0).UTC()})
			}
		}
	}
	return trials, err
}
