// Package northline is the demo store: a bilingual bag shop with WebMCP tools,
// faults that can be switched on, and the cases and story that go with it.
//
// Nothing outside this package knows its products, markup or tool names. The
// collector meets it as it would any shop.
package northline

import (
	"bytes"
	"embed"
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"sameshelf/data/table"
)

//go:embed files web
var embedded embed.FS

func file(name string) []byte {
	data, err := embedded.ReadFile(name)
	if err != nil {
		panic(err) // the names are constants
	}
	return data
}

// A Fault is a way in which real stores fail a shopper.
type Fault string

// The faults. All but MissingTranslation leave the visible pages alone.
const (
	MinLength          Fault = "min-length"          // the search tool wants three characters
	ToolLocale         Fault = "tool-locale"         // the tools answer in English whatever the page
	MissingTranslation Fault = "missing-translation" // two products have no Chinese
	NoSegmentation     Fault = "no-segmentation"     // the tool's index takes a run of Chinese as one word
	ParentPrice        Fault = "parent-price"        // the tools give every variant its product's price
	StaleStock         Fault = "stale-stock"         // the tools show last week's stock
	ImageTools         Fault = "image-tools"         // only image tools are registered
	Intermittent       Fault = "intermittent"        // one tool search in five fails
)

// Faults lists every fault.
var Faults = []Fault{MinLength, ToolLocale, MissingTranslation, NoSegmentation, ParentPrice, StaleStock, ImageTools, Intermittent}

// ParseFaults checks names of faults.
func ParseFaults(names []string) ([]Fault, error) {
	faults := make([]Fault, len(names))
	for i, name := range names {
		faults[i] = Fault(name)
		if !slices.Contains(Faults, faults[i]) {
			return nil, fmt.Errorf("the demo store has no fault %q; it has %v", name, Faults)
		}
	}
	return faults, nil
}

var (
	untranslated = []string{"trail", "office"} // under MissingTranslation
	restocked    = []string{"T28-R", "O01-N"}  // under StaleStock, these show the opposite
)

// A Chapter is one run of the demo's story.
type Chapter struct {
	Run      string // the name of its folder
	Phase    string
	Cases    string // a file that replaces the study's, or ""
	Affected bool   // rerun only the blocks that failed
	Faults   []Fault
	Note     string
}

// Story finds two faults in the Chinese tool route, repairs one layer at a
// time, and confirms on fresh needs.
var Story = []Chapter{
	{Run: "1-discovery", Phase: "discovery", Faults: []Fault{MinLength, NoSegmentation}},
	{
		Run: "2-quick-look", Phase: "regression", Affected: true, Faults: []Fault{NoSegmentation},
		Note: "The search tool now accepts terms of one or two characters.",
	},
	{Run: "3-regression", Phase: "regression", Note: "The tool's search index now splits Chinese into words."},
	{Run: "4-confirmation", Phase: "confirmation", Cases: "confirmation.yaml"},
}

// ShelfFaults are those that the demo's audit of the whole shelf finds.
var ShelfFaults = []Fault{ParentPrice, StaleStock, MissingTranslation}

// DefaultAddress is where the study files, as embedded, expect the store.
const DefaultAddress = "127.0.0.1:8080"

var loopback = regexp.MustCompile(`127\.0\.0\.1:\d+`)

// StudyName is the name in the study that [WriteStudy] writes.
const StudyName = "Northline bilingual discovery"

// WriteStudy writes the study, cases and catalog export for a store at an
// address, and returns the study's path. A file that has been edited stays as it is.
func WriteStudy(dir, address string, faults []Fault) (string, error) {
	entries, _ := embedded.ReadDir("files")
	for _, entry := range entries {
		data := file("files/" + entry.Name())
		if entry.Name() == "catalog.csv" && slices.Contains(faults, MissingTranslation) {
			data = withoutTranslations()
		}
		here := func(data []byte) []byte { return loopback.ReplaceAllLiteral(data, []byte(address)) }
		there, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		if err == nil && !bytes.Equal(here(there), here(file("files/"+entry.Name()))) && !bytes.Equal(here(there), here(withoutTranslations())) {
			continue
		}
		data = here(data)
		if err := table.Replace(filepath.Join(dir, entry.Name()), table.Bytes(data)); err != nil {
			return "", err
		}
	}
	return filepath.Join(dir, "study.yaml"), nil
}

func records() [][]string {
	rows, _ := csv.NewReader(bytes.NewReader(file("files/catalog.csv"))).ReadAll()
	return rows
}

func withoutTranslations() []byte {
	rows := records()
	var out bytes.Buffer
	for _, row := range rows {
		if slices.Contains(untranslated, row[1]) {
			row[slices.Index(rows[0], "name@zh")] = ""
		}
		out.WriteString(strings.Join(row, ",") + "\n")
	}
	return out.Bytes()
}
