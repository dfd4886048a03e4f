// Package model shops with a language model: one tool-calling loop over thin
// adapters for the providers' own SDKs.
//
// A store's schema is under test, so it is passed through whole. To add a
// provider, implement conversation and list it in providers.
package model

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"strconv"
	"time"

	"sameshelf/collect/agent"
)

// Settings name a model and how to reach it.
type Settings struct {
	Provider, Model, BaseURL, Key string
	Reasoning                     string // an effort such as "low", or a number of tokens
}

// maxOutput leaves a reasoning model room to think before it calls a tool.
const maxOutput = 16000

// A conversation is one session's history with one provider. It keeps what the
// model said exactly as it came, signatures and all.
type conversation interface {
	// say adds a message from the user.
	say(text string)
	// send asks for the model's next turn, and adds it to the history.
	send(ctx context.Context, tools []tool) (turn, error)
	// answer adds the results of the last turn's calls, one for each.
	answer(calls []call, results []agent.Result)
}

type tool struct {
	name, description string
	schema            map[string]any
}

type call struct {
	id, name  string
	arguments json.RawMessage
}

type turn struct {
	calls   []call
	refusal string
	stopped string // why the provider cut the turn short, in its own word, or ""
	usage   agent.Usage
}

var providers = map[string]func(Settings, *http.Client) (func(instruction string) conversation, error){
	"openai": newResponses, "openai-compatible": newChat, "anthropic": newAnthropic, "gemini": newGemini,
}

// KeyEnv names the variable that a provider's key is read from by default.
func KeyEnv(provider string) string {
	return map[string]string{"openai": "OPENAI_API_KEY", "openai-compatible": "OPENAI_API_KEY", "anthropic": "ANTHROPIC_API_KEY", "gemini": "GEMINI_API_KEY"}[provider]
}

// An Agent shops with one model, in many sessions at once.
type Agent struct {
	Settings

	begin func(instruction string) conversation
	pace  pace
}

// New prepares an agent. It makes no call.
func New(s Settings) (*Agent, error) {
	// A redirect would carry the key to another host.
	client := &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	begin, err := providers[s.Provider](s, client)
	return &Agent{Settings: s, begin: begin}, err
}

// Prove makes one small call, to show that the key and the model work, and
// returns the version that answered.
func (a *Agent) Prove(ctx context.Context) (string, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, 2*time.Minute, fmt.Errorf("%s did not answer in two minutes", a.Provider))
	defer cancel()
	c := a.begin("Reply with one word.")
	c.say("Say OK.")
	t, err := a.send(ctx, c, nil, func(wait func()) { wait() }, true)
	if err != nil && ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	return t.usage.Model, err
}

// Shop implements [agent.Agent].
func (a *Agent) Shop(ctx context.Context, task agent.Task, session agent.Session) error {
	c := a.begin(task.Instruction)
	c.say(task.Request + "\n\n" + agent.Untrusted(session.Opening().Text))
	aliases := map[string]string{} // the provider's name for an action → its own
	for first, reminded := true, false; ; first = false {
		tools, rewrites := a.offer(session.Actions(), aliases)
		t, err := a.send(ctx, c, tools, session.Wait, first)
		if err != nil {
			return err
		}
		t.usage.Note = rewrites
		session.Spend(t.usage)
		if t.refusal != "" {
			return errors.New("the model refused: " + t.refusal)
		}
		if t.stopped != "" {
			return agent.ProviderError{Err: errors.New("it stopped the model's turn: " + t.stopped)}
		}
		if len(t.calls) == 0 {
			if reminded {
				return nil
			}
			reminded = true
			c.say("→ " + agent.Finish) // a reminder in no language, so that none is favoured
			continue
		}
		results := make([]agent.Result, len(t.calls))
		for i, asked := range t.calls {
			name, known := aliases[asked.name]
			if !known {
				name = asked.name
			}
			results[i] = session.Do(ctx, name, asked.arguments)
			if results[i].Over {
				return nil
			}
			results[i].Text = agent.Untrusted(results[i].Text)
		}
		c.answer(t.calls, results)
	}
}

// illegal matches what some provider refuses in a tool's name.
var illegal = regexp.MustCompile(`^[^A-Za-z_]|[^A-Za-z0-9_-]`)

// offer turns actions into a provider's tools, and says what had to be rewritten.
func (a *Agent) offer(actions []agent.Action, aliases map[string]string) (tools []tool, rewrites string) {
	for _, action := range actions {
		if !illegal.MatchString(action.Name) && len(action.Name) <= 64 {
			aliases[action.Name] = action.Name
		}
	}
	for _, action := range actions {
		t := tool{name: action.Name, description: action.Describe(), schema: action.Object()}
		if aliases[t.name] != action.Name {
			base := illegal.ReplaceAllString(t.name, "_")
			t.name = base[:min(len(base), 60)]
			for n := 2; aliases[t.name] != "" && aliases[t.name] != action.Name; n++ {
				t.name = base[:min(len(base), 60)] + "_" + strconv.Itoa(n)
			}
			aliases[t.name] = action.Name
			rewrites += fmt.Sprintf("%s was offered as %s. ", action.Name, t.name)
		}
		for _, keyword := range []string{"oneOf", "anyOf", "allOf"} {
			if t.schema[keyword] != nil && (a.Provider == "anthropic" || a.Provider == "openai") {
				delete(t.schema, keyword) // the route still holds calls to it
				rewrites += fmt.Sprintf("%s was offered without its top-level %s. ", action.Name, keyword)
			}
		}
		tools = append(tools, t)
	}
	return tools, rewrites
}
