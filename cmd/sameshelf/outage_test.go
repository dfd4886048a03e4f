package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"sameshelf/analyze"
	"sameshelf/data/runlog"
)

// A spell is a time of trouble that begins with the n'th request.
type spell struct {
	mu     sync.Mutex
	left   int
	length time.Duration
	until  time.Time
}

func (s *spell) isOn() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.left--
	if s.left == 0 {
		s.until = time.Now().Add(s.length)
	}
	// However slow the machine, it outlasts the two sessions in flight and one request more.
	return time.Now().Before(s.until) || s.left <= 0 && s.left > -3
}

// searchingAt is a tool's script that asks an address, and shows no products if that fails.
func searchingAt(address string) string {
	return fmt.Sprintf(`<script>window.act = async (q) => (await fetch(%q + "?q=" + q).then((r) => r.ok, () => false)) ? null : {products: []}</script>`, address)
}

func TestAnOutageIsWaitedOutAndNotCharged(t *testing.T) {
	for name, c := range map[string]struct {
		status    int
		elsewhere bool
		named     string
	}{
		"429 from the store":     {http.StatusTooManyRequests, false, "HTTP 429"},
		"429 from hosted search": {http.StatusTooManyRequests, true, "HTTP 429"},
		"503 from the search":    {http.StatusServiceUnavailable, false, "a search that had worked"},
		"503 from hosted search": {http.StatusServiceUnavailable, true, "a search that had worked"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			trouble := &spell{left: 3, length: 2500 * time.Millisecond}
			search := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
				w.Header().Set("Access-Control-Allow-Origin", "*")
				if trouble.isOn() {
					w.Header().Set("Retry-After", "3")
					w.WriteHeader(c.status)
				}
			})
			address := "/api/lookup"
			if c.elsewhere {
				hosted := httptest.NewServer(search)
				defer hosted.Close()
				address = hosted.URL
			}
			shop := http.NewServeMux()
			shop.Handle("/", mugShop(searchingAt(address)))
			shop.Handle("/api/lookup", search)
			r := mugRig(t, shop, "routes: [tool]", strings.Fields("one two three four five six")...)
			r.collect(t, 0, "--jobs", "2")
			result, _ := summary(t, r.run)
			run := result.Latest()
			if got := run.Conditions[0]; got.Coverage.Count != (analyze.Count{N: 6, Of: 6}) || len(run.Setup.Outages) != 1 || !strings.Contains(run.Setup.Outages[0].What, c.named) {
				t.Errorf("found %v with %v, and the outages %+v", got.Coverage.Count, got.Statuses, run.Setup.Outages)
			}
			says(t, sameshelf(t, anyCode, "gate", r.run).stdout, c.named)
		})
	}
}

func TestAnErrorForOneTermStaysTheStores(t *testing.T) {
	shop := http.NewServeMux()
	shop.Handle("/", mugShop(searchingAt("/api/lookup")))
	shop.HandleFunc("/api/lookup", func(w http.ResponseWriter, r *http.Request) {
		if r.FormValue("q") == "broken" {
			w.WriteHeader(http.StatusInternalServerError)
		}
	})
	r := mugRig(t, shop, "routes: [tool]", "mug", "broken")
	r.collect(t, 0)
	if s := sessionsOf(t, r.run)["broken/en/tool/1"]; s.Status != runlog.Errored || s.Fault != "store" || s.Attempt != 1 {
		t.Errorf("%s by the %s, on attempt %d", s.Status, s.Fault, s.Attempt)
	}
}

func TestAGuestTokenIsNoWrite(t *testing.T) {
	script := `<script>window.act = async () => void await fetch("/graphql", {method: "POST", body: JSON.stringify({query: "mutation { generateGuestToken { token } }"})})</script>`
	r := mugRig(t, mugShop(script), "routes: [tool]", "mug")
	r.collect(t, 0)
	if s := sessionsOf(t, r.run)["mug/en/tool/1"]; len(s.Shortlist) != 1 || *s.Blocked != 0 || len(r.requests("POST /graphql")) == 0 {
		t.Errorf("it recommended %v, with %d requests stopped", s.Shortlist, *s.Blocked)
	}
}
