package browser

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/webmcp"

	"sameshelf/data/contract"
)

// MaxOutput is the largest tool result that is accepted.
const MaxOutput = 1 << 20

// Faults of a store that a call can meet.
var (
	ErrVanished = errors.New("the tool is no longer registered")
	ErrTooLarge = fmt.Errorf("the tool's result is over the limit of %d MB", MaxOutput>>20)
)

type registered struct {
	contract.Tool

	id    webmcp.ToolID
	frame cdp.FrameID
}

// toolState follows the page's tools, which the protocol cannot list.
type toolState struct {
	list    []registered
	changed time.Time
	calling bool // a call of ours is under way, so any tool may run
	// The first answer stands: a tool that navigates answers twice.
	answers map[string]*webmcp.EventToolResponded
}

func (t *Tab) handleTools(event any) bool {
	state := &t.tools
	remove := func(name string, frame cdp.FrameID) {
		state.list, state.changed = slices.DeleteFunc(state.list, func(r registered) bool { return r.Name == name && r.frame == frame }), time.Now()
	}
	switch e := event.(type) {
	case *webmcp.EventToolsAdded:
		for _, added := range e.Tools {
			tool := contract.Tool{Name: added.Name, Description: added.Description, Millis: max(1, int(time.Since(t.opened).Milliseconds()))}
			tool.Schema = json.RawMessage(slices.Clone(added.InputSchema))
			if len(tool.Schema) > 0 && tool.Schema[0] == '"' {
				var text string // a polyfill gives the schema as a string
				if json.Unmarshal(tool.Schema, &text) == nil && json.Valid([]byte(text)) {
					tool.Schema = json.RawMessage(text)
				}
			}
			if a := added.Annotations; a != nil {
				tool.Hints = contract.Hints{ReadOnly: a.ReadOnly, UntrustedContent: a.UntrustedContent, Consequential: a.Consequential, Debugging: a.Debugging}
			}
			tool.Manual = added.BackendNodeID != 0 && (added.Annotations == nil || !added.Annotations.Autosubmit)
			if added.StackTrace != nil && len(added.StackTrace.CallFrames) > 0 {
				tool.Script = added.StackTrace.CallFrames[0].URL
			}
			remove(added.Name, added.FrameID)
			state.list = append(state.list, registered{tool, added.ToolID, added.FrameID})
		}
	case *webmcp.EventToolsRemoved:
		for _, removed := range e.Tools {
			remove(removed.Name, removed.FrameID)
		}
	case *webmcp.EventToolInvoked:
		if !state.calling {
			t.activity.Foreign = cmp.Or(e.ToolName, "a tool")
		}
	case *webmcp.EventToolResponded:
		if state.calling && state.answers[e.InvocationID] == nil {
			state.answers[e.InvocationID] = e
		}
	default:
		return false
	}
	return true
}

// Tools lists the tools that the page has now.
func (t *Tab) Tools() []contract.Tool {
	t.mu.Lock()
	defer t.mu.Unlock()
	tools := make([]contract.Tool, len(t.tools.list))
	for i, r := range t.tools.list {
		tools[i] = r.Tool
	}
	return tools
}

// AwaitTool waits, for at most patience, until one of the named tools is
// registered. With no name, it waits until tools have come and stopped coming.
func (t *Tab) AwaitTool(ctx context.Context, patience time.Duration, names ...string) error {
	limit := time.Now().Add(patience)
	return t.await(ctx, func() time.Duration {
		if len(names) == 0 && len(t.tools.list) > 0 {
			return min(time.Until(limit), time.Until(t.tools.changed.Add(min(patience/5, time.Second/2))))
		} else if slices.ContainsFunc(t.tools.list, func(r registered) bool { return slices.Contains(names, r.Name) }) {
			return 0
		}
		return time.Until(limit)
	})
}

// invokeParams stands in for cdproto's, which has no toolName. A browser takes
// exactly one of the two: the ID if it gave one.
type invokeParams struct {
	FrameID  cdp.FrameID    `json:"frameId"`
	ToolID   webmcp.ToolID  `json:"toolId,omitempty"`
	ToolName string         `json:"toolName,omitempty"`
	Input    map[string]any `json:"input"`
}

// Call runs a tool and returns its output as JSON. If the tool throws, the
// error is a [Refusal].
func (t *Tab) Call(ctx context.Context, name string, arguments json.RawMessage) (json.RawMessage, error) {
	params := invokeParams{ToolName: name}
	if err := json.Unmarshal(arguments, &params.Input); err != nil {
		return nil, err
	}
	t.mu.Lock()
	i := slices.IndexFunc(t.tools.list, func(r registered) bool { return r.Name == name })
	manual := i >= 0 && t.tools.list[i].Manual
	if i >= 0 {
		params.FrameID, params.ToolID = t.tools.list[i].frame, t.tools.list[i].id
		if params.ToolID != "" {
			params.ToolName = ""
		}
	}
	t.tools.calling, t.tools.answers = true, map[string]*webmcp.EventToolResponded{}
	t.mu.Unlock()
	defer func() {
		t.mu.Lock()
		t.tools.calling, t.tools.answers = false, nil
		t.mu.Unlock()
	}()
	if i < 0 {
		return nil, ErrVanished
	} else if manual {
		return nil, Refusal("the tool's form has no toolautosubmit attribute, so the call would wait for a person to submit it")
	}
	var started webmcp.InvokeToolResult
	if err := t.session.Call(ctx, webmcp.CommandInvokeTool, params, &started); err != nil {
		if _, refused := errors.AsType[*cdproto.Error](err); refused {
			return nil, ErrVanished
		}
		return nil, err
	}
	var answer *webmcp.EventToolResponded
	err := t.await(ctx, func() time.Duration {
		answer = t.tools.answers[started.InvocationID]
		if answer == nil {
			return time.Hour
		}
		return 0
	})
	switch {
	case err != nil:
		return nil, err
	case answer.Status != webmcp.InvocationStatusCompleted:
		return nil, Refusal(cmp.Or(answer.ErrorText, thrown(answer.Exception)))
	case len(answer.Output) > MaxOutput:
		return nil, ErrTooLarge
	}
	return json.RawMessage(answer.Output), nil
}
