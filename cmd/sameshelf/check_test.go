package main

import (
	"path/filepath"
	"strings"
	"testing"
)

const checkSinglePage = `store:
  tools: {search: findGoods, detail: describeItem}
  pages: {results: /shop/lookup/, product: /shop/goods/}
`

const checkScarf = `
- id: scarf
  family: direct
  request: {en: A blue Fjord Scarf for USD 35.}
  terms: {en: [Fjord Scarf]}
  requires: {name: Fjord Scarf, color: Blue, price: {max: 35}}
  qualifying: [F-2]
`

func checkBeside(study, name string) string { return filepath.Join(filepath.Dir(study), name) }

func TestCheckAmounts(t *testing.T) {
	store := serveSinglePage(t)
	cases := strings.NewReplacer("USD 35.}", "USD 35., zh: 蓝色峡湾围巾，53美元。}", "Scarf]}", "Scarf], zh: [峡湾围巾]}").Replace(checkScarf)
	study := shopStudy(t, store, "  zh: {url: "+store+"/zh/, locale: zh-CN}\nroutes: [tool]\n"+checkSinglePage, cases)
	says(t, sameshelf(t, 1, "check", study).stdout, "do not carry the same amounts", "Not ready")
	edit(t, checkBeside(study, "cases.yaml"), "53美元", "35美元")
	says(t, sameshelf(t, 0, "check", study).stdout, "Ready to run", "targets are not set")
}

func TestCheckStaleExport(t *testing.T) {
	study := shopStudy(t, serveSinglePage(t), checkSinglePage, checkScarf)
	edit(t, checkBeside(study, "catalog.csv"), ",35.00,", ",33.00,")
	o := sameshelf(t, 1, "check", study)
	says(t, o.stdout, "the page gave “35” for the price of F-2", "the tools gave “35” for the price of F-2")
}

func TestCheckFillsInStock(t *testing.T) {
	study := shopStudy(t, serveSinglePage(t), checkSinglePage, `
- {id: green, family: direct, request: {en: A green Alder Jacket.}, terms: {en: [Alder]}, requires: {name: Alder Jacket, color: Green}, qualifying: [A-3, A-4]}`)
	edit(t, checkBeside(study, "catalog.csv"), ",true,", ",,")
	edit(t, checkBeside(study, "catalog.csv"), ",false,", ",,")
	says(t, sameshelf(t, 1, "check", study).stdout, "lacks the stock of 4 variants", "A-3") // it is sold out
	edit(t, checkBeside(study, "cases.yaml"), "A-3, ", "")
	says(t, sameshelf(t, 0, "check", study).stdout, "Ready to run")
}

func TestCheckShallowNeedBlocksCollect(t *testing.T) {
	study := shopStudy(t, serveSinglePage(t), checkSinglePage+"repeats: 1", `
- {id: deep, family: deeper candidate, request: {en: A white jacket.}, terms: {en: [Jacket]}, requires: {category: Jacket, color: White}, qualifying: [E-1, E-2]}
- {id: shallow, family: deeper candidate, request: {en: A red scarf.}, terms: {en: [Scarf]}, requires: {category: Scarf, color: Red}, qualifying: [F-1]}`)
	o := sameshelf(t, 1, "check", study)
	says(t, o.stdout, "unsupported for shallow")
	if strings.Contains(o.stdout, "unsupported for deep") {
		t.Errorf("an answer on page two is a deeper candidate:\n%s", o.stdout)
	}
	collect := []string{"collect", study, "--out", filepath.Join(t.TempDir(), "run")}
	says(t, sameshelf(t, 2, collect...).stderr, `"shallow" is not a deeper candidate`)
	edit(t, checkBeside(study, "cases.yaml"), "shallow, family: deeper candidate", "shallow, family: direct")
	sameshelf(t, 0, collect...)
}

func TestCheckTargetOutOfReach(t *testing.T) {
	study := shopStudy(t, serveBigCommerceLike(t), "store: {platform: bigcommerce}\nroutes: [tool]\ngate: {coverage: 0.85, consistency: 0.8}", checkScarf+`
- {id: short, family: short term, request: {en: An Inlet Mug.}, terms: {en: [In]}, requires: {name: Inlet Mug}, qualifying: [I-1]}`)
	says(t, sameshelf(t, 0, "check", study).stdout, "search_products stands in the way of short", "50%", "85%")
}
