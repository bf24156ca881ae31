//go:build !unix

package atomicfile

import (
	"io/fs"
	"os"
	"time"
)

// On Windows an open file can be neither removed nor renamed, so being open is
// what marks a draft as in use.
func claim(*os.File) bool { return true }

// removeAbandoned removes the draft of that name if its program has died, and
// reports whether it did. It spares one that was just closed for its rename.
func removeAbandoned(name string) bool {
	return untouchedFor(name, time.Minute) && os.Remove(name) == nil
}

func renameAndClose(file *os.File, path string) error {
	if err := file.Close(); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}

func removeAndClose(file *os.File) {
	_ = file.Close()
	_ = os.Remove(file.Name()) // or else the next writer does
}

func syncFolder(string) {}

func keepOwner(*os.File, fs.FileInfo) {}

func mayWrite(_ string, info fs.FileInfo) error {
	if info.Mode().Perm()&0o200 == 0 {
		return fs.ErrPermission
	}
	return nil
}
