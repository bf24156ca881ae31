//go:build !linux

package pool

// yield does nothing: only on Linux can Go ask for it without cgo.
func yield() {}
