package command

import (
	"context"
	"encoding/json"
	"fmt"
	"sync/atomic"
	"time"

	"sameshelf/collect/agent"
	"sameshelf/data/contract"
)

// A rehearsal is a session with no store. It only notes that a call came.
type rehearsal struct{ called atomic.Bool }

func (*rehearsal) Opening() agent.Result { return agent.Result{Text: "No store is open."} }
func (*rehearsal) Wait(wait func())      { wait() }
func (*rehearsal) Spend(agent.Usage)     {}

func (*rehearsal) Actions() []agent.Action {
	return []agent.Action{{Tool: contract.Tool{Name: agent.Finish, Description: "End the session."}}}
}

func (r *rehearsal) Do(context.Context, string, json.RawMessage) agent.Result {
	r.called.Store(true)
	return agent.Result{Text: "The session is over.", Over: true}
}

// Prove starts the program once, to show that it can reach the endpoint and make a call.
func (a *Agent) Prove(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Minute)
	defer cancel()
	var session rehearsal
	err := a.Shop(ctx, agent.Task{Instruction: "This is only a test of the connection.", Request: "Call finish."}, &session)
	if session.called.Load() {
		return nil
	}
	return fmt.Errorf("the agent's program made no call (%w); run it by hand to see that it is logged in, and that it is given {mcp_url} or {mcp_config}", err)
}
