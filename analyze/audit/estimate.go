package audit

import (
	"time"

	"sameshelf/data/contract"
	"sameshelf/data/study"
)

// An Estimate is what a run by a model is likely to take.
type Estimate struct {
	Sessions      int
	Input, Output int      // tokens
	Cost          *float64 // with nothing cached; nil if the study has no prices
	Time          time.Duration
}

// What is assumed of a model. It uses half its budget, and each turn sends the whole history again.
const (
	bytesPerToken  = 3
	outputPerTurn  = 250 // tokens
	secondsPerTurn = 4
	actionBytes    = 1500 // the descriptions and schemas of our own actions
)

// Estimated works out a run's size from the pages and answers that a probe read.
func Estimated(in *study.Inputs, probe *contract.Probe, promptBytes, jobs int) Estimate {
	s := &in.Study
	turns, sessions := 1+(s.Budget.Searches+1)/2+(s.Budget.Details+1)/2, len(in.Needs)*s.Repeats
	var e Estimate
	for _, language := range s.Languages.Codes() {
		for _, route := range s.Routes {
			fixed := promptBytes/len(s.Languages) + actionBytes
			for _, tool := range probe.Visits[language].Tools {
				if route != study.Page {
					fixed += len(tool.Description) + len(tool.Schema)
				}
			}
			view := meanView(probe, language, route)/bytesPerToken + outputPerTurn
			e.Input += sessions * (turns*fixed/bytesPerToken + view*turns*(turns+1)/2)
			e.Sessions, e.Output = e.Sessions+sessions, e.Output+sessions*turns*outputPerTurn
		}
	}
	if s.Agent.Prices != (study.Prices{}) {
		e.Cost = new(s.Agent.Prices.Cost(e.Input, 0, 0, e.Output))
	}
	e.Time = time.Duration((e.Sessions+jobs-1)/jobs*turns*secondsPerTurn) * time.Second
	return e
}

// meanView returns the mean size, in bytes, of what one step showed.
func meanView(probe *contract.Probe, language, route string) int {
	total, count := 0, 0
	for _, r := range probe.Readings {
		for _, excerpt := range r.Texts {
			if r.Language == language && (r.Route == route || route == study.Free) {
				total, count = total+len(excerpt.Text), count+1
			}
		}
	}
	return total / max(count, 1)
}
