package report

import (
	"slices"
	"time"

	"sameshelf/analyze"
	"sameshelf/analyze/code"
	"sameshelf/data/runlog"
	"sameshelf/data/study"
)

// storyLead tells a series in a sentence or three: what was held, what was repaired, and what confirmed it.
func (v view) storyLead() string {
	story, d := v.result.Story, &v.result.Decision
	if story == nil || len(story.Held) == 0 {
		return ""
	}
	ships := !slices.ContainsFunc(story.Held, func(h analyze.EarlierHold) bool {
		return !slices.ContainsFunc(d.Languages, func(l analyze.LanguageVerdict) bool { return l.Language == h.Language && l.Verdict == analyze.Ship })
	})
	held := mapped(story.Held, func(h analyze.EarlierHold) string { return v.condition(h.Language, h.Route) })
	parts := []string{v.Say("story.held", Args{"conditions": held, "run": story.Held[0].Run, "phase": story.Held[0].Phase})}
	if story.Faults.Of > 0 {
		parts = append(parts, v.Say("story.repaired", Args{"n": story.Faults.N, "of": story.Faults.Of, "needs": v.result.Totals.Fixed, "lost": v.result.Totals.Lost}))
	}
	if ships && story.Fresh > 0 {
		parts = append(parts, v.Say("story.confirmed", Args{"count": story.Fresh}))
	}
	return v.sentences(parts...)
}

// followed lists the conditions that the story is about: those that were held, or else the release's.
func (v view) followed() []study.Key {
	keys := mapped(v.result.Story.Held, func(h analyze.EarlierHold) study.Key { return study.Key{Language: h.Language, Route: h.Route} })
	for _, s := range v.result.Decision.Slices {
		if s.Gated && len(v.result.Story.Held) == 0 {
			keys = append(keys, study.Key{Language: s.Language, Route: s.Route})
		}
	}
	return keys[:min(len(keys), 3)]
}

// progressOf returns how a run fared in a condition against earlier ones, or nil.
func progressOf(run *analyze.Run, language, route string) *analyze.Progress {
	i := slices.IndexFunc(run.Progress, func(p analyze.Progress) bool { return p.Language == language && p.Route == route })
	if i < 0 {
		return nil
	}
	return &run.Progress[i]
}

// timeline gives each run of a series a line.
func (v view) timeline() block {
	if v.result.Story == nil {
		return block{}
	}
	b := block{Class: "timeline"}
	for i, run := range v.result.Runs {
		parts := []string{v.Say("story.run", Args{"run": i + 1, "phase": run.Phase, "needs": run.Needs.Of, "fresh": run.Fresh > 0, "spent": run.Phase == runlog.Confirmation && run.Fresh == 0})}
		for _, k := range v.followed() {
			c, p := run.Condition(k.Language, k.Route), progressOf(run, k.Language, k.Route)
			if c == nil {
				continue
			}
			args := Args{"condition": v.condition(k.Language, k.Route), "n": c.Coverage.N, "of": c.Coverage.Of}
			if p == nil || p.After.Of == 0 {
				parts = append(parts, v.Say("story.found", args))
				continue
			}
			args["before"], args["before_of"], args["n"], args["of"] = p.Before.N, p.Before.Of, p.After.N, p.After.Of
			parts = append(parts, v.Say("story.moved", args))
		}
		line := cell{Text: v.sentences(parts...)}
		for _, change := range run.Changes {
			if change.Code == code.ChangeNote {
				line.Small = []string{clip(v.Note("change", change), maxQuoted)}
			}
		}
		b.List = append(b.List, line)
	}
	return b
}

func (v view) runName(i int) string {
	run := v.result.Runs[i]
	return v.Say("series.run", Args{"run": i + 1, "phase": run.Phase, "exploratory": run.Exploratory})
}

// seriesTable sets the runs side by side, each with the first run's figure for the same needs.
func (v view) seriesTable() block {
	conditions := v.result.Latest().Conditions
	head := texts(v.word("coverage.condition"))
	rows := mapped(conditions, func(c analyze.Condition) []cell { return texts(v.condition(c.Language, c.Route)) })
	for i, run := range v.result.Runs {
		head = append(head, cell{Text: v.runName(i), Small: []string{v.Say("series.size", Args{"needs": run.Needs.Of, "fresh": run.Fresh > 0}), run.Date.UTC().Format(time.DateOnly)}})
		for j, latest := range conditions {
			var figure cell
			c := run.Condition(latest.Language, latest.Route)
			if c != nil {
				figure.Text = v.count(c.Coverage.Count)
			}
			if p := progressOf(run, latest.Language, latest.Route); p != nil && p.Before != p.After {
				figure.Small = append(figure.Small, v.Say("series.before", Args{"count": v.count(p.Before)}))
			}
			if c != nil && c.FalseFit != nil && c.FalseFit.N > 0 {
				figure.Small = append(figure.Small, v.Say("series.false_fits", Args{"count": c.FalseFit.N}))
			}
			rows[j] = append(rows[j], figure)
		}
	}
	return table("", head, rows)
}

// progress lists what a run changed, and names each need that it fixed, weakened or lost by its request.
func (v view) progress(number, needs int) []block {
	run := v.run(number)
	changes := mapped(run.Changes, func(n analyze.Note) string { return clip(v.Note("change", n), 1000) })
	if len(changes) == 0 {
		changes = []string{v.word("series.unchanged")}
	}
	blocks := []block{{Subheading: v.runName(number - 1)}, {List: texts(changes...)}}
	if run.Fresh > 0 {
		blocks = append(blocks, block{Text: v.Say("series.fresh", Args{"count": run.Fresh})})
	}
	unchecked := 0
	for _, p := range run.Progress {
		unchecked = max(unchecked, len(p.Unchecked))
		for _, fate := range []struct {
			name string
			ids  []string
		}{{"lost", p.Lost}, {"weakened", p.Weakened}, {"fixed", p.Fixed}} {
			if len(fate.ids) > 0 {
				title := v.Say("series."+fate.name, Args{"condition": v.condition(p.Language, p.Route), "count": len(fate.ids)})
				blocks = append(blocks, block{Text: title, Class: "label"}, v.needList(number, needs, fate.ids))
			}
		}
	}
	if unchecked > 0 {
		blocks = append(blocks, note(v.Say("series.unchecked", Args{"count": unchecked})))
	}
	return blocks
}

// needList names at most so many of some needs by their requests, each linked to its evidence where the page has that.
func (v view) needList(number, needs int, ids []string) block {
	shown := map[string]bool{}
	for _, d := range v.worst(number, needs) {
		shown[d.ID] = v.isPage
	}
	list := mapped(ids[:min(len(ids), max(needs, maxListed))], func(id string) cell {
		c := cell{Text: v.request(v.run(number), id).Text}
		if shown[id] {
			c.Href = "#" + needAnchor(number, id)
		}
		return c
	})
	if more := len(ids) - len(list); more > 0 {
		list = append(list, cell{Text: v.Say("text.more", Args{"count": more})})
	}
	return block{Class: "requests", List: list}
}

// series compares the runs, says what changed between them, and keeps the faults that earlier ones found.
func (v view) series(needs int) section {
	runs := v.result.Runs
	blocks := []block{note(v.word("series.note")), v.seriesTable()}
	for number := 2; number <= len(runs); number++ {
		blocks = append(blocks, v.progress(number, needs)...)
	}
	for i, run := range runs[:len(runs)-1] {
		title, cards := v.Say("repair.earlier", Args{"run": i + 1, "phase": run.Phase}), slices.Concat(v.repairs(i+1, needs))
		if i == 0 && len(cards) > 0 {
			blocks = append(append(blocks, block{Subheading: title}), cards...)
		} else if len(cards) > 0 {
			blocks = append(blocks, block{Summary: &cell{Text: title}, Blocks: cards})
		}
	}
	heading := v.Say("series.heading", Args{"fixed": v.result.Totals.Fixed, "lost": v.result.Totals.Lost})
	return section{ID: "runs", Nav: v.word("series.nav"), Heading: heading, Blocks: blocks}
}
