package analyze

import (
	"fmt"
	"net/url"
	"slices"

	"sameshelf/analyze/code"
	"sameshelf/analyze/score"
	"sameshelf/data/catalog"
	"sameshelf/data/contract"
	"sameshelf/data/link"
	"sameshelf/data/match"
	"sameshelf/data/runlog"
	"sameshelf/data/study"
)

// A series is runs in order, oldest first.
type series []*Run

func (s series) latest() *Run { return s[len(s)-1] }

// follows reports whether a run names another among those before it.
func follows(run, earlier *runlog.Run) bool {
	return slices.ContainsFunc(run.After, func(l runlog.Link) bool { return l.ID == earlier.ID })
}

// lineage is the latest run, after those that it follows.
func (s series) lineage() series {
	return slices.DeleteFunc(slices.Clone(s), func(r *Run) bool { return r != s.latest() && !follows(s.latest().key.Run, r.key.Run) })
}

// last returns the index of the last run of some phases before the latest, or -1.
func (s series) last(phases ...string) int {
	for i := len(s) - 2; i >= 0; i-- {
		if slices.Contains(phases, s[i].Phase) {
			return i
		}
	}
	return -1
}

// checkOrder goes by the runs' links, and by their dates where they have none.
func checkOrder(runs []*runlog.Run) error {
	for i, run := range runs {
		for _, later := range runs[i+1:] {
			if later.ID == run.ID {
				return fmt.Errorf("%s and %s are the same run; give it once", run.Dir, later.Dir)
			} else if follows(run, later) || !follows(later, run) && later.Created.Before(run.Created) {
				return fmt.Errorf("%s came after %s; give the runs oldest first", run.Dir, later.Dir)
			}
		}
	}
	return nil
}

// missing lists the phases of the earlier runs that the latest follows and that were not given.
func (s series) missing() []string {
	var phases []string
	for _, link := range s.latest().key.Run.After {
		if !slices.ContainsFunc(s, func(r *Run) bool { return r.ID == link.ID }) {
			phases = append(phases, link.Phase)
		}
	}
	return phases
}

// placeOf finds another run's need in this run: the same ID, asking the same.
func (r *Run) placeOf(need *study.Need) int {
	place := r.key.Slots.Need(need.ID)
	if place >= 0 && r.key.Need(place).Substance() != need.Substance() {
		return -1
	}
	return place
}

// compare fills in each run's progress and changes.
func (s series) compare() {
	for i := 1; i < len(s); i++ {
		run := s[i]
		run.Changes = s[:i+1].changes()
		if run.Phase == runlog.Confirmation && s[:i+1].spent() == nil {
			run.Fresh = run.Needs.Of
			continue
		}
		if run.Phase == runlog.Confirmation {
			run.describeOnly()
		}
		// Where each of this run's needs stands in each earlier run.
		earlier := make([][]int, i)
		for j := range earlier {
			for place := range run.key.Run.Plan.Needs {
				earlier[j] = append(earlier[j], s[j].placeOf(run.key.Need(place)))
			}
		}
		var absent []string
		if run.Phase != runlog.Confirmation {
			absent = s[:i+1].unrepeated()
		}
		for condition, c := range run.Conditions {
			run.Progress = append(run.Progress, s[:i+1].progress(condition, earlier, Progress{Language: c.Language, Route: c.Route, Unchecked: slices.Clone(absent)}))
		}
	}
}

// unrepeated lists the first run's needs that the latest does not have as they were.
func (s series) unrepeated() []string {
	var ids []string
	for place, id := range s[0].key.Run.Plan.Needs {
		if s.latest().placeOf(s[0].key.Need(place)) < 0 {
			ids = append(ids, id)
		}
	}
	return ids
}

func (s series) progress(condition int, earlier [][]int, p Progress) Progress {
	run := s.latest()
	conditions := make([]int, len(earlier))
	for j := range earlier {
		conditions[j] = s[j].conditionOf(p.Language, p.Route)
	}
	s.likeForLike(&p, condition, earlier[0])
	for place, id := range run.key.Run.Plan.Needs {
		var appeared, everFound, everPassed, lastFailed bool
		for j := range earlier {
			if earlier[j][place] >= 0 && conditions[j] >= 0 {
				was := s[j].repeats(earlier[j][place], conditions[j])
				found := countOf(was, score.Found)
				appeared, everFound, everPassed = true, everFound || found > 0, everPassed || found == len(was)
				failed := s[j].key.Positive(earlier[j][place]) && found+countOpen(was) < len(was)
				lastFailed = failed || lastFailed && found < len(was) // an open session settles nothing
			}
		}
		now := run.repeats(place, condition)
		found, open := countOf(now, score.Found), countOpen(now)
		switch {
		case !appeared || !run.key.Positive(place):
		case found == len(now) && lastFailed:
			p.Fixed = append(p.Fixed, id)
		case everPassed && found+open == 0:
			p.Lost = append(p.Lost, id)
		case everPassed && found+open < len(now):
			p.Weakened = append(p.Weakened, id)
		case open > 0:
			p.Unchecked = append(p.Unchecked, id)
		}
		if everFound && found == 0 && countOf(now, score.Unread) > 0 {
			p.Unread = append(p.Unread, id)
		}
	}
	return p
}

// lost lists the needs that were lost in a condition and not found since.
func (s series) lost(language, route string) []string {
	var lost []string
	for _, run := range s {
		condition := run.conditionOf(language, route)
		lost = slices.DeleteFunc(lost, func(id string) bool {
			place := run.key.Slots.Need(id)
			return condition >= 0 && place >= 0 && (!run.key.Positive(place) || countOf(run.repeats(place, condition), score.Found) > 0)
		})
		if condition >= 0 && run.Progress != nil {
			lost = append(lost, study.Without(run.Progress[condition].Lost, lost)...)
		}
	}
	return lost
}

// spent lists the latest run's needs whose ID, request or requirements an earlier run had.
func (s series) spent() []string {
	var earlier []study.Need
	for _, run := range s[:len(s)-1] {
		for place := range run.key.Run.Plan.Needs {
			earlier = append(earlier, *run.key.Need(place))
		}
	}
	return Stale(s.latest().key.Run.Needs, earlier)
}

// Stale lists the needs that share an ID, a request or their requirements with an earlier one.
func Stale(needs, earlier []study.Need) []string {
	marks := func(n *study.Need) []string {
		list := []string{"id " + match.Fold(n.ID)}
		for _, request := range n.Request {
			list = append(list, "request "+match.Fold(request))
		}
		if len(n.Requires) > 0 {
			list = append(list, "requires "+n.Requires.Signature())
		}
		return list
	}
	seen := map[string]bool{}
	for i := range earlier {
		for _, mark := range marks(&earlier[i]) {
			seen[mark] = true
		}
	}
	var ids []string
	for i := range needs {
		if slices.ContainsFunc(marks(&needs[i]), func(mark string) bool { return seen[mark] }) {
			ids = append(ids, needs[i].ID)
		}
	}
	return ids
}

// relabelled lists the latest run's needs whose answers are not those of the
// last run that had them, which after a confirmation is not the run before.
func (s series) relabelled() []string {
	var ids []string
	key := s.latest().key
	for place, id := range key.Run.Plan.Needs {
		for _, before := range slices.Backward(s[:len(s)-1]) {
			if was := before.placeOf(key.Need(place)); was >= 0 {
				if study.Disagreement(before.key.QualifyingIDs(was), key.QualifyingIDs(place)) != "" {
					ids = append(ids, id)
				}
				break
			}
		}
	}
	return ids
}

// changes lists the layers in which the latest run differs from the one before it.
func (s series) changes() []Note {
	before, after := s[len(s)-2], s.latest()
	a, b := before.key.Run, after.key.Run
	var notes []Note
	if diff := catalog.Diff(a.Latest().Catalog, b.Latest().Catalog); diff != nil {
		notes = append(notes, Note{code.ChangeCatalog, Args{"count": len(diff), "first": diff[0].String()}})
	}
	storefronts := func(run *runlog.Run) (list []string) {
		for _, l := range run.Study.Languages {
			u, _ := url.Parse(l.URL) // checked when the study was read
			list = append(list, l.Code, l.Locale, u.RequestURI())
		}
		return list
	}
	if from, to := hosts(a), hosts(b); !slices.Equal(from, to) {
		notes = append(notes, Note{code.ChangeHost, Args{"from": from, "to": to}})
	}
	var tools []string
	for _, l := range b.Plan.Languages {
		was, is := a.Tools[l], b.Tools[l]
		for _, name := range contract.Names(slices.Concat(was, is)) {
			x, had := contract.Find(was, name)
			y, has := contract.Find(is, name)
			if a.Tools != nil && b.Tools != nil && (had != has || x.Differences(y) != nil) && !slices.Contains(tools, name) {
				tools = append(tools, name)
			}
		}
	}
	for _, layer := range []struct {
		note     Note
		from, to any
	}{
		{Note{Code: code.ChangeLocale}, []any{storefronts(a), a.Study.Store.Access.Cookies}, []any{storefronts(b), b.Study.Store.Access.Cookies}},
		{Note{code.ChangeContract, Args{"tools": tools}}, []string(nil), tools},
		{Note{Code: code.ChangeAgent}, []any{a.Agent, a.Prompt, before.Setup.Models}, []any{b.Agent, b.Prompt, after.Setup.Models}},
		{Note{Code: code.ChangeProfile}, a.Hashes["profile"], b.Hashes["profile"]},
		{Note{Code: code.ChangeBudget}, a.Study.Budget, b.Study.Budget},
		{Note{Code: code.ChangeGate}, a.Study.Gate, b.Study.Gate},
	} {
		if study.Hash(layer.from) != study.Hash(layer.to) {
			notes = append(notes, layer.note)
		}
	}
	if relabelled := s.relabelled(); relabelled != nil {
		notes = append(notes, Note{code.ChangeLabels, Args{"needs": relabelled}})
	}
	if b.Note != "" {
		notes = append(notes, Note{code.ChangeNote, Args{"text": b.Note}})
	}
	return notes
}

// hosts lists the hosts of a run's storefronts.
func hosts(run *runlog.Run) []string {
	var list []string
	for _, l := range run.Study.Languages {
		if host := link.Resolve(l.URL, "").Host; host != "" && !slices.Contains(list, host) {
			list = append(list, host)
		}
	}
	return list
}

// Affected lists the needs that failed in a run, in any condition.
func (r *Run) Affected() []string {
	var ids []string
	size := r.key.Run.Plan.BlockSize()
	for place, id := range r.key.Run.Plan.Needs {
		if slices.ContainsFunc(r.outcomes[place*size:][:size], func(o score.Outcome) bool { return r.faulty(o, place) }) {
			ids = append(ids, id)
		}
	}
	return ids
}

// warnings are what a reader should know that changes no verdict.
func (s series) warnings() []Note {
	run := s.latest()
	log, notes := run.key.Run, []Note{}
	warn := func(when bool, what code.Code, args Args) {
		if when {
			notes = append(notes, Note{what, args})
		}
	}
	single, differing := 0, 0
	for place := range log.Plan.Needs {
		need := run.key.Need(place)
		if (need.Qualifying == nil || len(need.Requires) == 0 || need.Draft) &&
			(len(run.key.Rulings) == 0 || run.key.Rulings[score.LabelsID(need, run.key.QualifyingIDs(place))].Answer != score.Yes) {
			single++
		}
		if len(run.key.Rulings) > 0 && run.key.Rulings[score.RequestID(need)].Answer == score.No {
			differing++
		}
	}
	for i, r := range s {
		layers := len(slices.DeleteFunc(slices.Clone(r.Changes), func(n Note) bool { return n.Code == code.ChangeNote || n.Code == code.ChangeLabels }))
		warn(layers > 1, code.WarningSeveralLayers, Args{"run": i + 1, "count": layers})
		warn(i > 0 && len(r.key.Run.After) == 0, code.WarningUnrelated, Args{"run": i + 1})
	}
	var dropped []string
	for _, r := range s.lineage() {
		dropped = append(dropped, study.Without(r.key.Run.Plan.Languages, slices.Concat(log.Plan.Languages, dropped))...)
	}
	warn(dropped != nil, code.WarningLanguagesDropped, Args{"languages": dropped})
	warn(single > 0 && !log.NoStudy, code.WarningNotCrossChecked, Args{"count": single})
	warn(differing > 0, code.WarningRequestsDiffer, Args{"count": differing})
	warn(len(log.Plan.LeftOut) > 0, code.WarningLeftOut, Args{"needs": log.Plan.LeftOut})
	warn(log.Imported && !log.RoutesUnobserved, code.WarningRoutesDeclared, nil)
	warn(log.RoutesUnobserved, code.WarningRoutesUnobserved, nil)
	warn(log.NoStudy, code.WarningNoStudy, nil)
	warn(run.Setup.Agent == study.Baseline, code.WarningBaseline, nil)
	warn(run.Setup.Agent == study.Command && !log.Imported, code.WarningOutsideAgent, nil)
	warn(len(run.Setup.Models) > 1, code.WarningSeveralModels, Args{"models": run.Setup.Models})
	warn(len(log.Study.Store.LiveCatalog) == 0 || log.Imported, code.WarningDriftUnwatched, nil)
	warn(len(log.Snapshots) > 1, code.WarningRefrozen, Args{"count": run.Setup.Superseded})
	for _, outage := range run.Setup.Outages {
		warn(true, code.WarningOutage, Args{"what": outage.What, "date": outage.From, "count": outage.Attempts})
	}
	warn(!run.Setup.Verbatim && run.Failed > 0, code.WarningNoText, nil)
	warn(log.Shard != "", code.WarningShard, Args{"shard": log.Shard})
	for _, language := range log.Plan.Languages {
		for _, note := range Fairness(&log.Study, log.Tools[language]) {
			warn(!slices.ContainsFunc(notes, func(n Note) bool { return n.Code == note.Code }), note.Code, note.Args)
		}
	}
	return notes
}

// Fairness says where a store's contract makes a family or the budget unfair to the tool route.
func Fairness(s *study.Study, tools []contract.Tool) []Note {
	var notes []Note
	if search, ok := contract.Find(tools, s.Store.Tools.Search...); ok && !search.Paged() {
		notes = append(notes, Note{code.WarningNoCursor, Args{"tool": search.Name}})
	}
	if detail, ok := contract.Find(tools, s.Store.Tools.Detail...); ok {
		if _, oneACall := detail.Parameter(contract.Options); oneACall {
			notes = append(notes, Note{code.WarningOneVariantACall, Args{"tool": detail.Name, "details": s.Budget.Details}})
		}
	}
	return notes
}
