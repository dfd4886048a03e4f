package extract

import (
	"fmt"
	"strings"
	"testing"

	"sameshelf/collect/dom"
	"sameshelf/data/contract"
	"sameshelf/data/platform"
	"sameshelf/data/profile"
)

func newReader(t *testing.T, learned profile.Storefront) *Reader {
	t.Helper()
	addresses, err := platform.NewClassifier(platform.Custom, platform.Tools{}, platform.Pages{Results: "/search", Product: "/p/"})
	if err != nil {
		t.Fatal(err)
	}
	return &Reader{Profile: &learned, Addresses: addresses, Locale: "en", Currency: "USD"}
}

func parse(t *testing.T, learned profile.Page, path, body string) *Page {
	t.Helper()
	return newReader(t, profile.Storefront{Page: learned}).Page(dom.Parse("https://shop.test"+path, body))
}

const buy = `<button>Add to cart</button>`

func TestAProductsPriceIsObservedOrUnknown(t *testing.T) {
	offers := func(offer string) string {
		return `<script type="application/ld+json">{"@type": "Product", "name": "Lamp", "offers": ` + offer + `}</script>`
	}
	for name, c := range map[string]struct{ body, want string }{
		"plain":                 {`<h1>Lamp</h1><p>$45.00</p>` + buy, "45"},
		"on sale":               {`<h1>Lamp</h1><p><del>$60.00</del> <ins>$45.00</ins></p>` + buy, "45"},
		"raised cents":          {`<h1>Lamp</h1><p>$45<sup>99</sup></p>` + buy, "45.99"},
		"in the page's locale":  {`<html lang=de><h1>Lamp</h1><p>1.299 €</p>` + buy, "1299"},
		"in the buy control":    {`<h1>Lamp</h1><button>Buy now — $1,850</button>`, "1850"},
		"beside another's card": {`<h1>Lamp</h1><p>$45.00</p>` + buy + `<ul><li><a href=/p/a>Shade</a> $9.00<li><a href=/p/b>Bulb</a> $3.00</ul>`, "45"},
		"shown against data":    {`<h1>Lamp</h1><p class=price>$60.00</p>` + buy + offers(`{"@type": "Offer", "price": 45}`), "60"},
		"a range":               {`<h1>Lamp</h1><p class=price>$42.00 – $45.00</p>` + buy + offers(`{"@type": "AggregateOffer", "lowPrice": 42, "highPrice": 45}`), ""},
		"a range in words":      {`<h1>Lamp</h1><p class=price>Price range: $42.00 through $45.00</p>` + buy, ""},
		"before a surcharge":    {`<h1>Lamp</h1><p class=price>$100.00</p><label>Size <select><option selected>Small (+$14.00)<option>Large (+$20.00)</select></label>` + buy, ""},
	} {
		if p := parse(t, profile.Page{}, "/p/lamp", c.body); !p.IsProduct || p.Displayed.Facts[Price] != c.want {
			t.Errorf("%s: the price is %q, want %q", name, p.Displayed.Facts[Price], c.want)
		}
	}
}

func TestABrandsLinkDoesNotMakeAProductACard(t *testing.T) {
	p := parse(t, profile.Page{}, "/lamp", `<h1>Lamp</h1><div><h2><a href=/acme>Acme</a></h2><p>$45.00</p>`+buy+`</div>`)
	if !p.IsProduct || p.Displayed.Facts[Price] != "45" {
		t.Errorf("it shows %v", p.Items)
	}
}

func TestAFormThatRemembersASearchStillHasOptions(t *testing.T) {
	p := parse(t, profile.Page{}, "/p/lamp", `<h1>Lamp</h1><p>$45.00</p><form action="/p/lamp?search=lamp"><select name=watts><option>40<option>60</select>`+buy+`</form>`)
	if len(p.Options) != 1 {
		t.Errorf("its options are %v", p.Choices())
	}
}

func TestAnAmountInALabelIsASurchargeOnlyWhereTheProfileSaysSo(t *testing.T) {
	const body = `<h1>Lamp</h1><p class=price>$45.00</p><select name=size><option>Small<option selected>Large $70.00</select>` + buy
	for learned, want := range map[string]string{"": "45", profile.Added: "115"} {
		if got := parse(t, profile.Page{Surcharges: learned}, "/p/lamp", body).Displayed.Facts[Price]; got != want {
			t.Errorf("with surcharges %q the price is %q, want %q", learned, got, want)
		}
	}
}

func TestAVariantGoesByWhatTheProfileSays(t *testing.T) {
	p := parse(t, profile.Page{IdentifyBy: profile.ByName}, "/p/lamp", `<h1>Lamp</h1><p>$45.00</p><p>SKU: 2738</p><select name=size><option selected>Large</select>`+buy)
	if got := p.Displayed.Reference(); got != "Lamp [Large]" {
		t.Errorf("it goes by %q", got)
	}
}

func TestAHomePageThatFeaturesAProductIsAList(t *testing.T) {
	p := parse(t, profile.Page{}, "/", `<h1>New season</h1><p class=price>$45.00</p>`+buy+`<ul><li><a href=/p/a>Shade</a> $9.00<li><a href=/p/b>Bulb</a> $3.00</ul>`)
	if p.IsProduct || len(p.Items) != 2 {
		t.Errorf("it shows %v", p.Items)
	}
}

func TestAProductsStock(t *testing.T) {
	for name, c := range map[string]struct {
		learned    profile.Page
		body, want string
	}{
		"a buy control":       {body: buy, want: "true"},
		"a disabled one":      {body: `<button disabled>Add to cart</button>`, want: "false"},
		"the store's wording": {profile.Page{SoldOut: []string{"Nicht vorrätig"}}, `<p>Nicht vorrätig</p>` + buy, "false"},
		"another's badge":     {body: buy + `<ul><li><a href=/p/a>Shade</a> $9.00 Sold out<li><a href=/p/b>Bulb</a> $3.00</ul>`, want: "true"},
		"a picture to click":  {body: `<img id=addToCartButton alt="Ostukorvi">`, want: "true"},
		"a box to click":      {body: `<div class="shop_buy">Osta</div>`, want: "true"},
		"a link that posts":   {body: `<a href="#">Jaga</a><form method=post action=/x><input type=hidden name=n><a href="#">Osta</a></form>`, want: "true"},
		"said of a service":   {body: buy + `<button>Gift wrap</button><p>“Gift wrap” is unavailable.</p>`, want: "true"},
		"no sign":             {},
	} {
		if got := parse(t, c.learned, "/p/lamp", `<h1>Lamp</h1><p>$45.00</p>`+c.body).Displayed.Facts[InStock]; got != c.want {
			t.Errorf("%s: in stock is %q, want %q", name, got, c.want)
		}
	}
}

func TestAListsNextPageIsNotItsSearchButton(t *testing.T) {
	const list = `<header><form role=search><input type=search name=q><button>→</button></form></header><ul><li><a href=/p/a>Shade</a> $9.00<li><a href=/p/b>Bulb</a> $3.00</ul>`
	for below, want := range map[string]string{
		``: "", `<nav><a href="/search?q=a&page=2">Weiter</a></nav>`: "Weiter", `<button>Mehr</button>`: "Mehr", `<footer><a href=/jobs>Next steps</a></footer>`: "",
	} {
		p, got := parse(t, profile.Page{}, "/search?q=a", list+below), ""
		if c := p.Find(PagesOn); c != nil {
			got = c.Name
		}
		if got != want || len(p.Items) != 2 {
			t.Errorf("%q: the next page is %q, want %q; %d products", below, got, want, len(p.Items))
		}
	}
}

func TestWhatIsNotUnderstoodIsNotAnEmptyList(t *testing.T) {
	const body = `<p>Nenu tesk for “lamp”.</p>`
	if shown := parse(t, profile.Page{}, "/search?q=lamp", body).Shown(); shown != nil {
		t.Errorf("with no profile it shows %v", shown)
	}
	if shown := parse(t, profile.Page{Nothing: "Nenu tesk for “{}”."}, "/search?q=lamp", body).Shown(); shown == nil || len(shown) > 0 {
		t.Errorf("with the store's wording it shows %v", shown)
	}
}

func TestToolAnswers(t *testing.T) {
	describe := func(items []contract.Item) string {
		if items == nil {
			return "not understood"
		}
		var parts []string
		for _, item := range items {
			parts = append(parts, strings.TrimSpace(fmt.Sprint(item.Name, " ", item.Facts[Price])))
		}
		return strings.Join(parts, "; ")
	}
	for name, c := range map[string]struct {
		layout       profile.Tool
		output, want string
	}{
		"JSON":        {output: `{"products": [{"id": 1, "title": "Lamp", "price": "45.00"}]}`, want: "Lamp 45"},
		"an envelope": {output: `{"content": [{"type": "text", "text": "[{\"id\": 1, \"name\": \"\\u53f0\\u706f\", \"price\": 45}]"}]}`, want: "台灯 45"},
		"minor units": {output: `[{"id": 1, "name": "Lamp", "prices": {"price": "4500", "currency_minor_unit": 2}}]`, want: "Lamp 45"},
		"prose":       {output: `"Found 1 search results:\n- Artisan Dress Belt - $145"`, want: "Artisan Dress Belt 145"},
		"no results":  {output: `{"products": []}`},
		"a remark":    {output: `"Navigated to the results."`, want: "not understood"},
		"by the profile": {
			profile.Tool{Products: "traffu", Fields: map[string]string{"name": "namu", "price": "kostu"}, MinorUnits: true},
			`{"traffu": [{"namu": "Lamp", "kostu": 4500}]}`, "Lamp 45",
		},
	} {
		r := newReader(t, profile.Storefront{Tools: map[string]profile.Tool{"find": c.layout}})
		if got := describe(r.Tool("find", []byte(c.output), false).Shown()); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestAVariantsOptionsInAnyNesting(t *testing.T) {
	for _, options := range []string{
		`{"Size": "44"}`, `[{"name": "Size", "value": "44"}]`, `[{"name": "44", "group": {"name": "Size"}}]`, `[{"value": "44", "option": {"title": "Size"}}]`,
	} {
		output := `{"id": 1, "name": "Shoe", "variants": [{"sku": "S44", "price": 9, "options": ` + options + `}]}`
		if items := newReader(t, profile.Storefront{}).Tool("get", []byte(output), true).Shown(); len(items) != 2 || items[1].Facts["size"] != "44" {
			t.Errorf("%s: it shows %v", options, items)
		}
	}
}

func TestAPriceWithASignIsPreferredToOtherNumbersAtItsPlace(t *testing.T) {
	page := parse(t, profile.Page{}, "/p/lamp", `<h1>Lamp</h1><div class=box>$45</div><div class=box>9 bar</div>`+buy)
	if sum, reading := page.PriceAt("div.box"); reading != Clear || sum.Value.String() != "45" {
		t.Errorf("read %v as %v", sum.Value, reading)
	}
}

func TestAMenuIsShownOnceAndKeepsItsNumbers(t *testing.T) {
	const menu = `<header><a href=/sale>This week's special offers</a> <a href=/about>All about our family workshop</a> <a href=/help>Delivery and returns</a></header>`
	r := newReader(t, profile.Storefront{})
	home := r.Page(dom.Parse("https://shop.test/", menu+`<main><h1>Welcome</h1></main>`))
	product := r.Page(dom.Parse("https://shop.test/p/lamp", `<a href=/back>Back</a>`+menu+`<main><h1>Lamp</h1><p>$45.00</p>`+buy+`</main>`))
	if text := product.TextAfter(home); strings.Contains(text, "workshop") || !strings.Contains(text, "$45.00") || !strings.Contains(text, menusLeftOut) {
		t.Errorf("the second page is:\n%s", text)
	}
	isAbout := func(c *Control) bool { return c.Href == "/about" }
	if before, after := home.First(isAbout).Ref, product.First(isAbout).Ref; before != after {
		t.Errorf("a menu's link was %d, and is now %d", before, after)
	}
}

func TestAListOfOneIsAList(t *testing.T) {
	const top = `<nav><a href=/>Home</a></nav><h1>Catalog</h1><input type=search>`
	for name, body := range map[string]string{
		"a card with a buy control":   top + `<ul><li><h3><a href=/x/lamp>Lamp</a></h3><p>$45.00</p>` + buy + `</ul>`,
		"a card in a grid":            top + `<div><div><a href=/x/lamp><img alt=""></a><h3><a href=/x/lamp>Lamp</a></h3><p>$45.00</p>` + buy + `</div></div>`,
		"an app that takes clicks":    `<div onclick="">` + top + `<ul><li><h3><a href=/x/lamp>Lamp</a></h3><p>$45.00</p></ul></div>`,
		"a card that does, in one":    `<div onclick="">` + top + `<ul><li onclick=""><h3>Lamp</h3><p>$45.00</p></ul></div>`,
		"such an app, all plain divs": `<div onclick=""><h1>Catalog</h1><input type=search><div><div onclick=""><h3>Lamp</h3><p>$45.00</p></div></div></div>`,
	} {
		p := parse(t, profile.Page{}, "/", body)
		if p.IsProduct || len(p.Cards) != 1 || p.Cards[0].Name != "Lamp" || p.Cards[0].Links[0].Node.Contains(p.Heading) {
			t.Errorf("%s: a product's page: %t; it shows %v", name, p.IsProduct, p.Items)
		}
	}
}
