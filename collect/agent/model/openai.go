package model

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
	"github.com/openai/openai-go/v3/packages/param"
	"github.com/openai/openai-go/v3/responses"
	"github.com/openai/openai-go/v3/shared"

	"sameshelf/collect/agent"
)

func openAIClient(s Settings, client *http.Client) openai.Client {
	options := []option.RequestOption{option.WithAPIKey(s.Key), option.WithHTTPClient(client), option.WithMaxRetries(0)}
	if s.BaseURL != "" {
		options = append(options, option.WithBaseURL(s.BaseURL))
	}
	return openai.NewClient(options...)
}

func openAIError(err error) error {
	if e, ok := errors.AsType[*openai.Error](err); ok {
		body, _ := io.ReadAll(e.Response.Body) // the SDK has buffered it
		return failed(e.Response, string(body))
	}
	return err
}

// responsesTalk uses the Responses API, since reasoning models take tools nowhere else.
type responsesTalk struct {
	client openai.Client
	params responses.ResponseNewParams
}

func newResponses(s Settings, client *http.Client) (func(string) conversation, error) {
	c := openAIClient(s, client)
	return func(instruction string) conversation {
		return &responsesTalk{c, responses.ResponseNewParams{
			Model: s.Model, Instructions: openai.String(instruction), MaxOutputTokens: openai.Int(maxOutput),
			Reasoning: shared.ReasoningParam{Effort: shared.ReasoningEffort(s.Reasoning)},
			// Nothing is kept at the provider, so its reasoning must travel with the history.
			Store: openai.Bool(false), Include: []responses.ResponseIncludable{responses.ResponseIncludableReasoningEncryptedContent},
		}}
	}, nil
}

func (r *responsesTalk) add(item responses.ResponseInputItemUnionParam) {
	r.params.Input.OfInputItemList = append(r.params.Input.OfInputItemList, item)
}

func (r *responsesTalk) say(text string) {
	r.add(responses.ResponseInputItemParamOfMessage(text, responses.EasyInputMessageRoleUser))
}

func (r *responsesTalk) send(ctx context.Context, tools []tool) (turn, error) {
	r.params.Tools = nil
	for _, t := range tools {
		// Strict mode would make the model fill in optional arguments, such as a cursor.
		r.params.Tools = append(r.params.Tools, responses.ToolUnionParam{OfFunction: &responses.FunctionToolParam{
			Name: t.name, Description: openai.String(t.description), Parameters: t.schema, Strict: openai.Bool(false),
		}})
	}
	response, err := r.client.Responses.New(ctx, r.params)
	if err != nil {
		return turn{}, openAIError(err)
	} else if response.Error.Message != "" {
		return turn{}, failure{status: http.StatusInternalServerError, body: response.Error.RawJSON()}
	}
	u := response.Usage
	t := turn{usage: agent.Usage{Model: response.Model, Input: int(u.InputTokens), Cached: int(u.InputTokensDetails.CachedTokens), Output: int(u.OutputTokens)}}
	t.stopped = response.IncompleteDetails.Reason
	for i, item := range response.Output {
		// A reasoning item cut off before what it led to is refused if sent back.
		if item.Type != "reasoning" || i < len(response.Output)-1 {
			r.add(param.Override[responses.ResponseInputItemUnionParam](json.RawMessage(item.RawJSON())))
		}
		if item.Type == "function_call" {
			f := item.AsFunctionCall()
			t.calls = append(t.calls, call{f.CallID, f.Name, json.RawMessage(f.Arguments)})
		}
		for _, part := range item.Content {
			t.refusal += part.Refusal
		}
	}
	return t, nil
}

func (r *responsesTalk) answer(calls []call, results []agent.Result) {
	for i, c := range calls {
		item := responses.ResponseInputItemParamOfFunctionCallOutput(results[i].Text)
		item.OfFunctionCallOutput.CallID = openai.String(c.id)
		r.add(item)
	}
}

// chatTalk uses Chat Completions, which is what compatible servers offer.
type chatTalk struct {
	client openai.Client
	params openai.ChatCompletionNewParams
}

func newChat(s Settings, client *http.Client) (func(string) conversation, error) {
	c := openAIClient(s, client)
	return func(instruction string) conversation {
		return &chatTalk{c, openai.ChatCompletionNewParams{
			Model: s.Model, ReasoningEffort: shared.ReasoningEffort(s.Reasoning),
			Messages: []openai.ChatCompletionMessageParamUnion{openai.SystemMessage(instruction)},
		}}
	}, nil
}

func (c *chatTalk) say(text string) {
	c.params.Messages = append(c.params.Messages, openai.UserMessage(text))
}

func (c *chatTalk) send(ctx context.Context, tools []tool) (turn, error) {
	c.params.Tools = nil
	for _, t := range tools {
		c.params.Tools = append(c.params.Tools, openai.ChatCompletionFunctionTool(shared.FunctionDefinitionParam{
			Name: t.name, Description: openai.String(t.description), Parameters: t.schema,
		}))
	}
	response, err := c.client.Chat.Completions.New(ctx, c.params)
	if err != nil {
		return turn{}, openAIError(err)
	} else if len(response.Choices) == 0 {
		return turn{}, failure{status: http.StatusBadGateway, body: response.RawJSON()}
	}
	message, u := response.Choices[0].Message, response.Usage
	// As it came: some servers want their own fields back, such as reasoning_content.
	c.params.Messages = append(c.params.Messages, param.Override[openai.ChatCompletionMessageParamUnion](json.RawMessage(message.RawJSON())))
	t := turn{refusal: message.Refusal, usage: agent.Usage{
		Model: response.Model, Input: int(u.PromptTokens), Cached: int(u.PromptTokensDetails.CachedTokens), Output: int(u.CompletionTokens),
	}}
	if reason := response.Choices[0].FinishReason; reason == "length" || reason == "content_filter" {
		t.stopped = reason
	}
	for _, f := range message.ToolCalls {
		t.calls = append(t.calls, call{f.ID, f.Function.Name, json.RawMessage(f.Function.Arguments)})
	}
	return t, nil
}

func (c *chatTalk) answer(calls []call, results []agent.Result) {
	for i, asked := range calls {
		c.params.Messages = append(c.params.Messages, openai.ToolMessage(results[i].Text, asked.id))
	}
}
