package main

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
)

var oneScriptProducts = strings.Fields("青瓷茶杯 紫砂茶壶 竹编茶盘 玻璃公道杯 铸铁水壶")

// serveOneScript is a shop that keeps each page's path in a parameter, and does not state its language.
// Each page also reports the visit, and never reads the answer.
func serveOneScript(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	page := `<form action=/><input type=search name=wd></form><script>fetch("/?s=visit/count")</script>`
	for i, name := range oneScriptProducts {
		address := fmt.Sprintf("ware/show/%d.html", 10+i)
		if r.FormValue("s") == address {
			page += fmt.Sprintf(`<title>%[1]s</title><h1>%[1]s</h1><p class=price>￥%[2]d.00</p><button>加入购物车</button>`, name, 30+i)
		} else if r.FormValue("wd") == name {
			page += fmt.Sprintf(`<title>%[1]s</title><div><a href="/?s=%[3]s"><p>%[1]s</p><p class=price>￥%[2]d.00</p></a></div>`, name, 30+i, address)
		}
	}
	fmt.Fprint(w, "<!doctype html>", page)
}

func TestShopServedByOneScript(t *testing.T) {
	r := serveRig(t, http.HandlerFunc(serveOneScript))
	export := "sku,name,price,currency\n"
	for i, name := range oneScriptProducts {
		export += fmt.Sprintf("T%d,%s,%d,CNY\n", i, name, 30+i)
	}
	study, o := shopInit(t, r.URL, "--catalog", shopExport(t, export))
	says(t, o.stdout, "does not state its language", "Languages: zh.")
	// A session that waited for each unread answer would run out of time.
	edit(t, study, "seconds: 120", "seconds: 30")
	says(t, shopFindsAll(t, study, 1).stdout, "opened 5 of 5; read price on 5 of 5")
}
