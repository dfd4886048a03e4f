//go:build linux

package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	"sameshelf/data/runlog"
)

// store times any study's sessions beside the Playwright script's replay of them.
func (b *bench) store() {
	const jobs = "4"
	b.installPeers()
	program := b.browser
	if b.delay > 0 {
		proxy := httptest.NewServer(delaying(b.delay))
		defer proxy.Close()
		program = b.path("work", "browser")
		script := fmt.Sprintf("#!/bin/sh\nexec %q --proxy-server=%s '--proxy-bypass-list=<-loopback>' \"$@\"\n", b.browser, proxy.URL)
		check(os.WriteFile(program, []byte(script), 0o755))
	}
	var seconds, cpu [2][]float64 // ours, then the script's
	var work []*replay
	for range b.rounds {
		dir := b.fresh("run")
		ours, oursCPU := timedWithCPU(b.program, "--browser", program, "collect", b.study, "--out", dir, "--jobs", jobs)
		work = replays(must(runlog.Open(dir)))
		check(os.WriteFile(b.path("work", "sessions.json"), must(json.Marshal(work)), 0o644))
		peer, peerCPU := timedWithCPU("node", b.path("peers", "peers.mjs"), "any-store", b.path("work"), program, jobs)
		var r peerResult
		check(json.Unmarshal([]byte(peer.output), &r))
		seconds[0], seconds[1] = append(seconds[0], ours.seconds), append(seconds[1], r.Seconds)
		cpu[0], cpu[1] = append(cpu[0], oursCPU), append(cpu[1], peerCPU)
	}
	fmt.Printf("%d sessions, %s at once, %s away\n", len(work), jobs, b.delay)
	fmt.Printf("  seconds      %5.1f against the script's %5.1f: we are %.2f×\n", median(seconds[0]), median(seconds[1]), median(seconds[1])/median(seconds[0]))
	fmt.Printf("  CPU seconds  %5.1f against the script's %5.1f: we are %.2f×\n", median(cpu[0]), median(cpu[1]), median(cpu[1])/median(cpu[0]))
}

// delaying is a proxy for plain HTTP that holds each request for a time.
func delaying(delay time.Duration) http.Handler {
	return &httputil.ReverseProxy{
		Rewrite:      func(*httputil.ProxyRequest) { time.Sleep(delay) },
		Transport:    &http.Transport{MaxIdleConnsPerHost: 64, DisableCompression: true},
		ErrorHandler: func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) },
	}
}

// timedWithCPU runs a program, and also returns the CPU time of it and all beneath it, as last sampled.
func timedWithCPU(argv ...string) (t timing, cpuSeconds float64) {
	const ticksPerSecond = 100
	var most atomic.Int64
	t = timed([]int{0}, func(pid int) {
		for ticks := cpuTicks(fmt.Sprint(pid)); ticks >= 0; ticks = cpuTicks(fmt.Sprint(pid)) {
			most.Store(max(most.Load(), ticks))
			time.Sleep(200 * time.Millisecond)
		}
	}, argv...)
	return t, float64(most.Load()) / ticksPerSecond
}

// cpuTicks adds up a process, the children that it has reaped and those that are running. It is -1 once the process has gone.
func cpuTicks(pid string) int64 {
	stat, err := os.ReadFile("/proc/" + pid + "/stat")
	if err != nil {
		return -1
	}
	var total int64
	fields := strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')')+1:]))
	for _, field := range fields[11:15] { // utime, stime, cutime and cstime
		var ticks int64
		_, _ = fmt.Sscan(field, &ticks)
		total += ticks
	}
	for _, list := range must(filepath.Glob("/proc/" + pid + "/task/*/children")) {
		children, _ := os.ReadFile(list)
		for child := range strings.FieldsSeq(string(children)) {
			total += max(cpuTicks(child), 0)
		}
	}
	return total
}
