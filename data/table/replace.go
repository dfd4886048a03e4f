package table

import (
	"bufio"
	"errors"
	"io"
	"os"
	"path/filepath"
)

// Pending ends the name of a file that [Stage] has not yet put in place. No file of a user's would have it.
const Pending = ".sameshelf-pending"

// Staged returns where a file's next content waits.
func Staged(path string) string { return path + Pending }

// Stage writes a file's next content beside it and syncs it to disk. Calling
// commit puts it in place; until then the old file is whole.
func Stage(path string, write func(io.Writer) error) (commit func() error, err error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return nil, err
	}
	f, err := os.Create(Staged(path))
	if err != nil {
		return nil, err
	}
	w := bufio.NewWriterSize(f, 1<<16)
	if err := errors.Join(write(w), w.Flush(), f.Sync(), f.Close()); err != nil {
		_ = os.Remove(f.Name())
		return nil, err
	}
	return func() error { return os.Rename(f.Name(), path) }, nil
}

// Replace writes a file so that a reader sees the old content or the new.
func Replace(path string, write func(io.Writer) error) error {
	commit, err := Stage(path, write)
	if err != nil {
		return err
	}
	return commit()
}

// Bytes adapts content that is already in memory to [Stage] and [Replace].
func Bytes(data []byte) func(io.Writer) error {
	return func(w io.Writer) error { _, err := w.Write(data); return err }
}
