package catalog

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/language/display"

	"sameshelf/data/match"
	"sameshelf/data/table"
)

func isMagento(t *table.Table) bool {
	return t.Has(SKU) && t.Has("store_view_code", "attribute_set_code", "product_online", "configurable_variations")
}

// A magentoProduct is one SKU's rows: its own, and one for each store view that changes something.
type magentoProduct struct {
	table.Row

	views map[string]table.Row
}

// A magentoReader reads Magento 2's product CSV.
type magentoReader struct {
	*builder

	t          *table.Table
	columns    map[string]table.Column
	marketView string      // the store view whose cells stand in for the defaults
	languages  [][2]string // each store view that is a language, and its locale
}

func readMagento(t *table.Table, b *builder) {
	m := &magentoReader{builder: b, t: t, columns: map[string]table.Column{}}
	products, bySKU := m.gather()
	parents := map[*magentoProduct]*magentoProduct{}
	options := map[*magentoProduct][][2]string{}
	for _, p := range products {
		for variation := range strings.SplitSeq(m.cell(p, "configurable_variations"), "|") {
			pairs := magentoPairs(variation)
			at := slices.IndexFunc(pairs, func(pair [2]string) bool { return pair[0] == SKU })
			if at < 0 {
				continue
			}
			child := bySKU[match.Fold(pairs[at][1])]
			if child == nil {
				b.skip(p.Line, pairs[at][1], noPrice)
			} else if parents[child] == nil || m.withheld(parents[child]) != "" {
				parents[child], options[child] = p, slices.Delete(pairs, at, at+1)
			}
		}
	}
	for _, p := range products {
		switch match.Fold(m.cell(p, "product_type")) {
		case "configurable":
		case "grouped", "bundle":
			b.file.Products++
			b.skip(p.Line, p.ID(m.column(SKU)), notAVariant)
		default:
			m.sell(p, parents[p], options[p])
		}
	}
}

func (m *magentoReader) column(name string) table.Column {
	if _, known := m.columns[name]; !known {
		m.columns[name] = m.t.Column(name)
	}
	return m.columns[name]
}

// cell returns a product's value in the market's store view, where an empty one is the default's.
func (m *magentoReader) cell(p *magentoProduct, name string) string {
	return cmp.Or(p.views[m.marketView].Get(m.column(name)), p.Get(m.column(name)))
}

// gather joins each SKU's rows, and works out what the store views are.
func (m *magentoReader) gather() (products []*magentoProduct, bySKU map[string]*magentoProduct) {
	bySKU = map[string]*magentoProduct{}
	setsPrices := map[string]bool{} // by store view
	for row := range m.t.Rows() {
		sku, view := match.Fold(row.ID(m.column(SKU))), match.Fold(row.Get(m.column("store_view_code")))
		if sku == "" {
			row.Fail("this row has no sku")
		}
		p := bySKU[sku]
		if p == nil { // a file for one store view has no other row
			p = &magentoProduct{Row: row, views: map[string]table.Row{}}
			bySKU[sku], products = p, append(products, p)
		}
		if view == "" {
			p.Row = row
			continue
		}
		p.views[view] = row
		setsPrices[view] = setsPrices[view] || p.Line != row.Line && row.Get(m.column(Price))+row.Get(m.column("special_price")) != ""
	}
	m.marketView = "default"
	for view := range setsPrices {
		if m.market.isCalled(view) {
			m.marketView = view
		}
	}
	for _, view := range slices.Sorted(maps.Keys(setsPrices)) {
		if locale := m.localeOf(view); locale != "" {
			m.languages = append(m.languages, [2]string{view, locale})
		} else if view != m.marketView {
			m.notice("the store view %q names no language, so it was not read; to read it as a translation, give a language that code in the study", view)
		}
		if setsPrices[view] && view != m.marketView {
			m.notice("the store view %q has prices of its own, which were not used; to use them, name it as the market (store.market, or --market)", view)
		}
	}
	return products, bySKU
}

// localeOf reads a store view's code as a locale: a study's language, de_ch, store_fr or french. It returns "" for any other.
func (m *magentoReader) localeOf(view string) string {
	words := strings.FieldsFunc(view, func(r rune) bool { return r == '_' || r == '-' })
	for _, name := range append([]string{view}, words...) {
		for code, locale := range m.market.Locales {
			if match.Fold(code) == name {
				return strings.ToLower(locale)
			}
		}
	}
	for _, name := range append([]string{strings.Join(words, "-")}, words...) {
		for _, tag := range display.Supported.Tags() {
			base, _ := tag.Base()
			if code := base.String(); len(code) == 2 && match.Language(name) == code && strings.HasPrefix(name, code) {
				return name
			} else if match.Same(name, display.English.Languages().Name(base)) || match.Same(name, display.Self.Name(language.Make(code))) {
				return code
			}
		}
	}
	return ""
}

func (m *magentoReader) isDisabled(p *magentoProduct) bool {
	state := match.Fold(m.cell(p, "product_online"))
	return strings.HasPrefix(state, "2") || state == "disabled" || isNo(state)
}

// withheld says why search cannot return a product by itself, or "".
func (m *magentoReader) withheld(p *magentoProduct) Reason {
	switch visibility := match.Fold(m.cell(p, "visibility")); {
	case m.isDisabled(p):
		return unpublished
	case visibility == "not visible individually" || visibility == "1":
		return hidden
	case visibility == "catalog" || visibility == "2":
		return notInSearch
	case !slices.Contains([]string{"", "search", "3", "4"}, visibility) && !strings.ContainsAny(visibility, ",、"):
		p.Fail("the visibility %q is not one of Magento's English ones; export with the admin in English", m.cell(p, "visibility"))
	}
	return ""
}

// sell adds a product that can be bought: a simple one, or a configurable parent's child.
func (m *magentoReader) sell(p, parent *magentoProduct, options [][2]string) {
	e := m.add(p.Line, nil)
	if parent == nil || m.withheld(parent) != "" && m.withheld(p) == "" {
		parent, options = p, nil
	}
	e.withheld = m.withheld(parent)
	if m.isDisabled(p) {
		e.withheld = unpublished
	}
	for _, source := range slices.Compact([]*magentoProduct{parent, p}) {
		m.attributes(e, source.Row, "")
		m.attributes(e, source.views[m.marketView], "")
	}
	for _, option := range options {
		if !slices.Contains([]string{"default", "display", Price, "image"}, option[0]) {
			m.option(e, option[0], option[1])
		}
	}
	sku := p.ID(m.column(SKU))
	m.set(e, VariantID, sku, SKU, sku, ProductID, parent.ID(m.column(SKU)), Name, m.cell(parent, Name), Handle, m.cell(parent, "url_key"),
		Price, m.cell(p, Price), InStock, m.stock(p))
	if isNo(m.cell(parent, "is_in_stock")) && parent != p {
		m.set(e, InStock, "false")
	}
	e.adjustments = adjustments{salePrice: m.cell(p, "special_price"), starts: m.cell(p, "special_price_from_date"), ends: m.cell(p, "special_price_to_date")}
	// Each path starts at the store's root, which shoppers never see.
	m.categories(e, magentoRoot.ReplaceAllString(cmp.Or(m.cell(parent, "categories"), m.cell(p, "categories")), "$1"), ",", "/")
	for _, l := range m.languages {
		view, suffix := l[0], "@"+l[1]
		m.set(e, Name+suffix, parent.views[view].Get(m.column(Name)), Handle+suffix, parent.views[view].Get(m.column("url_key")))
		if own := p.views[view].Get(m.column(Name)); own != "" && p != parent { // a tool may give a child's own name
			m.also(e, Name, m.cell(p, Name))
			m.set(e, Name+alsoSuffix+suffix, own)
		}
		m.attributes(e, parent.views[view], suffix)
		m.attributes(e, p.views[view], suffix)
	}
}

var magentoRoot = regexp.MustCompile(`(?i)(^|,)\s*([^,/]+/|default category\s*$|default category\s*,)`)

func (m *magentoReader) stock(p *magentoProduct) string {
	if isNo(m.cell(p, "manage_stock")) && m.cell(p, "use_config_manage_stock") != "1" {
		return "true"
	}
	return cmp.Or(m.cell(p, "is_in_stock"), m.cell(p, "qty"))
}

// magentoOwn matches the attributes that Magento keeps for itself, and never shows.
var magentoOwn = regexp.MustCompile(`^(has_options|required_options|quantity_and_stock_status|cost|links_\w+|samples_title|shipment_type|ts_\w+|\w+_label)$`)

// attributes reads a row's attributes, under names that end in a suffix.
func (m *magentoReader) attributes(e *entry, row table.Row, suffix string) {
	for _, pair := range magentoPairs(row.Get(m.column("additional_attributes"))) {
		if magentoOwn.MatchString(pair[0]) {
			continue
		}
		name, values := m.attributeName(pair[0]), splitEscaped(pair[1], "|")
		m.set(e, name+suffix, strings.Join(values, ", "))
		if len(values) > 1 && suffix == "" {
			m.also(e, name, values...)
		}
	}
}

// magentoCode matches the start of a pair. A value may have commas, which Magento does not escape.
var magentoCode = regexp.MustCompile(`(?:^|,)\s*([A-Za-z]\w*)=`)

// magentoPairs reads "color=Blue,size=L".
func magentoPairs(cell string) [][2]string {
	var pairs [][2]string
	values := magentoCode.Split(cell, -1)
	for i, code := range magentoCode.FindAllStringSubmatch(cell, -1) {
		value := strings.TrimSpace(values[i+1])
		if len(value) > 1 && value[0] == '"' && strings.HasSuffix(value, `"`) {
			value = strings.NewReplacer(`"|"`, "|", `""`, `"`).Replace(value[1 : len(value)-1])
		}
		pairs = append(pairs, [2]string{strings.ToLower(code[1]), value})
	}
	return pairs
}
