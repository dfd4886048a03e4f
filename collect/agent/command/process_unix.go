//go:build unix

package command

import (
	"bytes"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"syscall"
)

func isolate(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }

func killTree(p *os.Process, mark string) {
	_ = syscall.Kill(-p.Pid, syscall.SIGKILL) // the group may have ended already
	killMarked(mark)
}

// killMarked ends every process that inherited a mark. It needs Linux's /proc,
// and looks again after any kill, in case one was forking.
func killMarked(mark string) {
	for again, rounds := true, 0; again && rounds < 20; rounds++ {
		again = false
		paths, _ := filepath.Glob("/proc/[0-9]*/environ")
		for _, path := range paths {
			if env, _ := os.ReadFile(path); bytes.Contains(env, []byte(markEnv+"="+mark)) {
				pid, _ := strconv.Atoi(filepath.Base(filepath.Dir(path)))
				again = syscall.Kill(pid, syscall.SIGKILL) == nil
			}
		}
	}
}

// startReaper starts this program again as [Reap], on a pipe that the kernel
// closes however this process ends.
func startReaper(mark string) (io.Closer, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	cmd := exec.Command(self, ReapCommand, mark) //nolint:gosec,noctx // ourselves, and it must outlive us
	isolate(cmd)
	pipe, err := cmd.StdinPipe()
	if err == nil {
		err = cmd.Start()
	}
	return closer(func() error { _ = pipe.Close(); return cmd.Wait() }), err
}
