package job

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"sameshelf/collect/browser"
	"sameshelf/data/northline"
	"sameshelf/data/runlog"
	"sameshelf/report"
)

// Demo tells the demo store's story, or only serves the store.
type Demo struct {
	Out, Address, Language string
	Serve                  bool
	Faults                 []string
	Jobs                   int
}

// Run does the job.
func (d Demo) Run(ctx context.Context, e *Env) error {
	faults, err := northline.ParseFaults(d.Faults)
	if err != nil {
		return err
	} else if !d.Serve && len(faults) > 0 {
		return errors.New("--fault goes with --serve; the story has its own")
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", cmp.Or(d.Address, northline.DefaultAddress))
	if err != nil && d.Address == "" {
		listener, err = new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	}
	if err != nil {
		return fmt.Errorf("cannot serve the demo store: %w", err)
	}
	store, address := northline.New(faults...), listener.Addr().String()
	server := &http.Server{Handler: store, ReadHeaderTimeout: 10 * time.Second}
	go func() { _ = server.Serve(listener) }() // until Close
	defer server.Close()
	if !d.Serve {
		return d.tell(ctx, e, store, address)
	}
	path, err := northline.WriteStudy(filepath.Join(d.Out, "study"), address, faults)
	if err != nil {
		return err
	}
	e.Out.Printf("Northline is open at http://%s/ until you press Ctrl-C.", address)
	if given, err := os.ReadFile(path); err == nil && !bytes.Contains(given, []byte(address)) {
		e.Out.Printf("%s has been edited, and was left as it is; put that address in it.", path)
	}
	e.next("collect", path, "--out", "run")
	<-ctx.Done()
	return nil
}

// clear removes the runs of an earlier telling, unless any of them has something of the user's in it.
func (d Demo) clear() error {
	var dirs []string
	for _, chapter := range northline.Story {
		dir := filepath.Join(d.Out, "runs", chapter.Run)
		if entries, _ := os.ReadDir(dir); len(entries) == 0 {
			continue
		}
		run, err := runlog.Open(dir)
		isOurs := !runlog.Exists(dir) || err == nil && run.Note == chapter.Note && run.Study.Name == northline.StudyName && len(runlog.Rulings(run.Events())) == 0
		dirs = append(dirs, dir)
		if !isOurs || !runlog.HasOnlyItsOwn(dir) {
			return fmt.Errorf("%s has something in it that the demo did not write, so nothing was changed; move it, or name another folder with --out", dir)
		}
	}
	for _, dir := range dirs {
		if err := os.RemoveAll(dir); err != nil {
			return err
		}
	}
	return nil
}

func (d Demo) tell(ctx context.Context, e *Env, store *northline.Store, address string) error {
	if _, err := browser.Find(e.Browser, false); err != nil {
		return err
	} else if _, err := report.NewWords(d.Language); err != nil {
		return err
	}
	if err := d.clear(); err != nil {
		return err
	}
	// The story runs on its own copy, since the user may have edited theirs.
	own, err := os.MkdirTemp("", "sameshelf-demo-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(own)
	path, err := northline.WriteStudy(own, address, nil)
	if err != nil {
		return err
	}
	copied, err := northline.WriteStudy(filepath.Join(d.Out, "study"), northline.DefaultAddress, nil)
	if err != nil {
		return err
	}
	var runs []string
	for i, chapter := range northline.Story {
		place := Place{Out: filepath.Join(d.Out, "runs", chapter.Run), Phase: chapter.Phase, Note: chapter.Note}
		if i > 0 {
			place.After = runs[i-1]
		}
		if chapter.Cases != "" {
			place.Cases = filepath.Join(own, chapter.Cases)
		}
		store.SetFaults(chapter.Faults)
		e.Err.Printf("\nRun %d of %d: %s. %s", i+1, len(northline.Story), chapter.Phase, chapter.Note)
		if _, err := (Collect{Place: place, Study: path, Affected: chapter.Affected, Jobs: d.Jobs}).collect(ctx, e); err != nil {
			return err
		}
		runs = append(runs, place.Out)
		if out := map[int]string{0: "discovery-report", len(northline.Story) - 1: "report"}[i]; out != "" {
			if _, err := (Report{Runs: runs, Out: filepath.Join(d.Out, out), Language: d.Language}).write(e); err != nil {
				return err
			}
		}
	}
	if err := d.auditShelf(ctx, e, store, path); err != nil {
		return err
	}
	e.Err.Printf("\nThe study to copy is %s; `sameshelf demo --serve` opens its store.", copied)
	e.next("inspect", "URL", "--catalog", "EXPORT.csv", "--out", "shelf")
	return nil
}

// auditShelf checks every product of the store, with other faults than the story's.
func (d Demo) auditShelf(ctx context.Context, e *Env, store *northline.Store, study string) error {
	store.SetFaults(northline.ShelfFaults)
	e.Err.Printf("\nThe whole shelf, on a day with other faults.")
	_, err := Inspect{Study: study, All: true, Out: filepath.Join(d.Out, "shelf"), Language: d.Language, Jobs: 4}.audit(ctx, e)
	return err
}
