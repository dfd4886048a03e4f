package model

import (
	"context"
	"errors"
	"net/http"
	"reflect"
	"slices"
	"strconv"
	"time"

	"github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/option"
	"github.com/anthropics/anthropic-sdk-go/v2/packages/param"

	"sameshelf/collect/agent"
)

type anthropicTalk struct {
	client anthropic.Client
	params anthropic.MessageNewParams
	tools  []tool // of the turn before
}

func newAnthropic(s Settings, client *http.Client) (func(string) conversation, error) {
	// With no timeout of our own, the SDK refuses a large max_tokens unless it streams.
	options := []option.RequestOption{option.WithAPIKey(s.Key), option.WithHTTPClient(client), option.WithMaxRetries(0), option.WithRequestTimeout(10 * time.Minute)}
	if s.BaseURL != "" { // the SDK sends a bearer token, and many gateways read only this header
		options = append(options, option.WithBaseURL(s.BaseURL), option.WithHeader("X-Api-Key", s.Key))
	}
	c := anthropic.NewClient(options...)
	return func(instruction string) conversation {
		params := anthropic.MessageNewParams{Model: s.Model, MaxTokens: maxOutput, System: []anthropic.TextBlockParam{{Text: instruction}}}
		params.CacheControl = anthropic.NewCacheControlEphemeralParam() // or each turn pays for the whole history
		if budget, err := strconv.ParseInt(s.Reasoning, 10, 64); err == nil {
			params.Thinking.OfEnabled, params.MaxTokens = &anthropic.ThinkingConfigEnabledParam{BudgetTokens: budget}, maxOutput+budget
		} else if s.Reasoning != "" {
			params.Thinking.OfAdaptive, params.OutputConfig.Effort = &anthropic.ThinkingConfigAdaptiveParam{}, anthropic.OutputConfigEffort(s.Reasoning)
		}
		return &anthropicTalk{client: c, params: params}
	}, nil
}

func (a *anthropicTalk) say(text string) {
	a.params.Messages = append(a.params.Messages, anthropic.NewUserMessage(anthropic.NewTextBlock(text)))
}

func (a *anthropicTalk) send(ctx context.Context, tools []tool) (turn, error) {
	if !reflect.DeepEqual(tools, a.tools) {
		a.dropThinking()
	}
	a.params.Tools, a.tools = nil, tools
	for _, t := range tools {
		a.params.Tools = append(a.params.Tools, anthropic.ToolUnionParam{OfTool: &anthropic.ToolParam{
			Name: t.name, Description: anthropic.String(t.description), InputSchema: param.Override[anthropic.ToolInputSchemaParam](t.schema),
		}})
	}
	message, err := a.client.Messages.New(ctx, a.params)
	if e, ok := errors.AsType[*anthropic.Error](err); ok {
		return turn{}, failed(e.Response, e.RawJSON())
	} else if err != nil {
		return turn{}, err
	}
	u := message.Usage // cache reads and writes come on top of its input count
	t := turn{usage: agent.Usage{
		Model: message.Model, Input: int(u.InputTokens + u.CacheReadInputTokens + u.CacheCreationInputTokens), Cached: int(u.CacheReadInputTokens),
		Written: int(u.CacheCreationInputTokens), Output: int(u.OutputTokens),
	}}
	switch message.StopReason {
	case anthropic.StopReasonRefusal:
		t.refusal = "stop_reason was refusal"
	case "", anthropic.StopReasonEndTurn, anthropic.StopReasonToolUse:
	default:
		t.stopped = string(message.StopReason)
	}
	if len(message.Content) > 0 { // an empty message is refused if sent back
		a.params.Messages = append(a.params.Messages, message.ToParam())
	}
	for _, block := range message.Content {
		if block.Type == "tool_use" {
			t.calls = append(t.calls, call{block.ID, block.Name, block.Input})
		}
	}
	return t, nil
}

// dropThinking takes the thinking out of the history. It is bound to the tools that it was made with, and is refused with others.
func (a *anthropicTalk) dropThinking() {
	for _, m := range a.params.Messages {
		if said := m.OfAssistant; said != nil {
			said.Content = slices.DeleteFunc(said.Content, func(b anthropic.ContentBlockParamUnion) bool {
				return b.OfThinking != nil || b.OfRedactedThinking != nil
			})
		}
	}
	a.params.Messages = slices.DeleteFunc(a.params.Messages, func(m anthropic.MessageParam) bool { return m.OfAssistant != nil && len(m.OfAssistant.Content) == 0 })
}

func (a *anthropicTalk) answer(calls []call, results []agent.Result) {
	blocks := make([]anthropic.ContentBlockParamUnion, len(calls))
	for i, c := range calls {
		blocks[i] = anthropic.NewToolResultBlock(c.id, results[i].Text, results[i].Failed)
	}
	a.params.Messages = append(a.params.Messages, anthropic.NewUserMessage(blocks...))
}
