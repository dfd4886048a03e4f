package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"sameshelf/collect/access"
	"sameshelf/collect/agent"
)

// A failure is a provider's error response, whichever SDK met it.
type failure struct {
	status int
	body   string
	wait   time.Duration // that it asked for
}

func (f failure) Error() string { return fmt.Sprintf("HTTP %d: %.400s", f.status, f.body) }

func failed(response *http.Response, body string) failure {
	f := failure{status: response.StatusCode, body: body}
	if ms, err := strconv.ParseFloat(response.Header.Get("Retry-After-Ms"), 64); err == nil {
		f.wait = max(time.Duration(ms*float64(time.Millisecond)), 1)
	} else if header := response.Header.Get("Retry-After"); header != "" {
		f.wait = max(access.RetryAfter(header), 1)
	}
	return f
}

var (
	// spent matches a limit that no wait will clear.
	spent   = regexp.MustCompile(`(?i)insufficient_quota|billing_(hard_limit|error)|credit balance|spend(ing)?[ _](limit|cap)|usage limits?|PerDay`)
	badKey  = regexp.MustCompile(`(?i)API[ _]key[ _](not valid|invalid|expired)`)
	tooLong = regexp.MustCompile(`(?i)context[ _](length|window)|too long|too many tokens|exceeds the maximum`)
)

// How long a provider is waited for. The SDKs' own retries are off, so that
// every wait is made here, off the session's clock.
const (
	outageTries   = 6 // about half a minute
	limitPatience = 15 * time.Minute
	failureStreak = 5
)

// pace is shared by all sessions: a rate limit met by one slows them all.
type pace struct {
	mu        sync.Mutex
	notBefore time.Time
	streak    int // sessions in a row that the provider failed
}

func (p *pace) delay(d time.Duration) time.Duration {
	p.mu.Lock()
	defer p.mu.Unlock()
	if until := time.Now().Add(d); until.After(p.notBefore) {
		p.notBefore = until
	}
	return time.Until(p.notBefore)
}

func (p *pace) count(ok bool) int {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.streak++
	if ok {
		p.streak = 0
	}
	return p.streak
}

// send gets the model's next turn, waiting out what a wait can cure. first
// says that the request holds nothing particular to this session yet.
func (a *Agent) send(ctx context.Context, c conversation, tools []tool, offClock func(func()), first bool) (turn, error) {
	halt := func(why string, err error) (turn, error) {
		return turn{}, agent.Halt{Err: fmt.Errorf("%s %s (%w)", a.Provider, why, err)}
	}
	var wait time.Duration
	for began, outages, tries := time.Now(), 0, 0; ; tries++ {
		wait = a.pace.delay(wait)
		if wait > 0 {
			offClock(func() {
				select {
				case <-time.After(wait + rand.N(wait/4+1)): //nolint:gosec // only to spread the retries
				case <-ctx.Done():
				}
			})
		}
		t, err := c.send(ctx, tools)
		if err == nil && !first {
			a.pace.count(true)
		}
		if err == nil || ctx.Err() != nil {
			return t, err
		}
		f, answered := errors.AsType[failure](err)
		switch {
		case spent.MatchString(f.body) || f.status == http.StatusPaymentRequired:
			return halt("says that the quota or spending limit is used up", err)
		case f.status == http.StatusUnauthorized || f.status == http.StatusForbidden || badKey.MatchString(f.body):
			return halt("refused the key; check its environment variable", err)
		case strings.Contains(f.body, "invalid_prompt"): // given to some harmless requests, and to that session alone
			return turn{}, agent.ProviderError{Err: err}
		case f.status == http.StatusTooManyRequests:
			if time.Since(began)+f.wait > limitPatience {
				return halt("has kept up its rate limit too long; try fewer --jobs", err)
			}
		case !answered || f.status >= 500 || f.status == http.StatusRequestTimeout || f.status == http.StatusConflict:
			outages++
			if outages > outageTries {
				return halt("is not answering", err)
			}
		case first && !tooLong.MatchString(f.body), a.pace.count(false) >= failureStreak:
			return halt("refused the request; check agent.model and agent.reasoning", err)
		default:
			return turn{}, agent.ProviderError{Err: err}
		}
		wait = min(cmp.Or(max(f.wait, 0), 500*time.Millisecond<<min(tries, 6)), limitPatience)
	}
}
