package atomicfile

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// maxAttribute is the largest extended attribute that Linux allows.
const maxAttribute = 64 << 10

// keepACL gives file the access control list of the file at path. If that has
// none, file loses any that it has inherited from its folder.
func keepACL(file *os.File, path string) error {
	list := make([]byte, maxAttribute)
	for _, name := range []string{"system.posix_acl_access", "system.nfs4_acl"} {
		n, err := unix.Getxattr(path, name, list)
		if err == nil {
			err = unix.Fsetxattr(int(file.Fd()), name, list[:n], 0)
		} else if lacks(err) {
			err = unix.Fremovexattr(int(file.Fd()), name)
		}
		if err != nil && !lacks(err) {
			return err
		}
	}
	return nil
}

// lacks reports whether err says that a file, or its file system, has no such attribute.
func lacks(err error) bool {
	return errors.Is(err, unix.ENODATA) || errors.Is(err, errors.ErrUnsupported)
}

// isMountPoint reports whether path is a file that has been mounted on its own.
func isMountPoint(path string) bool {
	var stat unix.Statx_t
	err := unix.Statx(unix.AT_FDCWD, path, 0, 0, &stat)
	return err == nil && stat.Attributes&unix.STATX_ATTR_MOUNT_ROOT != 0
}
