//go:build !linux && !darwin && !freebsd && !windows

package disk

// Free cannot tell on this system, and so allows everything.
func Free(string) Space { return unknown }
