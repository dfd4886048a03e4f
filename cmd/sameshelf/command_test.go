package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"path/filepath"
	"testing"

	"sameshelf/data/runlog"
)

func TestAnOutsideAgentShopsThroughMCP(t *testing.T) {
	t.Setenv("RIG_HEADER", "for-the-store-only")
	client, err := filepath.Abs("testdata/agents/client.mjs")
	must(t, err)
	notes := filepath.Join(t.TempDir(), "notes.json")
	r := mugRig(t, mugShop(""), fmt.Sprintf("  access: {headers_env: {X-Staging: RIG_HEADER}}\nroutes: [tool]\n"+
		`agent: {kind: command, run: [node, %q, "{mcp_config}", "{prompt}", %q]}`, client, notes), "shop", "guess", "stray", "quit", "crash")
	r.collect(t, 0)
	rows := sessionsOf(t, r.run)
	for need, want := range map[string]runlog.Status{"shop": runlog.Completed, "guess": runlog.Completed, "stray": runlog.Malformed, "quit": runlog.Malformed, "crash": runlog.Errored} {
		if s := rows[need+"/en/tool/1"]; s.Status != want {
			t.Errorf("%s is %s %v, want %s", need, s.Status, s.Reasons, want)
		}
	}
	says(t, read(t, notes), `"wrongAddress":404,"sameURL":true,"samePrompt":true,"files":[],"secret":null`, `"name":"find"`, `"name":"finish"`, "untrusted_store_data", "MUG-B")
	var seen struct {
		URL   string
		Tools []any
	}
	must(t, json.Unmarshal([]byte(read(t, notes)), &seen))
	request, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, seen.URL, nil)
	if response, err := http.DefaultClient.Do(request); err == nil || len(seen.Tools) != 3 {
		t.Errorf("the endpoint outlived its session, or offered %d tools", len(seen.Tools))
		response.Body.Close()
	}
	// The guess was right, and was never shown to it.
	result, dir := summary(t, r.run)
	if c := result.Latest().Conditions[0]; c.Coverage.N != 1 || c.Unverified.N != 1 || c.Recovered.N != 1 || rows["shop/en/tool/1"].Terms[0] != "马克杯" {
		t.Errorf("%+v", c)
	}
	says(t, read(t, filepath.Join(dir, "report.md")), "outside program")
	edit(t, r.study, "[node,", "[no-such-agent,")
	says(t, sameshelf(t, 2, "collect", r.study, "--out", t.TempDir()).stderr, `"no-such-agent", which is not there`)
}

func TestAProgramThatIsLoggedOutSpendsNothing(t *testing.T) {
	t.Parallel()
	r := mugRig(t, mugShop(""), "routes: [tool]\nagent: {kind: command, run: [node, agent.js, \"{mcp_url}\"]}", "a", "b", "c", "d", "e")
	write(t, r.file("agent.js"), `console.log("Not logged in"); process.exit(1)`)
	says(t, sameshelf(t, 1, "check", r.study).stdout, "made no call", "Not logged in")
	says(t, r.collect(t, 2).stderr, "in a row without a call", "Not logged in")
	if rows := sessionsOf(t, r.run); len(rows) != 0 {
		t.Errorf("%d sessions were spent", len(rows))
	}
}
