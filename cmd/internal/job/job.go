// Package job sequences the stages for each command. It is the only place
// where collect, analyze and report meet.
//
// Results go to the [Env]'s Out, and progress and advice to its Err. Each job
// ends by naming the next command.
package job

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"sameshelf/collect/access"
	"sameshelf/collect/browser"
	"sameshelf/collect/route"
	"sameshelf/data/catalog"
	"sameshelf/data/runlog"
	"sameshelf/data/shell"
	"sameshelf/data/study"
	"sameshelf/report"
)

// An Exit is an outcome that a pipeline tells by its code. It has already been explained.
type Exit int

func (e Exit) Error() string { return fmt.Sprintf("exit %d", int(e)) }

// An Env is what every job has of the outside world.
type Env struct {
	Out, Err report.Terminal
	Version  string
	Browser  string // a path, or "" to find one

	secrets     *runlog.Redactor
	notified    []string
	interactive bool // Err is a terminal
}

// NewEnv returns an environment that prints no secret.
func NewEnv(stdout, stderr io.Writer, version string) *Env {
	e := &Env{Version: version, secrets: &runlog.Redactor{}, interactive: isTerminal(stderr)}
	color := os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	e.Out = report.Terminal{Out: stdout, Color: color && isTerminal(stdout), Clean: e.secrets.Clean}
	e.Err = report.Terminal{Out: stderr, Color: color && e.interactive, Clean: e.secrets.Clean}
	return e
}

func isTerminal(w io.Writer) bool {
	f, ok := w.(*os.File)
	return ok && term.IsTerminal(int(f.Fd())) //nolint:gosec // a descriptor fits an int
}

func (e *Env) next(words ...string) { e.Err.Printf("Next: %s", shell.Command(words...)) }

// progress returns a reporter of work done: a bar on a terminal, and otherwise
// a line for each tenth. Both show the time left.
func (e *Env) progress(what string) func(done, total int) {
	var bar *progressbar.ProgressBar
	var began time.Time
	from, tenth := -1, 0 // before a tenth is done, starting up would swell the estimate
	return func(done, total int) {
		if from < 0 {
			from, began = done, time.Now()
		}
		if e.interactive {
			if bar == nil {
				bar = progressbar.NewOptions(total, progressbar.OptionSetWriter(e.Err.Out), progressbar.OptionSetDescription(what), progressbar.OptionShowCount(),
					progressbar.OptionSetPredictTime(true), progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
			}
			_ = bar.Set(done)
		} else if now := 10 * done / max(total, 1); now > tenth && done > from && total > 1 {
			tenth = now
			left := time.Since(began) * time.Duration(total-done) / time.Duration(done-from)
			e.Err.Printf("%s: %d of %d, %s left", what, done, total, left.Round(time.Second))
		}
	}
}

// english is the wording of the terminal.
var english = sync.OnceValue(func() *report.Words {
	words, _ := report.NewWords("en")
	return words
})

// A setting is a study with its inputs, and the keys to its store.
type setting struct {
	*study.Inputs

	path string
	keys *access.Credentials
}

// load reads a study and its files. With live, it also opens the store's
// credentials. The needs are not labelled yet.
func (e *Env) load(ctx context.Context, path, cases string, live bool) (*setting, error) {
	return e.loadOn(ctx, time.Now(), path, cases, live)
}

// loadOn is [Env.load] with the prices of another day.
func (e *Env) loadOn(ctx context.Context, day time.Time, path, cases string, live bool) (*setting, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		path = filepath.Join(path, "study.yaml")
	}
	s, given, err := study.Read(path)
	if err != nil {
		return nil, err
	}
	if cases != "" {
		s.Cases = cases
	}
	e.keepSecret(&s)
	keys := &access.Credentials{}
	if live {
		if keys, err = e.unlock(ctx, &s); err != nil {
			return nil, err
		}
	}
	in, err := study.Load(s, given, day, keys.Fetch(ctx))
	if err == nil {
		e.secrets.Spare(in)
		e.notify(in.Notices)
	}
	return &setting{in, path, keys}, err
}

// notify prints what a person should know of how a catalog was read, each thing once.
func (e *Env) notify(notices []string) {
	for _, notice := range notices {
		if !slices.Contains(e.notified, notice) {
			e.notified = append(e.notified, notice)
			e.Err.Printf("Warning: %s.", notice)
		}
	}
}

// live reads the store's catalog as it is now.
func (s *setting) live(ctx context.Context) (*catalog.Catalog, error) {
	c, _, err := catalog.Load(s.Study.Store.LiveCatalog, s.Study.Market(time.Now()), s.keys.Fetch(ctx))
	return c, err
}

// keepSecret keeps the credentials that a study may have in its own lines out of everything that is printed or written.
func (e *Env) keepSecret(s *study.Study) {
	_, secrets := s.WithoutSecrets()
	e.secrets.Add(secrets...)
}

func (e *Env) unlock(ctx context.Context, s *study.Study) (*access.Credentials, error) {
	e.keepSecret(s)
	keys, err := access.Open(ctx, s.Languages, s.Store.Access)
	if keys != nil {
		e.secrets.Add(keys.Secrets...)
	}
	return keys, err
}

func (e *Env) store(s *study.Study, keys *access.Credentials, scratch string) (*route.Store, error) {
	return route.NewStore(s, keys, browser.Options{Path: e.Browser, Scratch: scratch})
}

// rulings returns those that people have made on a study before any run.
func (s *setting) rulings() ([]runlog.Event, error) {
	return runlog.ReadEvents(study.RulingsFile(s.path))
}
