//go:build !amd64

package text

func pack(dst []uint64, src []byte, dead, alive uint64) int {
	return packGeneric(dst, src, dead, alive)
}

func spell(dst []byte, src []uint64, s *Speller) { spellGeneric(dst, src, s) }
