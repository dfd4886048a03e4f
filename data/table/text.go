// Package table reads files as people save them, and writes sheets that
// spreadsheets open safely.
//
// Every user file comes in through [ReadFile] and [Text], and every CSV, TSV
// or xlsx through [Parse], so a kind of untidiness is mended once, here. What
// cannot be read one way only is refused with its file and line.
package table

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Limits on one input file.
const (
	MaxBytes    = 256 << 20
	MaxRows     = 2_000_000
	MaxColumns  = 2_000
	MaxRowBytes = 4 << 20
)

// ReadFile returns a file's bytes, or refuses one larger than limit.
func ReadFile(path string, limit int64) ([]byte, error) {
	f, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: no such file; check the path", path)
	} else if err != nil {
		return nil, err
	}
	defer f.Close()
	info, err := f.Stat()
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, fmt.Errorf("%s is a folder; name a file", path)
	case info.Size() > limit:
		return nil, tooLarge(path, limit)
	case info.Mode().IsRegular():
		return os.ReadFile(path) // sized at once, where ReadAll holds it twice
	}
	return ReadAll(path, f, limit)
}

// ReadAll reads r to its end, or refuses it once it passes limit.
func ReadAll(name string, r io.Reader, limit int64) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, limit+1))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if int64(len(data)) > limit {
		return nil, tooLarge(name, limit)
	}
	return data, nil
}

func tooLarge(name string, limit int64) error {
	return fmt.Errorf("%s is over the limit of %d MB; split it or leave out what the study does not need", name, limit>>20)
}

// Text turns a file's bytes into UTF-8. A byte-order mark decides. The named
// encoding applies only to what is not UTF-8 already, since one setting covers
// all of a study's files.
func Text(name string, data []byte, encodingName string) ([]byte, error) {
	from := encoding.Nop
	if encodingName != "" {
		var err error
		if from, err = htmlindex.Get(encodingName); err != nil {
			return nil, fmt.Errorf("unknown encoding %q; use a name such as gb18030, big5 or windows-1252", encodingName)
		}
	}
	if utf8.Valid(data) && bytes.IndexByte(data, 0) < 0 {
		return bytes.TrimPrefix(data, []byte("\ufeff")), nil
	}
	text, _, _ := transform.Bytes(unicode.BOMOverride(from.NewDecoder()), data) // a decoder marks what it cannot read
	if at := bytes.IndexFunc(text, func(r rune) bool { return r == utf8.RuneError || r == 0 }); at >= 0 {
		return nil, fmt.Errorf("%s:%d: this is not %s text: save the file as UTF-8, or name its encoding "+
			"(gb18030, big5, windows-1252, utf-16le) with the encoding setting or --encoding", name, LineAt(text, int64(at)), cmp.Or(encodingName, "UTF-8"))
	}
	return text, nil
}

// LineAt returns the line that an offset into text is on.
func LineAt(text []byte, offset int64) int {
	return 1 + bytes.Count(text[:min(offset, int64(len(text)))], []byte("\n"))
}
