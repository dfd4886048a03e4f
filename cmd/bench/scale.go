//go:build linux

package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"

	"sameshelf/analyze"
	"sameshelf/data/northline"
)

// generate writes a study with a catalog of four colors to a product, and a
// worksheet with misses, false fits, unknown references and timeouts in it.
func (b *bench) generate(variants, needs, repeats int) (dir string) {
	dir = b.fresh(fmt.Sprint("generated-", variants, "-", needs))
	check(os.MkdirAll(dir, 0o755))
	random := rand.New(rand.NewPCG(7, uint64(needs)))
	colors := []string{"red,红色", "blue,蓝色", "green,绿色", "black,黑色"}
	var catalog, cases, sheet bytes.Buffer
	catalog.WriteString("variant_id,product_id,name,name@zh,category,price,currency,in_stock,color,color@zh\n")
	for v := range variants {
		fmt.Fprintf(&catalog, "V%d,P%d,Item %[2]d,商品%[2]d,Kind %d,%d.50,USD,true,%s\n", v, v/4, v/4%40, 10+v%90, colors[v%4])
	}
	cases.WriteString("id,family,request@en,request@zh,qualifying\n")
	sheet.WriteString("need,language,route,repeat,status,shortlist,ending,searches,seconds\n")
	for n := range needs {
		answer := random.IntN(variants)
		fmt.Fprintf(&cases, "need-%d,family %d,Find item %[1]d,找商品%[1]d,V%[3]d\n", n, n%6, answer)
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
			fmt.Fprintf(&sheet, "need-%d,%s,%s,%d,%s,%s,,%d,%.2f\n", n, []string{"en", "zh"}[i%2], []string{"page", "tool"}[i/2%2], i/4+1, status, shortlist, 1+i%3, 30*random.Float64())
		}
	}
	study := fmt.Sprintf("catalog: catalog.csv\ncases: cases.csv\nrepeats: %d\ngate: {coverage: 0.85, consistency: 0.8}\n"+
		"languages: {en: {url: 'http://127.0.0.1/en/'}, zh: {url: 'http://127.0.0.1/zh/'}}\n", repeats)
	for name, data := range map[string][]byte{"catalog.csv": catalog.Bytes(), "cases.csv": cases.Bytes(), "worksheet.csv": sheet.Bytes(), "study.yaml": []byte(study)} {
		check(os.WriteFile(filepath.Join(dir, name), data, 0o644))
	}
	return dir
}

func (b *bench) importRun(dir string) (run string, t timing) {
	run = b.fresh(filepath.Base(dir) + "-run")
	return run, b.ours("import", filepath.Join(dir, "worksheet.csv"), "--study", filepath.Join(dir, "study.yaml"), "--out", run)
}

// countsSQL scores a run from its own files, for a log whose references are IDs.
const countsSQL = `
with snapshot as (from read_json('RUN/frozen/catalog-1.json', maximum_object_size = 268435456)),
labels as (select unnest(labels) qualifying, generate_subscripts(labels, 1) place from snapshot),
known as (select list(r[1]) ids from (select unnest(catalog.rows) r from snapshot)),
needs as (select id need, qualifying from (select id, row_number() over () place from read_json('RUN/frozen/cases.json', columns = {id: 'varchar'})) join labels using (place)),
picks as (select need, language, route, repeat, status, qualifying, unnest(shortlist) pick, generate_subscripts(shortlist, 1) rank from 'RUN/sessions.parquet' join needs using (need)),
judged as (select *, list_contains(qualifying, pick) fits, pick in (select unnest(ids) from known) resolved from picks),
sessions as (select need, language, route, bool_or(fits and rank <= 3) and bool_and(resolved and status = 'completed') found,
  bool_or(resolved and not fits) false_fit, bool_or(not resolved) unverified from judged group by need, language, route, repeat),
by_need as (select language, route, count_if(found) found, count_if(false_fit) false_fit, count_if(unverified) unverified from sessions group by need, language, route)
select language, route, sum(found), count_if(found = REPEATS), sum(false_fit), sum(unverified) from by_need group by all order by all`

// verdict takes a million sessions from Parquet to a verdict, beside DuckDB.
func (b *bench) verdict() {
	duckdb := b.path("duckdb", "bin", "duckdb")
	if _, err := os.Stat(duckdb); err != nil {
		succeed("micromamba", "create", "-y", "-q", "-p", b.path("duckdb"), "-c", "conda-forge", "duckdb-cli")
	}
	for _, shape := range [][2]int{{125_000, 2}, {2_500, 100}} {
		run, _ := b.importRun(b.generate(2000, shape[0], shape[1]))
		query := strings.NewReplacer("RUN", run, "REPEATS", fmt.Sprint(shape[1])).Replace(countsSQL)
		var ours, theirs []float64
		var gate, duck timing
		for range b.rounds {
			gate, duck = timed([]int{1}, nil, b.program, "gate", run), succeed(duckdb, "-csv", "-noheader", "-c", query)
			ours, theirs = append(ours, gate.seconds), append(theirs, duck.seconds)
		}
		report := b.fresh("report")
		whole := b.ours("report", run, "--out", report)
		var result analyze.Result
		check(json.Unmarshal(must(os.ReadFile(filepath.Join(report, "summary.json"))), &result))
		counts := ""
		for _, c := range result.Latest().Conditions {
			counts += fmt.Sprintf("%s,%s,%d,%d,%d,%d\n", c.Language, c.Route, c.Coverage.N, c.Consistent.N, c.FalseFit.N, c.Unverified.N)
		}
		if counts != strings.ReplaceAll(duck.output, "\r", "") {
			log.Fatalf("DuckDB counts\n%swhere we count\n%s", duck.output, counts)
		}
		fmt.Printf("%d needs × 4 × %d: gate %.2f s, %.0f MB; DuckDB %.2f s, %.0f MB; we are %.2f×, with the same counts; report %.1f s, %.0f MB\n",
			shape[0], shape[1], median(ours), gate.ownMB, median(theirs), duck.ownMB, median(theirs)/median(ours), whole.seconds, whole.ownMB)
	}
}

// row prints a command's median time and its memory, at a size and at ten times it.
func (b *bench) row(name, sizes string, at func(scale int) timing) {
	fmt.Printf("%-8s %-30s", name, sizes)
	for _, scale := range []int{1, 10} {
		var t timing
		var seconds []float64
		for range b.rounds {
			t = at(scale)
			seconds = append(seconds, t.seconds)
		}
		fmt.Printf("  %6.3f s %4.0f MB", median(seconds), t.ownMB)
	}
	fmt.Println()
}

func (b *bench) scale() {
	dirs, runs := map[int]string{1: b.generate(10_000, 1_250, 2), 10: b.generate(100_000, 12_500, 2)}, map[int]string{}
	b.row("catalog", "10,000 and 100,000 variants", func(n int) timing { return b.ours("catalog", filepath.Join(dirs[n], "catalog.csv")) })
	const both = "the same, and as many sessions"
	b.row("import", both, func(n int) (t timing) { runs[n], t = b.importRun(dirs[n]); return t })
	b.row("review", both, func(n int) timing { return b.ours("review", runs[n], "--out", b.fresh("review")) })
	b.row("report", both, func(n int) timing { return b.ours("report", runs[n], "--out", b.fresh("report")) })

	server, study := b.serve(northline.New())
	defer server.Close()
	run := b.fresh("run")
	b.ours("collect", study, "--out", run)
	var seconds []float64
	for range 7 * b.rounds {
		seconds = append(seconds, b.ours("report", run, "--out", b.fresh("report")).seconds)
	}
	fmt.Printf("%-8s %-30s  %6.3f s\n", "report", "192 collected sessions", median(seconds))
	b.row("inspect", "30 and 300 pages", func(n int) timing {
		pages := []string{"inspect"}
		for i := range 30 * n {
			pages = append(pages, fmt.Sprint(server.URL, "/en/search?q=tote&n=", i))
		}
		return b.ours(pages...)
	})
	// The store's own export, padded with sold-out variants that it does not list.
	export, own := filepath.Join(filepath.Dir(study), "catalog.csv"), must(os.ReadFile(filepath.Join(filepath.Dir(study), "catalog.csv")))
	pad := func(n int) {
		padded := bytes.NewBuffer(bytes.Clone(own))
		for v := range 10_000*n - 30 {
			fmt.Fprintf(padded, "X%d,P%d,,,Item %[2]d,商品%[2]d,%d.50,USD,false,,,teal,青色\n", v, v/4, 10+v%90)
		}
		check(os.WriteFile(export, padded.Bytes(), 0o644))
	}
	b.row("init", "10,000 and 100,000 variants", func(n int) timing {
		pad(n)
		return b.ours("init", b.fresh("drafted"), "--store", server.URL+"/en/", "--catalog", export)
	})
	b.row("check", "10,000 and 100,000 variants", func(n int) timing { pad(n); return b.ours("check", study) })
}
