//go:build linux || darwin || freebsd

package disk

import "golang.org/x/sys/unix"

// Free returns the Space of the file system that holds path.
func Free(path string) Space {
	var stat unix.Statfs_t
	if unix.Statfs(path, &stat) != nil || stat.Blocks == 0 {
		return unknown
	}
	// Network file systems give their size of transfer, which no small file takes.
	const largestBlock = 4096
	space := unknown
	space.Bytes = float64(stat.Bavail) * float64(stat.Bsize)
	space.Block = min(float64(stat.Bsize), largestBlock)
	if stat.Files > 0 { // some make inodes as they need them
		space.Files = float64(stat.Ffree)
	}
	return space
}
