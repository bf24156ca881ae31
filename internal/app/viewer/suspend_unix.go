//go:build unix

package viewer

import (
	"syscall"
	"time"

	"github.com/gdamore/tcell/v2"
)

// suspend does what Ctrl-Z would, were the terminal not raw.
func suspend(screen tcell.Screen) error {
	if err := screen.Suspend(); err != nil {
		return err
	}
	if err := syscall.Kill(0, syscall.SIGTSTP); err != nil {
		return err
	}
	// Another thread may take the signal, so Kill can return first. Waiting for
	// SIGCONT instead would hang where no shell has job control.
	time.Sleep(100 * time.Millisecond)
	return screen.Resume()
}
