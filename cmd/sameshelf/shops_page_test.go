package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sameshelf/data/runlog"
)

// shopStudy writes a study of the test shops' stock in English.
func shopStudy(t *testing.T, store, profile, cases string) string {
	t.Helper()
	dir := t.TempDir()
	write(t, filepath.Join(dir, "catalog.csv"), waresNative())
	write(t, filepath.Join(dir, "cases.yaml"), cases)
	return write(t, filepath.Join(dir, "study.yaml"), fmt.Sprintf("catalog: catalog.csv\ncases: cases.yaml\nlanguages:\n  en: {url: %q, locale: en-US}\n%s\n", store, profile))
}

// The lowest price of a range is within budget, and the variant's own is not.
func TestShopPriceRangeIsNotAVariantsPrice(t *testing.T) {
	study := shopStudy(t, serveWooCommerceLike(t), "store: {platform: woocommerce}\nroutes: [page]", `
- {id: over, family: no match, request: {en: A blue Fjord Scarf for USD 32.}, terms: {en: [Fjord]}, requires: {name: Fjord Scarf, color: Blue, price: {max: 32}}, qualifying: []}`)
	says(t, sameshelf(t, 0, "try", study, "over", "--route", "page", "--full").stdout, "$30.00 – $35.00", "Red | Blue ✓", `"shortlist":[]`)
}

// A loose search shows more products than the budget can open.
func TestShopCardsThatAreNotLinks(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		fmt.Fprint(w, `<!doctype html><input type=search onkeyup="if (event.key === 'Enter') location.hash = '/find?q=' + this.value"><main></main>
<div style="position:fixed;top:0;left:100%;width:300px">Closed drawer</div>
<script>
const names = [..."ABCDEFGH"].map((n) => "Inlet Mug " + n).concat("Inlet Mug");
onhashchange = () => document.querySelector("main").innerHTML = location.hash.includes("/find")
  ? names.map((n) => '<div style="cursor:pointer" onclick="location.hash = \'/item/' + n.replaceAll(" ", "-") + '\'"><p><img alt="' + n + '"></p><h3>' + n + "</h3>$14.00</div>").join("")
  : "<h1>" + location.hash.slice(7).replaceAll("-", " ") + "</h1><p>Was $20.00</p><p>$14.00</p><p>Pickup currently unavailable</p><button aria-label=Buy>Two for $25</button>";
</script>`)
	}))
	defer server.Close()
	study := shopStudy(t, server.URL, "store: {pages: {results: /find, product: /item/}}\nroutes: [page]", `
- {id: mug, family: direct, request: {en: An Inlet Mug for USD 14.}, terms: {en: [Inlet Mug]}, requires: {name: Inlet Mug, price: {max: 14}}, qualifying: [I-1]}`)
	shown := sameshelf(t, 0, "try", study, "mug", "--route", "page", "--full").stdout
	says(t, shown, "searches: 1, details: 1", "which qualifies", "Buy (Two for $25)")
	for _, waste := range []string{"Closed drawer", "(Inlet Mug A)"} {
		if strings.Contains(shown, waste) {
			t.Errorf("the snapshot has %q:\n%s", waste, shown)
		}
	}
}

// The browser draws no pixels. A shop that waits for frames must not be able to tell.
func TestShopThatWaitsForFrames(t *testing.T) {
	r := mugRig(t, mugShop(`<p style="height: 3000px">Mugs</p><p id="more" style="transition: opacity 20ms">More</p><script>
const painted = new Promise((seen) => new PerformanceObserver(seen).observe({type: "largest-contentful-paint", buffered: true}));
window.act = async () => {
	await painted;
	await new Promise(requestAnimationFrame);
	await new Promise((seen) => { new IntersectionObserver((all) => all.at(-1).isIntersecting && seen()).observe(more); more.scrollIntoView({behavior: "smooth"}) });
	if (!more.style.opacity) await new Promise((ended) => { more.ontransitionend = ended; more.style.opacity = 0.5 });
	await document.startViewTransition(() => {}).finished;
	if (innerWidth !== 1280 || outerWidth !== 1280 || devicePixelRatio !== 1) throw new Error("not a desktop");
};
</script>`), "routes: [tool]\nbudget: {seconds: 30}", "mug")
	r.collect(t, 0)
	if s := sessionsOf(t, r.run)["mug/en/tool/1"]; s.Status != runlog.Completed || !slices.Equal(s.Shortlist, []string{"MUG-R"}) {
		t.Errorf("%s with %v: %v, after the steps %s", s.Status, s.Shortlist, s.Reasons, s.outcomes())
	}
}

func TestControlsKeepApartWhenAPageIsReadTwice(t *testing.T) {
	t.Parallel()
	// The script stands for a first reading that was thrown away because the page was still changing.
	const body = `<button>Second</button><script>__sameshelf.snapshot(1); document.body.insertAdjacentHTML("afterbegin", "<button>First</button>")</script>`
	r := mugRig(t, mugShop(body), "routes: [page]\n"+scripted(t, func(s scene) []move {
		if first := s.ref("First"); first == 0 || first == s.ref("Second") {
			t.Errorf("the controls are not told apart:\n%s", s.shown[0])
		}
		return nil
	}), "mug")
	r.collect(t, 0)
}

func TestAClickReachesItsControlWhenTheLayoutMoves(t *testing.T) {
	t.Parallel()
	// The links change places between our aim and the mouse's arrival.
	const body = `<a id=meant href=/meant style="display:block">Meant</a><a id=other href=/other style="display:block">Other</a><script>
		const hit = document.elementFromPoint;
		document.elementFromPoint = (x, y) => { queueMicrotask(() => other.after(meant)); return hit.call(document, x, y) }</script>`
	r := mugRig(t, mugShop(body), "routes: [page]\n"+scripted(t, func(s scene) []move { return []move{{"click", object{"ref": s.ref("Meant")}}} }), "mug")
	r.collect(t, 0)
	if len(r.requests("/meant")) != 1 || len(r.requests("/other")) != 0 {
		t.Errorf("the store was asked for %v", r.requests("/meant|/other"))
	}
}
