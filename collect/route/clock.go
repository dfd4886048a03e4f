package route

import (
	"context"
	"errors"
	"sync"
	"time"
)

var errTimeout = errors.New("the time ran out")

// A clock ends a context once a session has used its time. It can be paused.
type clock struct {
	mu      sync.Mutex
	timer   *time.Timer
	limit   time.Duration
	started time.Time
	waited  time.Duration
}

func startClock(ctx context.Context, limit time.Duration) (context.Context, *clock, context.CancelCauseFunc) {
	ctx, cancel := context.WithCancelCause(ctx)
	c := &clock{limit: limit, started: time.Now(), timer: time.AfterFunc(limit, func() { cancel(errTimeout) })}
	return ctx, c, func(cause error) { c.timer.Stop(); cancel(cause) }
}

// pause runs wait with the clock stopped.
func (c *clock) pause(wait func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	running, from := c.timer.Stop(), time.Now()
	wait()
	c.waited += time.Since(from)
	if running {
		c.timer.Reset(c.limit - (time.Since(c.started) - c.waited))
	}
}

func (c *clock) read() (used, waited time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return time.Since(c.started) - c.waited, c.waited
}
