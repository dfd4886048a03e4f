package collect

import (
	"errors"
	"fmt"
	"strings"
	"sync"

	"sameshelf/collect/agent"
	"sameshelf/data/runlog"
	"sameshelf/data/study"
)

// maxSilent is how many programs in a row may exit without a call before the run stops.
const maxSilent = 3

// silence holds back the sessions whose program exited without a call. They
// count only once another shows that the program works: one that is logged out
// would otherwise spend the whole run.
type silence struct {
	mu   sync.Mutex
	held []*runlog.Record
}

// add logs a finished session, or holds it back.
func (c *collector) add(record *runlog.Record) error {
	s := &record.Session
	isSilent := c.folder.Agent.Kind == study.Command && len(record.Steps) == 1 && (s.Fault == "agent" || s.Status == runlog.Malformed)
	if !isSilent {
		return errors.Join(c.folder.Add(record), c.release(len(record.Steps) > 1))
	}
	c.silence.mu.Lock()
	defer c.silence.mu.Unlock()
	c.silence.held = append(c.silence.held, record)
	if len(c.silence.held) < maxSilent {
		return nil
	}
	return agent.Halt{Err: fmt.Errorf("the agent's program exited %d times in a row without a call (%s); mend it", maxSilent, strings.Join(s.Reasons, "; "))}
}

// release logs the sessions that were held back, if they are now known to be the program's own doing.
func (c *collector) release(known bool) (err error) {
	c.silence.mu.Lock()
	defer c.silence.mu.Unlock()
	if !known || len(c.silence.held) >= maxSilent {
		return nil
	}
	for _, record := range c.silence.held {
		err = errors.Join(err, c.folder.Add(record))
	}
	c.silence.held = nil
	return err
}
