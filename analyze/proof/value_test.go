package proof

import (
	"testing"

	"github.com/shopspring/decimal"

	"sameshelf/data/catalog"
	"sameshelf/data/contract"
	"sameshelf/data/runlog"
	"sameshelf/data/study"

	"sameshelf/analyze/score"
)

// hoodies returns a condition in which a page's price has been read rightly for the cap.
func hoodies(t *testing.T) *condition {
	t.Helper()
	const export = "variant_id,product_id,name,price,in_stock,color,category\n" +
		"H-R,h,Hoodie,42,true,Red,Tops\nH-B,h,Hoodie,45,true,Blue,Tops\nL-1,l,Hoodie with Logo,45,true,,Tops\nC-1,c,Cap,16,true,,Sale\n"
	products, _, err := catalog.Load([]catalog.Source{{File: "https://shop.test/export.csv"}}, catalog.Market{}, func(string) ([]byte, error) { return []byte(export), nil })
	if err != nil {
		t.Fatal(err)
	}
	run := &runlog.Run{Study: study.Study{Languages: study.Languages{{Code: "en", Locale: "en"}}}, Snapshots: []runlog.Snapshot{{Catalog: products}}}
	run.Plan.Languages, run.Plan.Routes = []string{"en"}, []string{study.Page}
	c := New(&score.AnswerKey{Run: run}).conditions[[2]string{"en", study.Page}]
	c.surveyFacts(contract.Item{SKU: "C-1", ID: "C-1", Variant: true, Source: "here", Facts: map[string]string{"price": "16", "in_stock": "true", "category": "Sale"}})
	return c
}

func TestWhatProvesAValueWrong(t *testing.T) {
	const blue = "# Hoodie\n[3 select: Color = Red | Blue ✓]\n"
	for name, c := range map[string]struct {
		text, attribute, shown, place string
		viaTool, proved               bool
	}{
		"a raised price":                 {blue + "$60.00", "price", "60", "here", false, true},
		"another product at the old one": {blue + "$60.00\nRelated\n[5]Hoodie with Logo\n$45.00", "price", "60", "here", false, true},
		"the old one struck out":         {blue + "~~$45.00~~ $39.00", "price", "39", "here", false, true},
		"the right one shown too":        {blue + "List $60.00\nYours $45.00", "price", "60", "here", false, false},
		"a range's low end":              {blue + "$42.00 – $45.00", "price", "42", "here", false, false},
		"a base price":                   {"# Hoodie\n$30.00\n[3 select: Color = Red (+$12) | Blue (+$15) ✓]", "price", "30", "here", false, false},
		"a sibling's, with none chosen":  {"# Hoodie\n[3]Red [4]Blue\n$42.00", "price", "42", "here", false, false},
		"a misread decimal mark":         {blue + "45,00 €", "price", "4500", "here", false, false},
		"a place that is never right":    {blue + "$60.00", "price", "60", "elsewhere", false, false},
		"a parent's price in JSON":       {`{"name":"Hoodie","variants":[{"sku":"H-R","color":"Red","price":42},{"sku":"H-B","color":"Blue","price":42}]}`, "price", "42", "here", true, true},
		"a price for the product alone":  {`{"name":"Hoodie","price":42,"colors":["Red","Blue"]}`, "price", "42", "here", true, false},
		"another category":               {blue + "Sale", "category", "Sale", "here", false, false},
		"sold out in so many words":      {blue + "$45.00\nOut of stock", "in_stock", "false", "here", false, true},
		"sold out against the words":     {blue + "$45.00\nIn stock", "in_stock", "false", "here", false, false},
	} {
		x := hoodies(t)
		v := x.catalog.Resolve("H-B")[0]
		item := contract.Item{ID: "H-B", Variant: true, Source: c.place, Facts: map[string]string{c.attribute: c.shown}}
		x.surveyFacts(item)
		if got := x.proves(x.scopeOf(&runlog.Step{Text: c.text, ViaTool: c.viaTool}, v), item, v, c.attribute); got != c.proved {
			t.Errorf("%s: proved is %t", name, got)
		}
	}
}

func TestAnEchoIsNoResult(t *testing.T) {
	x := hoodies(t)
	x.nonsense = shapes(&runlog.Step{Text: "0 hits for qzxqzx\nPopular\n[4]Cap"}, contract.Nonsense)
	for text, want := range map[string]int{
		"0 hits for Hoodie\nPopular\n[9]Cap":                      0,
		"1 hits for Hoodie\n[8]Hoodie with Logo\nPopular\n[9]Cap": 1,
		"Found 2 search results: Hoodie - $42, Cap - $16":         2,
	} {
		if got := x.results(&runlog.Step{Text: text}, "Hoodie"); len(got) != want {
			t.Errorf("%q has %d results, want %d", text, len(got), want)
		}
	}
}

func TestAnAmountIsFoundInAnyNotation(t *testing.T) {
	for text, want := range map[string]bool{"$1,299.00": true, "1.299,00 €": true, "1 299 kr": true, `"cents": 129900`: true, "$11,299": false, "~~$1,299~~": false, "129.9": false} {
		if got := hasAmount(line{folded: fold(text)}, decimal.NewFromInt(1299)); got != want {
			t.Errorf("%q: %t", text, got)
		}
	}
}

func TestAPriceMayBeTheSumOfAnotherAndAChosenOptions(t *testing.T) {
	for text, want := range map[string]bool{
		"[1 select: Size = 1 oz | 3 oz $25.00 ✓]\n$45.00": true, "[1 select: Size = 1 oz $-5.00 ✓ | 3 oz]\n$75.00": true,
		"[1 select: Size = 1 oz ✓ | 3 oz $25.00]\n$45.00": false, "[1 select: Size = 1 oz | 3 oz $60.00 ✓]\n$60.00": false,
	} {
		if got := (scope{lines: linesOf(&runlog.Step{Text: text})}).addsUpTo(decimal.NewFromInt(70)); got != want {
			t.Errorf("%q adds up to 70: %t", text, got)
		}
	}
}
