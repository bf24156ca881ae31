//go:build !amd64 && !arm64

package quadtree

import "unsafe"

func prefetchEntries(*uint32, []uint32) {}

func prefetchEntriesToWrite(*uint32, []uint32) {}

func prefetchSlots(*unsafe.Pointer, []ID) {}
