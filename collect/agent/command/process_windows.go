package command

import (
	"io"
	"os"
	"os/exec"
	"strconv"
)

func isolate(*exec.Cmd) {}

func killTree(p *os.Process, _ string) {
	_ = exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(p.Pid)).Run() // it may have ended already
}

func killMarked(string) {}

func startReaper(string) (io.Closer, error) { return closer(func() error { return nil }), nil }
