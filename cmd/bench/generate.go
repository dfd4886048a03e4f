//go:build linux

package main

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
)

var colors = [4][2]string{{"red", "红色"}, {"blue", "蓝色"}, {"green", "绿色"}, {"black", "黑色"}}

// generate writes a study with a catalog of four colors to a product, and a
// worksheet with misses, false fits, unknown references and timeouts in it.
// In a full one, labels are also computed from requirements, and sessions state
// facts. The catalog is also there as Shopify's export and its translations.
func (b *bench) generate(variants, needs, repeats int, full bool) (dir string) {
	dir = b.fresh(fmt.Sprint("generated-", variants, "-", needs))
	check(os.MkdirAll(dir, 0o755))
	random := rand.New(rand.NewPCG(7, uint64(needs)))
	var catalog, export, translations, cases, sheet bytes.Buffer
	// line ends a row, after the cells that only a full study has.
	line := func(file *bytes.Buffer, format string, cells ...any) {
		if full {
			fmt.Fprintf(file, format, cells...)
		}
		file.WriteByte('\n')
	}
	catalog.WriteString("variant_id,product_id,name,name@zh,category,price,currency,in_stock,color,color@zh\n")
	export.WriteString("Handle,Title,Option1 Name,Option1 Value,Variant SKU,Variant Price\n")
	translations.WriteString("Type,Identification,Field,Locale,Market,Status,Default content,Translated content\n")
	for v := range variants {
		product, price, color := v/4, 10+v%90, colors[v%4]
		fmt.Fprintf(&catalog, "V%d,P%d,Item %[2]d,商品%[2]d,Kind %d,%d.50,USD,true,%s,%s\n", v, product, product%40, price, color[0], color[1])
		fmt.Fprintf(&export, "item-%d,Item %[1]d,Color,%s,V%d,%d.50\n", product, color[0], v, price)
		fmt.Fprintf(&translations, "PRODUCT_OPTION_VALUE,%d,name,zh,,,%s,%s\n", v, color[0], color[1])
	}
	cases.WriteString("id,family,request@en,request@zh,qualifying")
	line(&cases, ",name,color,price")
	sheet.WriteString("need,language,route,repeat,status,shortlist,ending,searches,seconds")
	line(&sheet, ",facts")
	for n := range needs {
		answer := random.IntN(variants)
		fmt.Fprintf(&cases, "need-%d,family %d,Find item %[1]d,找商品%[1]d,V%[3]d", n, n%6, answer)
		line(&cases, ",Item %d,%s,<= %d", answer/4, colors[answer%4][0], 11+answer%90)
		for i := range 4 * repeats {
			status, shortlist := "completed", fmt.Sprint("V", answer)
			switch random.IntN(50) {
			case 0:
				status = "timeout"
			case 1:
				shortlist = fmt.Sprint("V", (answer+1)%variants)
			case 2:
				shortlist += fmt.Sprint(";unknown-", n)
			case 3, 4, 5:
				shortlist = ""
			}
			fmt.Fprintf(&sheet, "need-%d,%s,%s,%d,%s,%s,,%d,%.2f", n, []string{"en", "zh"}[i%2], []string{"page", "tool"}[i/2%2], i/4+1, status, shortlist, 1+i%3, 30*random.Float64())
			line(&sheet, ",V%d:price=$%d.50;V%[1]d:color=%[3]s", answer, 10+answer%90, colors[answer%4][i%2])
		}
	}
	study := fmt.Sprintf("catalog: catalog.csv\ncases: cases.csv\nrepeats: %d\ngate: {coverage: 0.85, consistency: 0.8}\n"+
		"languages: {en: {url: 'http://127.0.0.1/en/'}, zh: {url: 'http://127.0.0.1/zh/'}}\n", repeats)
	for name, data := range map[string][]byte{
		"catalog.csv": catalog.Bytes(), "export.csv": export.Bytes(), "translations.csv": translations.Bytes(),
		"cases.csv": cases.Bytes(), "worksheet.csv": sheet.Bytes(), "study.yaml": []byte(study),
	} {
		check(os.WriteFile(filepath.Join(dir, name), data, 0o644))
	}
	return dir
}

func (b *bench) importRun(dir string) (run string, t timing) {
	run = b.fresh(filepath.Base(dir) + "-run")
	return run, b.ours("import", filepath.Join(dir, "worksheet.csv"), "--study", filepath.Join(dir, "study.yaml"), "--out", run)
}
