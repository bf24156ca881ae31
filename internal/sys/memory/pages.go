package memory

import "unsafe"

const (
	cacheLine = 64
	hugePage  = 2 << 20
)

// Words returns n zeroed words that start on a cache line. Large allocations
// ask for huge pages, which spare most of their page faults and TLB misses.
func Words(n int) []uint64 {
	words := make([]uint64, n+cacheLine/8)
	skip := int(-uintptr(unsafe.Pointer(&words[0])) % cacheLine / 8)
	words = words[skip : skip+n : skip+n]
	HugePages(words, true)
	return words
}

// HugePages asks for or against huge pages within words, if they are many. Against
// suits words that are filled in many places at once while other memory is
// released, since each place would take a whole huge page from the start.
func HugePages(words []uint64, wanted bool) {
	if len(words)*8 >= 2*hugePage {
		adviseHugePages(words, wanted)
	}
}
