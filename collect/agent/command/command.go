// Package command shops with the merchant's own agent: a program that is
// started for each session, and reaches the store only through a private MCP
// endpoint.
package command

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"sameshelf/collect/agent"
)

// markEnv carries a mark that every process of a session inherits, so that one
// which leaves its process group can still be found.
const markEnv = "SAMESHELF_SESSION"

// afterFinish is how long a program may take to exit once its session is over.
const afterFinish = 2 * time.Second

// An Agent runs one program. Close it when the run ends.
type Agent struct {
	argv   []string
	env    []string
	mark   string
	reaper io.Closer
}

// New checks that the program exists. Arguments that name a file in dir are
// made absolute, since the program starts elsewhere. hidden lists environment
// variables that it must not see.
func New(run []string, dir string, hidden []string) (*Agent, error) {
	a := &Agent{argv: slices.Clone(run), mark: rand.Text()}
	for i, arg := range a.argv {
		path, _ := filepath.Abs(filepath.Join(dir, arg))
		if info, err := os.Stat(path); err == nil && !info.IsDir() && (i > 0 || strings.ContainsAny(arg, `/\`)) {
			a.argv[i] = path
		}
	}
	var err error
	if a.argv[0], err = exec.LookPath(a.argv[0]); err != nil {
		return nil, fmt.Errorf("agent.run names the program %q, which is not there or cannot be run", run[0])
	}
	a.env = slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return slices.Contains(hidden, name) || name == "PWD" || name == "OLDPWD"
	})
	a.reaper, err = startReaper(a.mark)
	return a, err
}

// Close ends whatever the agent's programs left running.
func (a *Agent) Close() error { return errors.Join(a.reaper.Close(), os.RemoveAll(homes(a.mark))) }

// homes is where an agent's sessions have their folders. It is away from the
// run's answer key, and from any instructions that a project keeps for agents.
func homes(mark string) string {
	return filepath.Join(os.TempDir(), "sameshelf-agent-"+fmt.Sprintf("%.8x", sha256.Sum256([]byte(mark))))
}

// Shop implements [agent.Agent].
func (a *Agent) Shop(ctx context.Context, task agent.Task, session agent.Session) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var over sync.Once
	address, closeEndpoint, err := serve(ctx, session, func() { over.Do(func() { time.AfterFunc(afterFinish, stop) }) })
	if err != nil {
		return agent.Halt{Err: err}
	}
	defer closeEndpoint()
	home, err := a.prepare(address)
	if err != nil {
		return agent.Halt{Err: err}
	}
	defer os.RemoveAll(home)
	prompt := task.Instruction + "\n\n" + task.Request + "\n\n" + agent.Untrusted(session.Opening().Text) + "\n"
	// One pass, so that a placeholder in a store's text stays text.
	fill := strings.NewReplacer("{mcp_url}", address, "{mcp_config}", filepath.Join(home, "mcp.json"), "{prompt}", prompt)
	cmd := exec.CommandContext(ctx, a.argv[0]) //nolint:gosec // the study's own program, with no shell
	for _, arg := range a.argv[1:] {
		cmd.Args = append(cmd.Args, fill.Replace(arg))
	}
	mark := a.mark + "-" + rand.Text()
	var complaints tail
	cmd.Dir, cmd.Env = filepath.Join(home, "work"), append(slices.Clone(a.env), "SAMESHELF_MCP_URL="+address, markEnv+"="+mark)
	// Some programs print their errors to standard output.
	cmd.Stdin, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = strings.NewReader(prompt), &complaints, &complaints, 200*time.Millisecond
	isolate(cmd)
	cmd.Cancel = func() error { killTree(cmd.Process, mark); return nil }
	if err := cmd.Start(); err != nil {
		return agent.Halt{Err: fmt.Errorf("the agent's program did not start: %w", err)}
	}
	err = cmd.Wait()
	killTree(cmd.Process, mark)
	output := strings.TrimSpace(strings.ReplaceAll(string(complaints), address, "{mcp_url}"))
	ended := agent.Ended{Output: output, Quote: a.quotable(output)}
	if exit, failed := errors.AsType[*exec.ExitError](err); failed {
		ended.Failure = exit
	}
	return ended
}

// maxQuoted is how much of a program's output is quoted outside its trace, in bytes.
const maxQuoted = 240

// quotable returns the end of a program's output, without any value of its environment.
func (a *Agent) quotable(output string) string {
	var values []string
	for _, entry := range a.env {
		_, value, _ := strings.Cut(entry, "=")
		values = append(append(values, value, url.QueryEscape(value)), strings.Fields(value)...)
	}
	slices.SortFunc(values, func(x, y string) int { return len(y) - len(x) })
	for _, value := range values {
		if len(value) >= 4 {
			output = strings.ReplaceAll(output, value, "REDACTED")
		}
	}
	// It is cut at a space, so that no part of a secret is left that could not be recognised.
	if len(output) > maxQuoted {
		_, output, _ = strings.Cut(output[len(output)-maxQuoted:], " ")
	}
	return output
}

// Secrets returns the values in a program's environment that could be keys, and so turn up in its answers.
func (a *Agent) Secrets() []string {
	var secrets []string
	for _, entry := range a.env {
		if _, value, _ := strings.Cut(entry, "="); len(value) >= 12 && !strings.ContainsAny(value[:1], `/\`) && !strings.Contains(value, " ") {
			secrets = append(secrets, value)
		}
	}
	return secrets
}

// prepare makes a session's folder: an empty one to work in, and beside it the
// MCP configuration.
func (a *Agent) prepare(address string) (string, error) {
	if err := os.MkdirAll(homes(a.mark), 0o700); err != nil {
		return "", err
	}
	home, err := os.MkdirTemp(homes(a.mark), "")
	if err != nil {
		return "", err
	}
	if home, err = filepath.Abs(home); err != nil {
		return "", err
	}
	config, _ := json.Marshal(map[string]any{"mcpServers": map[string]any{"store": map[string]string{"type": "http", "url": address}}})
	return home, errors.Join(os.Mkdir(filepath.Join(home, "work"), 0o700), os.WriteFile(filepath.Join(home, "mcp.json"), config, 0o600))
}

// A tail keeps the end of what is written to it.
type tail []byte

func (t *tail) Write(p []byte) (int, error) {
	*t = append(*t, p...)
	*t = (*t)[max(0, len(*t)-1<<16):]
	return len(p), nil
}

// ReapCommand is the hidden command that runs [Reap].
const ReapCommand = "reap"

// Reap waits for its input to end, as it does when the collector dies, and then
// ends the processes that the collector's agents left.
func Reap(input io.Reader, mark string) {
	_, _ = io.Copy(io.Discard, input)
	if len(mark) >= 20 {
		killMarked(mark)
		_ = os.RemoveAll(homes(mark))
	}
}

type closer func() error

func (c closer) Close() error { return c() }
