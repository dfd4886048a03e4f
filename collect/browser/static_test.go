package browser

import (
	"net/http"
	"strings"
	"testing"
	"time"
)

func TestOnlyWhatIsTheSameForEveryVisitorIsShared(t *testing.T) {
	const dated = "Last-Modified: Tue, 01 Dec 2026 10:00:00 GMT"
	for lines, want := range map[string]time.Duration{
		dated: staticLife,
		"Cache-Control: public, max-age=31536000":   staticLife,
		"Cache-Control: max-age=600, s-maxage=60":   time.Minute,
		dated + "|Vary: Accept-Encoding, Origin":    staticLife,
		"ETag: \"made-for-each-answer\"":            0,
		"Content-Type: text/javascript":             0,
		dated + "|Cache-Control: public, max-age=0": 0,
		dated + "|Cache-Control: Private":           0,
		dated + "|Cache-Control: no-store":          0,
		dated + "|Pragma: no-cache":                 0,
		dated + "|Expires: 0":                       0,
		dated + "|Vary: Origin|Vary: Cookie":        0,
		dated + "|Vary: *":                          0,
	} {
		h := http.Header{}
		for line := range strings.SplitSeq(lines, "|") {
			name, value, _ := strings.Cut(line, ": ")
			h.Add(name, value)
		}
		if life, ok := sharedLife(h); life != want || ok != (want > 0) {
			t.Errorf("%s: shared %v for %s, want %s", lines, ok, life, want)
		}
	}
}
