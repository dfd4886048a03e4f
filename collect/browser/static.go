package browser

import (
	"cmp"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"
)

// A staticFiles holds the scripts and styles that are the same for every visitor,
// so that a store sends each once and not to every tab. It stands where a CDN would.
// The zero value is empty.
type staticFiles struct {
	mu       sync.Mutex
	files    map[string]*staticFile
	awaiting map[network.RequestID]*staticFile
	bytes    int
}

// A staticFile is what is known of one address. Its other fields are set before known is closed.
type staticFile struct {
	known   chan struct{}
	expires time.Time // after which the store is asked again
	// setsCookie hears whether the answer does. The browser hides that header from a paused request.
	setsCookie chan bool

	isShared bool
	headers  []*fetch.HeaderEntry
	body     []byte
}

const (
	maxStaticFiles = 10_000
	maxStaticBytes = 128 << 20
	// staticLife is the longest that a file is kept, so that a deploy during a run is seen.
	staticLife = 10 * time.Minute
	// staticPatience is how long a tab waits for a file that another is fetching.
	staticPatience = 2 * time.Second
)

// staticKey identifies a request by all that its answer may vary with, or is "" if it is for no static file.
func staticKey(r *network.Request, kind network.ResourceType, locale string) string {
	headers := plainHeaders(r.Headers)
	isCode := kind == network.ResourceTypeScript || kind == network.ResourceTypeStylesheet
	if !isCode || r.Method != http.MethodGet || headers.Get("Range") != "" {
		return ""
	}
	return strings.Join([]string{r.URL, locale, headers.Get("Accept"), headers.Get("Origin")}, "\n")
}

// lookUp returns the shared file for a key, if there is one. Otherwise the request
// must go to the store, and wantsAnswer says that [staticFiles.keep] should see its answer.
func (s *staticFiles) lookUp(key string, id network.RequestID) (file *staticFile, wantsAnswer bool) {
	s.mu.Lock()
	file = s.files[key]
	isStale := file != nil && time.Now().After(file.expires)
	if isStale || file == nil && len(s.files) < maxStaticFiles {
		defer s.mu.Unlock()
		if s.files == nil {
			s.files, s.awaiting = map[string]*staticFile{}, map[network.RequestID]*staticFile{}
		} else if isStale {
			s.bytes -= len(file.body)
		}
		// If its tab closes before the answer comes, it soon goes stale.
		s.files[key] = &staticFile{known: make(chan struct{}), setsCookie: make(chan bool, 1), expires: time.Now().Add(2 * staticPatience)}
		s.awaiting[id] = s.files[key]
		return nil, true
	}
	s.mu.Unlock()
	if file == nil {
		return nil, false
	}
	select {
	case <-file.known:
		if file.isShared {
			return file, false
		}
	case <-time.After(staticPatience):
	}
	return nil, false
}

// hear takes an answer's headers as they came over the network.
func (s *staticFiles) hear(e *network.EventResponseReceivedExtraInfo) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if file := s.awaiting[e.RequestID]; file != nil && len(file.setsCookie) == 0 {
		file.setsCookie <- plainHeaders(e.Headers).Get("Set-Cookie") != ""
	}
}

func plainHeaders(from network.Headers) http.Header {
	headers := http.Header{}
	for name, value := range from {
		headers.Set(name, fmt.Sprint(value))
	}
	return headers
}

// keep takes the answer to a paused request, and reports whether it was one that [staticFiles.lookUp] wanted.
func (s *staticFiles) keep(e *fetch.EventRequestPaused, readBody func() ([]byte, bool)) bool {
	s.mu.Lock()
	file := s.awaiting[e.NetworkID]
	s.mu.Unlock()
	if file == nil {
		return false
	}
	defer close(file.known)
	headers := http.Header{}
	for _, h := range e.ResponseHeaders {
		headers.Add(h.Name, h.Value)
	}
	life, isPublic := sharedLife(headers)
	var body []byte
	isPublic = isPublic && e.ResponseStatusCode == http.StatusOK
	if isPublic {
		select {
		case sets := <-file.setsCookie:
			isPublic = !sets
		case <-time.After(staticPatience / 4):
			isPublic = false
		}
	}
	if isPublic {
		body, isPublic = readBody()
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.awaiting, e.NetworkID)
	file.expires = time.Now().Add(cmp.Or(life, staticLife))
	if e.ResponseStatusCode != http.StatusOK {
		file.expires = time.Now()
	}
	if isPublic && s.bytes+len(body) <= maxStaticBytes {
		file.isShared, file.body, s.bytes = true, body, s.bytes+len(body)
		file.headers = slices.DeleteFunc(slices.Clone(e.ResponseHeaders), func(h *fetch.HeaderEntry) bool { return ofTheTransfer.MatchString(h.Name) })
	}
	return true
}

var (
	// ofTheTransfer matches the headers that no longer hold of a decoded body.
	ofTheTransfer = regexp.MustCompile(`(?i)^(content-(encoding|length)|transfer-encoding)$`)
	notShared     = regexp.MustCompile(`\b(private|no-store|no-cache)\b`)
	maxAge        = regexp.MustCompile(`\b(?:s-maxage|max-age)="?(\d+)`)
	// sameForAll lists what an answer may vary with: it is in the key, or every tab sends the same.
	sameForAll = []string{"accept", "accept-encoding", "accept-language", "origin", "user-agent"}
)

// sharedLife returns how long an answer may be given to other visitors, if it may at all.
// It must say that it is a file: by a lifetime, or by the date on which it was changed.
func sharedLife(h http.Header) (life time.Duration, ok bool) {
	all := func(name string) string { return strings.ToLower(strings.Join(h.Values(name), ",")) }
	control := all("Cache-Control") + "," + all("Pragma")
	varies := strings.FieldsFunc(all("Vary"), func(r rune) bool { return r == ',' || r == ' ' })
	if notShared.MatchString(control) || slices.ContainsFunc(varies, func(name string) bool { return !slices.Contains(sameForAll, name) }) {
		return 0, false
	}
	life, ages := staticLife, maxAge.FindAllStringSubmatch(control, -1)
	for _, age := range ages {
		seconds, _ := strconv.ParseFloat(age[1], 64)
		life = time.Duration(min(life.Seconds(), seconds) * float64(time.Second))
	}
	if ages == nil && h.Get("Expires") != "" {
		expires, _ := http.ParseTime(h.Get("Expires"))
		life = min(life, time.Until(expires))
	} else if ages == nil && h.Get("Last-Modified") == "" {
		return 0, false
	}
	return max(life, 0), life > 0
}
