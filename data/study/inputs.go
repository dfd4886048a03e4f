package study

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"sameshelf/data/catalog"
	"sameshelf/data/profile"
	"sameshelf/data/table"
)

// Inputs are a study with everything that it names, read and checked.
type Inputs struct {
	Study   Study
	Needs   []Need
	Catalog *catalog.Catalog
	Labels  Labels
	Notes   string
	Prompt  string // the study's own instruction, or ""
	Files   []File
	Notices []string // what a person should know of how the catalog was read
}

// A File is an input as it was given.
type File struct {
	Role string // study, cases, catalog, prompt or notes
	Name string
	Data []byte
}

// Labels hold, in the order of the needs, the qualifying variants.
type Labels []catalog.Set

// StockFile is where `check` keeps the stock that a study's export lacks. It
// joins the catalog whenever it exists.
func StockFile(studyPath string) string { return beside(studyPath, ".stock.csv") }

// ProfileFile is where `init` and `check` keep what they learn of a study's store.
func ProfileFile(studyPath string) string { return beside(studyPath, ".profile.yaml") }

// RulingsFile is where `review` keeps its rulings on a study's requests.
func RulingsFile(studyPath string) string { return beside(studyPath, ".rulings.jsonl") }

// ProbeFile is where `check` logs its calls.
func ProbeFile(studyPath string) string { return beside(studyPath, ".check.json") }

func beside(path, suffix string) string { return strings.TrimSuffix(path, filepath.Ext(path)) + suffix }

// Read reads and checks a study file alone.
func Read(path string) (Study, []byte, error) {
	s := Default()
	data, err := table.ReadFile(path, maxYAMLBytes)
	if err != nil {
		return s, nil, err
	}
	if len(data) > maxStudyBytes {
		return s, nil, fmt.Errorf("%s is over the limit of %d KB for a study; is it the study file?", path, maxStudyBytes>>10)
	}
	root, err := decodeYAML(path, data, "", &s)
	if err != nil {
		return s, nil, err
	}
	s.complete(filepath.Dir(path))
	s.Name = cmp.Or(s.Name, strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)))
	if _, err := os.Stat(StockFile(path)); err == nil && len(s.Catalog) > 0 {
		s.Catalog = append(s.Catalog, catalog.Source{File: StockFile(path)})
	}
	if f := s.validate(); f != nil {
		return s, nil, fmt.Errorf("%s:%d: %s %s", path, lineOf(root, f.key), f.key, f.problem)
	}
	s.Profile, err = readProfile(ProfileFile(path), s.Languages.Codes())
	return s, data, err
}

// readProfile reads the storefronts of some languages from a profile, which need not exist.
func readProfile(path string, languages []string) (p profile.Profile, err error) {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return p, nil
	}
	data, err := table.ReadFile(path, maxStudyBytes)
	if err != nil {
		return nil, err
	}
	root, err := decodeYAML(path, data, "", &p)
	if err != nil {
		return nil, err
	}
	if f := p.Validate(); f != nil {
		return nil, fmt.Errorf("%s:%d: %s %s", path, lineOf(root, f.Key), f.Key, f.Problem)
	}
	for language := range p {
		p[language] = p.Of(language)
		if !slices.Contains(languages, language) {
			delete(p, language)
		}
	}
	return p, nil
}

// Market says which of an export's prices the study's shoppers see on a day.
func (s *Study) Market(day time.Time) catalog.Market {
	return catalog.Market{Name: s.Store.Market, Currency: s.Store.Currency, Tax: s.Store.Tax, Day: day, Locales: s.Languages.Locales()}
}

// Load reads the files that a study names, with the sales that are on on a day.
// The needs are not labelled yet: call [Inputs.Label].
func Load(s Study, given []byte, day time.Time, fetch catalog.Fetch) (*Inputs, error) {
	in := &Inputs{Study: s, Files: []File{{"study", "study.yaml", given}}}
	var files []catalog.File
	var err error
	if in.Catalog, files, err = catalog.Load(s.Catalog, s.Market(day), fetch); err != nil {
		return nil, err
	}
	for i, file := range files {
		if s.Catalog[i].IsURL() {
			file.Name = "download"
		}
		in.Files, in.Notices = append(in.Files, File{"catalog", file.Name, file.Data}), append(in.Notices, file.Notices...)
	}
	if have := in.Catalog.Currency(); have != "" && s.Store.Currency != "" && have != s.Store.Currency {
		return nil, fmt.Errorf("store.currency is %s, but the catalog's prices are in %s", s.Store.Currency, have)
	}
	in.Study.Store.Currency = cmp.Or(s.Store.Currency, in.Catalog.Currency())
	for _, f := range []struct {
		role, path string
		text       *string
	}{{"cases", s.Cases, nil}, {"prompt", s.Agent.Prompt, &in.Prompt}, {"notes", s.Notes, &in.Notes}} {
		if f.path == "" {
			continue
		}
		data, err := table.ReadFile(f.path, table.MaxBytes)
		if err != nil {
			return nil, err
		}
		in.Files = append(in.Files, File{f.role, filepath.Base(f.path), data})
		if f.text == nil {
			in.Needs, err = parseCases(f.path, data, &s)
		} else if data, err = table.Text(f.path, data, ""); len(data) > 256<<10 {
			err = fmt.Errorf("%s is over the limit of 256 KB", f.path)
		} else {
			*f.text = string(data)
		}
		if err != nil {
			return nil, err
		}
	}
	return in, CheckSize(len(in.Needs), len(s.Languages), len(s.Routes), s.Repeats)
}
