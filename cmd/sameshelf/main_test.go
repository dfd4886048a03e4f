package main

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"sameshelf/analyze"
	"sameshelf/collect/agent/command"
)

// asProgram makes the test binary act as sameshelf, for tests that need a process of their own.
const asProgram = "SAMESHELF_TEST_AS_PROGRAM"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" || len(os.Args) > 1 && os.Args[1] == command.ReapCommand {
		main()
	}
	os.Exit(m.Run())
}

// An outcome is what a command printed, and its exit code.
type outcome struct {
	stdout, stderr string
	code           int
}

func (o outcome) all() string { return o.stdout + o.stderr }

// sameshelf runs a command, and fails the test unless it exits with a code.
func sameshelf(t testing.TB, code int, args ...string) outcome {
	t.Helper()
	var stdout, stderr bytes.Buffer
	got := run(args, &stdout, &stderr)
	o := outcome{stdout.String(), stderr.String(), got}
	if code != anyCode && got != code {
		t.Fatalf("sameshelf %s exited %d, want %d\n%s", strings.Join(args, " "), got, code, o.all())
	}
	return o
}

const anyCode = -1

// process prepares a command as a process of its own.
func process(t testing.TB, args ...string) *exec.Cmd {
	t.Helper()
	self, err := os.Executable()
	must(t, err)
	cmd := exec.CommandContext(t.Context(), self, args...)
	cmd.Env = append(os.Environ(), asProgram+"=1")
	return cmd
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// says fails the test unless a text has every part.
func says(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("missing %q in:\n%.3000s", part, text)
		}
	}
}

// write writes a file, making its folder, and returns its path.
func write(t testing.TB, path, content string) string {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(t, os.WriteFile(path, []byte(content), 0o644))
	return path
}

func read(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return string(data)
}

// edit replaces text in a file, which must have it.
func edit(t testing.TB, path, from, to string) {
	t.Helper()
	text := read(t, path)
	if !strings.Contains(text, from) {
		t.Fatalf("%s has no %q", path, from)
	}
	write(t, path, strings.ReplaceAll(text, from, to))
}

// summary reports on some runs, and returns summary.json and the report's folder.
func summary(t testing.TB, runs ...string) (*analyze.Result, string) {
	t.Helper()
	dir := t.TempDir()
	sameshelf(t, 0, append([]string{"report", "--out", dir}, runs...)...)
	var result analyze.Result
	must(t, json.Unmarshal([]byte(read(t, filepath.Join(dir, "summary.json"))), &result))
	return &result, dir
}
