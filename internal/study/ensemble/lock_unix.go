//go:build unix

package ensemble

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// lock claims file until it is closed, and reports false if another process has.
// Some cluster file systems have no locks, which must not stop the run.
func lock(file *os.File) bool {
	return !errors.Is(unix.Flock(int(file.Fd()), unix.LOCK_EX|unix.LOCK_NB), unix.EWOULDBLOCK)
}
