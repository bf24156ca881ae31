package disk

import "golang.org/x/sys/windows"

// Free returns the Space of the file system that holds the folder at path.
func Free(path string) Space {
	name, err := windows.UTF16PtrFromString(path)
	var free uint64
	if err != nil || windows.GetDiskFreeSpaceEx(name, &free, nil, nil) != nil {
		return unknown
	}
	const usualCluster = 4096
	return Space{Bytes: float64(free), Files: unknown.Files, Block: usualCluster}
}
