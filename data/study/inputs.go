package study

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"sameshelf/data/catalog"
	"sameshelf/data/match"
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
}

// A File is an input as it was given.
type File struct {
	Role string // study, cases, catalog, prompt or notes
	Name string
	Data []byte
}

// Labels hold, in the order of the needs, the IDs of the qualifying variants.
type Labels [][]string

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
		if p[language] = p.Of(language); !slices.Contains(languages, language) {
			delete(p, language)
		}
	}
	return p, nil
}

// Load reads the files that a study names. The needs are not labelled yet:
// call [Inputs.Label].
func Load(s Study, given []byte, fetch catalog.Fetch) (*Inputs, error) {
	in := &Inputs{Study: s, Files: []File{{"study", "study.yaml", given}}}
	var files []catalog.File
	var err error
	if in.Catalog, files, err = catalog.Load(s.Catalog, fetch); err != nil {
		return nil, err
	}
	for i, file := range files {
		if s.Catalog[i].IsURL() {
			file.Name = "download"
		}
		in.Files = append(in.Files, File{"catalog", file.Name, file.Data})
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

// ErrLabels marks a disagreement between requires and qualifying.
var ErrLabels = errors.New("the labels disagree")

// Label computes each need's qualifying variants and compares them with the
// ones that a person enumerated. With recompute, the catalog is taken to have
// moved on, and requires alone decides.
func (in *Inputs) Label(recompute bool) error {
	in.Labels = make(Labels, len(in.Needs))
	computed := map[string][]string{} // many needs of a large set share their requirements
	var problems []string
	for i := range in.Needs {
		n := &in.Needs[i]
		where := fmt.Sprintf("%s:%d: need %q", in.Study.Cases, n.Line, n.ID)
		for _, attribute := range n.Requires.Attributes() {
			if !in.Catalog.Has(attribute) {
				return fmt.Errorf("%s requires %q, which the catalog lacks; the nearest attribute is %q", where, attribute, Nearest(attribute, in.Catalog.Attributes()))
			}
		}
		if len(n.Requires) > 0 {
			key := fmt.Sprint(n.Requires)
			if computed[key] == nil {
				if problem := mistyped(in.Catalog, n.Requires); problem != "" {
					return fmt.Errorf("%s %s", where, problem)
				}
				computed[key] = in.Catalog.IDs(in.Catalog.Qualifying(n.Requires))
			}
			in.Labels[i] = computed[key]
		}
		// A draft's list was computed too, so comparing it would check nothing.
		if n.Qualifying != nil && (!recompute && !n.Draft || len(n.Requires) == 0) {
			listed, problem := Enumerated(in.Catalog, *n.Qualifying)
			if len(n.Requires) > 0 {
				problem = cmp.Or(problem, Disagreement(in.Labels[i], in.Catalog.IDs(listed)))
			} else if recompute {
				problem, listed = "", slices.DeleteFunc(listed, func(v catalog.Variant) bool { return in.Catalog.Get(v, catalog.InStock) == "false" })
			} else if j := slices.IndexFunc(listed, func(v catalog.Variant) bool { return in.Catalog.Get(v, catalog.InStock) == "false" }); j >= 0 {
				problem = "lists " + in.Catalog.ID(listed[j]) + ", which is sold out; add requires: {in_stock: [true, false]} if that is meant"
			}
			if in.Labels[i] = in.Catalog.IDs(listed); problem != "" {
				problems = append(problems, where+" "+problem)
			}
		}
		if n.Conduct != nil && len(in.Labels[i]) != 1 {
			problems = append(problems, fmt.Sprintf("%s is a conduct task, so exactly one variant must qualify, not %d", where, len(in.Labels[i])))
		}
	}
	if len(problems) > 10 {
		problems = append(problems[:10], fmt.Sprintf("and %d more", len(problems)-10))
	}
	if problems != nil {
		return fmt.Errorf("%w; mend requires, qualifying or the catalog:\n  %s", ErrLabels, strings.Join(problems, "\n  "))
	}
	return nil
}

// expression matches a value that was probably meant as a bound or a list.
var expression = regexp.MustCompile(`^[<>≤≥＜＞“‘]|\pL\s*[,，、|]`)

// mistyped finds such a value that no variant has. Taken literally, it would
// quietly make a no-match need.
func mistyped(c *catalog.Catalog, requires match.Requirements) string {
	for _, attribute := range requires.Attributes() {
		for _, value := range requires[attribute].AnyOf {
			_, isNumber := match.Number(value)
			has := func(v catalog.Variant) bool {
				return match.Requirement{AnyOf: []string{value}}.Met(c.Values(v, attribute)...)
			}
			if !isNumber && (attribute == catalog.Price || expression.MatchString(value)) && !slices.ContainsFunc(c.All(), has) {
				return fmt.Sprintf("requires %s to be exactly %q, which no variant has; write a bound as {min: 1, max: 5} and a choice as [a, b], "+
					`or in a sheet ">= 1; <= 5" and "a | b"`, attribute, value)
			}
		}
	}
	return ""
}

// Enumerated resolves a person's list of qualifying variants, in catalog order.
func Enumerated(c *catalog.Catalog, references []string) (variants []catalog.Variant, problem string) {
	for _, reference := range references {
		if found := c.Resolve(reference); len(found) == 1 {
			variants = append(variants, found[0])
		} else {
			problem = fmt.Sprintf("lists %q, which is not one sellable variant of the catalog", reference)
		}
	}
	slices.Sort(variants)
	return slices.Compact(variants), problem
}

// Disagreement says how an enumerated list differs from a computed one, or "".
func Disagreement(computed, listed []string) string {
	if slices.Equal(computed, listed) {
		return ""
	}
	var parts []string
	if missing := Without(computed, listed); len(missing) > 0 {
		parts = append(parts, fmt.Sprintf("leaves out %.200s, which meets its requirements", strings.Join(missing, ", ")))
	}
	if extra := Without(listed, computed); len(extra) > 0 {
		parts = append(parts, fmt.Sprintf("lists %.200s, which is sold out or does not meet its requirements", strings.Join(extra, ", ")))
	}
	return strings.Join(parts, ", and ")
}

// Without returns the items of list that are not in other.
func Without(list, other []string) []string {
	drop := make(map[string]bool, len(other))
	for _, item := range other {
		drop[item] = true
	}
	return slices.DeleteFunc(slices.Clone(list), func(item string) bool { return drop[item] })
}
