// Package atomicfile replaces files so that, whatever happens to the program or
// the machine, a path holds either all of its old content or all of the new.
//
// The new content is written beside its target, synced and renamed over it. A
// symbolic link is followed and stays a link. What cannot be replaced (a FIFO, a
// device, /dev/stdout) is written to directly. Content that is complete is never
// discarded: if the rename fails, it is kept under another name.
package atomicfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// writeBackEvery is how many bytes may gather in the page cache before the disk
// is set to work on them, which leaves little for the final sync.
const writeBackEvery = 4 << 20

// File is new content for a path. Nothing changes there until Commit.
type File struct {
	path     string // as the user spelled it
	target   target
	file     *os.File
	gathered int // bytes since the disk was last set to work
	done     bool
}

// Check returns an error if path could not be written. It leaves nothing
// behind, and does not disturb whoever reads from a FIFO.
func Check(path string) error {
	t, err := resolve(path)
	if err != nil || t.stream {
		return describe(path, err)
	}
	if t.exists {
		if err := mayReplace(t.path); err != nil {
			return describe(path, err)
		}
	}
	f, err := Create(path)
	if err == nil {
		f.Abort()
	}
	return err
}

// Replaceable reports whether path is, or would be, an ordinary file that Commit
// replaces in one step, and not a FIFO, a device or an open descriptor.
func Replaceable(path string) bool {
	t, err := resolve(path)
	return err == nil && !t.stream
}

// Resolve returns where path leads, though its last link may dangle, or else path.
func Resolve(path string) string {
	if t, err := resolve(path); err == nil {
		return t.path
	}
	return path
}

// Create starts new content for path. The caller must Commit or Abort it.
func Create(path string) (*File, error) {
	t, err := resolve(path)
	if err != nil {
		return nil, describe(path, err)
	}
	f := &File{path: path, target: t}
	switch {
	case t.inherited != nil:
		f.file = t.inherited
	case t.stream:
		f.file, err = os.OpenFile(t.path, os.O_WRONLY|os.O_APPEND, 0)
	default:
		f.file, err = drafts.create(t)
	}
	if err != nil {
		return nil, describe(path, err)
	}
	return f, nil
}

// Write replaces path with what fill writes, or leaves it as it was.
func Write(path string, fill func(io.Writer) error) error {
	f, err := Create(path)
	if err != nil {
		return err
	}
	defer f.Abort()
	if err := fill(f); err != nil {
		return err
	}
	return f.Commit()
}

// Write implements io.Writer. It is not buffered.
func (f *File) Write(p []byte) (int, error) {
	n, err := f.file.Write(p)
	f.gathered += n
	if f.gathered >= writeBackEvery && !f.target.stream {
		startWriteBack(f.file)
		f.gathered = 0
	}
	return n, describe(f.path, err)
}

// Seek implements io.Seeker, for a path that is Replaceable.
func (f *File) Seek(offset int64, whence int) (int64, error) {
	if f.target.stream {
		return 0, describe(f.path, errors.ErrUnsupported)
	}
	n, err := f.file.Seek(offset, whence)
	return n, describe(f.path, err)
}

// Draft returns the path of the file that holds the content until Commit, or ""
// if there is none. Other processes may write parts of it, which they must sync.
func (f *File) Draft() string {
	if f.target.stream {
		return ""
	}
	return f.file.Name()
}

// Commit makes the content durable and puts it in the target's place. After an
// error the target is as it was, and a *KeptError tells where the content is.
func (f *File) Commit() error {
	if f.done {
		return describe(f.path, fs.ErrClosed)
	}
	if f.target.stream {
		return describe(f.path, f.closeStream())
	}
	if err := f.replace(); err != nil {
		f.Abort()
		return describe(f.path, err)
	}
	f.done = true
	drafts.forget(f.file)
	return nil
}

func (f *File) replace() error {
	if old, err := os.Stat(f.target.path); err == nil {
		keepAccess(f.file, f.target.path, old)
	}
	if err := f.file.Sync(); err != nil && !errors.Is(err, errors.ErrUnsupported) {
		return err
	}
	if !stillNamed(f.file) {
		return errors.New("another program removed the new file before it was complete")
	}
	if err := renameAndClose(f.file, f.target.path); err != nil {
		return f.keep(err)
	}
	syncFolder(filepath.Dir(f.target.path))
	return nil
}

// Abort discards the content. After Commit it does nothing, so it can be deferred.
func (f *File) Abort() {
	switch {
	case f.done:
	case f.target.stream:
		_ = f.closeStream() // what it would report is being discarded
	default:
		f.done = true
		removeAndClose(f.file)
		drafts.forget(f.file)
	}
}

func (f *File) closeStream() error {
	f.done = true
	if f.target.inherited != nil {
		return nil
	}
	return f.file.Close()
}

// describe words err in terms of the user's path, not the draft's.
func describe(path string, err error) error {
	if err == nil {
		return nil
	}
	if _, kept := errors.AsType[*KeptError](err); !kept {
		err = systemCause(err)
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}

// systemCause drops the operation and the paths from an error of package os.
func systemCause(err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return e.Err
	}
	if e, ok := errors.AsType[*os.LinkError](err); ok {
		return e.Err
	}
	return err
}
