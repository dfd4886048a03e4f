package main

import (
	"net/http/httptest"
	"path/filepath"
	"testing"

	"sameshelf/data/northline"
	"sameshelf/data/runlog"
)

// shopInit runs init on a store, sets the gate, and returns the study's path and what init printed.
func shopInit(t *testing.T, store string, flags ...string) (string, outcome) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "study.yaml")
	o := sameshelf(t, 0, append([]string{"init", filepath.Dir(path), "--store", store}, flags...)...)
	edit(t, path, "  coverage: ", "  coverage: 0.85")
	edit(t, path, "  consistency: ", "  consistency: 0.8")
	return path, o
}

func shopExport(t *testing.T, content string) string {
	t.Helper()
	return write(t, filepath.Join(t.TempDir(), "export.csv"), content)
}

// shopFindsAll checks a study and runs a need of each family. In each of so
// many conditions, the baseline must find every answer and claim nothing false.
func shopFindsAll(t *testing.T, study string, conditions int) outcome {
	t.Helper()
	checked := sameshelf(t, 0, "check", study)
	run := filepath.Join(t.TempDir(), "run")
	sameshelf(t, 0, "collect", study, "--out", run, "--needs", "6")
	result, _ := summary(t, run)
	if got := len(result.Latest().Conditions); got != conditions {
		t.Errorf("%d conditions, want %d", got, conditions)
	}
	for _, c := range result.Latest().Conditions {
		if c.Coverage.Of == 0 || c.Coverage.N != c.Coverage.Of || c.Statuses[runlog.Completed] != c.Sessions || c.FalseFit.N+c.Unsupported.N+c.Unverified.N > 0 {
			t.Errorf("%s %s: found %v, statuses %v, false fits %d, unsupported %d, unverified %d",
				c.Language, c.Route, c.Coverage.Count, c.Statuses, c.FalseFit.N, c.Unsupported.N, c.Unverified.N)
		}
	}
	return checked
}

func TestShopDemoStoreFromInit(t *testing.T) {
	server := httptest.NewServer(northline.New())
	defer server.Close()
	dir := t.TempDir()
	_, err := northline.WriteStudy(dir, server.URL, nil)
	must(t, err)
	study, o := shopInit(t, server.URL, "--catalog", filepath.Join(dir, "catalog.csv"))
	says(t, o.stdout, "Platform: custom. Languages: en, zh.", "24 drafted needs\n", "12 drafted needs")
	shopFindsAll(t, study, 4)
}

func TestShopShopifyLike(t *testing.T) {
	store := serveShopifyLike(t)
	products, translations := waresShopify()
	exports := []string{"--catalog", shopExport(t, products), "--catalog", shopExport(t, translations)}
	locked := append([]string{"init", t.TempDir(), "--store", store}, exports...)
	says(t, sameshelf(t, 2, locked...).stderr, "password wall", "--password-env")
	t.Setenv("SHOP_PASSWORD", "not-the-password")
	says(t, sameshelf(t, 2, append(locked, "--password-env", "SHOP_PASSWORD")...).stderr, "did not accept")

	t.Setenv("SHOP_PASSWORD", shopifyLikePassword)
	study, o := shopInit(t, store, append(exports, "--password-env", "SHOP_PASSWORD")...)
	says(t, o.stdout, "Platform: shopify. Languages: en, zh.", "too few of some kinds (deeper candidate)")
	says(t, read(t, study), "currency: USD", "live_catalog:", "SHOP_PASSWORD")
	says(t, shopFindsAll(t, study, 4).stdout, "search_catalog has no next page", "get_product gives one variant a call")
}

func TestShopSinglePage(t *testing.T) {
	study, o := shopInit(t, serveSinglePage(t), "--catalog", shopExport(t, waresNative()))
	says(t, o.stdout, "Search: findGoods. Details: describeItem.", "24 drafted needs\n")
	shopFindsAll(t, study, 4)
}

func TestShopBigCommerceLike(t *testing.T) {
	study, o := shopInit(t, serveBigCommerceLike(t), "--catalog", shopExport(t, waresBigCommerce()))
	says(t, o.stdout, "Platform: bigcommerce.")
	says(t, read(t, study), "  currency: USD")
	shopFindsAll(t, study, 2)
}

func TestShopWooCommerceLike(t *testing.T) {
	study, o := shopInit(t, serveWooCommerceLike(t), "--catalog", shopExport(t, waresWooCommerce()))
	says(t, o.stdout, "Platform: woocommerce.", "the page route alone")
	shopFindsAll(t, study, 1)
}
