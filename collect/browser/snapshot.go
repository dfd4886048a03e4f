package browser

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"sameshelf/collect/dom"
)

// maxForeignFrames bounds the frames from other origins that are read on one page.
const maxForeignFrames = 4

// Snapshot settles the page and returns its structure. locale is an expression
// for the locale that the platform served, or "".
func (t *Tab) Snapshot(ctx context.Context, locale string) (*dom.Document, error) {
	var d dom.Document
	expression := fmt.Sprintf(`__sameshelf.still().then(() => ({...__sameshelf.snapshot(%d), locale: String(%s ?? "")}))`, t.nextID, cmp.Or(locale, "null"))
	if err := t.Settle(ctx, expression, &d); err != nil {
		return nil, err
	}
	t.nextID, t.worlds = max(t.nextID, d.NextID), nil
	foreign := slices.DeleteFunc(slices.Clone(d.Nodes), func(n *dom.Node) bool { return !n.Has(dom.Foreign) })
	if len(foreign) > 0 {
		t.readFrames(ctx, &d, foreign[:min(len(foreign), maxForeignFrames)])
	}
	d.Link()
	return &d, nil
}

// readFrames fills in the frames that the page's own script may not look into.
// One that cannot be read stays empty.
func (t *Tab) readFrames(ctx context.Context, d *dom.Document, elements []*dom.Node) {
	tree, err := cdp.Call(ctx, t.session, page.GetFrameTree, cdp.Empty{})
	if err != nil {
		return
	}
	frames := slices.DeleteFunc(tree.FrameTree.ChildFrames, func(f *page.FrameTree) bool { return f.Frame.SecurityOrigin == tree.FrameTree.Frame.SecurityOrigin })
	t.worlds = map[int]runtime.ExecutionContextID{}
	for _, element := range elements {
		i := slices.IndexFunc(frames, func(f *page.FrameTree) bool { return f.Frame.URL+f.Frame.URLFragment == element.Attr("src") })
		if i < 0 && len(frames) == 1 { // it has moved on from its first address
			i = 0
		}
		if i < 0 {
			continue
		}
		if inner, err := t.readFrame(ctx, frames[i].Frame.ID); err == nil {
			d.Graft(element, inner)
		}
		frames = slices.Delete(frames, i, i+1)
	}
}

func (t *Tab) readFrame(ctx context.Context, frame cdp.FrameID) (*dom.Document, error) {
	world, err := cdp.Call(ctx, t.session, page.CreateIsolatedWorld, page.CreateIsolatedWorldParams{FrameID: frame, WorldName: "sameshelf"})
	if err != nil {
		return nil, err
	}
	var text string
	expression := fmt.Sprintf(`JSON.stringify((window.__sameshelf ??= (() => { %s; return {begin() {}, ...readPage()} })()).snapshot(%d))`, snapshotScript, t.nextID)
	if err := t.evaluate(ctx, world.ExecutionContextID, expression, &text); err != nil {
		return nil, err
	}
	var inner dom.Document
	if err := json.Unmarshal([]byte(text), &inner); err != nil {
		return nil, err
	}
	t.nextID = max(t.nextID, inner.NextID)
	for _, n := range inner.Nodes {
		t.worlds[n.ID] = world.ExecutionContextID
	}
	delete(t.worlds, 0)
	return &inner, nil
}
