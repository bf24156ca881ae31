package atomicfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

const maxLinks = 40 // as in Linux

// target is where a path leads.
type target struct {
	path      string
	exists    bool
	stream    bool     // it is written to directly
	inherited *os.File // stdout or stderr, if it names one of those
}

// resolve follows path's links one by one, since the last may dangle, and since
// /dev/stdout must not be followed to the file that a shell has opened.
func resolve(path string) (target, error) {
	if path == "" {
		return target{}, errors.New("the name is empty")
	}
	for range maxLinks {
		folder, name := filepath.Split(path)
		folder, err := filepath.EvalSymlinks(folder + ".")
		if errors.Is(err, fs.ErrNotExist) {
			return target{}, missingFolderError(filepath.Dir(path))
		} else if err != nil {
			return target{}, err
		}
		path = filepath.Join(folder, name)
		if folder == "/dev/fd" || folder == fmt.Sprintf("/proc/%d/fd", os.Getpid()) {
			return descriptor(path, name)
		}
		info, err := os.Lstat(path)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return target{path: path}, nil
		case err != nil:
			return target{}, err
		case info.IsDir():
			return target{}, errors.New("it is a folder")
		case info.Mode()&fs.ModeSocket != 0:
			return target{}, errors.New("it is a socket")
		case info.Mode()&fs.ModeSymlink == 0:
			stream := info.Mode()&(fs.ModeNamedPipe|fs.ModeDevice) != 0
			return target{path: path, exists: true, stream: stream}, mayWrite(path, info)
		}
		if path, err = os.Readlink(path); err != nil {
			return target{}, err
		}
		if !filepath.IsAbs(path) {
			// Not Join, which would cancel a ".." against a link before it.
			path = folder + string(filepath.Separator) + path
		}
	}
	return target{}, errors.New("too many levels of symbolic links")
}

func descriptor(path, number string) (target, error) {
	t := target{path: path, exists: true, stream: true}
	switch number {
	case "1":
		t.inherited = os.Stdout
	case "2":
		t.inherited = os.Stderr
	default:
		_, err := os.Stat(path)
		return t, err
	}
	return t, nil
}

type missingFolderError string

func (e missingFolderError) Error() string { return "there is no folder " + string(e) }

func (missingFolderError) Unwrap() error { return fs.ErrNotExist }
