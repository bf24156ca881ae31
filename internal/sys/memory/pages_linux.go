package memory

import (
	"os"
	"unsafe"

	"golang.org/x/sys/unix"
)

func adviseHugePages(words []uint64, wanted bool) {
	if wanted {
		advise(words, unix.MADV_HUGEPAGE)
	} else {
		advise(words, unix.MADV_NOHUGEPAGE)
	}
}

// Release gives the whole pages within words back to the system at once, where
// the garbage collector would wait for the entire allocation to die. What the
// words hold afterwards is undefined.
func Release(words []uint64) { advise(words, unix.MADV_DONTNEED) }

func advise(words []uint64, advice int) {
	start := unsafe.Pointer(unsafe.SliceData(words))
	page := os.Getpagesize()
	skip := int(-uintptr(start) % uintptr(page))
	if size := (len(words)*8 - skip) / page * page; size > 0 {
		// Advice that the kernel turns down costs speed or memory, never a result.
		_ = unix.Madvise(unsafe.Slice((*byte)(unsafe.Add(start, skip)), size), advice)
	}
}
