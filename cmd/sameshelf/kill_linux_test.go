package main

import (
	"bytes"
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"sameshelf/analyze/shelf"
	"sameshelf/collect/browser"
	"sameshelf/data/runlog"
)

var kills = flag.Int("kills", 4, "how many seeded kills to try")

// eventually waits for something that must come to hold.
func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for limit := time.Now().Add(time.Minute); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(limit) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// mentioning returns the processes whose command line has some text.
func mentioning(text string) []int {
	var pids []int
	paths, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	for _, path := range paths {
		if line, _ := os.ReadFile(path); bytes.Contains(line, []byte(text)) {
			pid, _ := strconv.Atoi(filepath.Base(filepath.Dir(path)))
			pids = append(pids, pid)
		}
	}
	return pids
}

// descendants returns those of a command's own processes whose command line has some text.
func descendants(cmd *exec.Cmd, text string) []int {
	return slices.DeleteFunc(mentioning(text), func(pid int) bool {
		for pid > 1 && pid != cmd.Process.Pid {
			status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
			_, parent, _ := strings.Cut(string(status), "\nPPid:")
			pid = 0
			_, _ = fmt.Sscan(parent, &pid)
		}
		return pid != cmd.Process.Pid
	})
}

func manyTerms(n int) []string {
	terms := make([]string, n)
	for i := range terms {
		terms[i] = fmt.Sprint("need-", i)
	}
	return terms
}

func (r *rig) rows(t *testing.T) map[string]logged {
	t.Helper()
	if !runlog.Exists(r.run) {
		return nil
	}
	return sessionsOf(t, r.run)
}

// keeps checks that a stopped run still has what it had, and does not pass for finished.
func (r *rig) keeps(t *testing.T, before map[string]logged, total int) map[string]logged {
	t.Helper()
	now := r.rows(t)
	for key, was := range before {
		if is := now[key]; is.Attempt != was.Attempt || len(is.steps) != len(was.steps) {
			t.Fatalf("%s was finished, and is now %+v", key, is)
		}
	}
	if now != nil && len(now) < total {
		says(t, sameshelf(t, 3, "gate", r.run).stdout, "not run")
	}
	eventually(t, "no process is left", func() bool { return mentioning(r.run) == nil })
	return now
}

func (r *rig) finishes(t *testing.T, before map[string]logged, total int) {
	t.Helper()
	r.collect(t, 0)
	for key, s := range r.keeps(t, before, total) {
		if s.Status != runlog.Completed || len(s.Shortlist) != 1 {
			t.Errorf("%s is %s: %v", key, s.Status, s.Reasons)
		}
	}
	left, _ := filepath.Glob(filepath.Join(r.run, "*"))
	for i := range left {
		left[i] = filepath.Base(left[i])
	}
	if got := strings.Join(left, " "); got != "events.jsonl frozen lock run.json sessions.parquet steps.parquet traces" || len(r.rows(t)) != total {
		t.Errorf("the folder has %s, and %d rows", got, len(r.rows(t)))
	}
}

func TestKillItAnywhere(t *testing.T) {
	const total = 10
	for seed := 0; seed < *kills; seed += 2 { // each run is killed, and then its resume
		random := rand.New(rand.NewPCG(uint64(seed), 0))
		r := mugRig(t, mugShop(""), "routes: [tool]", manyTerms(total)...)
		var rows map[string]logged
		for range 2 {
			cmd, from := process(t, "collect", r.study, "--out", r.run, "--jobs", "3"), len(r.requests("^GET /$"))
			must(t, cmd.Start())
			ended := make(chan struct{})
			go func() { _ = cmd.Wait(); close(ended) }()
			// From before the browser starts to the final write.
			visits := random.IntN(total + 2 - len(rows))
			eventually(t, "its moment", func() bool {
				select {
				case <-ended:
					return true
				default:
					return len(r.requests("^GET /$")) >= from+visits
				}
			})
			time.Sleep(time.Duration(random.IntN(150)) * time.Millisecond)
			children := descendants(cmd, "")
			_ = cmd.Process.Signal([]os.Signal{syscall.SIGKILL, syscall.SIGKILL, syscall.SIGINT}[random.IntN(3)]) // it may have finished
			<-ended
			eventually(t, "its children end", func() bool {
				return !slices.ContainsFunc(children, func(pid int) bool { line, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", pid)); return len(line) > 0 })
			})
			rows = r.keeps(t, rows, total)
		}
		r.finishes(t, rows, total)
	}
}

// heldRig starts a collector that finishes two sessions and hangs in the third, until release.
func heldRig(t *testing.T, total int) (r *rig, cmd *exec.Cmd, release func()) {
	t.Helper()
	var searches atomic.Int32
	released := make(chan struct{})
	r = mugRig(t, http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		if request.URL.Path == "/wait" && searches.Add(1) == 3 {
			select {
			case <-released:
			case <-request.Context().Done():
			}
		}
		mugShop(`<script>window.act = async () => { await fetch("/wait") }</script>`)(w, request)
	}), "routes: [tool]", manyTerms(total)...)
	cmd = process(t, "collect", r.study, "--out", r.run, "--jobs", "1")
	cmd.Stderr = &bytes.Buffer{}
	must(t, cmd.Start())
	eventually(t, "the third session", func() bool { return searches.Load() == 3 })
	return r, cmd, func() { close(released) }
}

func TestATornJournalAndASecondCollector(t *testing.T) {
	r, cmd, _ := heldRig(t, 4)
	says(t, r.collect(t, 2).stderr, "in use by another sameshelf")
	rows := r.rows(t) // a run under way can be read
	must(t, cmd.Process.Kill())
	_ = cmd.Wait()
	journal, events := filepath.Join(r.run, "journal.arrows"), filepath.Join(r.run, "events.jsonl")
	whole := read(t, journal)
	write(t, journal, whole[:100]+"x"+whole[101:])
	says(t, r.collect(t, 2).stderr, "damaged at byte 0")
	write(t, journal, whole+whole[:len(whole)/3])
	write(t, events, read(t, events)+`{"kind":"attem`)
	r.finishes(t, r.keeps(t, rows, 4), 4)
	if result, _ := summary(t, r.run); len(rows) != 2 || result.Latest().Setup.Abandoned != 1 || r.rows(t)["need-2/en/tool/1"].Attempt != 2 {
		t.Errorf("%d rows before the kill, and %d abandoned", len(rows), result.Latest().Setup.Abandoned)
	}
}

func TestAFullDiskStopsTheRunAndLosesNothing(t *testing.T) {
	r, cmd, release := heldRig(t, 6)
	rows := r.rows(t)
	// A limit on file size makes the next frame's write fail half way, as a full disk would.
	size := len(read(t, filepath.Join(r.run, "journal.arrows"))) + 1000
	must(t, exec.CommandContext(t.Context(), "prlimit", "--pid", strconv.Itoa(cmd.Process.Pid), "--fsize="+strconv.Itoa(size)).Run())
	release()
	_ = cmd.Wait()
	if cmd.ProcessState.ExitCode() != 2 {
		t.Errorf("it ended with %v", cmd.ProcessState)
	}
	says(t, fmt.Sprint(cmd.Stderr), "file too large", "the same command resumes")
	r.finishes(t, r.keeps(t, rows, 6), 6)
}

func TestACrashedTabOrBrowserIsRunAgain(t *testing.T) {
	for _, victim := range []string{"--type=renderer", "--remote-debugging-pipe"} {
		r, cmd, _ := heldRig(t, 4)
		for _, pid := range descendants(cmd, victim) {
			_ = syscall.Kill(pid, syscall.SIGKILL)
		}
		must(t, cmd.Wait())
		rows := r.rows(t)
		if hit := rows["need-2/en/tool/1"]; hit.Status != runlog.Completed || hit.Attempt != 2 || rows["need-3/en/tool/1"].Status != runlog.Completed {
			t.Errorf("after killing %s, the session is %s %v, and the next %s", victim, hit.Status, hit.Reasons, rows["need-3/en/tool/1"].Status)
		}
	}
}

func TestACommandsWholeTreeEnds(t *testing.T) {
	for _, killed := range []bool{false, true} {
		mark := filepath.Join(t.TempDir(), "sleeper")
		write(t, mark, "sleep 600\n")
		// One child stays in the group, and one leaves it.
		r := mugRig(t, mugShop(""), fmt.Sprintf("routes: [tool]\nbudget: {seconds: 4}\nagent: {kind: command, run: [sh, -c, 'sh %[1]s left & setsid sh %[1]s left & wait']}", mark), "a")
		cmd := process(t, "collect", r.study, "--out", r.run)
		must(t, cmd.Start())
		eventually(t, "its children start", func() bool { return len(mentioning(mark+"\x00left")) == 2 })
		if killed {
			must(t, cmd.Process.Kill())
		}
		_ = cmd.Wait()
		eventually(t, "its children end", func() bool { return mentioning(mark) == nil })
		if s := r.rows(t)["a/en/tool/1"]; !killed && s.Status != runlog.Timeout {
			t.Errorf("the session is %s", s.Status)
		}
	}
}

func TestAKilledShelfGoesOnWhereItWas(t *testing.T) {
	s, held := serveStall(t, 12), make(chan struct{})
	release := sync.OnceFunc(func() { close(held) })
	defer release()
	s.holding.Store(&held)
	cmd := process(t, "inspect", "--study", s.study, "--all", "--jobs", "4", "--out", s.run)
	must(t, cmd.Start())
	journal := filepath.Join(s.run, shelf.UnfinishedFile)
	eventually(t, "the first products are saved", func() bool {
		saved, _ := os.ReadFile(journal)
		return bytes.Count(saved, []byte("\n")) == 9
	})
	says(t, s.inspect(t, 2, "--out", s.run).stderr, "being written by another")
	must(t, cmd.Process.Kill())
	_ = cmd.Wait()
	release()
	write(t, journal, read(t, journal)+`{"place":11,"id":"torn`)

	before := len(s.requests("ware-1$"))
	o := s.inspect(t, 0, "--out", s.run)
	says(t, o.all(), "Resuming: 8 products are done", "Checking 4 products", "12 of 12 products", "Every one agrees")
	if after := len(s.requests("ware-1$")); after != before {
		t.Errorf("a product that was done was asked for %d more times", after-before)
	}
}

func TestABrowserThatDoesNotStartIsPassedOver(t *testing.T) {
	sound, err := browser.Find(os.Getenv("SAMESHELF_BROWSER"), false)
	must(t, err)
	dir := t.TempDir()
	for name, script := range map[string]string{"chromium-headless-shell": "echo No usable sandbox >&2; exit 1", "chrome-headless-shell": `exec "` + sound + `" "$@"`} {
		must(t, os.Chmod(write(t, filepath.Join(dir, name), "#!/bin/sh\n"+script+"\n"), 0o700))
	}
	t.Setenv("SAMESHELF_BROWSER", "")
	t.Setenv("PATH", dir+":"+os.Getenv("PATH"))
	site := serveInspected(t, func(string) string { return inspectSound })
	says(t, sameshelf(t, 0, "inspect", site).stdout, "offers 1 tool")
	says(t, sameshelf(t, 2, "inspect", site, "--browser", "chromium-headless-shell").stderr, "did not start")
}
