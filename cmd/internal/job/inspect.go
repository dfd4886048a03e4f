package job

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"sameshelf/analyze/audit"
	"sameshelf/collect/access"
	"sameshelf/collect/probe"
	"sameshelf/collect/route"
	"sameshelf/data/catalog"
	"sameshelf/data/contract"
	"sameshelf/data/link"
	"sameshelf/data/study"
	"sameshelf/data/table"
	"sameshelf/report"
)

// maxPages is the most that one inspection visits.
const maxPages = 10_000

// Inspect audits the tools of pages and, given a study, the data behind them.
type Inspect struct {
	Targets             []string // addresses, or files of them
	Study, Against, Out string
	Locale, Language    string
	Products            []string
	Sample, Jobs        int
	JSON                bool
	Access              study.Access
}

func (i Inspect) pages() ([]probe.Page, error) {
	var pages []probe.Page
	seen := map[string]bool{}
	add := func(address, where string) error {
		switch u, err := url.Parse(address); {
		case err != nil || !link.IsWeb(u):
			return fmt.Errorf("%s%q is not an http or https address", where, address)
		case u.User != nil:
			return fmt.Errorf("%s%s has a password in it, which would be saved; give it with --basic-auth-env", where, u.Redacted())
		case len(pages) == maxPages:
			return fmt.Errorf("%sover the limit of %d pages", where, maxPages)
		case !seen[address]:
			seen[address], pages = true, append(pages, probe.Page{URL: address, Locale: i.Locale})
		}
		return nil
	}
	for _, target := range i.Targets {
		if _, err := os.Stat(target); err != nil || strings.Contains(target, "://") {
			if err := add(target, ""); err != nil && !strings.Contains(target, "://") {
				return nil, fmt.Errorf("%w, or a file of them", err)
			} else if err != nil {
				return nil, err
			}
			continue
		}
		data, err := table.ReadFile(target, 16<<20)
		if err == nil {
			data, err = table.Text(target, data, "")
		}
		for n, line := range strings.Split(strings.ReplaceAll(strings.ReplaceAll(string(data), "\r\n", "\n"), "\r", "\n"), "\n") {
			// A list saved from a spreadsheet has a heading, quotes and trailing separators.
			heading := len(pages) == 0 && !strings.ContainsAny(line, "./")
			if line = strings.Trim(line, " \t\",;"); err == nil && line != "" && !strings.HasPrefix(line, "#") && !heading {
				err = add(line, fmt.Sprintf("%s:%d: ", target, n+1))
			}
		}
		if err != nil {
			return nil, err
		}
	}
	return pages, nil
}

// Run does the job.
func (i Inspect) Run(ctx context.Context, e *Env) error {
	words, err := report.NewWords(i.Language)
	if err != nil {
		return err
	}
	pages, err := i.pages()
	if err != nil {
		return err
	}
	earlier, err := readInspection(i.Against)
	if err != nil {
		return err
	}
	s := &setting{Inputs: &study.Inputs{Study: study.Default()}, keys: &access.Keys{}}
	var products []string
	if i.Study != "" {
		if s, err = e.load(ctx, i.Study, "", true); err != nil {
			return err
		}
		if products, err = i.choose(s.Catalog); err != nil {
			return err
		}
		for _, l := range s.Study.Languages {
			pages = append(pages, probe.Page{URL: route.Address(l, ""), Locale: l.Locale})
		}
	}
	if len(pages) == 0 || i.Jobs < 1 || i.Study == "" && i.Products != nil {
		return errors.New("name a page, a file of pages or a --study, with at least one job; --product needs a study")
	}
	if s.keys, err = i.keys(ctx, e, s, pages); err != nil {
		return err
	}
	store, err := e.store(&s.Study, s.keys, "")
	if err != nil {
		return err
	}
	defer store.Close()
	inspection, err := probe.Inspect(ctx, store, pages, i.Jobs, e.progress("pages"))
	if err != nil {
		return err
	}
	readings := audit.Readings(&s.Study, []string{study.Page, study.Tool}, products)
	if err := probe.Read(ctx, store, s.Catalog, readings); err != nil {
		return err
	}
	// Through the redactor, as everything from a store that is saved.
	var clean struct {
		Inspection contract.Inspection
		Readings   []contract.Reading
	}
	clean.Inspection, clean.Readings = *inspection, readings
	if err := json.Unmarshal(e.secrets.JSON(clean), &clean); err != nil {
		return err
	}
	a := audit.Tools(&clean.Inspection)
	if a.AddData(s.Inputs, clean.Readings); earlier != nil {
		a.Against(earlier)
	}
	words.ExplainAudit(a)
	return i.show(e, words, a)
}

// keys opens the credentials that flags name, or keeps the study's.
func (i Inspect) keys(ctx context.Context, e *Env, s *setting, pages []probe.Page) (*access.Keys, error) {
	if a := i.Access; a.Password+a.BasicAuth == "" && len(a.Headers)+len(a.Cookies) == 0 {
		return s.keys, nil
	}
	origins := map[string]bool{}
	for _, page := range pages {
		u, _ := url.Parse(page.URL)
		origins[link.Origin(u)] = true
	}
	if len(origins) > 1 || i.Study != "" {
		return nil, errors.New("credentials given by flags are for one origin; inspect each store apart, and give a study's under store.access")
	}
	return e.unlock(ctx, &study.Study{Languages: study.Languages{{URL: pages[0].URL}}, Store: study.Store{Access: i.Access}})
}

func (i Inspect) show(e *Env, words *report.Words, a *audit.Audit) error {
	if !i.JSON {
		e.Out.Audit(words, a)
	} else if err := report.JSON(e.Out.Out, a); err != nil {
		return err
	}
	if i.Out != "" {
		if err := report.WriteAudit(i.Out, words, a); err != nil {
			return err
		}
		e.Err.Printf("Page: %s", filepath.Join(i.Out, report.Index))
	}
	switch {
	case len(a.Groups) == 0:
		return fmt.Errorf("cannot open %s: %s", a.Pages[0].URL, a.Pages[0].Error)
	case len(a.Changes) > 0:
		return Exit(1)
	case i.Study != "":
		e.next("check", i.Study)
	default:
		e.next("init", "my-study", "--store", a.Pages[0].URL, "--catalog", "EXPORT.csv")
	}
	return nil
}

// choose returns the products asked for, or a sample that is the same every time.
func (i Inspect) choose(c *catalog.Catalog) ([]string, error) {
	var chosen []catalog.Variant
	for _, reference := range i.Products {
		found := c.Resolve(reference)
		if len(found) == 0 {
			return nil, fmt.Errorf("the catalog has no product %q", reference)
		}
		chosen = append(chosen, c.Siblings(found[0])[0])
	}
	if chosen == nil {
		chosen = c.Products()
		rand.New(rand.NewPCG(1, 1)).Shuffle(len(chosen), func(a, b int) { chosen[a], chosen[b] = chosen[b], chosen[a] })
		chosen = chosen[:min(len(chosen), max(i.Sample, 0))]
	}
	slices.Sort(chosen)
	return c.IDs(slices.Compact(chosen)), nil
}

func readInspection(path string) (*contract.Inspection, error) {
	if path == "" {
		return nil, nil //nolint:nilnil // nothing to compare against
	} else if info, err := os.Stat(path); err == nil && info.IsDir() {
		path = filepath.Join(path, "inspect.json")
	}
	data, err := table.ReadFile(path, table.MaxBytes)
	if err != nil {
		return nil, err
	}
	var earlier contract.Inspection
	data, err = table.Text(path, data, "")
	if cmp.Or(err, json.Unmarshal(data, &earlier)) != nil || earlier.Pages == nil {
		return nil, fmt.Errorf("%s is not the JSON of an earlier inspect", path)
	}
	return &earlier, nil
}
