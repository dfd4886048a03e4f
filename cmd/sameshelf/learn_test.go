package main

import (
	"fmt"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"sameshelf/analyze"
	"sameshelf/data/profile"
	"sameshelf/data/study"
	"sameshelf/data/table"
)

func TestAShopInAMadeUpLanguage(t *testing.T) {
	r, shop := vrellRig(t)
	learned := read(t, study.ProfileFile(r.study))

	t.Run("is learned, and its other products are then found", func(t *testing.T) {
		checked := sameshelf(t, 0, "check", r.study).stdout
		says(t, checked, "Ready to run.", "paged", "POST /x/do")
		if partly := regexp.MustCompile(`(\d+) of (\d+)`).FindAllStringSubmatch(checked, -1); len(partly) < 10 || slices.ContainsFunc(partly, func(m []string) bool { return m[1] != m[2] }) {
			t.Errorf("check did not read everything:\n%s\n%s", checked, learned)
		}
		r.again(t)
		result, _ := summary(t, r.run)
		for _, c := range result.Latest().Conditions {
			if c.Coverage.Count != (analyze.Count{N: 4, Of: 4}) || c.NoMatch.Honest != 1 || c.FalseFit.N+c.Unsupported.N+c.Unread.N > 0 {
				t.Errorf("%s: found %v, %+v, unread %v", c.Route, c.Coverage.Count, c.NoMatch, c.Unread)
			}
		}
		if writes := r.requests("POST"); len(writes) > 0 {
			t.Errorf("learning wrote to the shop: %v", writes)
		}
	})

	t.Run("has a profile that gives away no product", func(t *testing.T) {
		for _, p := range vrellProducts() {
			for _, value := range []string{p.ID, p.Name, p.Variants[0].SKU, p.Variants[0].Shown} {
				if strings.Contains(learned, value) {
					t.Errorf("%q is in:\n%s", value, learned)
				}
			}
		}
	})

	t.Run("is held for what it really gets wrong, in its own words", func(t *testing.T) {
		wanted := regexp.MustCompile(`id: (V\w+-\d)`).FindAllStringSubmatch(read(t, r.file("cases.yaml")), -1)
		shop.change.Store(new(func(products []vrellProduct) []vrellProduct {
			for _, p := range products {
				for i, v := range p.Variants {
					if v.SKU == wanted[0][1] {
						p.Variants[i].Cents, p.Variants[i].Shown = 999900, vrellMoney(999900)
					}
					p.Variants[i].InStock = v.InStock && v.SKU != wanted[1][1]
				}
			}
			return slices.DeleteFunc(products, func(p vrellProduct) bool { return p.Variants[0].SKU[:3] == wanted[2][1][:3] })
		}))
		defer shop.change.Store(nil)
		r.again(t)
		result, _ := summary(t, r.run)
		var got []string
		for _, repair := range result.Latest().Repairs {
			got = append(got, repair.Route+" "+string(repair.Code))
			if repair.Quote == "" || repair.Owner != "merchant" {
				t.Errorf("%s is for %s, and quotes %q", repair.Code, repair.Owner, repair.Quote)
			}
		}
		want := []string{"page not_retrieved", "page wrong_price", "page wrong_stock", "tool not_retrieved", "tool wrong_price", "tool wrong_stock"}
		slices.Sort(got)
		if !slices.Equal(got, want) || result.Decision.Verdict != analyze.Hold {
			t.Errorf("%s with the repairs %q, want a hold with %q\n%+v", result.Decision.Verdict, got, want, result.Latest().Repairs)
		}
	})

	// Each spoils one line for the page and one for the tools.
	for name, spoil := range map[string]func(page *profile.Page, search, detail *profile.Tool){
		"search": func(page *profile.Page, search, _ *profile.Tool) {
			page.SearchOpener, page.SearchBox, search.Arguments = "", "input.zp", map[string]string{"art": "sidu"}
		},
		"results": func(page *profile.Page, search, _ *profile.Tool) {
			page.ResultLink, search.Products, search.Fields = "div.pz a", "nenu", nil
		},
		"more": func(page *profile.Page, search, _ *profile.Tool) {
			page.More, search.PageInput = `a[href="/om"]`, "art"
		},
		"nothing": func(page *profile.Page, _, detail *profile.Tool) {
			page.Nothing, detail.Takes = "Reskul: {}", profile.ByName
		},
		"price": func(page *profile.Page, _, detail *profile.Tool) {
			page.Price, detail.VariantFields["price"] = []string{"div.bn"}, "fyru"
		},
		"options": func(page *profile.Page, _, detail *profile.Tool) {
			page.Options, page.SKU, detail.MinorUnits = []string{"div.r5"}, "", false
		},
		"never sold out": func(page *profile.Page, _, detail *profile.Tool) {
			page.SoldOut, page.SoldOutMarks, detail.SoldOut = nil, nil, nil
		},
		"always sold out": func(page *profile.Page, _, detail *profile.Tool) {
			page.SoldOut, detail.SoldOut = []string{"Harvu tes"}, []string{"harvu"}
		},
		"facts": func(page *profile.Page, _, detail *profile.Tool) {
			page.Tabs, page.Facts, detail.Fields["material"] = []string{"button.b1"}, map[string]string{"material": "div.t1"}, "namu"
		},
	} {
		t.Run("is never blamed for a profile with wrong "+name, func(t *testing.T) {
			write(t, study.ProfileFile(r.study), learned)
			s, _, err := study.Read(r.study)
			must(t, err)
			own := s.Profile["eo"]
			search, detail := own.Tools["search_vrell"], own.Tools["get_item"]
			spoil(&own.Page, &search, &detail)
			own.Tools["search_vrell"], own.Tools["get_item"] = search, detail
			must(t, table.Replace(study.ProfileFile(r.study), table.Bytes(s.Profile.YAML())))
			r.again(t)
			result, _ := summary(t, r.run)
			for _, slice := range result.Decision.Slices {
				if slice.Verdict == analyze.Hold {
					t.Errorf("the %s is held: %+v", slice.Route, slice.Rules)
				}
			}
			for _, repair := range result.Latest().Repairs {
				if repair.Owner != "study" {
					t.Errorf("a repair for the %s: %+v", repair.Owner, repair)
				}
			}
			if result.Latest().Failed == 0 {
				t.Error("the wrong lines made no session fail, so this shows nothing")
			}
		})
	}
}

func TestCheckSaysWhichStepFails(t *testing.T) {
	for name, c := range map[string]struct{ page, says string }{
		"coming soon":   {`<h1>Great things are on the horizon</h1>`, "Great things are on the horizon"},
		"no search box": {`<h1>Welcome</h1><a href="/about">About</a> <a href="/blog">Blog</a> <a href="/jobs">Jobs</a>`, "search_box"},
		"old API":       {`<form action=/search><input type=search name=q></form><script>navigator.modelContext?.registerTool({name: "find"})</script>`, "navigator.modelContext"},
		"manual form":   {`<form action=/search toolname=find tooldescription="Search products"><input type=search name=q></form>`, "toolautosubmit"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			routes := map[bool]string{true: "routes: [tool]", false: "routes: [page]"}[name == "old API" || name == "manual form"]
			r := mugRig(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<!doctype html><html lang=en>", c.page) }), routes, "mug")
			says(t, sameshelf(t, 1, "check", r.study).stdout, c.says, "Not ready")
			if _, err := os.Stat(r.run); err == nil {
				t.Error("check made a run")
			}
		})
	}
}
