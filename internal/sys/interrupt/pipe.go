package interrupt

import (
	"errors"
	"runtime"
	"syscall"
)

// ClosedPipe reports whether err comes of writing to a reader that has gone, as
// head does once it has its lines.
func ClosedPipe(err error) bool {
	const brokenPipe, noData = syscall.Errno(109), syscall.Errno(232) // Windows has no EPIPE of its own
	return errors.Is(err, syscall.EPIPE) ||
		(runtime.GOOS == "windows" && (errors.Is(err, brokenPipe) || errors.Is(err, noData)))
}
