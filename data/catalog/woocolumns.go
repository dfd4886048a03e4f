package catalog

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"sameshelf/data/match"
	"sameshelf/data/table"
)

// WooCommerce writes its headers in the admin's language, but always writes its
// columns in one order, and never translates their values. So a column that is
// not known by name is found by where it stands and what it holds.

// A wooField is one of the export's columns, under its English header.
type wooField string

// The fields that are read.
const (
	wooID         wooField = "ID"
	wooType       wooField = "Type"
	wooSKU        wooField = "SKU"
	wooName       wooField = "Name"
	wooPublished  wooField = "Published"
	wooVisibility wooField = "Visibility in catalog"
	wooSaleStarts wooField = "Date sale price starts"
	wooSaleEnds   wooField = "Date sale price ends"
	wooInStock    wooField = "In stock?"
	wooSalePrice  wooField = "Sale price"
	wooPrice      wooField = "Regular price"
	wooCategories wooField = "Categories"
	wooTags       wooField = "Tags"
	wooParent     wooField = "Parent"
	wooBrands     wooField = "Brands"
)

// A wooColumn is a place in the export's order.
type wooColumn struct {
	field wooField
	holds *regexp.Regexp // its folded cells; nil for any text
	// worth is how likely a person is to have kept it, in an export of some columns only.
	worth    int
	optional bool     // some versions do not write it
	chinese  []string // its other known headers
}

var (
	wooTypes        = regexp.MustCompile(`^(simple|variable|variation|grouped|external)(, ?\w+)*$`)
	wooFlag         = regexp.MustCompile(`^([01](\.0)?|true|false)$`)
	wooNumber       = regexp.MustCompile(`^\PL{0,3}\d[\d.,' ]*\PL{0,3}$`)
	wooCount        = regexp.MustCompile(`^(-?\d+(\.0)?|parent)$`)
	wooDate         = regexp.MustCompile(`\d[-/.年 ]\w+[-/.月 ]\d|^\d{5}(\.\d+)?$`)
	wooVisibilities = regexp.MustCompile(`^(visible|catalog|search|hidden)$`)
	wooTaxStates    = regexp.MustCompile(`^(taxable|shipping|none)$`)
	wooText         = regexp.MustCompile(`\pL`)
	wooLink         = regexp.MustCompile(`://`)
	wooWords        = regexp.MustCompile(`^[^:]*(\pL|:[^/])[^:]*$`)
)

// wooOrder is the exporter's order of columns.
var wooOrder = []wooColumn{
	{field: wooID, holds: regexp.MustCompile(`^\d+(\.0)?$`), worth: 4},
	{field: wooType, holds: regexp.MustCompile(`^[a-z_-]+(, ?\w+)*$`), worth: 4, chinese: []string{"类型", "類型"}},
	{field: wooSKU, worth: 4, chinese: []string{"货号", "貨號"}},
	{field: "GTIN, UPC, EAN, or ISBN", holds: regexp.MustCompile(`^[\d.,e+x-]+$`), optional: true},
	{field: wooName, holds: wooText, worth: 8, chinese: []string{"名称", "名稱"}},
	{field: wooPublished, holds: regexp.MustCompile(`^((-1|[012])(\.0)?|true|false)$`), worth: 4, chinese: []string{"已发布", "已發佈", "已發布"}},
	{field: "Is featured?", holds: wooFlag},
	{field: wooVisibility, holds: wooVisibilities, worth: 8},
	{field: "Short description", holds: wooText},
	{field: "Description", holds: wooText},
	{field: wooSaleStarts, holds: wooDate, worth: 2},
	{field: wooSaleEnds, holds: wooDate, worth: 2},
	{field: "Tax status", holds: wooTaxStates, worth: 8},
	{field: "Tax class", holds: regexp.MustCompile(`^[a-z%][\w%-]*$`)},
	{field: wooInStock, holds: regexp.MustCompile(`^([01](\.0)?|true|false|backorder)$`), worth: 4, chinese: []string{"有货?", "有庫存?", "有库存?"}},
	{field: "Stock", holds: wooCount},
	{field: "Low stock amount", holds: wooCount, optional: true},
	{field: "Backorders allowed?", holds: regexp.MustCompile(`^([01](\.0)?|true|false|notify)$`)},
	{field: "Sold individually?", holds: wooFlag},
	{field: "Weight", holds: wooNumber},
	{field: "Length", holds: wooNumber},
	{field: "Width", holds: wooNumber},
	{field: "Height", holds: wooNumber},
	{field: "Allow customer reviews?", holds: wooFlag},
	{field: "Purchase note", holds: wooText},
	{field: wooSalePrice, holds: wooNumber, worth: 4, chinese: []string{"促销价格", "促销价", "特價"}},
	{field: wooPrice, holds: wooNumber, worth: 8, chinese: []string{"常规售价", "常规价格", "原價"}},
	{field: wooCategories, holds: wooWords, worth: 2, chinese: []string{"分类", "分類"}},
	{field: wooTags, chinese: []string{"标签", "標籤"}},
	{field: "Shipping class"},
	{field: "Images", holds: wooLink},
	{field: "Download limit", holds: wooCount},
	{field: "Download expiry days", holds: wooCount},
	{field: wooParent, worth: 8, chinese: []string{"父级", "上層"}},
	{field: "Grouped products"},
	{field: "Upsells"},
	{field: "Cross-sells"},
	{field: "External URL", holds: wooLink},
	{field: "Button text"},
	{field: "Position", holds: wooCount},
}

// wooSample is how many rows decide what a column holds.
const wooSample = 2000

// A wooLayout says where an export has each field.
type wooLayout struct {
	fields     map[wooField]table.Column
	attributes []wooAttribute
}

type wooAttribute struct{ name, values table.Column }

func (l wooLayout) column(field wooField) table.Column {
	if column, ok := l.fields[field]; ok {
		return column
	}
	return table.Absent
}

// namedWooColumns finds the fields whose headers are known.
func namedWooColumns(t *table.Table) map[wooField]table.Column {
	named := map[wooField]table.Column{}
	for _, c := range append(slices.Clone(wooOrder), wooColumn{field: wooBrands, chinese: []string{"品牌"}}) {
		if names := append([]string{string(c.field)}, c.chinese...); t.Has(names...) {
			named[c.field] = t.Column(names...)
		}
	}
	return named
}

func isWooCommerce(t *table.Table) bool {
	if t.Has(string(wooType), "类型", "類型") && t.Has(string(wooPrice), "常规售价", "常规价格", "原價") {
		return true
	}
	return len(t.Header) > 3 && !t.Has(Price) && wooTypeColumn(t) != table.Absent
}

// wooTypeColumn finds the column of product types, which is the first or follows the IDs.
func wooTypeColumn(t *table.Table) table.Column {
	rows := t.Peek(100)
	for i, header := range t.Header[:min(2, len(t.Header))] {
		isType := func(row table.Row) bool { return wooTypes.MatchString(match.Fold(row.Get(table.Column(i)))) }
		// A title's cells and a row of the export would not do as headers.
		isHeader := header != "" && !wooTypes.MatchString(match.Fold(header)) && !slices.Contains(t.Header[:4], "")
		startsAtOnce := len(rows) > 0 && (isType(rows[0]) || i == 1 && wooCount.MatchString(rows[0].Get(0)))
		if isHeader && startsAtOnce && (slices.ContainsFunc(rows, isType) || i == 1 && hasWooStates(rows[0])) {
			return table.Column(i)
		}
	}
	return table.Absent
}

// hasWooStates reports whether a row has WooCommerce's visibility and tax status
// where an export has them. It knows one whose types are all a plugin's.
func hasWooStates(row table.Row) bool {
	return slices.ContainsFunc([]table.Column{6, 7}, func(at table.Column) bool {
		return wooVisibilities.MatchString(row.Get(at)) && wooTaxStates.MatchString(row.Get(at+5))
	})
}

// layOutWoo finds an export's columns. What it cannot settle is the table's fault.
func (b *builder) layOutWoo(t *table.Table) wooLayout {
	rows := t.Peek(wooSample)
	l := wooLayout{fields: namedWooColumns(t), attributes: wooAttributes(t, rows)}
	if _, named := l.fields[wooType]; !named {
		l.fields[wooType] = wooTypeColumn(t)
	}
	shape := wooShape{t, rows, maps.Clone(l.fields)}
	aligned := shape.align()
	var guessed []string
	for _, c := range wooOrder {
		if _, named := l.fields[c.field]; !named && aligned[c.field] > 0 {
			l.fields[c.field] = table.Column(aligned[c.field] - 1)
			if c.worth > 0 {
				guessed = append(guessed, fmt.Sprintf("%q as %s", t.Header[l.fields[c.field]], c.field))
			}
		}
	}
	const remedy = "export all columns, or give that column its English header"
	price, sale := l.column(wooPrice), l.column(wooSalePrice)
	stray := l.firstUnknown(t, price)
	isWhole := len(aligned) > len(wooOrder)*3/4
	switch {
	case price == table.Absent:
		t.Fail("this is a WooCommerce export, and no column of it can be told to be the %s; %s", wooPrice, remedy)
	case guessed == nil:
	case stray != table.Absent:
		t.Fail("this is a WooCommerce export, and the values under %q fit none of the columns that could stand there; correct them, delete that column, or give it its English header", t.Header[stray])
	case isWhole:
	case aligned[wooSalePrice] > 0 && !shape.isNamed(sale) && !shareAWord(t.Header[sale], t.Header[price]):
		t.Fail("this WooCommerce export has only some columns, and %q may or may not be the %s; %s", t.Header[sale], wooSalePrice, remedy)
	default:
		b.notice("it has only some of WooCommerce's columns, which were known by their order and values: %s", strings.Join(guessed, ", "))
	}
	return l
}

// firstUnknown returns the first column before another that is no field, or [table.Absent]. It may be one that decides what is sold.
func (l wooLayout) firstUnknown(t *table.Table, before table.Column) table.Column {
	known := slices.Collect(maps.Values(l.fields))
	for column := range before {
		if header := t.Header[column]; !slices.Contains(known, column) && header != "" && !addedHeader.MatchString(header) && column > l.column(wooType) {
			return column
		}
	}
	return table.Absent
}

var headerNumber = regexp.MustCompile(`^[^\d:：]*(\d+)[^\d:：]*$`)

// wooAttributes finds each attribute's name and values. They are the first two
// of a run of like headers with one number, which for a download has a link in it.
func wooAttributes(t *table.Table, rows []table.Row) []wooAttribute {
	var attributes []wooAttribute
	for n := 1; t.Has(fmt.Sprintf("Attribute %d name", n)); n++ {
		attributes = append(attributes, wooAttribute{t.Column(fmt.Sprintf("Attribute %d name", n)), t.Column(fmt.Sprintf("Attribute %d value(s)", n))})
	}
	if attributes != nil {
		return attributes
	}
	numberOf := func(i int) string { return headerNumber.ReplaceAllString(match.Fold(t.Header[i]), "#$1") }
	for from, to := 0, 0; from < len(t.Header); from = to {
		for to = from + 1; to < len(t.Header) && numberOf(to) == numberOf(from) && shareAWord(t.Header[to-1], t.Header[to]); {
			to++
		}
		hasLink := slices.ContainsFunc(rows, func(row table.Row) bool { return wooLink.MatchString(row.Get(table.Column(to - 1))) })
		if to-from > 1 && to-from != 3 && !hasLink && numberOf(from) == fmt.Sprint("#", len(attributes)+1) {
			attributes = append(attributes, wooAttribute{table.Column(from), table.Column(from + 1)})
		}
	}
	return attributes
}
