//go:build linux

package main

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"sameshelf/analyze"
)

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
		run, _ := b.importRun(b.generate(2000, shape[0], shape[1], false))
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
