// Package table reads files as people save them, and writes sheets that
// spreadsheets open safely.
//
// Every user file comes in through [ReadFile] and [Text], and every CSV, TSV
// or xlsx through [Parse], so a kind of untidiness is mended once, here. What
// cannot be read one way only is refused with its file and line.
package table

import (
	"bytes"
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
	MaxBytes   = 256 << 20
	MaxRows    = 2_000_000
	MaxColumns = 2_000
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
	if info, err := f.Stat(); err == nil && info.IsDir() {
		return nil, fmt.Errorf("%s is a folder; name a file", path)
	} else if err == nil && info.Size() > limit {
		return nil, tooLarge(path, limit)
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

// Text turns a file's bytes into UTF-8. A byte-order mark decides; without
// one the named encoding does, and an empty name means UTF-8.
func Text(name string, data []byte, encodingName string) ([]byte, error) {
	from := encoding.Nop
	if encodingName != "" {
		var err error
		if from, err = htmlindex.Get(encodingName); err != nil {
			return nil, fmt.Errorf("unknown encoding %q; use a name such as gb18030, big5 or windows-1252", encodingName)
		}
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(from.NewDecoder()), data)
	if err != nil || !utf8.Valid(text) || bytes.IndexByte(text, 0) >= 0 {
		return nil, fmt.Errorf("%s is not UTF-8 text: save it as UTF-8, or name its encoding "+
			"(gb18030, big5, windows-1252, utf-16le) with the encoding setting or --encoding", name)
	}
	return text, nil
}
