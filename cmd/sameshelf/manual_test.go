package main

import (
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"sameshelf/cmd/internal/job"
)

var (
	fenced    = regexp.MustCompile("(?s)```(\\w*)\n(.*?)```")
	indented  = regexp.MustCompile(`()((?:\n {4}.*)+)`)
	shellWord = regexp.MustCompile(`"[^"]*"|'[^']*'|\S+`)
)

// commandsIn returns the arguments of each sameshelf command in a text.
func commandsIn(text string) [][]string {
	var commands [][]string
	for line := range strings.Lines(strings.ReplaceAll(text, "\\\n", " ")) {
		if _, rest, ok := strings.Cut(" "+strings.TrimSpace(line), " sameshelf "); ok && !strings.HasPrefix(line, "#") {
			rest, _, _ = strings.Cut(rest, " #")
			words := shellWord.FindAllString(strings.Split(rest, " >")[0], -1)
			for i := range words {
				words[i] = strings.Trim(words[i], `"'`)
			}
			commands = append(commands, words)
		}
	}
	return commands
}

// parses checks that a command exists and takes these flags and arguments.
func parses(t *testing.T, where string, args []string) {
	t.Helper()
	c, rest, err := rootCommand(job.NewEnv(io.Discard, io.Discard, "")).Find(args)
	if args[0] == "completion" { // cobra adds it as it runs
		sameshelf(t, 0, args...)
		return
	} else if err == nil {
		if err = c.ParseFlags(rest); err == nil {
			err = c.ValidateArgs(c.Flags().Args())
		}
	}
	if err != nil {
		t.Errorf("%s: sameshelf %v: %v", where, args, err)
	}
}

// A manual's sh blocks run, in order, beside the demo store's study. Its other
// blocks name a reader's own store or files, so they are only parsed.
func TestTheManualsCommandsWork(t *testing.T) {
	root, err := filepath.Abs("../..")
	must(t, err)
	readmes, _ := filepath.Glob(filepath.Join(root, "README*.md"))
	pages, _ := filepath.Glob(filepath.Join(root, "docs", "*.md"))
	ran := 0
	for _, page := range slices.Concat(readmes, pages) {
		t.Run(filepath.Base(page), func(t *testing.T) {
			r, text := northlineRig(t), read(t, page)
			t.Chdir(t.TempDir())
			must(t, os.Rename(filepath.Dir(r.study), "study"))
			for _, block := range slices.Concat(fenced.FindAllStringSubmatch(text, -1), indented.FindAllStringSubmatch(text, -1)) {
				for _, args := range commandsIn(strings.ReplaceAll(block[2], "http://127.0.0.1:8080", r.URL)) {
					parses(t, page, args)
					if block[1] == "sh" {
						if o := sameshelf(t, anyCode, args...); o.code != 0 && (args[0] != "gate" || o.code == 2) {
							t.Errorf("sameshelf %v exited %d:\n%s", args, o.code, o.all())
						}
						ran++
					}
				}
			}
			for _, link := range regexp.MustCompile(`\]\(([\w./-]+)(#[\w-]+)?\)`).FindAllStringSubmatch(text, -1) {
				if _, err := os.Stat(filepath.Join(filepath.Dir(page), link[1])); err != nil {
					t.Errorf("a dead link: %s", link[1])
				}
			}
		})
	}
	if ran < 8 {
		t.Errorf("only %d commands ran", ran)
	}
	for _, args := range commandsIn(strings.ReplaceAll(read(t, filepath.Join(root, "docs", "github-actions.yml")), "Install sameshelf", "")) {
		parses(t, "github-actions.yml", args)
	}
}

func TestEachHelpEndsWithExamples(t *testing.T) {
	for _, c := range rootCommand(job.NewEnv(io.Discard, io.Discard, "")).Commands() {
		if c.Hidden {
			continue
		}
		_, examples, _ := strings.Cut(sameshelf(t, 0, c.Name(), "--help").stdout, "\nExamples:\n")
		if commands := commandsIn(examples); len(commands) == 0 || len(commands) != strings.Count(examples, "\n") {
			t.Errorf("the help of %s ends with %q", c.Name(), examples)
		}
		for _, args := range commandsIn(examples) {
			parses(t, c.Name(), args)
		}
	}
	says(t, sameshelf(t, 0, "version").stdout, "run format 2")
	says(t, sameshelf(t, 0, "completion", "bash").stdout, "__start_sameshelf")
	says(t, sameshelf(t, 2, "collect", "study.yaml").stderr, `"out" not set`, "usage: sameshelf collect STUDY --out RUN")
}

// testdata/format-1 was written by the first release, and is never regenerated.
func TestAFormatOneFolderOpensWhole(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "run")
	must(t, os.CopyFS(dir, os.DirFS("testdata/format-1")))
	result, _ := summary(t, dir)
	run := result.Latest()
	if c := run.Condition("zh", "tool"); run.Sessions.N != 16 || c.Coverage.N != 0 || c.Coverage.Of != 4 || run.Condition("zh", "page").Coverage.N != 4 || run.Repairs[0].Layer != "locale" {
		t.Errorf("%v sessions; Chinese tools %+v; repairs %+v", run.Sessions, c, run.Repairs)
	}
	edit(t, filepath.Join(dir, "run.json"), `"format": 1`, `"format": 3`)
	says(t, sameshelf(t, 2, "report", dir, "--out", t.TempDir()).stderr, "run format 3", "upgrade sameshelf")
}
