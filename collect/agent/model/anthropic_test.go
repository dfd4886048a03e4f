package model

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestThinkingIsReplayedOnlyWithTheToolsThatItWasMadeWith(t *testing.T) {
	var sent string
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		sent = string(body)
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprint(w, `{"role": "assistant", "content": [{"type": "thinking", "thinking": "…", "signature": "SIGNED"}, {"type": "text", "text": "Hmm."}]}`)
	}))
	defer server.Close()
	start, err := newAnthropic(Settings{Model: "m", Key: "k", BaseURL: server.URL}, server.Client())
	if err != nil {
		t.Fatal(err)
	}
	talk, tools := start("Shop."), []tool{{name: "search", schema: map[string]any{"type": "object"}}}
	more := []tool{tools[0], {name: "results", schema: map[string]any{"type": "object"}}}
	for turn, c := range []struct {
		tools    []tool
		replayed int
	}{{tools, 0}, {tools, 1}, {more, 0}, {more, 1}} {
		talk.say("Go on.")
		if _, err := talk.send(t.Context(), c.tools); err != nil {
			t.Fatal(err)
		}
		if got := strings.Count(sent, "SIGNED"); got != c.replayed || strings.Count(sent, "Hmm.") != turn {
			t.Errorf("turn %d replayed %d thoughts, want %d, in %s", turn, got, c.replayed, sent)
		}
	}
}
