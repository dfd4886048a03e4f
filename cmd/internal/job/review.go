package job

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os/user"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"sameshelf/analyze"
	"sameshelf/analyze/review"
	"sameshelf/data/owned"
	"sameshelf/data/runlog"
	"sameshelf/data/study"
	"sameshelf/data/table"
	"sameshelf/report"
)

// Review writes the sheets for a run or a study, or takes one back.
type Review struct {
	Target, Cases, Out, Apply string
	Reviewer, Encoding        string
	Language                  string
}

// A sheet is a file of questions.
type sheet struct {
	name      string
	questions []review.Question
}

// Run does the job.
func (r Review) Run(ctx context.Context, e *Env) error {
	if me, err := user.Current(); err == nil {
		r.Reviewer = cmp.Or(r.Reviewer, me.Username)
	}
	if !runlog.Exists(r.Target) {
		return r.study(ctx, e)
	}
	runs, err := withAncestors(r.Target)
	if err != nil {
		return err
	}
	key := analyze.NewAnswerKey(runs)
	claims, terms, blank, err := review.Questions(key)
	if err != nil {
		return err
	} else if blank > 0 {
		e.Err.Printf("Rows marked unverified with no shortlist to rule on: %d. Settle them in the worksheet, and import it again.", blank)
	}
	done := slices.Concat([]string{"report"}, seriesOf(key.Run), []string{"--out", "report"})
	if r.Apply == "" {
		return r.write(e, cmp.Or(r.Out, filepath.Join(r.Target, "review")), key.Rulings, done, sheet{"claims.csv", claims}, sheet{"terms.csv", terms})
	}
	rulings, err := review.Read(r.Apply, r.Encoding, append(claims, terms...), key.Rulings, r.Reviewer, time.Now().UTC())
	if err != nil {
		return err
	}
	folder, err := runlog.Hold(r.Target, e.secrets)
	if err != nil {
		return err
	}
	defer folder.Close()
	return applied(e, rulings, folder.Append, done)
}

func applied(e *Env, rulings []runlog.Ruling, appendEvents func(...runlog.Event) error, next []string) error {
	events := make([]runlog.Event, len(rulings))
	for i := range rulings {
		events[i] = runlog.Event{Kind: runlog.EventRuling, Ruling: &rulings[i]}
	}
	if err := appendEvents(events...); err != nil {
		return err
	}
	e.Out.Printf("New rulings recorded: %d.", len(rulings))
	e.next(next...)
	return nil
}

func (r Review) study(ctx context.Context, e *Env) error {
	s, err := e.load(ctx, r.Target, r.Cases, false)
	if err != nil {
		return err
	}
	events, err := s.rulings()
	if err = cmp.Or(err, s.Label(false)); err != nil {
		return err
	}
	known, now, done := runlog.Rulings(events), time.Now().UTC(), []string{"check", s.path}
	questions := review.Requests(s.Inputs, known)
	if r.Apply == "" {
		return r.write(e, cmp.Or(r.Out, filepath.Dir(s.path)), known, done, sheet{"requests.csv", questions})
	}
	rulings, disagreements, err := review.CompareLabels(r.Apply, r.Encoding, s.Inputs, r.Reviewer, now)
	if errors.Is(err, table.ErrNoHeader) {
		rulings, err = review.Read(r.Apply, r.Encoding, questions, known, r.Reviewer, now)
	}
	if err != nil {
		return err
	}
	for _, line := range disagreements {
		e.Out.Printf("%s", line)
	}
	err = applied(e, rulings, func(events ...runlog.Event) error {
		return runlog.AppendEvents(study.RulingsFile(s.path), e.secrets, events...)
	}, done)
	if err == nil && disagreements != nil {
		return Exit(1)
	}
	return err
}

// write writes each sheet's open questions. A sheet that somebody has filled in
// stays as it is, so that a ruling on it can be corrected and applied again.
func (r Review) write(e *Env, dir string, known map[string]runlog.Ruling, done []string, sheets ...sheet) error {
	words, err := report.NewWords(r.Language)
	if err != nil {
		return err
	}
	outputs, next := owned.Files{}, done
	var lines []string
	for _, s := range slices.Backward(sheets) {
		name, err := r.freeName(dir, s, known)
		if err != nil {
			return err
		}
		path, open := filepath.Join(dir, name), review.Pending(s.questions)
		if name != s.name && len(open) == 0 {
			lines = append(lines, filepath.Join(dir, s.name)+": 0 to rule on; to correct a ruling, change it there and apply the sheet again")
			continue
		}
		outputs[name] = func(w io.Writer) error {
			return review.Write(w, open, func(kind string) string { return words.Say("question."+kind, nil) })
		}
		lines = append(lines, fmt.Sprintf("%s: %d to rule on%s", path, len(open), waitedOn(open)))
		if len(open) > 0 {
			next = []string{"review", r.Target, "--apply", path}
		}
	}
	if err := owned.Write(dir, outputs); err != nil {
		return err
	}
	for _, line := range slices.Backward(lines) {
		e.Out.Printf("%s", line)
	}
	if r.Cases != "" {
		next = append(next, "--cases", r.Cases)
	}
	e.next(next...)
	return nil
}

func waitedOn(questions []review.Question) string {
	first := slices.IndexFunc(questions, func(q review.Question) bool { return !q.Waits })
	if first < 0 || slices.ContainsFunc(questions[first:], func(q review.Question) bool { return q.Waits }) {
		return ""
	}
	return fmt.Sprintf("; the verdict waits on the first %d", first)
}

// freeName returns the first of claims.csv, claims-2.csv… that may be written.
// It fails if one before that has answers which were never applied.
func (r Review) freeName(dir string, s sheet, known map[string]runlog.Ruling) (string, error) {
	name := s.name
	for n := 2; !owned.IsFree(dir, name) && n < 1000; n++ {
		path := filepath.Join(dir, name)
		unapplied, err := review.Read(path, r.Encoding, s.questions, known, "", time.Time{})
		if errors.Is(err, table.ErrNoHeader) {
			return "", fmt.Errorf("%s is not a sheet that sameshelf wrote, so nothing was written; move it, or name another folder with --out", path)
		} else if err != nil || len(unapplied) > 0 {
			return "", fmt.Errorf("%s has answers that are not applied yet; apply it with --apply, or move it away", path)
		}
		name = fmt.Sprintf("%s-%d.csv", strings.TrimSuffix(s.name, ".csv"), n)
	}
	return name, nil
}
