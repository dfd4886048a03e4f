//go:build linux

package main

import (
	"bytes"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"sameshelf/data/northline"
)

// row prints a command's median time and its memory, at a size and at ten times it.
func (b *bench) row(name, sizes string, at func(scale int) timing) {
	fmt.Printf("%-8s %-32s", name, sizes)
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
	dirs, runs := map[int]string{1: b.generate(10_000, 1_250, 2, true), 10: b.generate(100_000, 12_500, 2, true)}, map[int]string{}
	b.row("catalog", "10,000 and 100,000 variants", func(n int) timing { return b.ours("catalog", filepath.Join(dirs[n], "catalog.csv")) })
	b.row("catalog", "the same, joined from two files", func(n int) timing {
		t := b.ours("catalog", filepath.Join(dirs[n], "export.csv"), filepath.Join(dirs[n], "translations.csv"))
		if !strings.Contains(t.output, fmt.Sprint(10_000*n, " cells translated")) {
			log.Fatalf("not every variant was translated:\n%s", t.output)
		}
		return t
	})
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
	fmt.Printf("%-8s %-32s  %6.3f s\n", "report", "192 collected sessions", median(seconds))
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
