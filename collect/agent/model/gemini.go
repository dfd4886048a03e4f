package model

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"google.golang.org/genai"

	"sameshelf/collect/agent"
)

type geminiTalk struct {
	client  *genai.Client
	model   string
	config  genai.GenerateContentConfig
	history []*genai.Content
}

func newGemini(s Settings, client *http.Client) (func(string) conversation, error) {
	// Some models, and the -latest aliases, exist only under v1beta.
	c, err := genai.NewClient(context.Background(), &genai.ClientConfig{
		APIKey: s.Key, Backend: genai.BackendGeminiAPI, HTTPClient: client, HTTPOptions: genai.HTTPOptions{BaseURL: s.BaseURL, APIVersion: "v1beta"},
	})
	return func(instruction string) conversation {
		config := genai.GenerateContentConfig{SystemInstruction: genai.NewContentFromText(instruction, genai.RoleUser), MaxOutputTokens: maxOutput}
		if budget, err := strconv.ParseInt(s.Reasoning, 10, 32); err == nil {
			config.ThinkingConfig = &genai.ThinkingConfig{ThinkingBudget: new(int32(budget))}
		} else if s.Reasoning != "" {
			config.ThinkingConfig = &genai.ThinkingConfig{ThinkingLevel: genai.ThinkingLevel(strings.ToUpper(s.Reasoning))}
		}
		return &geminiTalk{client: c, model: s.Model, config: config}
	}, err
}

func (g *geminiTalk) say(text string) {
	g.history = append(g.history, genai.NewContentFromText(text, genai.RoleUser))
}

func (g *geminiTalk) send(ctx context.Context, tools []tool) (turn, error) {
	var declarations []*genai.FunctionDeclaration
	for _, t := range tools {
		// Parameters takes only a subset of JSON Schema.
		declarations = append(declarations, &genai.FunctionDeclaration{Name: t.name, Description: t.description, ParametersJsonSchema: t.schema})
		g.config.Tools = []*genai.Tool{{FunctionDeclarations: declarations}}
	}
	response, err := g.client.Models.GenerateContent(ctx, g.model, g.history, &g.config)
	if e, ok := errors.AsType[genai.APIError](err); ok {
		f := failure{status: e.Code, body: fmt.Sprint(e.Details, " ", e.Message)}
		for _, detail := range e.Details { // the delay comes in the body, not a header
			if delay, ok := detail["retryDelay"].(string); ok {
				f.wait, _ = time.ParseDuration(delay)
			}
		}
		return turn{}, f
	} else if err != nil {
		return turn{}, err
	}
	u := cmp.Or(response.UsageMetadata, &genai.GenerateContentResponseUsageMetadata{}) // thoughts are billed as output, and counted apart
	t := turn{usage: agent.Usage{
		Model: response.ModelVersion, Input: int(u.PromptTokenCount), Cached: int(u.CachedContentTokenCount), Output: int(u.CandidatesTokenCount + u.ThoughtsTokenCount),
	}}
	if response.PromptFeedback != nil {
		t.stopped = string(response.PromptFeedback.BlockReason)
	}
	for _, candidate := range response.Candidates[:min(1, len(response.Candidates))] {
		if reason := candidate.FinishReason; reason != genai.FinishReasonStop && reason != genai.FinishReasonUnspecified {
			t.stopped = string(reason)
		}
		if candidate.Content == nil || len(candidate.Content.Parts) == 0 {
			continue
		}
		g.history = append(g.history, candidate.Content) // with its thought signatures
		for _, part := range candidate.Content.Parts {
			if f := part.FunctionCall; f != nil {
				arguments, _ := json.Marshal(f.Args)
				t.calls = append(t.calls, call{f.ID, f.Name, arguments})
			}
		}
	}
	return t, nil
}

func (g *geminiTalk) answer(calls []call, results []agent.Result) {
	parts := make([]*genai.Part, len(calls))
	for i, c := range calls {
		key := "output"
		if results[i].Failed {
			key = "error"
		}
		parts[i] = &genai.Part{FunctionResponse: &genai.FunctionResponse{ID: c.id, Name: c.name, Response: map[string]any{key: results[i].Text}}}
	}
	g.history = append(g.history, genai.NewContentFromParts(parts, genai.RoleUser))
}
