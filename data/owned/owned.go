// Package owned writes output files under one rule: sameshelf replaces or
// deletes only a file that it wrote, and that nobody has changed since.
//
// It knows those by a ledger of hashes, kept in the folder that it writes to.
package owned

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"sameshelf/data/table"
)

// Ledger is the name of the file that lists what sameshelf wrote in a folder.
const Ledger = ".sameshelf.json"

// Files are the files to write, by their paths within a folder. A nil one is to be removed, if it is ours.
type Files map[string]func(io.Writer) error

// A ledger has, by path, the hashes of what was written: two while a file is being replaced.
type ledger map[string][]string

func readLedger(dir string) (ledger, error) {
	l, path := ledger{}, filepath.Join(dir, Ledger)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return l, nil
	} else if err == nil && (json.Unmarshal(data, &l) != nil || l == nil) {
		err = fmt.Errorf("%s is not a list of the files that sameshelf wrote; move it, or name another folder", path)
	}
	return l, err
}

func (l ledger) save(dir string) error {
	data, _ := json.MarshalIndent(l, "", " ")
	return table.Replace(filepath.Join(dir, Ledger), table.Bytes(append(data, '\n')))
}

// hashOf returns the hash of a plain file, "" if there is nothing at a path, and "?" for anything else.
func hashOf(path string) string {
	if info, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		return ""
	} else if err != nil || !info.Mode().IsRegular() {
		return "?"
	}
	f, err := os.Open(path)
	if err != nil {
		return "?"
	}
	defer f.Close()
	sum := sha256.New()
	if _, err := io.Copy(sum, f); err != nil {
		return "?"
	}
	return hex.EncodeToString(sum.Sum(nil))
}

// IsFree reports whether a file may be written: there is none, or it is ours and unchanged.
func IsFree(dir, name string) bool {
	l, err := readLedger(dir)
	hash := hashOf(filepath.Join(dir, name))
	return err == nil && (hash == "" || slices.Contains(l[name], hash))
}

// Write writes files together. If any would replace something that is not
// ours, or if any fails, nothing in the folder changes.
func Write(dir string, files Files) error {
	l, err := readLedger(dir)
	if err != nil {
		return err
	}
	names := slices.Sorted(maps.Keys(files))
	for _, name := range names {
		hash := hashOf(filepath.Join(dir, name))
		if hash == "" || slices.Contains(l[name], hash) {
			continue
		}
		if files[name] == nil {
			delete(files, name)
		} else if !wouldWrite(files[name], hash) {
			why := "is not a file that sameshelf is known to have written"
			if l[name] != nil {
				why = "has been changed since sameshelf wrote it"
			}
			return fmt.Errorf("%s %s, so nothing was written; move it, or name another folder", filepath.Join(dir, name), why)
		}
	}
	hashes, commit, err := stage(dir, files)
	defer discard(dir, files)
	if err != nil {
		return err
	}
	// Whenever this is stopped, each file is one that the ledger has.
	for name, hash := range hashes {
		l[name] = append(l[name], hash)
	}
	if err := l.save(dir); err != nil {
		return err
	} else if err := commit(); err != nil {
		return err
	}
	for name, write := range files {
		l[name] = []string{hashes[name]}
		if write == nil {
			delete(l, name)
			_ = os.Remove(filepath.Join(dir, name)) // there may be none
		}
	}
	return l.save(dir)
}

// wouldWrite reports whether writing a file would leave it as it is.
func wouldWrite(write func(io.Writer) error, hash string) bool {
	var b bytes.Buffer
	err := write(&b)
	sum := sha256.Sum256(b.Bytes())
	return err == nil && hex.EncodeToString(sum[:]) == hash
}

// stage writes each file beside its place, and returns their hashes and a function that puts them all in place.
func stage(dir string, files Files) (hashes map[string]string, commit func() error, err error) {
	var work errgroup.Group
	var mu sync.Mutex
	var commits []func() error
	hashes = map[string]string{}
	for name, write := range files {
		if write == nil {
			continue
		}
		work.Go(func() error {
			sum := sha256.New()
			commit, err := table.Stage(filepath.Join(dir, name), func(w io.Writer) error { return write(io.MultiWriter(w, sum)) })
			mu.Lock()
			defer mu.Unlock()
			commits, hashes[name] = append(commits, commit), hex.EncodeToString(sum.Sum(nil))
			return err
		})
	}
	err = work.Wait()
	return hashes, func() error {
		for _, commit := range commits {
			if err := commit(); err != nil {
				return err
			}
		}
		return nil
	}, err
}

func discard(dir string, files Files) {
	for name := range files {
		_ = os.Remove(table.Staged(filepath.Join(dir, name))) // left only by a failure
	}
}

// Create writes files that are a person's to edit from then on. None may exist yet.
func Create(dir string, files Files) error {
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if _, err := os.Lstat(filepath.Join(dir, name)); !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("%s already exists, and is never overwritten; move it, or name another place", filepath.Join(dir, name))
		}
	}
	_, commit, err := stage(dir, files)
	defer discard(dir, files)
	if err != nil {
		return err
	}
	return commit()
}
