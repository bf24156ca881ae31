//go:build amd64 || arm64

package quadtree

import "unsafe"

// A prefetch, unlike a load, does not hold up the instructions after it, so far
// more of them are in flight at once. Go only offers it in assembly.

// prefetchEntries asks for the entries of the index at those positions.
//
//go:noescape
func prefetchEntries(entries *uint32, positions []uint32)

// prefetchEntriesToWrite also takes them from the caches of other CPUs.
//
//go:noescape
func prefetchEntriesToWrite(entries *uint32, positions []uint32)

// prefetchSlots asks for the slots of ids.
//
//go:noescape
func prefetchSlots(chunks *unsafe.Pointer, ids []ID)
