package shelf

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"

	"github.com/gofrs/flock"

	"sameshelf/data/contract"
)

// The journals in a folder.
const (
	UnfinishedFile = "shelf.unfinished.jsonl" // while a check is under way
	ShardFile      = "shelf.jsonl"            // of a finished shard
)

// A Plan says what a journal's entries are of. It is the journal's first line.
type Plan struct {
	// Hash is of the export and the storefronts. Journals with another cannot be resumed or joined.
	Hash       string              `json:"hash"`
	Conditions []Condition         `json:"conditions"`
	Products   int                 `json:"products"` // in all shards together
	Shard      string              `json:"shard,omitempty"`
	Inspection contract.Inspection `json:"inspection"`
	// Languages is how many of the inspection's pages, at its end, are the languages' opening pages.
	Languages int `json:"languages"`
	// ListsAll names the search tools that returned every hit in one answer.
	ListsAll []string `json:"lists_all,omitempty"`
}

// Opening returns what the opening page of the study's nth language offered.
func (p *Plan) Opening(n int) *contract.Visit {
	return &p.Inspection.Pages[len(p.Inspection.Pages)-p.Languages+n]
}

// A Journal keeps entries on disk, a line of JSON each, so that memory does not grow with the shelf.
// It is not safe for concurrent use.
type Journal struct {
	Plan

	file  *os.File
	lock  *flock.Flock
	lines map[int]span // by an entry's place
	size  int64
}

type span struct{ from, length int64 }

// OpenJournal opens the journal at a path. With a plan it is locked for writing, and begun if there is none.
func OpenJournal(path string, plan *Plan) (j *Journal, err error) {
	j = &Journal{lock: flock.New(path + ".lock"), lines: map[int]span{}}
	if plan == nil {
		j.file, err = os.Open(path)
	} else if locked, _ := j.lock.TryLock(); locked {
		j.file, err = os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600)
	} else {
		err = fmt.Errorf("%s is being written by another sameshelf", path)
	}
	if err != nil {
		return nil, errors.Join(err, j.lock.Close())
	}
	if err = j.read(); err == nil && j.size == 0 && plan != nil {
		j.Plan = *plan
		_, err = j.append(plan)
	}
	if err != nil || j.Hash == "" {
		return nil, errors.Join(fmt.Errorf("%s is not a journal of inspect; move it away", path), err, j.Close())
	}
	return j, nil
}

// read finds each whole line. A torn last line is what a kill leaves, and is written over.
func (j *Journal) read() error {
	for lines := bufio.NewReader(j.file); ; {
		line, err := lines.ReadBytes('\n')
		if errors.Is(err, io.EOF) && (j.size > 0 || len(line) == 0) {
			return nil
		} else if err != nil {
			return err
		}
		var entry struct{ Place int }
		if j.size == 0 {
			err = json.Unmarshal(line, &j.Plan)
		} else if err = json.Unmarshal(line, &entry); err == nil {
			j.lines[entry.Place] = span{j.size, int64(len(line))}
		}
		if err != nil {
			return err
		}
		j.size += int64(len(line))
	}
}

func (j *Journal) append(v any) (span, error) {
	line, err := json.Marshal(v)
	if err != nil {
		return span{}, err
	}
	at := span{j.size, int64(len(line) + 1)}
	if _, err = j.file.WriteAt(append(line, '\n'), at.from); err == nil {
		j.size += at.length
	}
	return at, err
}

// Add writes some entries.
func (j *Journal) Add(entries []*Entry) error {
	for _, e := range entries {
		at, err := j.append(e)
		if err != nil {
			return err
		}
		j.lines[e.Place] = at
	}
	return nil
}

// Len returns the number of entries.
func (j *Journal) Len() int { return len(j.lines) }

// Copy writes the journal's whole lines.
func (j *Journal) Copy(w io.Writer) error {
	_, err := io.Copy(w, io.NewSectionReader(j.file, 0, j.size))
	return err
}

// Remove closes a journal that was open for writing, and deletes it.
func (j *Journal) Remove() error {
	return errors.Join(j.Close(), os.Remove(j.file.Name()), os.Remove(j.lock.Path()))
}

// Has reports whether the product at a place has been written.
func (j *Journal) Has(place int) bool {
	_, has := j.lines[place]
	return has
}

// Close releases the journal.
func (j *Journal) Close() error { return errors.Join(j.file.Close(), j.lock.Close()) }

// Journals are the shards of one check, or its only journal.
type Journals []*Journal

// each reads every entry, in the order of the export.
func (all Journals) each(visit func(*Entry)) error {
	holder := map[int]*Journal{}
	for _, j := range all {
		for place := range j.lines {
			holder[place] = j
		}
	}
	for _, place := range slices.Sorted(maps.Keys(holder)) {
		j, e := holder[place], &Entry{}
		at := j.lines[place]
		if err := json.NewDecoder(io.NewSectionReader(j.file, at.from, at.length)).Decode(e); err != nil {
			return err
		} else if len(e.Looks) != len(j.Conditions) {
			return fmt.Errorf("%s is damaged at byte %d; move it away, and check again", j.file.Name(), at.from)
		}
		visit(e)
	}
	return nil
}
