package route

import (
	"context"
	"errors"
	"slices"

	"sameshelf/collect/agent"
	"sameshelf/collect/browser"
	"sameshelf/collect/extract"
	"sameshelf/data/contract"
	"sameshelf/data/runlog"
)

// storage is an expression for all that a page keeps where a cart could be.
const storage = `(() => { try { return JSON.stringify([localStorage, sessionStorage, document.cookie]) } catch { return "" } })()`

// TryOffline clicks a control with every request stopped and every socket held,
// to see whether it writes. That ends the session, whose context is thrown away.
func TryOffline(ctx context.Context, s agent.Session, c *extract.Control) (contract.BuyTrial, error) {
	trial := contract.BuyTrial{Label: c.Name}
	v, ok := s.(*session)
	if !ok {
		return trial, errors.New("only a session of this package can be taken offline")
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	defer v.end(errOver)
	v.guard.begin(intent{cause: offline}, bill{free: true})
	v.guard.end()
	var before, after string
	err := errors.Join(v.tab.Evaluate(ctx, storage, &before), v.tab.Click(ctx, browser.Target{ID: c.Node.ID}), v.tab.Settle(ctx, storage, &after))
	if err != nil {
		return trial, err
	}
	_, writes := v.guard.end()
	if i := slices.IndexFunc(writes, func(w runlog.Write) bool { return w.Kind != runlog.WriteUnknown }); i >= 0 {
		trial.Request = writes[i].Request
	} else if len(writes) > 0 {
		trial.Request = writes[0].Request
	} else if held := v.tab.Activity().Held; len(held) > 0 {
		trial.Request = socketMessage + held[0]
	}
	trial.InPage = before != after
	if page, err := v.read(ctx); err == nil && !trial.InPage { // a count in the header may have gone up
		trial.InPage = menuText(page) != menuText(v.page)
	}
	return trial, nil
}

// socketMessage begins the log's name for a message to a WebSocket.
const socketMessage = "WEBSOCKET "

func menuText(p *extract.Page) (text string) {
	for _, n := range p.Nodes {
		if n.Tag == "" && p.InMenu(n) {
			text += n.Data
		}
	}
	return text
}
