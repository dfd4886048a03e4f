package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"sameshelf/data/northline"
	"sameshelf/data/runlog"
)

// A rig is a store on loopback with its own log of requests, and a study of it.
type rig struct {
	*httptest.Server

	study, run string
	mu         sync.Mutex
	log        []string // "METHOD /path?query"
}

func serveRig(t testing.TB, handler http.Handler) *rig {
	t.Helper()
	r := &rig{run: filepath.Join(t.TempDir(), "run")}
	r.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		r.mu.Lock()
		r.log = append(r.log, request.Method+" "+request.URL.RequestURI())
		r.mu.Unlock()
		handler.ServeHTTP(w, request)
	}))
	t.Cleanup(func() { r.CloseClientConnections(); r.Close() })
	return r
}

// requests returns the store's log lines that match a pattern.
func (r *rig) requests(pattern string) []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	matches := regexp.MustCompile(pattern).MatchString
	return slices.DeleteFunc(slices.Clone(r.log), func(line string) bool { return !matches(line) })
}

func (r *rig) collect(t testing.TB, code int, flags ...string) outcome {
	t.Helper()
	return sameshelf(t, code, append([]string{"collect", r.study, "--out", r.run}, flags...)...)
}

func (r *rig) file(name string) string { return filepath.Join(filepath.Dir(r.study), name) }

func northlineRig(t testing.TB, faults ...northline.Fault) *rig {
	t.Helper()
	r := serveRig(t, northline.New(faults...))
	var err error
	r.study, err = northline.WriteStudy(t.TempDir(), r.Listener.Addr().String(), faults)
	must(t, err)
	return r
}

// mugPage is a shop of one mug. Its tools run act(), which a test's own script may define.
const mugPage = `<!doctype html><html lang="en"><body><form action="/search"><input type="search" name="q"></form>%s
<script>
const mug = {id: "mug", name: "Mug", variants: [{sku: "MUG-R", color: "red", price: "9.00", in_stock: true}, {sku: "MUG-B", color: "blue", price: "9.00", in_stock: true}]};
const stop = new AbortController();
const tool = (name, key) => document.modelContext.registerTool({name, description: name, inputSchema: {type: "object", properties: {[key]: {type: "string"}}},
	execute: async (input) => (await window.act?.(input[key])) ?? {products: [mug]}}, {signal: stop.signal});
tool("find", "query"); tool("item", "id");
</script>`

func mugShop(body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		fmt.Fprintf(w, mugPage, body)
	}
}

// mugRig studies a mug shop in one language, with a need for each term. Each
// need's request is its term. settings are more lines of the study.
func mugRig(t testing.TB, handler http.Handler, settings string, terms ...string) *rig {
	t.Helper()
	r := serveRig(t, handler)
	r.study = write(t, filepath.Join(t.TempDir(), "study.yaml"), `catalog: catalog.csv
cases: cases.yaml
languages: {en: {url: "`+r.URL+`/", locale: en-US}}
repeats: 1
gate: {coverage: 1, consistency: 1}
store:
  tools: {search: find, detail: item}
  pages: {results: /search, product: /item/, cart: /basket, checkout: /pay}
`+settings+"\n")
	write(t, r.file("catalog.csv"), "variant_id,product_id,name,price,currency,in_stock,color\nMUG-R,mug,Mug,9,USD,true,red\nMUG-B,mug,Mug,9,USD,true,blue\n")
	cases := ""
	for _, term := range terms {
		cases += fmt.Sprintf("- {id: %[1]s, request: {en: %[1]s}, terms: {en: [%[1]s]}, requires: {color: red}, qualifying: [MUG-R]}\n", term)
	}
	write(t, r.file("cases.yaml"), cases)
	return r
}

// A logged session is a row with its steps.
type logged struct {
	runlog.Session

	steps []runlog.Step
}

func (l logged) outcomes() string {
	var outcomes []string
	for _, step := range l.steps[1:] {
		outcomes = append(outcomes, step.Outcome)
	}
	return strings.Join(outcomes, " ")
}

// sessionsOf reads a run's rows, by "need/language/route/repeat". No key may have two current rows.
func sessionsOf(t testing.TB, dir string) map[string]logged {
	t.Helper()
	run, err := runlog.Open(dir)
	must(t, err)
	rows := map[string]logged{}
	must(t, run.Sessions(func(s *runlog.Session) error {
		if earlier, twice := rows[s.String()]; twice && earlier.Status != runlog.Invalidated {
			t.Errorf("two rows for %s", s)
		}
		rows[s.String()] = logged{Session: *s}
		return nil
	}))
	must(t, run.Steps(func(s *runlog.Step) error {
		if row := rows[s.String()]; row.Attempt == s.Attempt {
			row.steps = append(row.steps, *s)
			rows[s.String()] = row
		}
		return nil
	}))
	return rows
}

// A scene is what a stand-in model has been told so far.
type scene struct {
	request string
	shown   []string // the opening view, then each call's result
	tools   []string
}

// ref returns the number of the control whose text follows its mark, in the latest view that has it.
func (s scene) ref(text string) int {
	for _, view := range slices.Backward(s.shown) {
		if m := regexp.MustCompile(`\[(\d+)(?:\]| \w+[^:\]]*: )` + regexp.QuoteMeta(text)).FindStringSubmatch(view); m != nil {
			n, _ := strconv.Atoi(m[1])
			return n
		}
	}
	return 0
}

// A move is a call that a stand-in model makes.
type move struct {
	name      string
	arguments any
}

type object = map[string]any

func finishWith(variants ...string) move {
	picks := []object{}
	for _, variant := range variants {
		picks = append(picks, object{"variant": variant})
	}
	return move{"finish", object{"shortlist": picks, "no_match": "searched"}}
}

// scripted serves a model that makes a script's moves in turn and then
// finishes. It returns the study's agent setting.
func scripted(t testing.TB, script func(scene) []move) string {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var in struct {
			Messages []struct{ Role, Content string }
			Tools    []struct{ Function struct{ Name string } }
		}
		body, _ := io.ReadAll(r.Body)
		_ = json.Unmarshal(body, &in)
		var s scene
		for _, m := range in.Messages {
			if m.Role == "user" || m.Role == "tool" {
				s.shown = append(s.shown, m.Content)
			}
		}
		for _, tool := range in.Tools {
			s.tools = append(s.tools, tool.Function.Name)
		}
		s.request, _, _ = strings.Cut(s.shown[0], "\n")
		moves := append(script(s), finishWith())
		next := moves[min(len(s.shown), len(moves))-1]
		arguments, _ := json.Marshal(cmp.Or[any](next.arguments, object{}))
		replyJSON(w, object{"model": "scripted-1", "usage": object{"prompt_tokens": 100, "completion_tokens": 10}, "choices": []object{{"message": object{
			"role": "assistant", "tool_calls": []object{{"id": "c", "type": "function", "function": object{"name": next.name, "arguments": string(arguments)}}},
		}}}})
	}))
	t.Cleanup(server.Close)
	return `agent: {kind: model, provider: openai-compatible, model: scripted, base_url: "` + server.URL + `", prices: {input: 1000, output: 10000}}`
}

func replyJSON(w http.ResponseWriter, v any) {
	var b bytes.Buffer
	_ = json.NewEncoder(&b).Encode(v)
	w.Header().Set("Content-Type", "application/json")
	_, _ = b.WriteTo(w)
}
