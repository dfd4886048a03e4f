package runlog

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"time"
)

// ReadEvents reads a file of events, which need not exist. A damaged line is
// an error, since it may have been a ruling or an invalidation.
func ReadEvents(path string) ([]Event, error) {
	data, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var events []Event
	number := 0
	for line := range bytes.Lines(data) {
		number++
		if e := (Event{}); json.Unmarshal(line, &e) == nil && e.isWhole() {
			events = append(events, e)
		} else if !isHarmless(line) {
			return nil, fmt.Errorf("%s:%d is damaged, and may have been a ruling or an invalidation; restore the file from a copy", path, number)
		}
	}
	return events, nil
}

func (e Event) isWhole() bool {
	switch e.Kind {
	case EventAttempt, EventAbandoned, EventInvalidated:
		return e.Key != nil && e.Key.Need != ""
	case EventRuling:
		return e.Ruling != nil && e.Ruling.Claim != "" && e.Ruling.Answer != ""
	case EventControl:
		return e.Control != nil && len(e.Control.Steps) > 0
	case EventCreated, EventRefrozen:
		return e.Frozen != nil
	}
	return e.Kind == EventStart || e.Kind == EventWatched
}

// isHarmless reports whether a line is blank, or is what a crash leaves of an event that no score rests on.
func isHarmless(line []byte) bool {
	line = bytes.TrimRight(line, "\x00 \r\n")
	isTorn := !json.Valid(line) && bytes.Count(line, []byte(`{"kind":"`+EventRuling)) == 0 && bytes.Count(line, []byte(`"kind":"`+EventInvalidated)) == 0
	return isTorn && slices.ContainsFunc([]string{EventAttempt, EventAbandoned, EventStart, EventWatched, EventControl}, func(kind string) bool {
		start := []byte(`{"kind":"` + kind + `"`)
		return bytes.HasPrefix(line, start) || bytes.HasPrefix(start, line)
	})
}

// AppendEvents adds events to a file and syncs it.
func AppendEvents(path string, secrets *Redactor, events ...Event) error {
	f, err := os.OpenFile(path, os.O_RDWR|os.O_APPEND|os.O_CREATE, 0o644)
	if err != nil {
		return err
	}
	var lines []byte
	if info, err := f.Stat(); err == nil && info.Size() > 0 {
		last := []byte{0}
		_, _ = f.ReadAt(last, info.Size()-1)
		if last[0] != '\n' {
			lines = append(lines, '\n') // close a torn line
		}
	}
	for _, e := range events {
		if e.Time.IsZero() {
			e.Time = time.Now().UTC()
		}
		e.Detail = secrets.Clean(e.Detail)
		if e.Control != nil {
			e.Control = Cleaned(secrets.sparing((&Record{Steps: e.Control.Steps}).plainValues()), e.Control)
		}
		if e.Ruling != nil {
			ruling := *e.Ruling
			ruling.Text, e.Ruling = secrets.Clean(ruling.Text), &ruling
		}
		lines = append(append(lines, cleanJSON(e, same[string], "")...), '\n')
	}
	_, err = f.Write(lines)
	if len(events) != 1 || events[0].Kind != EventAttempt { // an attempt is worth no wait for the disk
		err = errors.Join(err, f.Sync())
	}
	return errors.Join(err, f.Close())
}

// Rulings returns the rulings among events, by claim. The latest stands.
func Rulings(events ...[]Event) map[string]Ruling {
	rulings := map[string]Ruling{}
	for _, e := range slices.Concat(events...) {
		if e.Ruling != nil && !e.Ruling.Time.Before(rulings[e.Ruling.Claim].Time) {
			rulings[e.Ruling.Claim] = *e.Ruling
		}
	}
	return rulings
}
