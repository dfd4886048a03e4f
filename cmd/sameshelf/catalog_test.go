package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func catalogFixture(name string) string { return filepath.Join("testdata", "catalogs", name) }

// catalogFile writes a file of a test's own.
func catalogFile(t *testing.T, name, content string) string {
	t.Helper()
	return write(t, filepath.Join(t.TempDir(), name), content)
}

func catalogVariants(t *testing.T, args ...string) []map[string]any {
	t.Helper()
	var got struct{ Variants []map[string]any }
	must(t, json.Unmarshal([]byte(sameshelf(t, 0, append([]string{"catalog", "--json"}, args...)...).stdout), &got))
	return got.Variants
}

// catalogShows checks some columns of every variant; "-" stands for no value.
func catalogShows(t *testing.T, args []string, columns string, want ...string) {
	t.Helper()
	var got []string
	for _, v := range catalogVariants(t, args...) {
		var cells []string
		for column := range strings.FieldsSeq(columns) {
			if v[column] == nil || v[column] == "" {
				v[column] = "-"
			}
			cells = append(cells, fmt.Sprint(v[column]))
		}
		got = append(got, strings.Join(cells, " "))
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", columns, diff)
	}
}

func TestCatalogReadsEachFormat(t *testing.T) {
	socks := []string{"S1 S 6.50 true USD gray Socks https://shop.example/sock", "S2 S 8.00 false USD blue Socks https://shop.example/sock"}
	for _, c := range []struct {
		file, columns string
		want          []string
	}{
		{"native.csv", "currency name@zh", []string{"K1-B K1 1299.50 true USD 钢水壶", "K1-W K1 35.00 false USD 钢水壶", "M2 M2 8.25 true USD 咖啡杯"}},
		{"shopify.csv", "size material", []string{"tote/Black/Small tote 20.00 true Small canvas", "tote/Black/Large tote 1250.50 false Large canvas",
			"TOTE-RL tote 25.50 true Large canvas", "CAP cap 9.00 true - wool"}},
		{"shopify-new.csv", "color", []string{"TOTE-B tote 20.00 - Black", "TOTE-R tote 25.50 true Red"}},
		{"products.json", "size", []string{"40700000000001 8100000000001 20.00 true Small", "40700000000002 8100000000001 1250.50 false Large",
			"40700000000003 8100000000001 25.50 true Large", "40700000000004 8100000000002 9.00 true -"}},
		{"bigcommerce.csv", "color material", []string{"APR-S 7 30.00 true Silver linen", "APR-L 7 32.50 false Blue linen", "WSK 8 9.50 true - -"}},
		{"bigcommerce-legacy.csv", "color category", []string{"APR-SB 7 26.00 true Blue Aprons", "APR-LB 7 34.50 false Blue Aprons",
			"APR-LR 7 34.50 true Red Aprons", "WSK 8 9.50 true - Tools"}},
		{"woocommerce.csv", "color material category", []string{"12 11 15.50 true Red cotton Shirts", "13 11 18.00 false Blue cotton Shirts", "14 14 50.00 true - - Gifts"}},
		{"magento.csv", "name name@de size category fabric", []string{"JK-S JK 48.00 true Rain jacket Regenjacke S Jackets Nylon, ripstop",
			"JK-M JK 60.00 false Rain jacket Regenjacke M Jackets Nylon, ripstop", "PIN PIN 2.50 true Pin - - Badges/Pins -"}},
		{"wix.csv", "color category size", []string{"BW-B product_1 18.00 true Blue Kitchen -", "BW-G product_1 22.50 false Green Kitchen -", "AP product_2 25.00 true - Linen S | M"}},
		{"wix-new.csv", "color category", []string{"BW-B bowl 18.00 true Blue kitchen", "BW-G bowl 22.50 false Green kitchen", "AP apron 25.00 true - linen"}},
		{"squarespace.csv", "name weight category", []string{"a1 a 9.00 true Tea 100 g green", "a2 a 20.00 false Tea 250 g green"}},
		{"google.tsv", "currency color category url", socks},
		{"google-atom.xml", "currency color category url", socks},
	} {
		t.Run(c.file, func(t *testing.T) {
			catalogShows(t, []string{catalogFixture(c.file)}, "variant_id product_id price in_stock "+c.columns, c.want...)
		})
	}
}

func TestCatalogReadsTheCornersOfExports(t *testing.T) {
	const legacy = "Item Type,Product Name,Product Code/SKU,Price,Track Inventory,Current Stock Level\n"
	for _, c := range []struct {
		name, content, columns string
		want                   []string
	}{
		{"decimal commas decide 1.299", "sku;price;liters\nA;1.299;1,250\nB;12,50;1.500\n", "price liters", []string{"1299.00 1.250", "12.50 1500"}},
		{"thousands commas", "sku,price\nA,\"$1,299\"\nB,15\n", "price currency", []string{"1299.00 -", "15.00 -"}},
		{"three decimals", "sku,price\nA,1.250 KWD\n", "price currency", []string{"1.25 KWD"}},
		{"exponent and float noise", "sku,price\n7.0,1.2995E+03\nB,58.120000000000005\n", "sku price", []string{"7 1299.50", "B 58.12"}},
		{"stock as counts", "sku,price,stock\nA,1,12\nB,1,-2\nC,1,n/a\nD,1,缺货\n", "in_stock", []string{"true", "false", "-", "false"}},
		{"two names for one attribute", "sku,price,colour,颜色\nA,1,red,红\n", "color 颜色", []string{"red 红"}},
		{"an inch mark", "sku,name,price\nA,12\" pan,5\nB,14\" pan,6\n", "name", []string{`12" pan`, `14" pan`}},
		{"a handle retyped or left out", "URL handle,Title,Option1 name,Option1 value,Price\ntote,Tote,Size,S,1\nTOTE,,,L,2\n,Men's cap,,,3\n",
			"variant_id name", []string{"tote/S Tote", "tote/L Tote", "mens-cap Men's cap"}},
		{"rules above their SKUs, with a choice", legacy + "Product,Tee,T,10,,\nRule,\"[RB]Size=L,[RB]Size=XL\",,[ADD]10%,,\nSKU,[RB]Size=S,TS,,,\nSKU,[RB]Size=XL,TX,,,\n",
			"variant_id product_id price in_stock", []string{"TS T 10.00 true", "TX T 11.00 true"}},
		{"a variation without its parent", "ID,Type,Name,Regular price,Parent\n5,variation,Tee - Red,9,id:4\n", "variant_id product_id", []string{"5 4"}},
		{"loose JSON", `{"product": {"id": "gid://shopify/Product/1", "variants": [{"id": 2.0, "sku": 77, "price": 1.25}, {"id": 3, "price": ""}]}}`,
			"variant_id product_id sku price", []string{"2 1 77 1.25"}},
		{"a feed's own encoding and a bare ampersand", "<?xml version='1.0' encoding='GB2312'?><rss><item><g:id>1</g:id><title>\xcc\xa8\xb5\xc6</title>" +
			"<link>/p?a=1&b=2</link><g:price>5 CNY</g:price></item></rss>", "name url", []string{"台灯 /p?a=1&b=2"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			catalogShows(t, []string{catalogFile(t, "export", c.content)}, c.columns, c.want...)
		})
	}
}

func TestCatalogReadsChineseWooCommerceHeaders(t *testing.T) {
	_, rows, _ := strings.Cut(read(t, catalogFixture("woocommerce.csv")), "\n")
	for _, header := range []string{
		"ID,类型,SKU,名称,已发布,有货？,促销价格,常规售价,分类,父级,属性 1 名称,属性 1 值,属性2名称,属性2值",
		"ID,類型,貨號,名稱,已發佈,有庫存？,特價,原價,分類,上層,屬性 1 名稱,屬性 1 值,屬性 2 名稱,屬性 2 值",
	} {
		if diff := cmp.Diff(catalogVariants(t, catalogFixture("woocommerce.csv")), catalogVariants(t, catalogFile(t, "woo.csv", header+"\n"+rows))); diff != "" {
			t.Errorf("%s:\n%s", header, diff)
		}
	}
}

func TestCatalogSaysWhatItSkipped(t *testing.T) {
	says(t, sameshelf(t, 0, "catalog", catalogFixture("woocommerce.csv")).stdout,
		"4 products and 4 variants", "not a variant (SET on line 7)", "unpublished (15 on line 6)", "from 15.50 to 50.00", "2 in stock, 1 sold out")
	says(t, sameshelf(t, 0, "catalog", catalogFile(t, "s.csv", "Handle,Title,Variant Price\na,A,1\nb,B,\n")).stdout, "no price (b on line 3)")
}

func TestCatalogJoinsShopifyFilesInAnyOrder(t *testing.T) {
	csv, words, ids := catalogFixture("shopify.csv"), catalogFixture("shopify-translations.csv"), catalogFixture("products.json")
	for _, files := range [][]string{{csv, words, ids}, {ids, csv, words}, {words, ids, csv}} {
		catalogShows(t, files, "variant_id product_id url material name@zh-cn color@zh-cn",
			"40700000000001 8100000000001 /products/tote?variant=40700000000001 canvas 帆布托特包 黑色",
			"40700000000002 8100000000001 /products/tote?variant=40700000000002 canvas 帆布托特包 黑色",
			"40700000000003 8100000000001 /products/tote?variant=40700000000003 canvas 帆布托特包 -",
			"40700000000004 8100000000002 /products/cap?variant=40700000000004 wool - -")
	}
}

func TestCatalogJoinsStockAndTranslationsBySKU(t *testing.T) {
	stock, words := catalogFile(t, "stock.csv", "sku,in_stock\nTOTE-B,0\n"), catalogFile(t, "zh.csv", "SKU,name@zh,fit@zh\ntote-b,托特包,宽松\nGONE,旧款,\n")
	files := []string{catalogFixture("shopify-new.csv"), stock, words}
	catalogShows(t, files, "in_stock name@zh fit@zh", "false 托特包 宽松", "true - -")
	says(t, sameshelf(t, 0, append([]string{"catalog"}, files...)...).stdout, "nothing to translate (gone on line 3)")
}

func TestCatalogPagesThroughAStore(t *testing.T) {
	store := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		page, _ := strconv.Atoi(r.URL.Query().Get("page"))
		switch {
		case r.URL.Path == "/locked/products.json":
			fmt.Fprint(w, "<html>Enter the password</html>")
		case r.URL.Path == "/throttled/products.json" && page == 2:
			fmt.Fprint(w, `{"errors": "slow down"}`)
		case page > 3:
			fmt.Fprint(w, `{"products": []}`)
		default:
			fmt.Fprintf(w, `{"products": [{"id": %d, "handle": "p%[1]d", "variants": [{"id": %[1]d0, "price": "5.00"}]}]}`, page)
		}
	}))
	defer store.Close()
	for _, path := range []string{"", "/", "/zh/products.json"} {
		catalogShows(t, []string{store.URL + path}, "variant_id", "10", "20", "30")
	}
	for _, path := range []string{"/locked", "/throttled"} {
		says(t, sameshelf(t, 2, "catalog", store.URL+path).stderr, "did not answer with a products.json")
	}
	if out := sameshelf(t, 0, "catalog", strings.Replace(store.URL, "//", "//staff:hunter2@", 1)).all(); strings.Contains(out, "hunter2") {
		t.Errorf("the address's password was printed:\n%s", out)
	}
}

func TestCatalogColumnMap(t *testing.T) {
	const header = "name,Title,price,售价,Size\n"
	file := catalogFile(t, "erp.csv", "Stock list\n"+header+"A1,Pan,4,9.50,L\n"+header+"A2,Pot,5,12,S\n")
	catalogShows(t, []string{file, "--map", "sku=name,name=Title,price=售价"}, "variant_id name price size", "A1 Pan 9.50 L", "A2 Pot 12.00 S")
	catalogShows(t, []string{file, "--map", "name=Title,price=售价"}, "variant_id", "Pan/L", "Pot/S")
	says(t, sameshelf(t, 0, "catalog", file, "--map", "sku=name,name=Title").stderr, "--map sku=name")
	says(t, sameshelf(t, 2, "catalog", file, "--map", "sku=name,price=Cost").stderr, `names "Cost", which the file lacks`)
	says(t, sameshelf(t, 2, "catalog", file).stderr, "--map")
}

func TestARefusalsMapSettlesIt(t *testing.T) {
	file := catalogFile(t, "erp.csv", "sku;name;price;Active (0/1);discount\nA;Pan;14;1;4\nB;Pot;9.99;1;15%\nC;Lid;3;0;\n")
	says(t, sameshelf(t, 2, "catalog", file).stderr, "--map 'published=Active (0/1)' --map discount=discount")
	catalogShows(t, []string{file, "--map", "published=Active (0/1)", "--map", "discount=discount"}, "sku price", "A 10.00", "B 8.49")
	catalogShows(t, []string{file, "--map", "note=Active (0/1),code=discount", "--tax-rate", "0.1"}, "price note", "15.40 1", "10.99 1", "3.30 0")
	says(t, sameshelf(t, 2, "catalog", file, "--tax-rate", "20").stderr, "0.2 for 20%")
}

func TestCatalogBlanksFillTheGaps(t *testing.T) {
	export, blanks := catalogFixture("shopify-new.csv"), filepath.Join(t.TempDir(), "zh.csv")
	says(t, sameshelf(t, 0, "catalog", export, "--language", "zh-CN", "--blanks", blanks).stdout, "Missing in zh-CN: 4")
	for text, translation := range map[string]string{"name,Canvas tote,": "托特包", "category,Bag,": "包", "color,Black,": "黑色", "color,Red,": "红色"} {
		edit(t, blanks, text, text+translation)
	}
	sameshelf(t, 2, "catalog", export, "--language", "zh", "--blanks", blanks) // a translator's work is not overwritten
	catalogShows(t, []string{export, blanks}, "name@zh-cn color@zh-cn", "托特包 黑色", "托特包 红色")
	says(t, sameshelf(t, 0, "catalog", export, blanks, "--blanks", blanks+"2").all(), "Missing in zh-cn: 0", "was not written")
}

func TestCatalogRefusalsNameTheCause(t *testing.T) {
	for _, c := range [][2]string{
		{"variant_id,price\nA,1\n4.07E+13,2\n", ":3: variant_id is 4.07E+13: a spreadsheet rounded"},
		{`[{"variants": [{"id": 4.07e+13, "price": "1"}]}]`, "a spreadsheet rounded"},
		{"<rss><item><g:id>4.07E+13</g:id></item></rss>", "a spreadsheet rounded"},
		{"sku,price\nA,1.299\n", `:2: the price "1.299" could have a decimal mark or a thousands mark`},
		{"sku;price\nA;1,50\nB;2.50\nC;1,299\n", `:4: the price "1,299" could have`},
		{"sku,price\nA,$5\nB,€5\n", ":3: this price is in EUR and an earlier one in $"},
		{"sku,price,currency\nA,5 EUR,USD\n", "one market"},
		{"sku,price,currency\nA,5,bucks\n", `the currency "bucks"`},
		{"sku,price\nA,call us\n", `:2: the price "call us"`},
		{"sku,price,in_stock\nA,1,soon\n", `the stock "soon"`},
		{"sku,price\nA,1,50\n", ":2: 3 cells under a header of 2"},
		{"sku,price,Price\nA,1,2\n", `two columns named`},
		{"variant_id,price\nA,1\nA,2\n", ":3: the variant A is on line 2 too"},
		{"sku,name,price\nA,\"Big\" pan,5\nB,Pot,6\n", ":2: a quotation mark opens a cell"},
		{"sku,name,price\nA,\"Pan,5\nB,\"Pot,6\n", ":2: a quotation mark opens a cell"},
		{"sku,name,price\nA,Pan,1\nB,\xcc\xa8\xb5\xc6,2\n", ":3: this is not UTF-8 text"},
		{"Item Type,Product Name,Price\nProduct,A,1\nProdcut,B,2\n", `:3: Item Type is "Prodcut"`},
		{"Item Type,Product Name,Price\nProduct,A,1\nSKU,[S]a=b,\nRule,[S]a=b,[TIMES]2\n", `:4: the price rule "[TIMES]2"`},
		{"<html><body>Log in</body></html>", "not a Google feed"},
		{"{\n\"products\": [\n{},\n]}", ":4: this is not JSON"},
		{`{"items": []}`, `no "products" list`},
		{"[1, 2]", "not a list of products"},
		{"\xd0\xcf\x11\xe0", "old or password-protected Excel file"},
		{"", "the file is empty"},
		{strings.Repeat("<a>", 100), "limit of 32 levels"},
		{strings.Repeat(",", 3000), "limit of 2000 columns"},
		{"sku,price\n" + strings.Repeat("\n", 2_000_001), "limit of 2000000 rows"},
		{"sku,price\nA," + strings.Repeat("9", 5<<20), ":2: this row is over the limit of 4 MB"},
	} {
		says(t, sameshelf(t, 2, "catalog", catalogFile(t, "export", c[0])).stderr, c[1])
	}
}
