//go:build unix

package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// A draft is locked for as long as its program lives, and only whoever holds
// the lock may rename or remove it.
func lock(file *os.File) error { return unix.Flock(int(file.Fd()), unix.LOCK_EX|unix.LOCK_NB) }

// claim marks a new draft as in use, and reports whether it was in time.
func claim(file *os.File) bool { return !errors.Is(lock(file), unix.EWOULDBLOCK) && stillNamed(file) }

// removeAbandoned removes the draft of that name if its program has died, and
// reports whether it did.
func removeAbandoned(name string) bool {
	file, err := os.OpenFile(name, os.O_RDWR|unix.O_NOFOLLOW|unix.O_NONBLOCK, 0)
	if err != nil {
		return false
	}
	defer file.Close() //nolint:errcheck // nothing was written
	err = lock(file)
	// Where the file system has no locks, as on some clusters, age has to tell.
	abandoned := err == nil || !errors.Is(err, unix.EWOULDBLOCK) && untouchedFor(name, time.Hour)
	return abandoned && stillNamed(file) && os.Remove(name) == nil
}

func renameAndClose(file *os.File, path string) error {
	if err := os.Rename(file.Name(), path); err != nil {
		return err
	}
	_ = file.Close() // the sync has reported any failed write
	return nil
}

func removeAndClose(file *os.File) {
	if stillNamed(file) {
		_ = os.Remove(file.Name()) // or else the next writer does
	}
	_ = file.Close()
}

// syncFolder makes a rename durable. Not every file system can, and without it
// a power cut at worst brings back the old file, whole.
func syncFolder(path string) {
	if folder, err := os.Open(path); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
}

// keepOwner does what it is allowed to: most users may only keep the group.
func keepOwner(file *os.File, old fs.FileInfo) {
	if stat, ok := old.Sys().(*syscall.Stat_t); ok && file.Chown(int(stat.Uid), int(stat.Gid)) != nil {
		_ = file.Chown(-1, int(stat.Gid))
	}
}

func mayWrite(path string, _ fs.FileInfo) error { return unix.Access(path, unix.W_OK) }
