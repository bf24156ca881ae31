//go:build unix

package exec

import "golang.org/x/sys/unix"

// mapCode never reuses pages, so the system brings the instruction cache up to
// date when it first lets them run.
func mapCode(code []byte) ([]byte, error) {
	pages, err := unix.Mmap(-1, 0, len(code), unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err != nil {
		return nil, err
	}
	copy(pages, code)
	if err := unix.Mprotect(pages, unix.PROT_READ|unix.PROT_EXEC); err != nil {
		unmap(pages)
		return nil, err
	}
	return pages, nil
}

func unmap(pages []byte) { _ = unix.Munmap(pages) }
