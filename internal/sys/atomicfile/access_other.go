//go:build unix && !linux

package atomicfile

import "os"

// keepACL does nothing: these systems offer access control lists only through C.
// Their lists are apart from the mode, so none turns into access for the group.
func keepACL(*os.File, string) error { return nil }

func isMountPoint(string) bool { return false }
