package table

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func hasID(t *Table) bool { return t.Has("id") }

// awkward draws trimmed text from the characters that CSV, lists and spreadsheets treat specially.
var awkward = rapid.Map(rapid.StringOf(rapid.RuneFrom([]rune("a0 1'\"=+-@,;；\\\n\t|黑"))), strings.TrimSpace)

func TestWrittenCellsReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := rapid.SliceOfN(awkward, 1, 5).Draw(t, "cells")
		var sheet bytes.Buffer
		w := NewWriter(&sheet, "id", "text")
		for _, cell := range want {
			w.Write("row", cell)
		}
		if err := w.Flush(); err != nil {
			t.Fatal(err)
		}
		parsed, err := Parse("sheet", sheet.Bytes(), "", hasID)
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for row := range parsed.Rows() {
			got = append(got, row.Get(1))
		}
		if parsed.Err() != nil || !slices.Equal(got, want) {
			t.Fatalf("read %q, %v from %q", got, parsed.Err(), &sheet)
		}
	})
}

func TestJoinedListsSplitBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := rapid.SliceOf(awkward.Filter(func(s string) bool { return s != "" })).Draw(t, "items")
		if got := Split(Join(want)); !slices.Equal(got, want) {
			t.Fatalf("got %q", got)
		}
	})
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"id,a\n1,\"x\ny\"\n", "title\nid;a\r\n=\"007\";'-1\nTotal;3", "\xff\xfei\x00d\x00", "id\ta\n4.07E+13\t\"", "PK\x03\x04"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		parsed, err := Parse("sheet", data, "", hasID)
		if err == nil {
			line := 0
			for row := range parsed.Rows() {
				row.ID(parsed.Column("id"))
				if row.Line <= line {
					t.Fatalf("line %d follows line %d", row.Line, line)
				}
				line = row.Line
			}
			err = parsed.Err()
		}
		if err != nil && !strings.HasPrefix(err.Error(), "sheet") {
			t.Fatalf("the message does not name the file: %v", err)
		}
	})
}
