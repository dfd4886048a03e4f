package catalog

import (
	"cmp"
	"fmt"
	"strings"

	"sameshelf/data/match"
	"sameshelf/data/table"
)

// wooHeaders gives each column's English, Simplified and Traditional Chinese
// names: WooCommerce exports in the language of the admin.
var wooHeaders = map[string][]string{
	"type":       {"Type", "类型", "類型"},
	"sku":        {"SKU", "貨號", "货号"},
	"name":       {"Name", "名称", "名稱"},
	"published":  {"Published", "已发布", "已發佈", "已發布"},
	"visibility": {"Visibility in catalog"},
	"stock":      {"In stock?", "有货?", "有庫存?", "有库存?"},
	"sale":       {"Sale price", "促销价格", "促销价", "特價"},
	"price":      {"Regular price", "常规售价", "常规价格", "原價"},
	"categories": {"Categories", "分类", "分類"},
	"tags":       {"Tags", "标签", "標籤"},
	"brand":      {"Brands", "品牌"},
	"parent":     {"Parent", "父级", "上層"},
}

func isWooCommerce(t *table.Table) bool {
	return t.Has(wooHeaders["type"]...) && t.Has(wooHeaders["price"]...)
}

func readWooCommerce(t *table.Table, b *builder) {
	col := map[string]table.Column{"id": t.Column("ID")}
	for key, names := range wooHeaders {
		col[key] = t.Column(names...)
	}
	var attributes [][2]table.Column
	for n := 1; ; n++ {
		numbered := func(patterns ...string) table.Column {
			for i := range patterns {
				patterns[i] = fmt.Sprintf(patterns[i], n)
			}
			return t.Column(patterns...)
		}
		name := numbered("Attribute %d name", "属性 %d 名称", "屬性 %d 名稱")
		if name == table.Absent {
			break
		}
		attributes = append(attributes, [2]table.Column{name, numbered("Attribute %d value(s)", "属性 %d 值", "屬性 %d 值")})
	}
	describe := func(e *entry, row table.Row) {
		state := row.Get(col["published"])
		// No search or list returns a hidden product.
		e.unpublished = isNo(state) || state == "-1" || match.Fold(row.Get(col["visibility"])) == "hidden"
		b.set(e, ProductID, cmp.Or(row.ID(col["id"]), row.ID(col["sku"])), Name, row.Get(col["name"]), "tags", row.Get(col["tags"]), "brand", row.Get(col["brand"]),
			Category, strings.ReplaceAll(leaf(strings.ReplaceAll(row.Get(col["categories"]), `\,`, "\x00"), ">", ","), "\x00", ","))
		for _, a := range attributes {
			// A list is the choices of an option; one value holds for every variation.
			if values := row.Get(a[1]); !strings.Contains(strings.ReplaceAll(values, `\,`, ""), ", ") || !strings.Contains(match.Fold(row.Get(col["type"])), "variable") {
				b.attribute(e, row.Get(a[0]), strings.ReplaceAll(values, `\,`, ","))
			}
		}
	}
	parents := map[string]*entry{}
	var units []table.Row
	for row := range t.Rows() {
		switch kind := match.Fold(row.Get(col["type"])); {
		case strings.Contains(kind, "variable"):
			parent := &entry{}
			describe(parent, row)
			parents["id:"+row.ID(col["id"])], parents[row.ID(col["sku"])] = parent, parent
		case strings.Contains(kind, "grouped") || strings.Contains(kind, "external"):
			b.file.Products++
			b.skip(row.Line, cmp.Or(row.Get(col["sku"]), row.Get(col["id"])), "not_a_variant")
		default:
			units = append(units, row)
		}
	}
	for _, row := range units {
		var e *entry
		if !strings.Contains(match.Fold(row.Get(col["type"])), "variation") {
			e = b.add(row.Line, nil)
			describe(e, row)
		} else {
			reference := row.ID(col["parent"])
			parent := cmp.Or(parents[reference], parents["id:"+strings.TrimSpace(strings.TrimPrefix(reference, "id:"))])
			if reference == "" {
				row.Fail("this variation names no parent")
				return
			} else if parent == nil { // an export of some rows only
				parent = &entry{}
				b.set(parent, ProductID, strings.TrimPrefix(reference, "id:"), Name, row.Get(col["name"]))
			}
			e = b.add(row.Line, parent)
			e.unpublished = e.unpublished || isNo(row.Get(col["published"])) || row.Get(col["published"]) == "-1"
			for _, a := range attributes {
				b.option(e, row.Get(a[0]), strings.ReplaceAll(row.Get(a[1]), `\,`, ","))
			}
		}
		e.salePrice = row.Get(col["sale"])
		b.set(e, VariantID, row.ID(col["id"]), SKU, row.ID(col["sku"]), Price, row.Get(col["price"]), InStock, row.Get(col["stock"]))
	}
}
