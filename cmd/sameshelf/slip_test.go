package main

import (
	"fmt"
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"sameshelf/analyze"
)

// These are the slips that must not turn a hold into a pass.

func TestAMistypedValueIsRefused(t *testing.T) {
	for _, c := range []struct{ requires, says string }{
		{"requires: {category: mugs}\n  qualifying: []", `the catalog spells it "mug"`},
		{"requires: {color: balck}", `the catalog spells it "black"`},
		{"requires: {color: [red, purple]}", "qualifying: []"},
		{"requires: {color: 白色}", "qualifying: []"},
		{"requires: {color: 白色}\n  qualifying: []", ""},
		{"requires: {volume_ml: 351}\n  qualifying: []", ""},
	} {
		m := newMugShop(t)
		write(t, m.path("cases.yaml"), "- id: n1\n  request: {en: a, zh: b}\n  "+c.requires+"\n")
		o := sameshelf(t, map[bool]int{false: 2}[c.says == ""], "import", m.sheet(flawlessMugs(1, 1)), "--study", m.study, "--out", m.folder())
		says(t, o.stderr, c.says)
	}
}

func TestALanguageCannotHaveAnothersLocale(t *testing.T) {
	m := newMugShop(t)
	edit(t, m.study, "locale: zh-CN", "locale: en-US")
	says(t, sameshelf(t, 2, "import", m.sheet(flawlessMugs(1, 24)), "--study", m.study, "--out", m.folder()).stderr, "languages.zh.locale is en-US")
	edit(t, m.study, `/zh/", locale: en-US`, `/zh/", locale: zh-TW`)
	m.wants("partial", "hold:locale", m.run(flawlessMugs(1, 24).set("*/zh/*/*", "resolved_locale", "zh-CN")))
}

func TestOneNeedUnderManyIDsIsOneNeed(t *testing.T) {
	m := newMugShop(t)
	cases := ""
	for i := 1; i <= 24; i++ {
		cases += fmt.Sprintf("- {id: n%d, request: {en: Mug %[1]d, zh: 杯}, requires: {model: m1, color: black}, qualifying: [M1-B]}\n", i)
	}
	write(t, m.path("cases.yaml"), cases)
	m.wants("incomplete", "incomplete:exploratory", m.run(flawlessMugs(1, 24).set("*/*/*/*", "shortlist", "M1-B", "ending", "")))
}

func TestImportDropsNoEvidenceInSilence(t *testing.T) {
	m := newMugShop(t)
	for column, cell := range map[string]string{"stated facts": "M1-B:price=99", "outcome": "mixed_route", "how it went": "timeout", "locale": "en-US", "false_fits": "yes"} {
		args := []string{"import", m.sheet(flawlessMugs(1, 24).set("n1/zh/tool/1", column, cell)), "--study", m.study, "--out", m.folder()}
		says(t, sameshelf(t, 2, args...).stderr, fmt.Sprintf("%q", column), "--map", "--ignore")
		sameshelf(t, 0, append(args, "--ignore", column)...)
	}
	sheet := m.sheet(flawlessMugs(1, 24).set("n1/*/*/*", "tester", "A", "seconds", "n/a", "false_fit", "N/A"))
	says(t, sameshelf(t, 0, "import", sheet, "--study", m.study, "--out", m.folder()).stdout, "not used: tester")
}

func TestEveryRunThatIsGivenCounts(t *testing.T) {
	m := newMugShop(t)
	held := m.faulty()
	m.wants("partial", "incomplete:held_earlier", held, m.run(flawlessMugs(1, 24)))
	says(t, sameshelf(t, 1, "gate", held, m.run(flawlessMugs(1, 24))).stdout, "Run 1 (discovery) held the Chinese tools")

	shipped := m.run(flawlessMugs(1, 24))
	bad := m.follow("monitor", shipped, flawlessMugs(1, 24).set("n1/zh/tool/1", "shortlist", "M1-R"))
	m.wants("partial", "incomplete:monitor_held", shipped, bad, m.follow("monitor", bad, flawlessMugs(1, 24)))
	mended := m.run(flawlessMugs(1, 24), "--phase", "monitor", "--after", bad, "--note", "Mended the feed.")
	m.wants("ship", "", shipped, bad, mended)
	m.wants("ship", "", shipped, bad, mended, m.follow("monitor", mended, flawlessMugs(1, 24)))
}

func TestASeriesKeepsItsStrictestGateAndItsHeldLanguages(t *testing.T) {
	m := newMugShop(t)
	first := m.faulty()
	edit(t, m.study, mugGate, "gate: {coverage: 0.3, consistency: 0.3}")
	second := m.follow("regression", first, flawlessMugs(1, 24).miss("n[1-4]/zh/tool/*"))
	result := m.wants("partial", "incomplete:regression_failed", first, second, m.confirm(second, flawlessMugs(25, 36)))
	sameFigure(t, "the target", *result.Decision.Gate.Coverage, 0.85)

	edit(t, m.study, "  zh: {url", "  # zh: {url")
	edit(t, m.study, "127.0.0.1:1/en", "localhost:2/en")
	second = m.follow("regression", first, flawlessMugs(1, 24).without("*/zh/*/*"))
	runs := []string{first, second, m.confirm(second, flawlessMugs(25, 36).without("*/zh/*/*"))}
	m.judge("partial", runs...)
	says(t, sameshelf(t, 1, append([]string{"gate"}, runs...)...).stdout, "so that hold stands", "from 127.0.0.1:1 to localhost:2", "The gate changed")
}

func TestADamagedEventIsNeverPassedOver(t *testing.T) {
	m := newMugShop(t)
	run := m.run(flawlessMugs(1, 24).set("n1/zh/tool/1", "shortlist", "M1"))
	m.rule(0, run, map[string]string{"Mug 1": "no"})
	path := filepath.Join(run, "events.jsonl")
	whole := read(t, path)
	for _, damaged := range []string{whole[:len(whole)-20] + "\n", strings.Replace(whole, `"kind":"ruling"`, `"kind":"rulimg"`, 1), strings.Replace(whole, `"answer"`, `answer"`, 1)} {
		write(t, path, damaged)
		says(t, sameshelf(t, 2, "gate", run).stderr, "events.jsonl:2 is damaged")
	}
	write(t, path, whole+`{"kind":"attempt","ti`)
	sameshelf(t, 1, "gate", run)
}

func TestTheFalseFitBoundCountsOnlyNeedsThatRan(t *testing.T) {
	m := newMugShop(t)
	bound := func(rows mugRows) float64 {
		result, _ := summary(t, m.run(rows))
		return *result.Latest().Condition("zh", "tool").FalseFit.High
	}
	if all, few := bound(flawlessMugs(1, 24)), bound(flawlessMugs(1, 3)); all > 0.15 || few < 0.6 {
		t.Errorf("24 needs bound the rate at %.2f, and 3 at %.2f", all, few)
	}
}

func TestANightlyRunCannotPassOnYesterdays(t *testing.T) {
	r := northlineRig(t)
	edit(t, r.study, "  zh: {url", "  # zh: {url")
	edit(t, r.study, "repeats: 2", "repeats: 2\nroutes: [tool]")
	r.collect(t, 0)
	says(t, r.collect(t, 0).stdout, "Nothing was collected")
	night := []string{"collect", r.study, "--out", filepath.Join(t.TempDir(), "night"), "--phase", "monitor", "--after", r.run}
	sameshelf(t, 0, night...)
	says(t, sameshelf(t, 2, night...).stderr, "nothing was collected", "a new folder")
	says(t, sameshelf(t, 2, "gate", r.run, "--max-age", "").stderr, "--max-age is empty")
}

func TestAWrongLanguageNeedsNoHeader(t *testing.T) {
	shop := http.NewServeMux()
	shop.Handle("/", mugShop(""))
	shop.Handle("/moved/", http.RedirectHandler("/en/", http.StatusFound))
	shop.HandleFunc("/zh/", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, strings.NewReplacer(`lang="en"`, `lang="zh"`, "[mug]", `[mug, {id: "jug", name: "Jug"}]`, "%s", "").Replace(mugPage))
	})
	for storefront, want := range map[string]string{"/moved/": "redirected", "/zh/": "foreign_names"} {
		r := mugRig(t, shop, "routes: [tool]", "mug")
		edit(t, r.study, `/", locale: en-US}`, `/en/", locale: en-US}, zh: {url: "`+r.URL+storefront+`", locale: zh-CN}`)
		edit(t, r.file("cases.yaml"), "{en: mug}, terms: {en: [mug]}", "{en: mug, zh: 杯}, terms: {en: [mug], zh: [杯子]}")
		write(t, r.file("catalog.csv"), "variant_id,product_id,name,name@zh,price,color\nMUG-R,mug,Mug,马克杯,9,red\nMUG-B,mug,Mug,马克杯,9,blue\nJUG,jug,Jug,水壶,5,blue\n")
		r.collect(t, 0)
		result, _ := summary(t, r.run)
		if repairs := result.Latest().Repairs; !strings.Contains(unmetRules(result, "zh", "tool"), analyze.Hold+":locale") || len(repairs) != 1 || string(repairs[0].Code) != want {
			t.Errorf("%s: unmet %s, with the repairs %+v", storefront, unmetRules(result, "zh", "tool"), repairs)
		}
		sameFigure(t, "English sessions in a wrong language", result.Latest().Condition("en", "tool").WrongLocale, 0)
	}
}
