package runlog

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"sameshelf/data/contract"
	"sameshelf/data/study"
	"sameshelf/data/table"
)

func frameOf(t interface{ Fatal(args ...any) }, need string) []byte {
	key := study.Key{Need: need, Language: "zh", Route: study.Tool, Repeat: 1}
	frame, err := encodeFrame(Session{Key: key, Status: Completed, Terms: []string{"背包"}}, []Step{{Key: key, Shown: []contract.Item{{SKU: need}}}}, same[string])
	if err != nil {
		t.Fatal(err)
	}
	return frame
}

func needsIn(journal []byte) (needs []string, whole int64, err error) {
	whole, err = readFrames(bytes.NewReader(journal), int64(len(journal)), func(session, _ []byte) error {
		rows, err := decodeStream(sessionColumns, session)
		for _, row := range rows {
			needs = append(needs, row.Need)
		}
		return err
	})
	return needs, whole, err
}

func TestAJournalCutAnywhereKeepsItsWholeFrames(t *testing.T) {
	frame := frameOf(t, "a")
	journal := slices.Concat(frame, frameOf(t, "b"), frameOf(t, "c"))
	for cut := 0; cut <= len(journal); cut += 97 {
		needs, whole, err := needsIn(journal[:cut])
		if n := cut / len(frame); err != nil || strings.Join(needs, "") != "abc"[:n] || int(whole) != n*len(frame) {
			t.Fatalf("cut at %d: %v, %d bytes, %v", cut, needs, whole, err)
		}
	}
}

func TestASessionComesBackAsItWasWritten(t *testing.T) {
	words := rapid.SliceOfN(rapid.StringN(1, 8, -1), 0, 3)
	sessions := rapid.Custom(func(t *rapid.T) Session {
		s := Session{Key: study.Key{Need: rapid.String().Draw(t, "need"), Repeat: rapid.IntRange(1, 9).Draw(t, "repeat")}}
		s.Searches, s.Bounded = rapid.Ptr(rapid.IntRange(0, 3), true).Draw(t, "searches"), rapid.Ptr(rapid.Bool(), true).Draw(t, "bounded")
		if rapid.Bool().Draw(t, "observed") { // an empty list is not an unobserved one
			s.Candidates = append([]string{}, words.Draw(t, "candidates")...)
		}
		for _, word := range words.Draw(t, "facts") {
			s.Facts = append(s.Facts, Fact{word, "price", word})
		}
		return s
	})
	var kinds []Session
	for seed := range 200 {
		want := sessions.Example(seed)
		frame, _ := encodeFrame(want, nil, same[string])
		body, split := readFrame(bytes.NewReader(frame), int64(len(frame)))
		got, err := decodeStream(sessionColumns, body[:split])
		if diff := cmp.Diff([]Session{want}, got); diff != "" || err != nil {
			t.Fatalf("seed %d, from the journal: %v\n%s", seed, err, diff)
		}
		kinds = append(kinds, want)
	}

	// Enough rows to cross row groups, enough words to outgrow a dictionary and
	// a page, and a list that is longer than a batch.
	want := make([]Session, groupRows+batchRows+7)
	for i := range want {
		want[i] = kinds[i*i%len(kinds)]
		want[i].Terms = []string{fmt.Sprintf("%040d", i), "背包"}[:i%3]
	}
	want[300].Terms = slices.Repeat([]string{"long"}, 3*batchRows)
	path := filepath.Join(t.TempDir(), sessionsFile)
	err := table.Replace(path, func(w io.Writer) error {
		return writeParquet(w, sessionColumns, same[string], func(write func(*Session) error) (err error) {
			for i := 0; i < len(want) && err == nil; i++ {
				err = write(&want[i])
			}
			return err
		})
	})
	var got []Session // kept until the end, since a reader must not reuse what a row points to
	err = errors.Join(err, readParquet(path, sessionColumns, nil, false, func() func(*Session) error {
		return func(s *Session) error { got = append(got, *s); return nil }
	}))
	if err != nil || len(got) != len(want) {
		t.Fatalf("%d of %d rows came back from Parquet: %v", len(got), len(want), err)
	}
	for i := range want {
		if !reflect.DeepEqual(want[i], got[i]) {
			t.Fatalf("row %d, from Parquet:\n%s", i, cmp.Diff(want[i], got[i]))
		}
	}
}

func FuzzJournal(f *testing.F) {
	first := frameOf(f, "a")
	f.Add([]byte(frameMagic + "\xff\xff\xff\xff\xff\xff\xff\xff"))
	f.Add(frameOf(f, "b")[:200])
	f.Fuzz(func(t *testing.T, tail []byte) {
		needs, whole, _ := needsIn(slices.Concat(first, tail))
		if len(needs) == 0 || needs[0] != "a" || int(whole) < len(first) || int(whole) > len(first)+len(tail) {
			t.Errorf("what followed a session lost it: %v, %d bytes", needs, whole)
		}
	})
}

func TestRedactionLeavesOrdinaryTextAlone(t *testing.T) {
	var r Redactor
	for _, text := range []string{
		"Basic Sweatshirt with a key pocket", "/products/key-ring?variant=40700000000001", `{"cursor":"eyJwYWdlIjoyfQ=="}`, `{"pageToken":"abc123def456"}`,
		"Chocolate chip cookie: 12 pieces", "SK-II-ESSENCE-230", "gid://shopify/ProductVariant/40700000000001", "Secret Garden mug, session 2",
	} {
		if got := r.Clean(text); got != text {
			t.Errorf("%s became %s", text, got)
		}
	}
}
