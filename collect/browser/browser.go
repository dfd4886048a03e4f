// Package browser drives Chromium: one process, and a new isolated context
// for each [Tab].
//
// Every request of every frame, popup and worker passes through the policy of
// the tab that it belongs to before it leaves the browser. This is the only
// package that speaks the DevTools protocol.
package browser

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"
)

// minVersion is the oldest Chromium whose DevTools protocol has WebMCP.
const minVersion = 149

// Find returns the path of a browser: the one named, or else the first found in the usual places.
func Find(named string, visible bool) (string, error) {
	paths, err := candidates(named, visible)
	if err != nil {
		return "", err
	}
	return paths[0], nil
}

// candidates lists the browsers to try, or gives an error if there is none. The headless shell comes first, being twice as fast.
func candidates(named string, visible bool) ([]string, error) {
	if named != "" {
		path, err := exec.LookPath(named)
		if err != nil {
			return nil, fmt.Errorf("there is no browser at %q; check --browser and SAMESHELF_BROWSER", named)
		}
		return []string{path}, nil
	}
	names := []string{"chromium-headless-shell", "chrome-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "microsoft-edge", "msedge"}
	if visible {
		names = names[2:]
	}
	switch runtime.GOOS {
	case "darwin":
		for _, app := range []string{"Google Chrome", "Chromium", "Microsoft Edge"} {
			for _, root := range []string{"/", os.Getenv("HOME")} {
				names = append(names, filepath.Join(root, "Applications", app+".app", "Contents", "MacOS", app))
			}
		}
	case "windows":
		for _, program := range []string{`Google\Chrome\Application\chrome.exe`, `Chromium\Application\chrome.exe`, `Microsoft\Edge\Application\msedge.exe`} {
			for _, root := range []string{"ProgramFiles", "ProgramFiles(x86)", "LocalAppData"} {
				names = append(names, filepath.Join(os.Getenv(root), program))
			}
		}
	}
	var paths []string
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			paths = append(paths, path)
		}
	}
	if paths != nil {
		return paths, nil
	}
	return nil, fmt.Errorf("no browser found: install Chrome, Chromium or Edge %d or newer "+
		"(on Debian: apt-get install chromium-headless-shell fonts-noto-cjk), or name one with --browser or SAMESHELF_BROWSER", minVersion)
}

// Options say which browser to start, and how.
type Options struct {
	Path    string // "" finds one
	Scratch string // a folder for its profile; "" is the system's temporary one
	Visible bool
}

// A Browser is a running Chromium. Close ends it and every tab.
type Browser struct {
	Version string

	ctx   context.Context //nolint:containedctx // chromedp ties a browser's life to a context
	cdp   *chromedp.Browser
	close func()

	static staticFiles

	mu       sync.Mutex
	contexts map[cdp.BrowserContextID]*Tab
	frames   map[cdp.FrameID]*Tab // workers and popups too
	learned  chan struct{}        // closed and replaced when frames grows
}

// Launch starts a browser with WebMCP on. With none named, it goes on to the next
// while one is too old or does not start, as Chromium cannot where its sandbox is denied.
func Launch(o Options) (*Browser, error) {
	paths, err := candidates(o.Path, o.Visible)
	failures := []error{err}
	for _, path := range paths {
		b, err := launch(path, o)
		if errors.Is(err, errNoStart) { // Chromium now and then crashes as it starts
			b, err = launch(path, o)
		}
		if err == nil {
			return b, nil
		}
		failures = append(failures, err)
	}
	return nil, errors.Join(failures...)
}

var errNoStart = errors.New("did not start")

func launch(path string, o Options) (*Browser, error) {
	if o.Scratch != "" {
		if err := os.MkdirAll(o.Scratch, 0o700); err != nil {
			return nil, err
		}
	}
	profile, err := os.MkdirTemp(o.Scratch, "sameshelf-browser-")
	if err != nil {
		return nil, err
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.UserDataDir(profile), chromedp.WindowSize(1280, 900),
		// A cookie would otherwise go to every port of its host, and a credential is for one origin.
		chromedp.Flag("enable-features", "WebMCP,NetworkServiceInProcess2,EnablePortBoundCookies"),
		// With the back-forward cache on, a restored page would not register its tools again.
		chromedp.Flag("disable-features", "Translate,BackForwardCache,RenderDocument,ProactivelySwapBrowsingInstance,SpareRendererForSitePerProcess,"+
			"WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,WebUIReloadButton,PreloadTopChromeWebUI,Prerender2"),
		// A frame from another site then stays in its tab's target, as in the headless shell, where its tools can be seen.
		chromedp.Flag("disable-site-isolation-trials", true),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true),
		chromedp.Flag("v8-cache-options", "none")) // compiled code would be saved only to go with its context
	if o.Visible {
		options = append(options, chromedp.VisibleWindow)
	} else { // no agent is shown a picture
		options = append(options, chromedp.Flag("in-process-gpu", true), chromedp.Flag("blink-settings", "imagesEnabled=false"), chromedp.Flag("disable-remote-fonts", true),
			// --disable-threaded-compositing would save more, but it stops animation frames, and a shop that waits for one hangs.
			// With no memory for tiles, frames and layout go on as ever, but no pixel is drawn.
			chromedp.Flag("force-gpu-mem-available-mb", "0"))
	}
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	quiet := func(string, ...any) {}
	ctx, cancel := chromedp.NewContext(allocator, chromedp.WithLogf(quiet), chromedp.WithErrorf(quiet))
	b := &Browser{ctx: ctx, contexts: map[cdp.BrowserContextID]*Tab{}, frames: map[cdp.FrameID]*Tab{}, learned: make(chan struct{})}
	b.close = func() {
		if b.cdp != nil && !b.Crashed() {
			grace, done := context.WithTimeout(ctx, 5*time.Second)
			defer done()
			_ = chromedp.Cancel(grace) // asks it to exit; what follows kills it
		}
		cancel()
		stop()
		_ = os.RemoveAll(profile)
	}
	if err := b.connect(); err != nil {
		b.Close()
		return nil, fmt.Errorf("the browser at %s %w: %w", path, errNoStart, err)
	}
	_, number, _ := strings.Cut(b.Version, "/")
	if major, _ := strconv.Atoi(strings.Split(number, ".")[0]); major < minVersion {
		b.Close()
		return nil, fmt.Errorf("%s at %s is too old for WebMCP; install version %d or newer, or name one with --browser", b.Version, path, minVersion)
	}
	return b, nil
}

func (b *Browser) connect() error {
	if err := chromedp.ListenBrowser(b.ctx, b.handle); err != nil {
		return err
	}
	b.cdp = chromedp.FromContext(b.ctx).Browser
	version, err := cdp.Call(b.ctx, b.cdp, cdpbrowser.GetVersion, cdp.Empty{})
	if err != nil {
		return err
	}
	b.Version = version.Product
	// On the browser's session, not a page's: only there do popups, workers and beacons show.
	return errors.Join(
		send(b.ctx, b.cdp, target.SetDiscoverTargets, target.SetDiscoverTargetsParams{Discover: true}),
		send(b.ctx, b.cdp, fetch.Enable, fetch.EnableParams{}))
}

// Close ends the browser and removes its profile.
func (b *Browser) Close() { b.close() }

// Crashed reports whether the browser has gone.
func (b *Browser) Crashed() bool {
	select {
	case <-b.cdp.LostConnection:
		return true
	default:
		return false
	}
}

// send runs a command for its effect.
func send[P, R any](ctx context.Context, s cdp.Session, command cdp.Command[P, R], params P) error {
	return s.Call(ctx, command.Method, params, nil)
}

// Responds reports whether the browser answers a question. One that has just been killed is not yet known to have crashed.
func (b *Browser) Responds() bool {
	ctx, cancel := context.WithTimeout(b.ctx, 10*time.Second)
	defer cancel()
	return send(ctx, b.cdp, target.GetBrowserContexts, cdp.Empty{}) == nil && !b.Crashed()
}
