package catalog

import (
	"strings"
	"testing"
)

func TestAPlainTableWithUnreadMeaningIsRefused(t *testing.T) {
	for export, want := range map[string]string{
		"sku,name,price,Active\nA,Pan,5,1\nB,Pot,6,0":                       "--map published=Active",
		"sku,name,price,status\nA,Pan,5,active\nB,Pot,6,draft":              "--map published=status",
		"sku,name,price,Is hidden\nA,Pan,5,no\nB,Pot,6,yes":                 "--map 'hidden=Is hidden'",
		"sku,name,price,special_price\nA,Pan,5,4":                           "--map sale_price=special_price",
		"sku,name,price,Kampanj\nA,Pan,50.00,39.00\nB,Pot,60.00,":           "--map sale_price=Kampanj",
		"sku,name,price,Discount (%)\nA,Pan,50,10":                          "--map 'discount_percent=Discount (%)'",
		"sku,name,price,sale_price,Sale until\nA,Pan,5,4,2020-01-31":        "--map 'sale_ends=Sale until'",
		"sku,name,price,Huvud\nA,Pan,5,\nA1,Pan,5,A\nA2,Pan,6,A":            "--map product_id=Huvud",
		"sku,name,price,Row\nA,Pan,5,parent\nA1,Pan,5,child":                "--map row_kind=Row",
		"sku,name,price,discount\nA,Pan,50,10":                              "--map discount=discount",
		"sku,Title,price\nA,Pan,5":                                          "--map name=Title",
		"sku,name,price\nA,Pan,5\nA1,,5\nA2,,6":                             `nothing under "name"`,
		"sku,name,Price,extra\nA,Pan,0,5\nB,Pot,,6\nC,Lid,0.00,2\nD,Cup,1,": `a zero, under "Price"`,
	} {
		if got := shows(Market{}, SKU, export); !strings.Contains(got, want) {
			t.Errorf("%s\ngave %s, want %s", export, got, want)
		}
	}
}

func TestAPlainTableIsReadAsItSays(t *testing.T) {
	for export, want := range map[string]string{
		"sku,name,price,status,cost,weight,list_price,on_sale\nA,Pan,5.00,active,3.00,4.50,7,yes\nB,Pot,6.00,active,,,8,no": "Pan 5.00; Pot 6.00",
		"sku,name,price,size,speed\nA,Bat,5,child,variable\nB,Saw,6,adult,fixed":                                            "Bat 5.00; Saw 6.00",
		"sku,name,price,published\nA,Atlas,5,1998":                                                                          "Atlas 5.00",
		"sku,name,price,Sale Price\nA,Pan,14,9\nB,Pot,6,0\nC,Lid,2,3":                                                       "Pan 9.00; Pot 6.00; Lid 2.00",
		"sku,product_id,name,price,size\nA,,Pan,5,\nA1,A,,,S\nA2,A,,6,L\nB,,Pot,7,":                                         "Pan 5.00; Pan 6.00; Pot 7.00",
	} {
		if got := shows(Market{}, "name price", export); got != want {
			t.Errorf("%s\ngave %s, want %s", export, got, want)
		}
	}
}
