package route

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"sameshelf/collect/browser"
	"sameshelf/collect/extract"
	"sameshelf/data/contract"
	"sameshelf/data/runlog"
	"sameshelf/data/study"
)

// How long a page gets to register its tools: at least, and while it is not yet known how long it takes.
const (
	ToolPatience     = 5 * time.Second
	learningPatience = 12 * time.Second
)

// patience returns how long a language's page gets to register its tools:
// twice what the profile saw them take, if that is longer than usual.
func (s *Store) patience(language string) time.Duration {
	if _, toolless := s.toolless.Load(language); toolless {
		return ToolPatience / 10
	}
	patience := ToolPatience
	for _, tool := range s.Study.Profile.Of(language).Tools {
		patience = max(patience, 2*time.Duration(tool.RegistersMS)*time.Millisecond)
	}
	return min(patience, 2*learningPatience)
}

// whyNoTools returns a clause that names the cause of a page's lack of tools, or "".
func (s *Store) whyNoTools(language string) string {
	if place := s.Misplaced(language); place != "" {
		return "; it uses " + place + ", which browsers do not read"
	}
	return ""
}

// Misplaced says where [Store.Tools] found a language's page to have put its tools in vain, or "".
func (s *Store) Misplaced(language string) string {
	known, _ := s.toolless.Load(language)
	place, _ := known.(string)
	return place
}

// Glance returns a page's language and whether it is a wall. It reads the page only if it is small enough to be one.
func Glance(ctx context.Context, tab *browser.Tab, reader *extract.Reader) (language string, wall bool, err error) {
	var seen struct {
		Language string
		Suspect  bool
	}
	const expression = `({language: document.documentElement.lang, suspect: document.links.length < 12 && !document.querySelector("[type=search]")})`
	if err = tab.Settle(ctx, expression, &seen); err != nil || !seen.Suspect {
		return seen.Language, false, err
	}
	document, err := tab.Snapshot(ctx, "")
	return seen.Language, err == nil && reader.Page(document).IsWall(), err
}

// ErrWall reports that a page is a password form or a bot check, and not the store.
var ErrWall = errors.New("it shows a password wall or a bot check")

// Closed says why a page is not the store, or returns nil.
func Closed(status int, wall bool) error {
	switch {
	case wall || status == http.StatusUnauthorized || status == http.StatusForbidden:
		return fmt.Errorf("%w; give its credentials under store.access (or with --password-env, --basic-auth-env, --header-env or --cookie-env), or let this machine through", ErrWall)
	case status >= 400:
		return fmt.Errorf("it answered HTTP %d", status)
	}
	return nil
}

const lookPatience = 45 * time.Second

// Look opens a page as a session would, and hands the tab to any visit. Its
// error says why no session could start there.
func (s *Store) Look(ctx context.Context, l study.Language, visit func(*browser.Tab) error) error {
	return Retry(func() error { return cmp.Or(s.Pace.Await(ctx), s.look(ctx, l, visit)) })
}

func (s *Store) look(ctx context.Context, l study.Language, visit func(*browser.Tab) error) error {
	ctx, cancel := context.WithTimeout(ctx, lookPatience)
	defer cancel()
	reader, err := s.Reader(l, nil)
	if err != nil {
		return err
	}
	g := s.newGuard(reader, study.Budget{}, nil)
	tab, err := s.open(ctx, g, browser.TabOptions{Locale: l.Locale, Diagnose: true})
	if err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return errors.New("the browser opened no tab in 45 seconds; name another with --browser")
	} else if err != nil {
		return err
	}
	defer tab.Close()
	address := Address(l, "")
	if err = tab.Navigate(ctx, address); err == nil {
		var wall bool
		if _, wall, err = Glance(ctx, tab, reader); err == nil {
			activity := tab.Activity()
			err = Closed(activity.Status, wall)
			if activity.Status == http.StatusTooManyRequests {
				return s.throttled(activity.Throttles[len(activity.Throttles)-1])
			}
		}
	}
	_, writes := g.end()
	writes = slices.DeleteFunc(writes, func(w runlog.Write) bool { return !w.Stopped })
	switch {
	case err != nil && len(writes) > 0 && writes[0].Kind == runlog.WriteOffStore:
		return fmt.Errorf("%s redirects to %s, which is another origin; use that address", address, writes[0].Request)
	case err != nil && len(writes) > 0:
		return fmt.Errorf("%s counts as a %s page, so no session may open it; check store.pages", address, writes[0].Kind)
	case errors.Is(err, context.DeadlineExceeded):
		return fmt.Errorf("the store at %s did not finish loading in 45 seconds", address)
	case err != nil:
		return fmt.Errorf("cannot open the store at %s: %w", address, err)
	case visit == nil:
		return nil
	}
	return visit(tab)
}

// Tools opens a language's page and returns its tools. It fails when a session
// could only fail for a reason that is not the store's.
func (s *Store) Tools(ctx context.Context, l study.Language, needed bool) (tools []contract.Tool, err error) {
	search, misplaced := s.Study.Store.Tools.Search, ""
	s.toolless.Delete(l.Code)
	err = s.Look(ctx, l, func(tab *browser.Tab) error {
		var has struct{ API, Secure bool }
		if err := tab.Evaluate(ctx, `({api: "modelContext" in document, secure: isSecureContext})`, &has); err != nil || !needed {
			return err
		} else if !has.Secure {
			return fmt.Errorf("%s is plain HTTP, where browsers have no WebMCP; serve it over HTTPS or on localhost", Address(l, ""))
		} else if !has.API {
			return fmt.Errorf("%s has no WebMCP in this browser; it needs a newer Chromium, or the page sends Origin-Agent-Cluster: ?0", Address(l, ""))
		}
		err := tab.AwaitTool(ctx, s.patience(l.Code), search...)
		tools = tab.Tools()
		if err == nil && len(tools) == 0 {
			misplaced, err = tab.Misplaced(ctx)
		}
		return err
	})
	if _, found := contract.Find(tools, search...); found || err != nil || !needed {
		return tools, err
	}
	s.toolless.Store(l.Code, misplaced)
	for _, tool := range tools {
		if _, takesTerm := tool.Parameter(contract.Term); takesTerm && tool.Guess() == contract.Search {
			return nil, fmt.Errorf("%s registers no tool called %s, but it has %s; correct store.tools.search", Address(l, ""), search[0], tool.Name)
		}
	}
	return tools, nil
}
