package catalog

import (
	"strings"
	"testing"
	"time"
)

// shows describes a catalog by some columns, or gives the error.
func shows(market Market, columns string, exports ...string) string {
	c, err := parseIn(market, exports...)
	if err != nil {
		return err.Error()
	}
	var rows []string
	for _, v := range c.All() {
		var cells []string
		for column := range strings.FieldsSeq(columns) {
			cells = append(cells, c.Text(v)[column])
		}
		rows = append(rows, strings.Join(cells, " "))
	}
	return strings.Join(rows, "; ")
}

func TestASaleIsOnFromItsFirstDayToItsLast(t *testing.T) {
	day := Market{Day: time.Date(2027, 3, 4, 23, 0, 0, 0, time.UTC)}
	for dates, want := range map[string]string{
		",": "8.00", "2027-03-04 0:00:00,2027-03-04 23:59:59": "8.00", ",2027-03-03 23:59:59": "10.00", "2027-03-05,": "10.00",
		",31.01.2020": "10.00", ",1/2/20 12:00 AM": "10.00", ",2027年3月4日": "8.00", `,"Mar 3, 2027"`: "10.00", ",46450": "8.00", ",46449.5": "10.00",
		"0000-00-00,0000-00-00": "8.00", ",3/4/2027": "8.00", ",2/4/2027": "day or the month first", "2/4/2027,2020-01-01": "10.00", ",soon": "is not a date",
	} {
		for _, header := range []string{"sku,kind,price,sale_price,sale_starts,sale_ends", "SKU,Type,Regular price,Sale price,Date sale price starts,Date sale price ends"} {
			if got := shows(day, Price, header+"\nA,simple,10,8,"+dates); !strings.Contains(got, want) {
				t.Errorf("%s under %s gave %s, want %s", dates, header, got, want)
			}
		}
	}
	const feed = "id\tlink\tprice\tsale_price\tsale_price_effective_date\nA\t/a\t10 USD\t8 USD\t2020-02-24T13:00-0800/2020-02-29T15:30-0800\n"
	if got := shows(day, Price, feed); got != "10.00" {
		t.Errorf("a feed's past sale gave %s", got)
	}
}

func TestAMarketPicksItsPricesAndAddsItsTax(t *testing.T) {
	const export = "Handle,Variant SKU,Variant Price,Included / Sweden,Price / Sweden,Included / Norway,Price / Norway\n" +
		"a,A,100,true,1399,true,\nb,B,50,true,,true,\nc,C,10,false,99,true,\n"
	for want, market := range map[string]Market{
		"A 100.00; B 50.00; C 10.00": {Name: "Norway"},
		"A 1399.00":                  {Name: "se"},
		"A 122.00; B 62.00; C 14.00": {Tax: Tax{Rate: 0.2, Fixed: 2}},
		"A 108.00; B 54.00; C 11.00": {Tax: Tax{Rate: 0.08}, Currency: "JPY"},
	} {
		if got := shows(market, "sku price", export); got != want {
			t.Errorf("%+v gave %s, want %s", market, got, want)
		}
	}
	const views = "sku,store_view_code,name,price\nA,,Pan,10\nA,swiss,Pfanne,12\n"
	if got := shows(Market{Name: "swiss", Locales: map[string]string{"swiss": "de-CH"}}, "price name@de-ch", views); got != "12.00 Pfanne" {
		t.Errorf("a store view gave %s", got)
	}
}

func TestWhatSearchCannotReturnIsLeftOut(t *testing.T) {
	for _, export := range []string{
		"Handle,Variant SKU,Variant Price,Status\na,A,1,active\nb,B,1,unlisted\n",
		`[{"handle": "a", "variants": [{"id": 1, "sku": "A", "price": 1}]}, {"handle": "b", "status": "UNLISTED", "variants": [{"id": 2, "price": 1}]}]`,
		"Type,SKU,Published,Visibility in catalog,Regular price,Parent\nsimple,A,1,search,1,\nsimple,B,2,visible,1,\nsimple,C,1,hidden,1,\nsimple,D,1,catalog,1,\n" +
			"variable,E,2,visible,,\nvariation,E1,1,visible,1,E\nvariation,F1,1,visible,1,\n",
		"sku,price,published\nA,1,yes\nB,1,draft\nC,1,0\n",
	} {
		if got := shows(Market{}, SKU, export); got != "A" {
			t.Errorf("%s\nsells %s", export, got)
		}
	}
}
