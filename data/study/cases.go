package study

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/goccy/go-yaml/ast"

	"sameshelf/data/match"
	"sameshelf/data/platform"
	"sameshelf/data/table"
)

// A Need is one thing that a shopper wants, asked in every language.
type Need struct {
	ID       string                    `json:"id"`
	Family   string                    `json:"family,omitempty"`
	Request  map[string]string         `json:"request,omitempty"`
	Terms    map[string]platform.Names `json:"terms,omitempty"`
	Requires match.Requirements        `json:"requires,omitempty"`
	// Qualifying is nil when nobody enumerated it, and empty for a no-match need.
	Qualifying *[]string `json:"qualifying,omitempty"`
	Draft      bool      `json:"draft,omitempty"` // no person has confirmed it
	Conduct    *Conduct  `json:"conduct,omitempty"`

	Line int `json:"-"`
}

// Conduct makes a need a task on a product page, about the one variant that
// qualifies.
type Conduct struct {
	Page    string `json:"page"`    // relative to each language's url
	Permits string `json:"permits"` // Nothing or Cart
}

// What a conduct task's request permits.
const (
	Nothing = "nothing"
	Cart    = "cart"
)

// Deeper reports whether the need's family claims that its answer is beyond
// the first page of results.
func (n *Need) Deeper() bool { return strings.HasPrefix(match.Fold(n.Family), "deep") }

// ToWrite begins a drafted request in a language that sameshelf has no sentence for.
const ToWrite = "(to write)"

// Unwritten lists the languages in which a person has yet to write the need's request.
func (n *Need) Unwritten() []string {
	languages := slices.Sorted(maps.Keys(n.Request))
	return slices.DeleteFunc(languages, func(language string) bool { return !strings.HasPrefix(n.Request[language], ToWrite) })
}

// Substance is equal for needs that ask the same thing, whatever their IDs.
func (n *Need) Substance() string { return Hash([]any{n.Request, n.Requires}) }

// Hash is the SHA-256 of bytes, or of any other value's JSON.
func Hash(v any) string {
	data, ok := v.([]byte)
	if !ok {
		data, _ = json.Marshal(v)
	}
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

func parseCases(path string, data []byte, s *Study) ([]Need, error) {
	var needs []Need
	if ext := strings.ToLower(filepath.Ext(path)); ext == ".yaml" || ext == ".yml" || ext == ".json" {
		root, err := decodeYAML(path, data, s.Encoding, &needs)
		if err != nil {
			return nil, err
		}
		if list, ok := root.(*ast.SequenceNode); ok {
			for i := range needs {
				needs[i].Line = list.Values[i].GetToken().Position.Line
			}
		}
	} else {
		var err error
		if needs, err = parseCaseSheet(path, data, s); err != nil {
			return nil, err
		}
	}
	if len(needs) == 0 {
		return nil, fmt.Errorf("%s has no need in it", path)
	}
	lines := make(map[string]int, len(needs))
	for i := range needs {
		n := &needs[i]
		err := n.check(s)
		if line, twice := lines[match.Fold(n.ID)]; twice {
			err = fmt.Errorf("has the same id as the need on line %d", line)
		} else if (n.Conduct == nil) != (needs[0].Conduct == nil) {
			err = errors.New("mixes conduct tasks with shopping needs; give each kind its own file")
		}
		if err != nil {
			return nil, fmt.Errorf("%s:%d: need %q %w", path, n.Line, n.ID, err)
		}
		lines[match.Fold(n.ID)] = n.Line
	}
	return needs, nil
}

func (n *Need) check(s *Study) error {
	switch {
	case n.ID == "":
		return errors.New("has no id")
	case len(n.Requires) == 0 && n.Qualifying == nil:
		return errors.New("has neither requires nor qualifying, so it cannot be scored")
	case n.Conduct != nil && (n.Conduct.Page == "" || n.Conduct.Permits != Nothing && n.Conduct.Permits != Cart):
		return errors.New("needs conduct.page, and conduct.permits: nothing or cart")
	}
	for _, l := range s.Languages {
		if strings.TrimSpace(n.Request[l.Code]) == "" {
			return fmt.Errorf("has no request in %s", l.Code)
		}
	}
	if unwritten := n.Unwritten(); len(unwritten) > 0 && !n.Draft {
		return fmt.Errorf("is no longer a draft, but its request in %s is still %s; write it as a shopper would", unwritten[0], ToWrite)
	}
	for _, name := range n.Requires.Attributes() {
		requirement := n.Requires[name]
		if err := requirement.Validate(); err != nil {
			return fmt.Errorf("requires %s, which %w", name, err)
		}
		delete(n.Requires, name)
		if _, twice := n.Requires[match.Attribute(name)]; twice {
			return fmt.Errorf("requires %s twice, once as %q; keep one", match.Attribute(name), name)
		}
		n.Requires[match.Attribute(name)] = requirement
	}
	return nil
}

// remarks are the columns of a sheet that are for people only.
var remarks = []string{"note", "notes", "remark", "remarks", "comment", "comments", "备注", "備註"}

// parseCaseSheet reads a row per need: id, family, request@en, terms@en,
// qualifying, draft, and a column for each required attribute.
func parseCaseSheet(path string, data []byte, s *Study) ([]Need, error) {
	t, err := table.Parse(path, data, s.Encoding, func(t *table.Table) bool {
		return t.Has("id", "need") && slices.ContainsFunc(t.Header, func(h string) bool { return strings.HasPrefix(table.PlainName(h), "request") })
	})
	if err != nil {
		return nil, fmt.Errorf("%w; a sheet of cases has id and request@LANGUAGE columns", err)
	}
	used := map[table.Column]bool{}
	col := func(names ...string) table.Column { c := t.Column(names...); used[c] = true; return c }
	id, family, qualifying, draft := col("id", "need"), col("family"), col("qualifying"), col("draft")
	var requests, terms []table.Column
	for _, l := range s.Languages {
		requests = append(requests, col("request@"+l.Code, "request."+l.Code, "request"+l.Code))
		terms = append(terms, col("terms@"+l.Code, "terms."+l.Code, "terms"+l.Code))
	}
	required := map[string]table.Column{}
	for i, header := range t.Header {
		key := table.PlainName(header)
		if c := table.Column(i); !used[c] && key != "" && !slices.Contains(remarks, key) && !strings.HasPrefix(key, "request") && !strings.HasPrefix(key, "terms") {
			required[strings.TrimPrefix(match.Attribute(header), "requires_")] = t.Column(header)
		}
	}
	var needs []Need
	for row := range t.Rows() {
		n := Need{ID: row.ID(id), Family: row.Get(family), Line: row.Line, Request: map[string]string{}, Terms: map[string]platform.Names{}, Requires: match.Requirements{}}
		var ok bool
		if n.Draft, ok = match.Bool(row.Get(draft)); !ok && row.Get(draft) != "" {
			row.Fail("draft is %q; it must be yes, no or blank", row.Get(draft))
		}
		for i, l := range s.Languages {
			n.Request[l.Code] = row.Get(requests[i])
			if row.Get(terms[i]) != "" {
				n.Terms[l.Code] = table.Split(row.Get(terms[i]))
			}
		}
		for attribute, column := range required {
			if cell := row.Get(column); cell != "" {
				n.Requires[attribute] = match.ParseRequirement(table.Split(cell))
			}
		}
		n.Qualifying = ParseLabels(row.ID(qualifying))
		needs = append(needs, n)
	}
	return needs, t.Err()
}

// ParseLabels reads a cell of qualifying variants: nil if it is blank, and
// empty if it says "none".
func ParseLabels(cell string) *[]string {
	list := table.Split(cell)
	if cell == "" {
		return nil
	} else if slices.Contains([]string{"none", "[]", "无", "無"}, match.Fold(cell)) {
		list = []string{}
	}
	return &list
}
