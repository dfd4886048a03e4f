package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"sameshelf/collect/browser"
)

// TestReportInABrowser needs Chromium, Node and `npm ci`. Its checks are in browser.mjs.
func TestReportInABrowser(t *testing.T) {
	chromium, err := browser.Find(os.Getenv("SAMESHELF_BROWSER"), false)
	must(t, err)
	echarts := filepath.Join("..", "..", "node_modules", "echarts", "dist", "echarts.min.js")
	script, err := os.ReadFile(echarts)
	if err != nil {
		t.Fatalf("run npm ci first: %v", err)
	}
	first := troubledReportShop.run(t)
	second := reportShop{}.run(t, "--phase", "regression", "--after", first)
	out, err := exec.CommandContext(t.Context(), "node", filepath.Join("testdata", "report", "browser.mjs"), chromium,
		reportOf(t, first), reportOf(t, first, second, "--lang", "zh", "--echarts", echarts), markupStoreReport(t, script)).CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	t.Logf("%s", out)
}
