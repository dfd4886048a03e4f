package browser

import (
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
)

func TestAPagesScriptIsWaitedForAndAWorkersIsNot(t *testing.T) {
	for loader, want := range map[cdp.LoaderID]int{"the page's": 1, "": 0} {
		tab := &Tab{pending: map[network.RequestID]flight{}}
		tab.handleNetwork(&network.EventRequestWillBeSent{
			RequestID: "1", LoaderID: loader, Type: network.ResourceTypeScript, Request: &network.Request{URL: "https://shop.test/a.js"},
		})
		if len(tab.pending) != want {
			t.Errorf("with the loader %q, %d requests are waited for", loader, len(tab.pending))
		}
	}
}
