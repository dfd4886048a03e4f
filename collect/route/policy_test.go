package route

import (
	"net/url"
	"strings"
	"testing"

	"sameshelf/collect/browser"
	"sameshelf/data/link"
	"sameshelf/data/platform"
	"sameshelf/data/runlog"
	"sameshelf/data/study"
)

func TestTheWritePolicyFailsClosed(t *testing.T) {
	addresses, err := platform.NewClassifier(platform.Custom, platform.Tools{}, platform.Pages{Results: "/search", Product: "/p/"})
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		request             string
		asset               bool
		reading, afterClick bool // whether it passes then
	}{
		{"GET /p/cartoon-mug", false, true, true},
		{"GET /js/add-to-cart-variation.min.js", true, true, true},
		{"GET /wp-json/wc/store/v1/cart?_locale=user", false, true, true},
		{"POST /search", false, true, true},
		{"POST /anything", false, true, false},
		{"POST https://other.test/api/line_items", false, false, false},
		{"GET /cart/add.js?id=1", true, false, false},
		{"POST /index.php?route=checkout/cart.add", false, false, false},
		{"POST /api/orders", false, false, false},
		{"GET https://www.google-analytics.com/g/collect", false, false, false},
	} {
		method, address, _ := strings.Cut(c.request, " ")
		r := browser.Request{Method: method, URL: link.Resolve("https://shop.test/", address), Asset: c.asset}
		w := writePolicy{addresses: addresses, onStore: func(u *url.URL) bool { return u.Host == "shop.test" }}
		if w.allow(r, reading) != c.reading || w.allow(r, unknownCause) != c.afterClick || w.allow(r, offline) {
			t.Errorf("%s should pass while reading: %t; after an unknown click: %t; and never offline", c.request, c.reading, c.afterClick)
		}
	}
}

func TestTheBudget(t *testing.T) {
	b := newBudget(study.Budget{Searches: 2, Details: 1})
	list := func(address string) func() bool {
		return func() bool { return b.openList(link.Resolve("https://shop.test/", address), "") }
	}
	for _, c := range []struct {
		name              string
		action            func() bool
		ok                bool
		searches, details int // left
	}{
		{"a search", list("/search?q=a"), true, 1, 1},
		{"its first page again", list("/search?q=a&page=1"), true, 1, 1},
		{"one hit that redirects", func() bool { return list("/search?q=b")() && b.openProduct("/p/b") }, true, 0, 0},
		{"that product again", func() bool { return b.openProduct("/p/b") }, true, 0, 0},
		{"another product", func() bool { return b.openProduct("/p/c") }, false, 0, 0},
		{"a next page", list("/search?q=a&page=2"), false, 0, 0},
	} {
		b.now = bill{}
		if ok := c.action(); ok != c.ok || b.left[runlog.Search] != c.searches || b.left[runlog.Detail] != c.details {
			t.Errorf("%s: %t, leaving %v", c.name, ok, b.left)
		}
	}
}

func TestLocaleEvidence(t *testing.T) {
	for evidence, want := range map[string]string{
		"zh-CN": "zh-CN", "unknown": "", "en zh-CN": "en", "zh-CN zh-TW zh-CN": "zh-TW", "en zh-CN!": "zh-CN", "zh-CN! en": "zh-CN",
	} {
		e := localeEvidence{requested: "zh-CN"}
		for seen := range strings.FieldsSeq(evidence) { // with a !, the store stated it
			locale, stated := strings.CutSuffix(seen, "!")
			e.add(locale, "a test", stated)
		}
		if e.locale != want {
			t.Errorf("%q comes to %q, want %q", evidence, e.locale, want)
		}
	}
}
