package catalog

import (
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"sameshelf/data/contract"
	"sameshelf/data/match"
)

// wooRows draws a shop, with each row's cells under their English headers.
func wooRows(t *rapid.T) []map[wooField]string {
	of := func(label string, values ...string) string { return rapid.SampledFrom(values).Draw(t, label) }
	var rows []map[wooField]string
	add := func(kind, parent string) map[wooField]string {
		id := fmt.Sprint(10 + len(rows))
		row := map[wooField]string{
			wooID: id, wooType: kind, wooSKU: of("sku", "", "K"+id, "77"+id), wooName: "Thing " + id, wooPublished: of("published", "1", "1", "1", "0", "-1", "2"),
			"Is featured?": of("featured", "0", "1"), wooVisibility: of("visibility", "visible", "visible", "hidden"), "Description": of("text", "", "Good."),
			wooSaleEnds: of("ends", "", "", "2020-01-31 23:59:59"), "Tax status": "taxable", wooInStock: of("stock", "1", "0", "backorder"), "Stock": of("count", "", "3"),
			"Backorders allowed?": "0", "Sold individually?": "0", "Weight": of("weight", "", "2"), "Height": of("height", "", "4"), "Allow customer reviews?": "1",
			wooSalePrice: of("sale", "", "5"), wooPrice: of("price", "12", "19,90"), wooCategories: of("categories", "", "A > B, C"), wooTags: of("tags", "", "x, y"),
			wooParent: parent, "Position": "0",
		}
		rows = append(rows, row)
		return row
	}
	first := add("simple", "")
	first[wooPublished], first[wooVisibility] = "1", "visible"
	for range rapid.IntRange(0, 3).Draw(t, "variable products") {
		parent := add("variable", "")
		parent[wooPrice], parent[wooSalePrice], parent["name"], parent["values"] = "", "", "Size", "S, M"
		variation := add("variation", "id:"+parent[wooID])
		variation["name"], variation["values"] = "Size", of("size", "S", "")
	}
	return rows
}

func TestWooCommerceIsTheSameInAnyAdminLanguage(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rows := wooRows(t)
		var fields []wooField
		var english, foreign []string
		for i, c := range wooOrder {
			if c.optional && rapid.Bool().Draw(t, "an older version") {
				continue
			}
			word := "Ka" + strings.Repeat(string(rune('a'+i%26)), 1+i/26)
			if slices.Contains([]wooField{"Weight", "Length", "Width", "Height"}, c.field) {
				word += " (cm)"
			}
			if rapid.IntRange(0, 5).Draw(t, "left untranslated") == 0 {
				word = string(c.field)
			}
			fields, english, foreign = append(fields, c.field), append(english, string(c.field)), append(foreign, word)
		}
		write := func(header ...string) string {
			var text strings.Builder
			w := csv.NewWriter(&text)
			_ = w.Write(header)
			for _, row := range rows {
				var cells []string
				for _, field := range append(slices.Clone(fields), "name", "values", "", "") {
					cells = append(cells, row[field])
				}
				_ = w.Write(cells)
			}
			w.Flush()
			return shows(Market{}, "variant_id product_id sku product_sku name price in_stock category category+ tags size", text.String())
		}
		want := write(append(english, "Attribute 1 name", "Attribute 1 value(s)", "Attribute 1 visible", "Attribute 1 global")...)
		if got := write(append(foreign, "Nimi omadus 1", "Arvo omadus 1", "Näe omadus 1", "Yle omadus 1")...); got != want {
			t.Fatalf("got  %s\nwant %s", got, want)
		}
	})
}

func TestSomeOfWooCommercesColumnsInAnotherLanguage(t *testing.T) {
	for export, want := range map[string]string{
		"ID,Tipo,Nombre,Publicado,¿En stock?,Precio rebajado,Precio normal\n1,simple,Taza,1,1,9,14\n2,simple,Jarra,1,0,,29\n3,simple,Plato,-1,1,,5": "1 9.00 true; 2 29.00 false",
		"ID,Tipo,Nombre,Alto (cm),Precio normal\n1,simple,Taza,9,14":                                                                                "1 14.00 ",
		"ID,Tipo,Nombre,Existencias,Precio normal\n1,simple,Taza,9,14":                                                                              `"Existencias" may or may not be the Sale price`,
		"ID,Tipo,Nombre,Publicado,Regular price\n1,simple,Taza,1,5\n2,simple,Jarra,(1),5\n3,simple,Plato,#N/A,5":                                    `under "Publicado" fit none`,
		"ID,Tipo,Nombre,Publicado\n1,simple,Taza,sí":                                                                                                "told to be the Regular price",
	} {
		if got := shows(Market{}, "variant_id price in_stock", export); !strings.Contains(got, want) {
			t.Errorf("%s\ngave %s, want %s", export, got, want)
		}
	}
}

const anySize = `ID,Type,SKU,Name,Regular price,Categories,Parent,Attribute 1 name,Attribute 1 value(s),Attribute 2 name,Attribute 2 value(s)
1,variable,TEE,Café tee,,"Clothing > Shirts, Sale",,Color,"Red, Blue",Size,"S, M"
2,variation,,Café tee - Red,9,,TEE,Color,Red,Size,
3,variation,,Café tee - Blue,9,,TEE,Color,Blue,Size,M
`

func TestAVariantHasEachOfItsValues(t *testing.T) {
	c := load(t, anySize, "attribute,text,text@de\nsize,S,Klein\ncategory,Clothing,Kleidung\n")
	for requirement, want := range map[string]string{
		"size S": "2", "size M": "2 3", "size Klein": "2", "size L": "", "color Red": "2", "category Clothing": "2 3", "category Kleidung": "2 3", "category Sale": "2 3",
	} {
		attribute, value, _ := strings.Cut(requirement, " ")
		if got := strings.Join(c.IDs(c.Qualifying(match.Requirements{attribute: {AnyOf: []string{value}}})), " "); got != want {
			t.Errorf("%s is met by %q, want %q", requirement, got, want)
		}
	}
	if got := c.Vocabulary().Spellings("size", "S"); slices.Contains(got, "M") || !slices.Contains(got, "Klein") {
		t.Errorf("S is spelled %q", got)
	}
	shown := map[string]contract.Item{"/product/edited": {Name: "Café tee"}}
	for reference, want := range map[string]string{
		"TEE [Red | M]": "2", "Café tee - Blue / M": "3", "/product/cafe-tee/?attribute_pa_color=red&attribute_pa_size=s": "2",
		"/product/edited/?attribute_pa_color=blue": "3", "/de/product/edited/ [Red]": "2", "/product/other/": "",
	} {
		found := c.Resolve(reference)
		if found == nil {
			found = c.ResolveShown(reference, shown)
		}
		if got := strings.Join(c.IDs(found), " "); got != want {
			t.Errorf("%s is %q, want %q", reference, got, want)
		}
	}
}
