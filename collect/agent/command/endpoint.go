package command

import (
	"context"
	"crypto/rand"
	"net"
	"net/http"
	"slices"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"sameshelf/collect/agent"
)

// serve offers a session's actions at an unguessable loopback address, until
// stop is called. over is called when the session ends.
func serve(ctx context.Context, session agent.Session, over func()) (address string, stop func(), err error) {
	server := mcp.NewServer(&mcp.Implementation{Name: "sameshelf", Version: "1"}, nil)
	// Registering a tool advertises tools, and tells clients that the list has changed.
	announce := func() { server.AddTool(&mcp.Tool{Name: agent.Finish, InputSchema: agent.Action{}.Object()}, nil) }
	announce()
	names := func() (list []string) {
		for _, action := range session.Actions() {
			list = append(list, action.Name)
		}
		return list
	}
	// The session answers for itself: its tools come and go, and a call that is
	// wrong must reach its log.
	server.AddReceivingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
			switch request := request.(type) {
			case *mcp.ListToolsRequest:
				result, err := next(ctx, method, request)
				if list, ok := result.(*mcp.ListToolsResult); ok && err == nil {
					list.Tools = nil
					for _, action := range session.Actions() {
						list.Tools = append(list.Tools, &mcp.Tool{Name: action.Name, Description: action.Describe(), InputSchema: action.Object()})
					}
				}
				return result, err
			case *mcp.CallToolRequest:
				before := names()
				result := session.Do(ctx, request.Params.Name, request.Params.Arguments)
				if result.Over {
					over()
				} else if result.Text = agent.Untrusted(result.Text); !slices.Equal(before, names()) {
					announce()
				}
				return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: result.Text}}, IsError: result.Failed}, nil
			}
			return next(ctx, method, request)
		}
	})
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return "", nil, err
	}
	path := "/" + rand.Text() + "/mcp"
	mux := http.NewServeMux()
	mux.Handle(path, mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, nil))
	web := &http.Server{Handler: mux, ReadHeaderTimeout: 10 * time.Second}
	go func() { _ = web.Serve(listener) }() // until Close
	return "http://" + listener.Addr().String() + path, func() {
		_ = web.Close()
		for client := range server.Sessions() {
			_ = client.Close()
		}
	}, nil
}
