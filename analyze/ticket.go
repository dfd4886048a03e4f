package analyze

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"sameshelf/analyze/code"
	"sameshelf/data/catalog"
	"sameshelf/data/contract"
	"sameshelf/data/runlog"
	"sameshelf/data/shell"
	"sameshelf/data/study"
)

// A Ticket is what an engineer needs in order to see a failure again.
type Ticket struct {
	Request  string    `json:"request,omitempty"`
	Expected []Product `json:"expected"` // the first few qualifying variants
	// Step shows the fault, and Other is the step at the same point on the other route. Either may be nil.
	Step  *StepDetail `json:"call,omitempty"`
	Other *StepDetail `json:"other_route,omitempty"`
	// OtherValue is what the other route gave for a value that this one got wrong.
	OtherValue string `json:"other_value,omitempty"`
	// Schema is the part of a tool's schema that refuses Step, which was therefore never sent.
	Schema string `json:"schema,omitempty"`
	Try    string `json:"try,omitempty"` // the command that runs the session again

	Value Disputed `json:"-"` // zero unless the fault is one value
}

// A Product is a variant, with its product's name.
type Product struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

// A Disputed is a variant's attribute that the store gave wrongly, or not at all.
type Disputed struct {
	Variant, Attribute string
	Right              string // the catalog's value
}

// ticket gathers the evidence of a cause.
func (d *diagnosis) ticket() Ticket {
	log := d.run.key.Run
	t := Ticket{Request: d.run.key.Need(d.place).Request[d.Language], Expected: []Product{}, Try: tryCommand(log, d.Key), Value: d.value}
	c := log.Latest().Catalog
	for _, v := range d.run.key.Qualifying(d.place).First(namedVariants) {
		t.Expected = append(t.Expected, Product{c.ID(v), c.Get(v, catalog.Name)})
	}
	if d.at == nil {
		d.step(func(s *runlog.Step) bool { return s.Kind == runlog.Search })
	}
	if d.at != nil {
		t.Step = d.detailOf(d.scorer, d.at)
	}
	if d.short != nil {
		t.Step, t.Schema = d.short.call(t.Step), d.short.schema()
	}
	if other, _ := d.partner(); other != nil && t.Step != nil {
		t.Other, t.OtherValue = d.counterpart(other, t.Step.Kind, d.value.Variant, d.value.Attribute)
	}
	return t
}

// counterpart finds the other route's step at a point: where it showed a
// variant's attribute, or else its first step of a kind that showed a qualifying variant.
func (d *diagnosis) counterpart(other *loaded, kind, variant, attribute string) (step *StepDetail, value string) {
	c, details := d.scorer.Catalog(), other.details(d.scorer)
	for i, s := range other.steps {
		for _, item := range s.Shown {
			if item.Variant && item.Facts[attribute] != "" && slices.Equal(c.IDs(c.Seen(item)), []string{variant}) {
				step, value = &details[i], item.Facts[attribute]
			}
		}
	}
	for _, test := range []func(StepDetail) bool{
		func(s StepDetail) bool { return s.Kind == kind && s.Qualifies() },
		func(s StepDetail) bool { return s.Kind == kind && kind != "" },
	} {
		if i := slices.IndexFunc(details, test); i >= 0 && step == nil {
			step = &details[i]
		}
	}
	return step, value
}

// A shortTerm is a term that a search tool's schema does not allow.
type shortTerm struct {
	tool      string
	parameter contract.Parameter
	term      string
}

// call returns the search that the shopper wanted to make, in the shape of one that it made.
func (s shortTerm) call(made *StepDetail) *StepDetail {
	arguments := contract.Arguments{}
	wanted := &StepDetail{Action: s.tool, ViaTool: true, Kind: runlog.Search, Outcome: runlog.Invalid}
	if made != nil && made.Action == s.tool {
		_ = json.Unmarshal([]byte(made.Arguments), &arguments) // if they were malformed, the term alone will do
		wanted.Index = made.Index
	}
	if arguments == nil {
		arguments = contract.Arguments{}
	}
	arguments.Set(s.parameter, s.term)
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(arguments) // they were JSON
	wanted.Arguments = strings.TrimSpace(text.String())
	return wanted
}

func (s shortTerm) schema() string {
	return fmt.Sprintf(`%q: {"minLength": %d}`, s.parameter.Name(), s.parameter.MinLength)
}

// studyInCommand finds the study's file in the command that made a run.
var studyInCommand = regexp.MustCompile(`(?:^sameshelf collect| --study) ('[^']*'|\S+)`)

func tryCommand(log *runlog.Run, key study.Key) string {
	m := studyInCommand.FindStringSubmatch(log.Command)
	if m == nil {
		return ""
	}
	words := []string{"try", strings.Trim(m[1], "'"), key.Need, "--language", key.Language, "--route", key.Route}
	if strings.Contains(log.Command, " --cases ") {
		words = append(words, "--cases", log.Study.Cases)
	}
	return shell.Command(words...)
}

// reproduce says how to see a ticket's step without sameshelf.
func (d *diagnosis) reproduce(t Ticket) *Note {
	l := d.run.key.Run.Study.Languages.Find(d.Language)
	args := Args{"url": Shareable(l.URL), "locale": l.Locale}
	switch {
	case d.steps == nil:
		return nil
	case t.Step != nil && t.Step.ViaTool:
		args["tool"], args["arguments"] = t.Step.Action, t.Step.Arguments
		return &Note{code.ReproduceCall, args}
	case t.Step != nil && t.Step.Kind == runlog.Detail:
		var options []string
		if n := len(d.at.Shown); n > 0 {
			options = d.at.Shown[n-1].Options
		}
		args["url"], args["options"] = cmp.Or(t.Step.Address, Shareable(l.URL)), options
		return &Note{code.ReproduceOpen, args}
	case d.at != nil && d.at.Term != "":
		args["term"] = d.at.Term
		return &Note{code.ReproduceSearch, args}
	}
	return &Note{code.ReproduceInspect, args}
}
