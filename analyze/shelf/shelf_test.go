package shelf

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sameshelf/analyze/proof"
	"sameshelf/data/catalog"
)

var (
	pageAndTool = []Condition{{"en", "page"}, {"en", "tool"}}
	priceSource = proof.Source{Attribute: catalog.Price, Place: "price"}
)

func shelfOf(t *testing.T, entries ...*Entry) *Shelf {
	t.Helper()
	journal, err := OpenJournal(filepath.Join(t.TempDir(), UnfinishedFile), &Plan{Hash: "h", Conditions: pageAndTool, Products: len(entries)})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = journal.Close() })
	if err := journal.Add(entries); err != nil {
		t.Fatal(err)
	}
	s, err := Open(Journals{journal})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// priced is a product at 10 in the export, with the price that each route shows, or "" for none.
func priced(place int, shown ...string) *Entry {
	e := &Entry{Place: place, ID: fmt.Sprint("p", place), Variants: []string{fmt.Sprint("=v", place)}}
	for _, price := range shown {
		look := Look{Found: true}
		switch price {
		case "10":
			look.Agreeing = []Agreed{{priceSource, []int{0}}}
		case "":
			look.Remarks = []Remark{{Result: Unread, Reason: UnreadPrice}}
		default:
			look.Remarks = []Remark{{Result: WrongPrice, Reason: Differs, Shown: price, Export: "10", Source: &priceSource}}
		}
		e.Looks = append(e.Looks, look)
	}
	return e
}

func TestTheOtherRouteSaysWhoseFaultAPriceIs(t *testing.T) {
	for want, entries := range map[string][]*Entry{
		"price route_alone tool;":                {priced(0, "10", "12"), priced(1, "10", "10")},
		"price store_agrees ;":                   {priced(0, "12", "12"), priced(1, "10", "10")},
		"price differs tool;unread price page;":  {priced(0, "", "12"), priced(1, "10", "10")},
		"price differs page;price differs tool;": {priced(0, "11", "12"), priced(1, "10", "10")},
		// A place that is right for no product may be the wrong place to read.
		"unread unsettled tool;": {priced(0, "10", "12"), priced(1, "10", "13")},
	} {
		summary, err := shelfOf(t, entries...).Summarize(nil)
		got := ""
		for _, c := range summary.Causes {
			got += fmt.Sprintf("%s %s %s;", c.Result, c.Reason, c.Route)
		}
		if err != nil || got != want {
			t.Errorf("the causes are %q (%v), want %q", got, err, want)
		}
	}
}

// In whatever order products finish, the rows are the same, and nothing is newly wrong against them.
func TestAShelfAgreesWithItsOwnRows(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 20 {
		var entries []*Entry
		prices := []string{"10", "10", "12", ""}
		for place := range 1 + random.IntN(12) {
			entries = append(entries, priced(place, prices[random.IntN(4)], prices[random.IntN(4)]))
		}
		var inOrder, shuffled bytes.Buffer
		_ = shelfOf(t, entries...).WriteRows(&inOrder)
		random.Shuffle(len(entries), func(i, j int) { entries[i], entries[j] = entries[j], entries[i] })
		s, path := shelfOf(t, entries...), filepath.Join(t.TempDir(), RowsFile)
		_ = s.WriteRows(&shuffled)
		// As a spreadsheet may save it.
		if err := os.WriteFile(path, []byte("Last night\n\n"+strings.ReplaceAll(strings.TrimPrefix(shuffled.String(), "\ufeff"), ",", ";")), 0o600); err != nil {
			t.Fatal(err)
		}
		known, err := ReadKnown(path)
		if err != nil {
			t.Fatal(err)
		}
		same, _ := s.Summarize(known)
		fresh, _ := s.Summarize(Known{})
		if inOrder.String() != shuffled.String() || same.Against.NewlyWrong != 0 || fresh.Against.NewlyWrong != strings.Count(inOrder.String(), ",price,") {
			t.Fatalf("%d and %d rows are newly wrong of\n%s\nor in another order\n%s", same.Against.NewlyWrong, fresh.Against.NewlyWrong, &inOrder, &shuffled)
		}
	}
}

func TestAFaultIsRememberedWhileItsRowIsUnread(t *testing.T) {
	known := Known{faultOf("=v0", pageAndTool[1], WrongPrice): true}
	for shown, carried := range map[string]int{"": 1, "10": 0, "12": 0} {
		summary, err := shelfOf(t, priced(0, "10", shown), priced(1, "10", "10")).Summarize(known)
		if err != nil || len(summary.Carried()) != carried || summary.Against.NewlyWrong != 0 {
			t.Errorf("with %q shown: %+v (%v), want %d carried", shown, summary.Against, err, carried)
		}
	}
}
