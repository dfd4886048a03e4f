//go:build linux

// Bench times sameshelf beside its peers, on the same shop, browser and work.
// It checks every result, and prints medians and ratios.
//
// It installs the peers from npm and conda-forge into its work folder, so it
// needs npm and micromamba. It is not part of CI.
package main

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"sameshelf/collect/browser"
)

// A bench is what every part shares.
type bench struct {
	dir, program, browser string
	rounds                int
	study                 string
	delay                 time.Duration
}

var parts = []struct {
	name string
	run  func(*bench)
}{{"sessions", (*bench).sessions}, {"model", (*bench).model}, {"verdict", (*bench).verdict}, {"scale", (*bench).scale}, {"long", (*bench).long}, {"shelf", (*bench).shelf}, {"store", (*bench).store}}

func main() {
	log.SetFlags(0)
	b := &bench{}
	flag.StringVar(&b.dir, "dir", ".tools/bench", "the work folder")
	flag.StringVar(&b.program, "program", "bin/sameshelf", "the sameshelf to time")
	flag.IntVar(&b.rounds, "rounds", 5, "interleaved rounds to take the median of")
	only := flag.String("only", "sessions,model,verdict,scale,long,shelf", "the parts to run")
	flag.StringVar(&b.study, "study", "", "time this study's sessions on its own store, in place of the parts")
	flag.DurationVar(&b.delay, "delay", 0, "with -study, a time to add to each request; the store must be on plain HTTP")
	flag.Parse()
	if b.study != "" {
		*only = "store"
	}
	b.dir, b.program, b.browser = must(filepath.Abs(b.dir)), must(filepath.Abs(b.program)), must(browser.Find(os.Getenv("SAMESHELF_BROWSER"), false))
	for _, part := range parts {
		if slices.Contains(strings.Split(*only, ","), part.name) {
			check(os.RemoveAll(b.path("work")))
			check(os.MkdirAll(b.path("work"), 0o755))
			fmt.Printf("\n== %s\n", part.name)
			part.run(b)
		}
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](v T, err error) T {
	check(err)
	return v
}

func (b *bench) path(names ...string) string {
	return filepath.Join(append([]string{b.dir}, names...)...)
}

// fresh returns a path in the work folder with nothing at it.
func (b *bench) fresh(name string) string {
	check(os.RemoveAll(b.path("work", name)))
	return b.path("work", name)
}

// A timing is one process from start to end.
type timing struct {
	seconds float64
	ownMB   float64 // the peak of its largest process
	output  string
}

// timed runs a program, which must exit with one of some codes. watch, if set, is given its ID.
func timed(codes []int, watch func(pid int), argv ...string) timing {
	cmd := exec.CommandContext(context.Background(), argv[0], argv[1:]...) //nolint:gosec // the benchmark's own commands
	var out, problems bytes.Buffer
	cmd.Stdout, cmd.Stderr = &out, &problems
	// A child starts with its parent's peak memory as its own.
	debug.FreeOSMemory()
	check(os.WriteFile("/proc/self/clear_refs", []byte("5"), 0))
	began := time.Now()
	check(cmd.Start())
	if watch != nil {
		go watch(cmd.Process.Pid)
	}
	_ = cmd.Wait()
	if !slices.Contains(codes, cmd.ProcessState.ExitCode()) {
		log.Fatalf("%v: %v\n%.2000s%.4000s", argv, cmd.ProcessState, &out, &problems)
	}
	usage, _ := cmd.ProcessState.SysUsage().(*syscall.Rusage)
	return timing{time.Since(began).Seconds(), float64(usage.Maxrss) / 1024, out.String()}
}

func succeed(argv ...string) timing { return timed([]int{0}, nil, argv...) }

func (b *bench) ours(args ...string) timing {
	return succeed(slices.Concat([]string{b.program, "--browser", b.browser}, args)...)
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// memory samples the proportional memory of a process and all beneath it, in MB, until it ends.
func memory(pid int, sample func(all, own float64)) {
	var pss func(pid string, deep bool) float64
	pss = func(pid string, deep bool) float64 {
		rollup, _ := os.ReadFile("/proc/" + pid + "/smaps_rollup")
		_, rest, _ := strings.Cut(string(rollup), "\nPss:")
		var kb float64
		_, _ = fmt.Sscan(rest, &kb) // nothing, once it has ended
		lists, _ := filepath.Glob("/proc/" + pid + "/task/*/children")
		for _, list := range lists {
			children, _ := os.ReadFile(list)
			for child := range strings.FieldsSeq(string(children)) {
				if deep {
					kb += 1024 * pss(child, true)
				}
			}
		}
		return kb / 1024
	}
	for id := strconv.Itoa(pid); pss(id, false) > 0; time.Sleep(3 * time.Second) {
		sample(pss(id, true), pss(id, false))
	}
}
