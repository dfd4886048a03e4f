package main

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"sameshelf/data/runlog"
)

const providerKey = "test-provider-key-0123"

// A dialect is one provider's wire format, and what its real service insists on.
type dialect struct {
	name, keyEnv, path, keyHeader string
	// These find the calls in a history, their answers, and each turn's signature.
	calls, answers, signatures string
	required                   []string
	// reply makes a turn of calls; with none, of text. stop is "", "refusal" or "length".
	reply    func(moves []move, stop string) object
	tooMany  func(http.ResponseWriter)
	noQuota  func(http.ResponseWriter)
	overload int
	cutShort string // its word for a turn that ran out of tokens
}

func refuse(status int, body string, headers ...string) func(http.ResponseWriter) {
	return func(w http.ResponseWriter) {
		w.Header().Set("Content-Type", "application/json")
		if headers != nil {
			w.Header().Set(headers[0], headers[1])
		}
		w.WriteHeader(status)
		fmt.Fprintf(w, `{"type":"error","error":{"code":%d,%s}}`, status, body)
	}
}

func argumentText(m move, stop string) string {
	text, _ := json.Marshal(m.arguments)
	if stop == "length" {
		return string(text[:len(text)/2])
	}
	return string(text)
}

var dialects = []dialect{
	{
		name: "openai", keyEnv: "OPENAI_API_KEY", path: "/responses", keyHeader: "Authorization", overload: 503, cutShort: "max_output_tokens",
		calls: `"type":"function_call"`, answers: `"type":"function_call_output"`, signatures: `"encrypted_content":"SIGNED"`,
		required: []string{`"store":false`, `"strict":false`, `reasoning.encrypted_content`, `"effort":"low"`},
		tooMany:  refuse(429, `"message":"slow down"`, "Retry-After-Ms", "1200"), noQuota: refuse(429, `"type":"insufficient_quota"`),
		reply: func(moves []move, stop string) object {
			output := []object{{"type": "reasoning", "id": "r", "summary": []any{}, "encrypted_content": "SIGNED"}}
			for i, m := range moves {
				output = append(output, object{"type": "function_call", "call_id": fmt.Sprint("c", i), "name": m.name, "arguments": argumentText(m, stop)})
			}
			if part := (object{"type": "output_text", "text": "Hmm."}); moves == nil {
				if stop == "refusal" {
					part = object{"type": "refusal", "refusal": "No."}
				}
				output = append(output, object{"type": "message", "id": "m", "role": "assistant", "content": []object{part}})
			}
			usage := object{"input_tokens": 100, "input_tokens_details": object{"cached_tokens": 40}, "output_tokens": 10}
			return object{"model": "answered-1", "output": output, "usage": usage, "incomplete_details": object{"reason": map[string]string{"length": "max_output_tokens"}[stop]}}
		},
	},
	{
		name: "openai-compatible", keyEnv: "OPENAI_API_KEY", path: "/chat/completions", keyHeader: "Authorization", overload: 502, cutShort: "length",
		calls: `"id":"c\d"`, answers: `"tool_call_id":"c\d"`, signatures: `"reasoning_content":"SIGNED"`, required: []string{`"reasoning_effort":"low"`},
		tooMany: refuse(429, `"message":"slow down"`, "Retry-After", "1.2"), noQuota: refuse(402, `"message":"Insufficient Balance"`),
		reply: func(moves []move, stop string) object {
			message, calls := object{"role": "assistant", "content": "Hmm.", "reasoning_content": "SIGNED"}, []object{}
			for i, m := range moves {
				calls = append(calls, object{"id": fmt.Sprint("c", i), "type": "function", "function": object{"name": m.name, "arguments": argumentText(m, stop)}})
				message["tool_calls"] = calls
			}
			if stop == "refusal" {
				message["refusal"] = "No."
			}
			usage := object{"prompt_tokens": 100, "prompt_tokens_details": object{"cached_tokens": 40}, "completion_tokens": 10}
			return object{"model": "answered-1", "choices": []object{{"message": message, "finish_reason": stop}}, "usage": usage}
		},
	},
	{
		name: "anthropic", keyEnv: "ANTHROPIC_API_KEY", path: "/v1/messages", keyHeader: "Authorization", overload: 529, cutShort: "max_tokens",
		calls: `"type":"tool_use"`, answers: `"type":"tool_result"`, signatures: `"signature":"SIGNED"`, required: []string{`"max_tokens":`, `"effort":"low"`, `"cache_control":{`},
		tooMany: refuse(429, `"type":"rate_limit_error"`, "Retry-After", "1.2"), noQuota: refuse(400, `"message":"You have reached your specified API usage limits."`),
		reply: func(moves []move, stop string) object {
			content := []object{{"type": "thinking", "thinking": "…", "signature": "SIGNED"}, {"type": "text", "text": "Hmm."}}
			for i, m := range moves {
				if stop == "length" {
					m.arguments = object{}
				}
				content = append(content, object{"type": "tool_use", "id": fmt.Sprint("c", i), "name": m.name, "input": m.arguments})
			}
			usage := object{"input_tokens": 50, "cache_read_input_tokens": 40, "cache_creation_input_tokens": 10, "output_tokens": 10}
			return object{"model": "answered-1", "role": "assistant", "content": content, "stop_reason": strings.Replace(stop, "length", "max_tokens", 1), "usage": usage}
		},
	},
	{
		name: "gemini", keyEnv: "GEMINI_API_KEY", path: "/v1beta/models/asked:generateContent", keyHeader: "X-Goog-Api-Key", overload: 503, cutShort: "MAX_TOKENS",
		calls: `"functionCall":`, answers: `"functionResponse":`, signatures: `"thoughtSignature":"U0lHTkVE"`, required: []string{`"parametersJsonSchema":`, `"thinkingLevel":"LOW"`},
		tooMany: refuse(429, `"details":[{"retryDelay":"1.2s"}]`), noQuota: refuse(429, `"details":[{"violations":[{"quotaId":"GenerateRequestsPerDayPerProject"}]}]`),
		reply: func(moves []move, stop string) object {
			parts := []object{{"text": "Hmm.", "thoughtSignature": "U0lHTkVE"}}
			for _, m := range moves {
				if stop == "length" {
					m.arguments = object{}
				}
				parts = append(parts, object{"functionCall": object{"name": m.name, "args": m.arguments}})
			}
			candidate := object{"content": object{"role": "model", "parts": parts}, "finishReason": map[string]string{"": "STOP", "refusal": "SAFETY", "length": "MAX_TOKENS"}[stop]}
			usage := object{"promptTokenCount": 100, "cachedContentTokenCount": 40, "candidatesTokenCount": 6, "thoughtsTokenCount": 4}
			return object{"modelVersion": "answered-1", "candidates": []object{candidate}, "usageMetadata": usage}
		},
	},
}

// serve is a strict provider. Each need's request says how its model behaves;
// before, if it returns true, has answered instead.
func (d dialect) serve(t *testing.T, before func(http.ResponseWriter, string) bool) string {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		data, _ := io.ReadAll(r.Body)
		body := string(data)
		count := func(pattern string) int { return len(regexp.MustCompile(pattern).FindAllString(body, -1)) }
		request := regexp.MustCompile(`"(\w+)\\n\\n.{1,8}untrusted`).FindStringSubmatch(body)
		turn := count(d.signatures)
		switch {
		case !strings.HasSuffix(r.Header.Get(d.keyHeader), providerKey):
			refuse(401, `"message":"Incorrect key `+r.Header.Get(d.keyHeader)+`"`)(w)
			return
		case request == nil: // check's one small call
			replyJSON(w, d.reply(nil, ""))
			return
		case before(w, request[1]):
			return
		case r.URL.Path != d.path, count(`"name":"[^"]*[^\w"-]`) > 0, count(d.calls) != count(d.answers), count(d.calls) > 0 && turn == 0,
			count(`"temperature"`) > 0, count(`"minLength":2`) != 1, count(`\\\\u[0-9a-f]{4}`) > 0, count(d.answers) > 0 && request[1] == "shop" && count("马克杯") == 0:
			t.Errorf("%s would refuse %s: %s", d.name, r.URL.Path, body)
		}
		says(t, body, d.required...)
		search := move{"shop_find", object{"query": "mug"}}
		switch script := request[1]; {
		case script == "refuse":
			replyJSON(w, d.reply(nil, "refusal"))
		case script == "talk", script == "remind" && turn == 0:
			replyJSON(w, d.reply(nil, ""))
		case script == "cut" && turn == 0:
			replyJSON(w, d.reply([]move{search}, "length"))
		case turn == 0:
			replyJSON(w, d.reply([]move{search, {"item", object{"id": "mug"}}}, ""))
		default:
			replyJSON(w, d.reply([]move{finishWith("MUG-R")}, ""))
		}
	}))
	t.Cleanup(server.Close)
	return fmt.Sprintf("routes: [tool]\nagent: {kind: model, provider: %s, model: asked, reasoning: low, base_url: %q, prices: {input: 10, cached: 1, output: 100}}", d.name, server.URL)
}

// dottedShop has a search tool whose name and schema a provider cannot take for granted.
func dottedShop(t *testing.T, settings string, terms ...string) *rig {
	t.Helper()
	r := mugRig(t, mugShop(`<script>document.modelContext.registerTool({name: "shop.find", description: "Find",
		inputSchema: {type: "object", properties: {query: {type: "string", minLength: 2}}, required: ["query"]}, execute: async () => ({products: [{...mug, name: "马克杯"}]})})</script>`), settings, terms...)
	edit(t, r.study, "search: find", "search: shop.find")
	return r
}

func TestEachProviderAgainstAStrictServer(t *testing.T) {
	for _, d := range dialects {
		t.Run(d.name, func(t *testing.T) {
			t.Setenv(d.keyEnv, providerKey)
			var limited, overloaded, exhausted atomic.Bool
			r := dottedShop(t, d.serve(t, func(w http.ResponseWriter, request string) bool {
				switch {
				case exhausted.Load():
					d.noQuota(w)
				case request == "flagged":
					refuse(400, `"type":"invalid_prompt","message":"invalid_prompt"`)(w)
				case request == "wait" && !limited.Swap(true):
					d.tooMany(w)
				case request == "wait" && !overloaded.Swap(true):
					refuse(d.overload, `"message":"overloaded"`)(w)
				default:
					return false
				}
				return true
			}), "shop", "refuse", "talk", "remind", "cut", "wait", "flagged")
			exhausted.Store(true)
			if o := r.collect(t, 2); strings.Count(o.stderr, "is used up") != 1 || len(sessionsOf(t, r.run)) != 0 {
				t.Errorf("a spent quota gave %d rows and:\n%s", len(sessionsOf(t, r.run)), o.stderr)
			}
			exhausted.Store(false)
			r.collect(t, 0)
			rows := sessionsOf(t, r.run)
			for need, want := range map[string]runlog.Status{
				"shop": runlog.Completed, "refuse": runlog.Errored, "talk": runlog.Malformed, "remind": runlog.Completed, "cut": runlog.Errored, "wait": runlog.Completed,
				"flagged": runlog.Errored,
			} {
				if s := rows[need+"/en/tool/1"]; s.Status != want {
					t.Errorf("%s is %s %v, want %s", need, s.Status, s.Reasons, want)
				}
			}
			says(t, strings.Join(rows["cut/en/tool/1"].Reasons, ""), "provider: ", d.cutShort)
			s := rows["shop/en/tool/1"]
			cost := "0.00328"
			if d.name == "anthropic" { // it also wrote to its cache
				cost = "0.00333"
			}
			if got := fmt.Sprintln(s.Model, *s.InputTokens, *s.CachedTokens, *s.OutputTokens, *s.Cost, s.steps[1].Action, s.outcomes()); got != "answered-1 200 80 20 "+cost+" shop.find ok ok ok\n" {
				t.Errorf("logged %s", got)
			}
			says(t, strings.Join(s.Reasons, ""), "shop.find was offered as shop_find")
			if waited := *rows["wait/en/tool/1"].Waited; waited < 1.2 {
				t.Errorf("only %.1f s were logged as waiting", waited)
			}
			says(t, read(t, filepath.Join(r.run, "frozen", "study.json")), "End by calling finish")
			says(t, sameshelf(t, anyCode, "check", r.study).stdout, "7 sessions", "answered-1 answered", "Estimate for 7 sessions")
			t.Setenv(d.keyEnv, "a-wrong-key-987")
			if o := sameshelf(t, 2, "collect", r.study, "--out", t.TempDir()); !strings.Contains(o.stderr, "refused the key") || strings.Contains(o.all(), "a-wrong-key-987") {
				t.Errorf("a wrong key gave:\n%s", o.all())
			}
		})
	}
}

func TestAProviderThatStaysDownStopsTheRun(t *testing.T) {
	d := dialects[2]
	t.Setenv(d.keyEnv, providerKey)
	r := dottedShop(t, d.serve(t, func(w http.ResponseWriter, _ string) bool {
		refuse(529, `"type":"overloaded_error"`, "Retry-After-Ms", "5")(w)
		return true
	}), "a", "b")
	if o := r.collect(t, 2); strings.Count(o.stderr, "is not answering") != 1 || len(sessionsOf(t, r.run)) != 0 {
		t.Errorf("%d rows, and:\n%s", len(sessionsOf(t, r.run)), o.stderr)
	}
	t.Setenv(d.keyEnv, "")
	says(t, r.collect(t, 2).stderr, "ANTHROPIC_API_KEY is not set")
}

func TestASpendingLimitStopsARunThatResumes(t *testing.T) {
	// Each session makes two calls, of 110 tokens that cost 0.2 each.
	script := func(scene) []move { return []move{{"find", object{"query": "mug"}}, finishWith("MUG-R")} }
	r := mugRig(t, mugShop(""), "routes: [tool]\n"+scripted(t, script), "a", "b", "c", "d", "e", "f")
	for _, c := range []struct {
		flag, limit string
		rows        int
	}{{"--max-cost", "0.7", 2}, {"--max-cost", "0.7", 2}, {"--max-tokens", "880", 4}} {
		says(t, r.collect(t, 2, c.flag, c.limit).stderr, "spending limit")
		if len(sessionsOf(t, r.run)) != c.rows {
			t.Errorf("%s %s left %d rows, want %d", c.flag, c.limit, len(sessionsOf(t, r.run)), c.rows)
		}
	}
	r.collect(t, 0)
	if result, _ := summary(t, r.run); *result.Latest().Conditions[0].Effort.CostPerFind != 0.4 {
		t.Errorf("a find cost %v", *result.Latest().Conditions[0].Effort.CostPerFind)
	}
}
