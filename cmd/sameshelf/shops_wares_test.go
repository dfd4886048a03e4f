package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A ware is a product of the test shops, in one language.
type ware struct {
	ID                 int
	Handle, Name, Kind string
	Colors, Sizes      []string
	Variants           []wareVariant
}

type wareVariant struct {
	ID               int
	SKU, Color, Size string
	Cents            int
	InStock          bool
}

func (v wareVariant) Price() string { return fmt.Sprintf("%d.%02d", v.Cents/100, v.Cents%100) }

func (w ware) Cheapest() wareVariant { return w.Variants[0] }
func (w ware) Dearest() wareVariant  { return w.Variants[len(w.Variants)-1] }

// waresChinese translates the shops. The Harbor Scarf's name is left out on purpose.
var waresChinese = map[string]string{
	"Alder Jacket": "赤杨夹克", "Birch Jacket": "白桦夹克", "Cedar Jacket": "雪松夹克", "Dune Jacket": "沙丘夹克", "Elm Jacket": "榆木夹克",
	"Fjord Scarf": "峡湾围巾", "Glen Scarf": "幽谷围巾", "Inlet Mug": "海湾马克杯", "Jetty Mug": "码头马克杯",
	"Jacket": "夹克", "Scarf": "围巾", "Mug": "马克杯", "Color": "颜色", "Size": "尺码", "Category": "类别",
	"Black": "黑色", "Green": "绿色", "Red": "红色", "Blue": "蓝色", "Yellow": "黄色", "White": "白色",
	"Search": "搜索", "Add to cart": "加入购物车", "Sold out": "已售罄", "In stock": "有货", "Show more": "显示更多", "Accept": "接受",
}

func waresSay(language, english string) string {
	if language == "zh" {
		return cmp.Or(waresChinese[english], english)
	}
	return english
}

// wares returns the stock. Each variant costs more than the one before it, and
// a product's third is sold out.
func wares(language string) []ware {
	var all []ware
	for i, row := range []struct {
		name, colors, sizes string
		cents               int
	}{
		{"Alder Jacket", "Black Green", "S M", 12000}, {"Birch Jacket", "Black Red", "S M", 11000}, {"Cedar Jacket", "Green Red", "M L", 13000},
		{"Dune Jacket", "Blue Yellow", "S M", 8000}, {"Elm Jacket", "White Blue", "M L", 6450},
		{"Fjord Scarf", "Red Blue", "", 3000}, {"Glen Scarf", "Green White", "", 2400}, {"Harbor Scarf", "Black Yellow", "", 2750},
		{"Inlet Mug", "", "", 1400}, {"Jetty Mug", "", "", 1899},
	} {
		w := ware{ID: 100 * (i + 1), Handle: strings.ToLower(strings.ReplaceAll(row.name, " ", "-")), Name: waresSay(language, row.name), Kind: waresSay(language, strings.Fields(row.name)[1])}
		for color := range strings.FieldsSeq(row.colors) {
			w.Colors = append(w.Colors, waresSay(language, color))
		}
		w.Sizes = strings.Fields(row.sizes)
		for color := range strings.SplitSeq(row.colors, " ") {
			for size := range strings.SplitSeq(row.sizes, " ") {
				n := len(w.Variants)
				w.Variants = append(w.Variants, wareVariant{w.ID + n + 1, fmt.Sprintf("%c-%d", row.name[0], n+1), waresSay(language, color), size, row.cents + 500*n, n != 2})
			}
		}
		all = append(all, w)
	}
	return all
}

// waresNamed returns the products whose name or kind has a term.
func waresNamed(language, term string) []ware {
	return slices.DeleteFunc(wares(language), func(w ware) bool {
		return !strings.Contains(strings.ToLower(w.Name+" "+w.Kind), strings.ToLower(term))
	})
}

// waresSheet writes an export with rows for each variant; n is its place in its product.
func waresSheet(header string, rows func(w ware, v wareVariant, n int) string) string {
	sheet := header + "\n"
	for _, w := range wares("en") {
		for n, v := range w.Variants {
			sheet += rows(w, v, n)
		}
	}
	return sheet
}

// waresNative is the stock as a native catalog.
func waresNative() string {
	return waresSheet("variant_id,product_id,sku,name,name@zh,price,currency,in_stock,category,category@zh,color,color@zh,size", func(w ware, v wareVariant, _ int) string {
		return fmt.Sprintf("%s,%s,%s,%s,%s,%s,USD,%t,%s,%s,%s,%s,%s\n",
			v.SKU, w.Handle, v.SKU, w.Name, waresChinese[w.Name], v.Price(), v.InStock, w.Kind, waresChinese[w.Kind], v.Color, waresChinese[v.Color], v.Size)
	})
}

// waresShopify is the product CSV, which has no IDs, SKUs, stock or currency, and its translations.
func waresShopify() (products, translations string) {
	products = waresSheet("Handle,Title,Type,Published,Option1 Name,Option1 Value,Option2 Name,Option2 Value,Variant SKU,Variant Inventory Tracker,Variant Price", func(w ware, v wareVariant, n int) string {
		head, first, second := ",,", "", ""
		if n == 0 {
			head, first, second = w.Name+","+w.Kind+",true", map[bool]string{true: "Title", false: "Color"}[v.Color == ""], map[bool]string{false: "Size"}[v.Size == ""]
		}
		return fmt.Sprintf("%s,%s,%s,%s,%s,%s,,shopify,%s\n", w.Handle, head, first, cmp.Or(v.Color, "Default Title"), second, v.Size, v.Price())
	})
	translations = waresSheet("Type,Identification,Field,Locale,Market,Status,Default content,Translated content", func(w ware, v wareVariant, n int) string {
		row := func(kind string, id int, field, text string) string {
			return fmt.Sprintf("%s,'%d,%s,zh-CN,,,%s,%s\n", kind, id, field, text, waresChinese[text])
		}
		rows := row("PRODUCT_OPTION_VALUE", v.ID, "name", v.Color)
		if n == 0 {
			rows += row("PRODUCT", w.ID, "handle", w.Handle) + row("PRODUCT", w.ID, "title", w.Name) + row("PRODUCT", w.ID, "product_type", w.Kind)
		}
		return rows
	})
	return products, translations
}

// waresBigCommerce is the modern export, where a category is a bare number.
func waresBigCommerce() string {
	return waresSheet("Item,ID,Name,Type,SKU,Options,Inventory Tracking,Current Stock,Price,Sale Price,Categories,Product URL,Is Visible", func(w ware, v wareVariant, n int) string {
		rows, stock := "", map[bool]int{true: 4}[v.InStock]
		if v.Color == "" {
			return fmt.Sprintf("Product,%d,%s,physical,%s,,product,%d,%s,0.00,23,/%s/,TRUE\n", w.ID, w.Name, v.SKU, stock, v.Price(), w.Handle)
		} else if n == 0 {
			rows = fmt.Sprintf("Product,%d,%s,physical,P%d,,variant,0,%s,0.00,21,/%s/,TRUE\n", w.ID, w.Name, w.ID, v.Price(), w.Handle)
		}
		options := "Type=Swatch|Name=Color|Value=" + v.Color + "[#123456]"
		if v.Size != "" {
			options += "Type=Dropdown|Name=Size|Value=" + v.Size
		}
		return rows + fmt.Sprintf("Variant,%d,,,%s,%s,,%d,%s,0.00,,,\n", v.ID, v.SKU, options, stock, v.Price())
	})
}

// waresWooCommerce is the product CSV, which has no links or currency.
func waresWooCommerce() string {
	return waresSheet("ID,Type,SKU,Name,Published,In stock?,Sale price,Regular price,Categories,Parent,Attribute 1 name,Attribute 1 value(s),Attribute 2 name,Attribute 2 value(s)", func(w ware, v wareVariant, n int) string {
		rows, stock, size := "", map[bool]int{true: 1}[v.InStock], map[bool]string{false: "Size"}[v.Size == ""]
		if v.Color == "" {
			return fmt.Sprintf("%d,simple,%s,%s,1,%d,,%s,%s,,,,,\n", w.ID, v.SKU, w.Name, stock, v.Price(), w.Kind)
		} else if n == 0 {
			rows = fmt.Sprintf("%d,variable,P%d,%s,1,1,,,%s,,Color,%q,%s,%q\n", w.ID, w.ID, w.Name, w.Kind, strings.Join(w.Colors, ", "), size, strings.Join(w.Sizes, ", "))
		}
		return rows + fmt.Sprintf("%d,variation,%s,%s - %s,1,%d,,%s,,P%d,Color,%s,%s,%s\n", v.ID, v.SKU, w.Name, v.Color, stock, v.Price(), w.ID, v.Color, size, v.Size)
	})
}
