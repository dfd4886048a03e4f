package job

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"sameshelf/analyze/audit"
	"sameshelf/analyze/shelf"
	"sameshelf/collect/access"
	"sameshelf/collect/probe"
	"sameshelf/collect/route"
	"sameshelf/data/contract"
	"sameshelf/data/link"
	"sameshelf/data/owned"
	"sameshelf/data/runlog"
	"sameshelf/data/study"
	"sameshelf/data/table"
	"sameshelf/report"
)

// maxPages is the most that one inspection visits.
const maxPages = 10_000

// Inspect audits the tools of pages and, given a study or an export, the products behind them.
type Inspect struct {
	Targets             []string // addresses, or files of them
	Study, Against, Out string
	Locale, Language    string
	Products            []string
	Sample, Jobs        int
	JSON                bool
	Access              study.Access

	// All checks every product. An export, with one address and no study, implies it.
	All       bool
	Exports   Exports
	Languages map[string]string // see [Init]
	Shard     string
	Rate      float64 // steps a second; 0 for the default

	earlier *contract.Inspection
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
			line = strings.Trim(line, " \t\",;")
			if err == nil && line != "" && !strings.HasPrefix(line, "#") && !heading {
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
	i.All = i.All || i.Exports.Files != nil
	a, err := i.audit(ctx, e)
	if err != nil {
		return err
	}
	return i.end(e, a)
}

// audit makes the audit, and shows it.
func (i Inspect) audit(ctx context.Context, e *Env) (*audit.Audit, error) {
	pages, err := i.pages()
	if err = cmp.Or(err, i.checkFlags(len(pages))); err != nil {
		return nil, err
	}
	known, err := i.readAgainst()
	if err != nil {
		return nil, err
	}
	s, store, err := i.open(ctx, e, pages)
	if err != nil {
		return nil, err
	}
	defer store.Close()
	if i.Exports.Files != nil {
		pages = nil // it is one of the languages'
	}
	for _, l := range s.Study.Languages {
		pages = append(pages, probe.Page{URL: route.Address(l, ""), Locale: l.Locale})
	}
	progress := e.progress("pages")
	if s.Catalog != nil {
		progress = func(int, int) {}
	}
	found, err := probe.Inspect(ctx, store, pages, i.Jobs, progress)
	if err != nil {
		return nil, err
	}
	inspection := runlog.Cleaned(e.secrets, *found)
	hasProducts := s.Catalog != nil && (i.All || i.Sample > 0 || i.Products != nil)
	if a := audit.Tools(&inspection); !hasProducts || len(a.Groups) == 0 {
		return a, i.show(e, a, nil)
	}
	return i.products(ctx, e, s, store, inspection, known)
}

// maxInspectJobs bounds the tabs that are open at once.
const maxInspectJobs = 256

func (i Inspect) checkFlags(pages int) error {
	_, _, badShard := parseShard(i.Shard)
	_, badLanguage := report.NewWords(i.Language)
	hasExport := i.Exports.Files != nil
	switch {
	case pages == 0 && i.Study == "" || i.Jobs < 1 || i.Jobs > maxInspectJobs || i.Study == "" && i.Products != nil:
		return errors.New("name a page, a file of pages or a --study, with at least one job; --product needs a study")
	case hasExport && (pages != 1 || i.Study != ""):
		return errors.New("--catalog goes with one address, the store's; for a study, give --study and --all")
	case i.All && !hasExport && i.Study == "":
		return errors.New("--all needs the store's products: give --study, or --catalog with its export")
	case i.All && i.Products != nil:
		return errors.New("give --all or --product, and not both")
	case i.Shard != "" && (!i.All || i.Out == ""):
		return errors.New("--shard goes with --all or --catalog, and needs --out")
	case !(i.Rate >= 0) || i.Rate > 0 && i.Rate < 0.01:
		return errors.New("--rate is in steps a second, from 0.01 up")
	}
	return cmp.Or(badShard, badLanguage)
}

// readAgainst reads the earlier result before any work is done. It returns the faults of an earlier shelf, or nil.
func (i *Inspect) readAgainst() (known shelf.Known, err error) {
	if i.All && i.Against != "" {
		return readKnown(i.Against)
	}
	i.earlier, err = readInspection(i.Against)
	return nil, err
}

// open starts a browser for the study, for the store that an export is of, or else for some pages.
func (i Inspect) open(ctx context.Context, e *Env, pages []probe.Page) (s *setting, store *route.Store, err error) {
	if i.Exports.Files != nil {
		out := e.Out
		defer func() { e.Out = out }()
		e.Out = e.Err // what is learned is progress here, and no result
		met, err := Init{Exports: i.Exports, Store: pages[0].URL, Languages: i.Languages, Access: i.Access}.meet(ctx, e)
		if err != nil {
			return nil, nil, err
		}
		e.secrets.Spare(met.Inputs)
		return &setting{Inputs: met.Inputs, keys: met.store.Credentials}, met.store, nil
	}
	s = &setting{Inputs: &study.Inputs{Study: study.Default()}, keys: &access.Credentials{}}
	if i.Study != "" {
		if s, err = e.load(ctx, i.Study, "", true); err != nil {
			return nil, nil, err
		} else if _, err = i.choose(s.Catalog); err != nil {
			return nil, nil, err
		}
	}
	if s.keys, err = i.keys(ctx, e, s, pages); err != nil {
		return nil, nil, err
	}
	store, err = e.store(&s.Study, s.keys, "")
	return s, store, err
}

// keys opens the credentials that flags name, or keeps the study's.
func (i Inspect) keys(ctx context.Context, e *Env, s *setting, pages []probe.Page) (*access.Credentials, error) {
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

// show prints an audit, and saves it with some more files.
func (i Inspect) show(e *Env, a *audit.Audit, files owned.Files) error {
	words, err := report.NewWords(i.Language)
	if err != nil {
		return err
	}
	if i.earlier != nil {
		a.Against(i.earlier)
	}
	words.ExplainAudit(a)
	if !i.JSON {
		e.Out.Audit(words, a)
	} else if err := report.JSON(e.Out.Out, a); err != nil {
		return err
	}
	if i.Out == "" {
		return nil
	}
	if err := report.WriteAudit(i.Out, words, a, files); err != nil {
		return err
	}
	e.Err.Printf("Page: %s", filepath.Join(i.Out, report.Index))
	return nil
}

// end gives an audit's exit code, or the next command.
func (i Inspect) end(e *Env, a *audit.Audit) error {
	switch {
	case len(a.Groups) == 0:
		return fmt.Errorf("cannot open %s: %s", a.Pages[0].URL, a.Pages[0].Error)
	case len(a.Changes) > 0 || a.IsNewlyWrong():
		return Exit(1)
	case i.Shard != "":
		e.next("merge", i.Out, "OTHER-SHARDS...", "--out", "SHELF")
	case i.Study != "":
		e.next("check", i.Study)
	case i.All:
		words := []string{"init", "my-study", "--store", i.Targets[0]}
		for _, file := range i.Exports.Files {
			words = append(words, "--catalog", file)
		}
		e.next(append(words, i.Exports.flags()...)...)
	default:
		e.next("inspect", a.Pages[0].URL, "--catalog", "EXPORT.csv", "--out", "shelf")
	}
	return nil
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
