package collect

import (
	"context"
	"fmt"
	"sync"
	"time"

	"sameshelf/collect/agent"
	"sameshelf/collect/probe"
	"sameshelf/collect/route"
	"sameshelf/data/catalog"
	"sameshelf/data/runlog"
	"sameshelf/data/study"
)

const (
	errBlip       = route.Outage("the store was down for a moment")
	errSearchDown = route.Outage("a search that had worked was failing too")
)

// How long a failing search is waited for: one that has worked in this run, and one that has not.
const (
	outagePatience   = 90 * time.Second
	untestedPatience = 6 * time.Second
)

// health is what a run has seen of the store's search.
type health struct {
	worked sync.Map // by language and route: a term that brought products

	mu        sync.Mutex // one session at a time looks into a failure
	recovered time.Time  // when the latest outage ended
	broken    map[[2]string]bool
}

func (h *health) saw(step runlog.Step) {
	if step.Kind == runlog.Search && step.Outcome == runlog.OK && step.Term != "" && len(step.Shown) > 0 {
		h.worked.LoadOrStore([2]string{step.Language, step.Route}, step.Term)
	}
}

// searchIsUp tells an error that is the store's own from an outage, by making
// a search that worked before. It returns nil for the first, and waits the second out.
func (c *collector) searchIsUp(ctx context.Context, key study.Key, began time.Time) error {
	h, condition := &c.health, [2]string{key.Language, key.Route}
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.recovered.After(began) {
		return errSearchDown
	}
	products, language, patience := c.folder.Latest().Catalog, c.store.Study.Languages.Find(key.Language), outagePatience
	known, tested := h.worked.Load(condition)
	term, _ := known.(string)
	if !tested && h.broken[condition] {
		return nil
	} else if !tested {
		term, patience = products.Localized(0, catalog.Name, language.Locale), untestedPatience
	}
	for start, down := time.Now(), false; time.Since(start) < patience; down = true {
		works, err := probe.Works(ctx, probe.Visit{Store: c.store, Catalog: products, Language: language, Route: key.Route}, term)
		if err != nil || works && !down {
			return err
		} else if works {
			h.recovered = time.Now()
			return errSearchDown
		}
		c.store.Pace.Hold(time.Second)
		if err := pause(ctx, time.Second/2); err != nil {
			return err
		}
	}
	if tested {
		return agent.Halt{Err: fmt.Errorf("the store's search worked earlier in this run, and has now been failing for %s", outagePatience)}
	}
	h.broken[condition] = true
	return nil
}

// storeIsUp tells a fault of one session from a store that is down or closed,
// whose failures would say nothing about its search.
func (c *collector) storeIsUp(ctx context.Context, language string) (err error) {
	for try := range 3 {
		if err := pause(ctx, time.Duration(try)*time.Second); err != nil {
			return err
		}
		if err = c.store.Look(ctx, c.store.Study.Languages.Find(language), nil); err == nil && try > 0 {
			return errBlip
		} else if err == nil {
			return nil
		}
	}
	return err
}

func pause(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}
