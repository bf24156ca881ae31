package main

import (
	"fmt"
	"os"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"
)

// openTerminal returns the two ends of a new pseudo-terminal.
func openTerminal(t *testing.T) (keyboard, terminal *os.File) {
	t.Helper()
	keyboard, err := os.OpenFile("/dev/ptmx", os.O_RDWR, 0)
	require.NoError(t, err)
	t.Cleanup(func() { _ = keyboard.Close() })
	require.NoError(t, unix.IoctlSetPointerInt(int(keyboard.Fd()), unix.TIOCSPTLCK, 0))
	number, err := unix.IoctlGetInt(int(keyboard.Fd()), unix.TIOCGPTN)
	require.NoError(t, err)
	terminal, err = os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|unix.O_NOCTTY, 0)
	require.NoError(t, err)
	t.Cleanup(func() { _ = terminal.Close() })
	return keyboard, terminal
}

// A shell goes on with its loop unless the command has died of the signal.
func TestCtrlCAtATerminalSavesAndThenKills(t *testing.T) {
	keyboard, terminal := openTerminal(t)
	p := newProcess(t, append([]string{"--checkpoint", "run.snap"}, endless...)...)
	p.Stdin = terminal
	p.SysProcAttr.Setctty = true
	p.startStepping()
	_, err := keyboard.WriteString("\x03")
	require.NoError(t, err)
	p.status()
	assert.Equal(t, syscall.SIGINT, p.ProcessState.Sys().(syscall.WaitStatus).Signal())
	assert.Contains(t, p.stderr.String(), "is saved")
}

func TestTheDefaultMemoryLimitHeedsUlimit(t *testing.T) {
	p := newProcess(t, "--soup", "200000x200000") // 4.7 GiB
	p.Args = append([]string{"sh", "-c", `ulimit -v 4000000; exec "$0" "$@"`}, p.Args...)
	p.Path = "/bin/sh"
	require.NoError(t, p.Start())
	assert.Equal(t, 1, p.status())
	assert.Contains(t, p.stderr.String(), "not enough memory: a dense 200000x200000 board")
}
