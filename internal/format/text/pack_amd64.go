package text

// pack is packGeneric in SSE2, which every amd64 CPU has.
//
//go:noescape
func pack(dst []uint64, src []byte, dead, alive uint64) int
