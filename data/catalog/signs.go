package catalog

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"sameshelf/data/match"
	"sameshelf/data/shell"
	"sameshelf/data/table"
)

// A plain table may come from a platform that has no reader here. Taken at its
// word it would make a wrong answer key, so it is refused if a column looks as
// if it changes what is sold, or at what price.

// signSample is how many rows are looked at.
const signSample = 5000

// A plainTable is a native or mapped table, before it is read.
type plainTable struct {
	*table.Table

	names   []string // its columns' native names
	directs []bool   // by column: it says whether a row is for sale, or at what price
	rows    []table.Row
	mapped  map[string]string
}

// A sign is a column that needs a person's word, and the native name that would settle it.
type sign struct{ column, looksLike, name string }

// Headers are matched in their snake_case spelling.
var (
	stateHeader    = regexp.MustCompile(`(^|_)(active|enabled|visible|visibility|status|state|online|publish(ed)?|hidden|disabled|draft|archived|deleted|aktiv|actif|activo|sichtbar)(_|$)|上架|发布|發[佈布]|状态|狀態`)
	discountHeader = regexp.MustCompile(`(^|_)(sale|special|promo\w*|discount\w*|reduction|reduced|offer|rabatt|remise|oferta)(_|$)|angebot|促[销銷]|折扣|特[价價]`)
	nameHeader     = regexp.MustCompile(`(^|_)(title|name|nom|nombre|titel|bezeichnung)$|^(product|item|article)$|名称|名稱|品名|标题|標題`)
	cents          = regexp.MustCompile(`[.,]\d\d(\D|$)`)
)

func (p plainTable) column(name string) table.Column {
	return table.Column(slices.Index(p.names, name))
}

// cells returns a column's cells that are not empty.
func (p plainTable) cells(column table.Column) []string {
	var cells []string
	for _, row := range p.rows {
		if cell := row.Get(column); cell != "" {
			cells = append(cells, cell)
		}
	}
	return cells
}

// refuse fails the table if it has signs of meaning that would not be read.
// isFirst says that no earlier file has given the variants their names and prices.
func (p plainTable) refuse(isFirst bool) {
	var signs []sign
	for i, name := range p.names {
		_, isMapped := p.mapped[p.Header[i]]
		if name == "" || isMapped || p.directs[i] || isNativeColumn(name) || strings.Contains(name, "@") {
			continue
		}
		if s := p.signIn(table.Column(i), isFirst); s.name != "" {
			signs = append(signs, s)
		}
	}
	if signs != nil {
		var said, maps []string
		for _, s := range signs {
			said, maps = append(said, fmt.Sprintf("%q looks like %s", s.column, s.looksLike)), append(maps, mapFlag(s.name, s.column))
		}
		p.Fail("%s. To read it so, add %s (in a study, under columns). To keep a column as a plain attribute, map it to any other name, as in %s",
			strings.Join(said, ", and "), strings.Join(maps, " "), mapFlag("note", signs[0].column))
	}
	if !isFirst {
		return
	}
	if price := p.column(Price); price != table.Absent && len(p.rows) > 1 && 2*len(slices.DeleteFunc(p.cells(price), isZero)) < len(p.rows) {
		p.Fail("most rows have no price, or a zero, under %q; if the prices are in another column, name it with --map price=COLUMN, or else delete the rows that are not for sale", p.Written(price))
	}
	if name := p.column(Name); name != table.Absent && 2*len(p.cells(name)) < len(p.rows) && p.column(ProductID) == table.Absent {
		p.Fail("most rows have nothing under %q, as if they were variants of the row above; give each a name, or name the column that has them with --map name=COLUMN", p.Written(name))
	}
}

// mapFlag writes a --map that can be pasted.
func mapFlag(name, column string) string {
	pair := name + "=" + column
	if strings.ContainsAny(pair, `,"`) {
		pair = `"` + strings.ReplaceAll(pair, `"`, `""`) + `"`
	}
	return "--map " + shell.Quote(pair)
}

func isZero(cell string) bool {
	amount, ok := match.Number(cell)
	return ok && amount.Amount.IsZero()
}

// signIn says what an attribute's column may really be.
func (p plainTable) signIn(column table.Column, isFirst bool) sign {
	header, cells := p.names[column], p.cells(column)
	lacks := func(name string) bool {
		at := p.column(name)
		return at == table.Absent || slices.Contains(directives, name) && !p.directs[at]
	}
	s := sign{column: p.Header[column]}
	switch {
	case len(cells) == 0:
	case lacks(published) && lacks(hiddenColumn) && stateHeader.MatchString(header) && !strings.Contains(header, "stock") && withholdsAny(header, cells):
		s.looksLike, s.name = "whether a row is for sale", published
		if negativeHeader.MatchString(header) {
			s.name = hiddenColumn
		}
	case lacks(Price):
	case lacks(salePrice) && p.isBelowPrice(column, discountHeader.MatchString(header)):
		s.looksLike, s.name = "a sale price", salePrice
	case discountHeader.MatchString(header) && isDate(cells[0]):
		s.looksLike, s.name = "a date of a sale", saleStarts
		if endHeader.MatchString(header) {
			s.name = saleEnds
		}
	case discountHeader.MatchString(header) && slices.ContainsFunc(cells, isAmount):
		s.looksLike, s.name = "a discount (map it as discount_percent if it is one)", discount
		if strings.Contains(p.Header[column], "%") || strings.Contains(header, "percent") {
			s.looksLike, s.name = "a discount", discountPercent
		}
	case lacks(ProductID) && p.namesOtherRows(column, cells):
		s.looksLike, s.name = "each variant's product", ProductID
	case lacks(rowKind) && namesKindsOfRow(cells):
		s.looksLike, s.name = "the kind of each row, of which only variants are for sale", rowKind
	case isFirst && lacks(Name) && nameHeader.MatchString(header) && !strings.Contains(header, "option"):
		s.looksLike, s.name = "the products' names", Name
	}
	return s
}

var (
	negativeHeader = regexp.MustCompile(`hidden|disabled|draft|archived|deleted`)
	endHeader      = regexp.MustCompile(`(^|_)(to|ends?|until|expir\w*)(_|$)|结束|截止`)
)

// namesKindsOfRow reports whether a column sorts rows into products and their variants. A word
// with an everyday sense, as in a child's size or a variable speed, counts only beside its counterpart.
func namesKindsOfRow(cells []string) bool {
	has := func(words ...string) bool {
		return slices.ContainsFunc(cells, func(cell string) bool { return slices.Contains(words, match.Fold(cell)) })
	}
	return has("variant", "variation", "configurable") || has("parent", "variable") && has("child", "simple")
}

// withholdsAny reports whether a column of states would take any row off sale.
func withholdsAny(header string, cells []string) bool {
	return slices.ContainsFunc(cells, func(cell string) bool {
		isOn, ok := publishedState(cell)
		return ok && isOn == negativeHeader.MatchString(header)
	})
}

func isDate(cell string) bool { return strings.ContainsAny(cell, "-/年") && len(table.Days(cell)) > 0 }

// isAmount reports whether a cell is a number that is not a yes or a no.
func isAmount(cell string) bool {
	_, isNumber := match.Number(cell)
	_, isFlag := match.Bool(cell)
	return isNumber && !isFlag && !isZero(cell)
}

// isBelowPrice reports whether a column's amounts are each a good part of the
// row's price. Unless its header says so, it must also be left empty in some rows, and be written as money is.
func (p plainTable) isBelowPrice(column table.Column, isCalledSo bool) bool {
	reduced, others := 0, 0
	for _, row := range p.rows {
		cell := row.Get(column)
		if cell == "" || isZero(cell) {
			others++
			continue
		}
		own, isNumber := match.Number(cell)
		price, _ := match.Number(row.Get(p.column(Price)))
		share := own.Amount.InexactFloat64() / price.Amount.InexactFloat64()
		isMoney := isNumber && (own.Unit == "" || match.IsCurrency(own.Unit)) && (isCalledSo || cents.MatchString(cell) && cents.MatchString(row.Get(p.column(Price))))
		if !isMoney || share < 0.4 || share > 1 {
			return false
		}
		reduced++
	}
	header := p.names[column]
	return reduced > 0 && (isCalledSo && !strings.Contains(header, "discount") || isCalledSo && strings.Contains(header, "price") || !isCalledSo && others > 0 && !notShown.MatchString(header))
}

// notShown matches the header of an amount that is not what a shopper pays.
var notShown = regexp.MustCompile(`cost|wholesale|net|purchase|weight|length|width|height|成本|进价`)

// namesOtherRows reports whether each of a column's cells is another row's ID.
func (p plainTable) namesOtherRows(column table.Column, cells []string) bool {
	own := cmp.Or(p.column(VariantID)+1, p.column(SKU)+1) - 1
	if len(cells) == len(p.rows) || !strings.Contains(p.names[column], "parent") && isAmount(cells[0]) {
		return false
	}
	ids := map[string]bool{}
	for _, row := range p.rows {
		ids[row.Get(own)] = ids[row.Get(own)] || row.Get(column) == ""
	}
	return !slices.ContainsFunc(cells, func(cell string) bool { return !ids[cell] })
}
