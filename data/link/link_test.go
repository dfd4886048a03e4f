package link

import "testing"

func TestAProductHasOnePlace(t *testing.T) {
	for _, c := range []struct {
		a, b string
		same bool
	}{
		{"/p/mug", "/p/mug?variant=2&utm_source=x", true},
		{"/p/mug", "/p/mug#reviews", true},
		{"/?s=goods/id/1.html", "/?s=goods/id/2.html", false},
		{"/index.php?q=node/1", "/index.php?q=node%2F1&utm_source=x", true},
		{"/p/mug?from=/sale/all", "/p/mug", true},
		{"/#/item/1", "/#/item/2", false},
		{"/index.php?route=product&product_id=1", "/index.php?route=product&product_id=2", false},
	} {
		if a, b := Place(Resolve("https://shop.test/", c.a)), Place(Resolve("https://shop.test/", c.b)); (a == b) != c.same {
			t.Errorf("%s is at %q, and %s at %q", c.a, a, c.b, b)
		}
	}
}
