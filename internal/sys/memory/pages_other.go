//go:build !linux

package memory

func adviseHugePages([]uint64, bool) {}

// Release leaves words to the garbage collector: only on Linux are their pages
// given back early.
func Release([]uint64) {}
