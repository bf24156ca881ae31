package ensemble

import (
	"errors"
	"os"

	"golang.org/x/sys/windows"
)

// lock claims file until it is closed, and reports false if another process has.
// Windows keeps readers out of a locked byte, so it is one far past the end.
func lock(file *os.File) bool {
	err := windows.LockFileEx(
		windows.Handle(file.Fd()),
		windows.LOCKFILE_EXCLUSIVE_LOCK|windows.LOCKFILE_FAIL_IMMEDIATELY,
		0,
		1,
		0,
		&windows.Overlapped{OffsetHigh: 1 << 30},
	)
	return !errors.Is(err, windows.ERROR_LOCK_VIOLATION)
}
