package text

// pack is packGeneric in SSE2, which every amd64 CPU has.
//
//go:noescape
func pack(dst []uint64, src []byte, dead, alive uint64) int

// spell is spellGeneric in SSE2, for a dst that is long enough.
//
//go:noescape
func spell(dst []byte, src []uint64, s *Speller)
