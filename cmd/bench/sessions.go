//go:build linux

package main

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"sameshelf/analyze"
	"sameshelf/data/northline"
	"sameshelf/data/runlog"
)

//go:embed peers.mjs
var peersScript []byte

var peerPackages = []string{"playwright-core@1.66.1", "@playwright/mcp@0.0.88", "agent-browser@0.41.2", "@modelcontextprotocol/sdk@1.32.3"}

// heavy adds 50 ms to every request of a shop, and to each page 0.8 MB of
// script and 1.2 MB of pictures, all cacheable.
func heavy(shop http.Handler) http.Handler {
	var script, picture bytes.Buffer
	for i := 0; script.Len() < 200<<10; i++ {
		fmt.Fprintf(&script, "function f%d(a){return a.map(x=>x*%d).filter(Boolean).join('%x')}\n", i, i, rand.Uint64())
	}
	picture.WriteString(`<svg xmlns="http://www.w3.org/2000/svg" width="60" height="60"><circle cx="30" cy="30" r="25"/><!--` + strings.Repeat("x", 100<<10) + "--></svg>")
	var tags string
	for i := range 12 {
		tags += fmt.Sprintf(`<img src="/heavy/%d.svg" width="60" height="60" alt="">`, i)
		if i < 4 {
			tags += fmt.Sprintf(`<script src="/heavy/%d.js" defer></script>`, i)
		}
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		time.Sleep(50 * time.Millisecond)
		if strings.HasPrefix(r.URL.Path, "/heavy/") {
			kind, body := "image/svg+xml", picture.Bytes()
			if strings.HasSuffix(r.URL.Path, ".js") {
				kind, body = "text/javascript", script.Bytes()
			}
			w.Header().Set("Content-Type", kind)
			w.Header().Set("Cache-Control", "max-age=3600")
			_, _ = w.Write(body)
			return
		}
		page := httptest.NewRecorder()
		shop.ServeHTTP(page, r)
		for name, values := range page.Header() {
			w.Header()[name] = values
		}
		w.WriteHeader(page.Code)
		_, _ = io.WriteString(w, strings.Replace(page.Body.String(), "<footer>", tags+"<footer>", 1)) //nolint:gosec // our own page
	})
}

// serve serves a shop, and writes Northline's study for it with some text replaced.
func (b *bench) serve(shop http.Handler, replacements ...string) (server *httptest.Server, study string) {
	server = httptest.NewServer(shop)
	study = must(northline.WriteStudy(b.fresh("study"), server.Listener.Addr().String(), nil))
	check(os.WriteFile(study, []byte(strings.NewReplacer(replacements...).Replace(string(must(os.ReadFile(study))))), 0o644))
	return server, study
}

// sound checks that every session of a run did what its need called for.
func sound(dir string) *runlog.Run {
	run := must(runlog.Open(dir))
	if failed := must(analyze.Analyze([]*runlog.Run{run}, analyze.Options{VerdictOnly: true})).Latest().Failed; failed > 0 {
		log.Fatalf("%d sessions of %s failed", failed, dir)
	}
	return run
}

// A replay is one of our sessions, for a peer to repeat step by step.
type replay struct {
	Route, Locale string
	Steps         []replayStep
}

type replayStep struct {
	Action, Arguments, Term, URL string
	Shows                        string // the first product that it showed, which a peer's view must have
	Bytes                        int
}

func replays(run *runlog.Run) []*replay {
	var all []*replay
	hasChosen := false // an option, in the latest session
	check(run.Steps(func(s *runlog.Step) error {
		if s.Index == 0 {
			all = append(all, &replay{Route: s.Route, Locale: run.Study.Languages.Find(s.Language).Locale})
		}
		step := replayStep{Action: s.Action, Arguments: s.Arguments, Term: s.Term, URL: s.URL, Bytes: s.Bytes}
		if len(s.Shown) > 0 {
			step.Shows = s.Shown[0].Name
		}
		// A peer is spared finding an option's control, and goes straight to the address that it led to.
		// Its history is then not ours, so it goes back by address too.
		choseOption := !s.ViaTool && s.Kind == runlog.Detail && strings.Contains(s.URL, "?")
		hasChosen = s.Index > 0 && hasChosen || choseOption
		if choseOption || hasChosen && s.Action == "back" {
			step.Action = "open"
		}
		if s.Action != "finish" {
			all[len(all)-1].Steps = append(all[len(all)-1].Steps, step)
		}
		return nil
	}))
	return all
}

type peerResult struct {
	Seconds                  float64
	Sessions, Bytes, OurSize int
}

func (b *bench) installPeers() {
	peers := b.path("peers")
	succeed(append([]string{"npm", "install", "--prefix", peers, "--no-audit", "--no-fund"}, peerPackages...)...)
	check(os.WriteFile(b.path("peers", "peers.mjs"), peersScript, 0o644))
}

func (b *bench) sessions() {
	b.installPeers()
	for i, shop := range []http.Handler{northline.New(), heavy(northline.New())} {
		server, study := b.serve(shop, "repeats: 2", "repeats: 1")
		jobs := fmt.Sprint(4 + 4*i) // the heavy shop leaves more time to overlap
		rates := map[string][]float64{}
		names := []string{"playwright-core", "@playwright/mcp", "agent-browser"}
		var snapshots peerResult
		for range b.rounds {
			dir := b.fresh("run")
			seconds := b.ours("collect", study, "--out", dir, "--jobs", jobs).seconds
			work := replays(sound(dir))
			rates["sameshelf"] = append(rates["sameshelf"], float64(len(work))/seconds)
			for n, name := range names { // the slower peers get fewer whole blocks
				some := slices.Clone(work[:[]int{96, 32, 32}[n]])
				check(os.WriteFile(b.path("work", "sessions.json"), must(json.Marshal(some)), 0o644))
				var r peerResult
				check(json.Unmarshal([]byte(succeed("node", b.path("peers", "peers.mjs"), name, b.path("work"), b.browser, jobs).output), &r))
				rates[name] = append(rates[name], float64(r.Sessions)/r.Seconds)
				if r.Bytes > 0 {
					snapshots = r
				}
			}
		}
		ours := median(rates["sameshelf"])
		fmt.Printf("%s, %s at once\n  %-16s %5.1f sessions/s (whole process)\n", []string{"Northline", "heavy shop"}[i], jobs, "sameshelf", ours)
		for _, name := range names {
			fmt.Printf("  %-16s %5.1f sessions/s  we are %.2f×\n", name, median(rates[name]), ours/median(rates[name]))
		}
		fmt.Printf("  page text: %d bytes against %d of @playwright/mcp's snapshots, %.2f×\n", snapshots.OurSize, snapshots.Bytes, float64(snapshots.OurSize)/float64(snapshots.Bytes))
		server.Close()
	}
}

// model runs a study with a stand-in model that takes two seconds a turn.
func (b *bench) model() {
	const turn, jobs, turns = 2 * time.Second, 32, 4
	provider := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		began, body := time.Now(), string(must(io.ReadAll(r.Body)))
		n, calls := strings.Count(body, `"tool_call_id"`), [][2]string{
			{"search_products", `{"term":"backpack"}`}, {"search_products", `{"term":"backpack","cursor":"page-2"}`}, {"get_product", `{"id":"commuter"}`},
		}
		if !strings.Contains(body, "search_products") {
			ref := func(mark string) string { // of the latest control that is followed by a mark
				before := body[:max(strings.LastIndex(body, mark), 0)]
				return before[strings.LastIndex(before, "[")+1:]
			}
			calls = [][2]string{{"type", `{"text":"USB-C","ref":` + ref(" input: ") + `}`}, {"click", `{"ref":` + ref("]USB-C") + `}`}, {"back", `{}`}}
		}
		call := append(calls, [2]string{"finish", `{"no_match":"searched"}`})[n]
		time.Sleep(turn - time.Since(began))
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprintf(w, `{"choices":[{"message":{"role":"assistant","tool_calls":[{"id":"c","type":"function","function":{"name":%q,"arguments":%q}}]}}]}`, call[0], call[1]) //nolint:gosec // our own text
	}))
	defer provider.Close()
	server, study := b.serve(northline.New(), "{kind: baseline}", `{kind: model, provider: openai-compatible, model: stand-in, base_url: "`+provider.URL+`"}`)
	defer server.Close()
	var mu sync.Mutex
	peak, dir := 0.0, b.fresh("run")
	t := timed([]int{0}, func(pid int) {
		memory(pid, func(all, _ float64) { mu.Lock(); defer mu.Unlock(); peak = max(peak, all) })
	}, b.program, "--browser", b.browser, "collect", study, "--out", dir, "--jobs", fmt.Sprint(jobs))
	run := must(runlog.Open(dir))
	check(run.Steps(func(s *runlog.Step) error {
		if s.Outcome != runlog.OK {
			return fmt.Errorf("%s: %s", s.Key, s.Message)
		}
		return nil
	}))
	alone := turn.Seconds() * turns * float64(run.Plan.Size()) / jobs
	mu.Lock()
	defer mu.Unlock()
	fmt.Printf("%d sessions, %d at once: %.1f s against the model's %.0f s, %+.0f%%; %.0f MB in all; no step failed or timed out\n", run.Plan.Size(), jobs, t.seconds, alone, 100*(t.seconds/alone-1), peak)
}

// long shows whether speed and memory stay flat over 2,000 sessions.
func (b *bench) long() {
	server, study := b.serve(northline.New(), "repeats: 2", "repeats: 21")
	defer server.Close()
	var mu sync.Mutex
	var all, own []float64
	dir := b.fresh("run")
	t := timed([]int{0}, func(pid int) {
		memory(pid, func(a, o float64) { mu.Lock(); defer mu.Unlock(); all, own = append(all, a), append(own, o) })
	}, b.program, "--browser", b.browser, "collect", study, "--out", dir)
	var seconds []float64
	check(sound(dir).Steps(func(s *runlog.Step) error {
		if s.Index == 0 { // the same work in every session, where later needs take more steps
			seconds = append(seconds, s.Seconds)
		}
		return nil
	}))
	mu.Lock()
	defer mu.Unlock()
	fmt.Printf("%d sessions in %.0f s; medians of the first and last quarter:\n", len(seconds), t.seconds)
	for i, series := range [][]float64{seconds, all, own} {
		quarter := len(series) / 4
		fmt.Printf("  %-22s %8.3f %8.3f\n", []string{"seconds to open a page", "MB with the browser", "MB of sameshelf alone"}[i], median(series[:quarter]), median(series[3*quarter:]))
	}
}
