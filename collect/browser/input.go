package browser

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/cdproto/input"
)

// A Target is an element of the latest snapshot, to be acted on.
type Target struct {
	ID int
	// MayWrite lets the page send over its WebSockets until the next action.
	MayWrite bool
}

func (t *Tab) act(ctx context.Context, action string, on Target, into any) error {
	err := t.evaluate(ctx, t.worlds[on.ID], fmt.Sprintf("__sameshelf.begin(%t), __sameshelf.%s(%d)", on.MayWrite, action, on.ID), into)
	if _, replaced := errors.AsType[*cdproto.Error](err); replaced {
		return nil // the action itself began a navigation
	}
	return err
}

// Click clicks an element with the mouse.
func (t *Tab) Click(ctx context.Context, on Target) error {
	var point *struct{ X, Y float64 }
	if err := t.act(ctx, "aim", on, &point); err != nil || point == nil {
		return err
	}
	for _, kind := range []input.DispatchMouseEventType{"mousePressed", "mouseReleased"} {
		if err := send(ctx, t.session, input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: kind, X: point.X, Y: point.Y, Button: "left", ClickCount: 1}); err != nil {
			return err
		}
	}
	return nil
}

// Type replaces a field's text, and with submit presses Enter. The last
// character is a real keystroke, for pages that listen only for keys.
func (t *Tab) Type(ctx context.Context, field Target, text string, submit bool) error {
	if err := t.act(ctx, "focus", field, nil); err != nil {
		return err
	}
	keys := []input.DispatchKeyEventParams{{Key: "Backspace", WindowsVirtualKeyCode: 8}}
	if runes := []rune(text); len(runes) > 0 {
		last := string(runes[len(runes)-1])
		keys[0] = input.DispatchKeyEventParams{Key: last, Text: last}
		if err := send(ctx, t.session, input.InsertText, input.InsertTextParams{Text: strings.TrimSuffix(text, last)}); err != nil {
			return err
		}
	}
	if submit {
		keys = append(keys, input.DispatchKeyEventParams{Key: "Enter", Code: "Enter", Text: "\r", WindowsVirtualKeyCode: 13})
	}
	for _, key := range keys {
		for _, key.Type = range []input.DispatchKeyEventType{"keyDown", "keyUp"} {
			if err := send(ctx, t.session, input.DispatchKeyEvent, key); err != nil {
				return err
			}
		}
	}
	return nil
}

// Choose picks an option element of a list.
func (t *Tab) Choose(ctx context.Context, option Target) error {
	return t.act(ctx, "choose", option, nil)
}

// Scroll goes to the end of the page.
func (t *Tab) Scroll(ctx context.Context) error {
	return t.act(ctx, "scroll", Target{MayWrite: true}, nil)
}
