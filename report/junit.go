package report

import (
	"encoding/xml"
	"io"
	"time"

	"sameshelf/analyze"
)

type junitSuite struct {
	Name      string      `xml:"name,attr"`
	Tests     int         `xml:"tests,attr"`
	Failures  int         `xml:"failures,attr"`
	Errors    int         `xml:"errors,attr"`
	Skipped   int         `xml:"skipped,attr"`
	Timestamp string      `xml:"timestamp,attr"`
	Cases     []junitCase `xml:"testcase"`
}

type junitCase struct {
	Class   string        `xml:"classname,attr"`
	Name    string        `xml:"name,attr"`
	Failure *junitMessage `xml:"failure"`
	Error   *junitMessage `xml:"error"`
	Skipped *junitMessage `xml:"skipped"`
	Output  string        `xml:"system-out"`
}

type junitMessage struct {
	Message string `xml:"message,attr"`
}

// junit writes a case per rule and slice. A hold is a failure and an incomplete
// an error; outside the release either is only skipped, so that the file fails
// exactly when the gate does.
func (v view) junit(w io.Writer) error {
	all := struct {
		XMLName xml.Name     `xml:"testsuites"`
		Name    string       `xml:"name,attr"`
		Suites  []junitSuite `xml:"testsuite"`
	}{Name: v.result.Name}
	for _, s := range v.result.Decision.Slices {
		suite := junitSuite{Name: sliceName(s, "."), Tests: len(s.Rules), Timestamp: v.result.Decision.Date.Format(time.RFC3339)}
		for _, r := range s.Rules {
			c := junitCase{Class: "sameshelf." + suite.Name, Name: string(r.Name), Output: v.Note("rule", r.Note)}
			switch message := (&junitMessage{c.Output}); {
			case r.Verdict == analyze.Ship:
			case !s.Gated:
				c.Skipped, suite.Skipped = message, suite.Skipped+1
			case r.Verdict == analyze.Hold:
				c.Failure, suite.Failures = message, suite.Failures+1
			default:
				c.Error, suite.Errors = message, suite.Errors+1
			}
			suite.Cases = append(suite.Cases, c)
		}
		all.Suites = append(all.Suites, suite)
	}
	for _, hold := range v.result.Decision.Earlier {
		if name, text := hold.Language+"."+hold.Route, v.earlierHold(hold); hold.Dropped {
			dropped := junitCase{Class: "sameshelf." + name, Name: "dropped", Output: text, Failure: &junitMessage{text}}
			all.Suites = append(all.Suites, junitSuite{Name: name, Tests: 1, Failures: 1, Cases: []junitCase{dropped}})
		}
	}
	data, err := xml.MarshalIndent(all, "", " ")
	if err == nil {
		_, err = w.Write([]byte(xml.Header + string(data) + "\n"))
	}
	return err
}
