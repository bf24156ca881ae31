package atomicfile

import (
	"os"

	"golang.org/x/sys/unix"
)

// startWriteBack sends what has been written to the disk, without waiting. It
// is a hint: any failure is reported by the final sync.
func startWriteBack(file *os.File) {
	_ = unix.SyncFileRange(int(file.Fd()), 0, 0, unix.SYNC_FILE_RANGE_WRITE)
}
