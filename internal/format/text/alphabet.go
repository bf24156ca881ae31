package text

import (
	"encoding/binary"
	"math/bits"
)

// Alphabet is the two bytes that stand for cells in a format with a byte to a
// cell. One must be odd and the other even. Its methods handle eight cells at a time.
type Alphabet struct {
	Dead, Alive byte
}

const eachByte = 0x0101010101010101

// Pack turns each 64 bytes of src into a word of dst, the first byte into bit 0.
// It stops before a block that holds a byte outside the alphabet, and returns
// the number of words done.
func (a Alphabet) Pack(dst []uint64, src []byte) int {
	return pack(dst[:min(len(dst), len(src)/64)], src, uint64(a.Dead)*eachByte, uint64(a.Alive)*eachByte)
}

// packGeneric is Pack for a src that is long enough, with a letter in each byte of dead and of alive.
func packGeneric(dst []uint64, src []byte, dead, alive uint64) int {
	flip := (dead ^ alive) & 0xff
	for i := range dst {
		block := (*[64]byte)(src[i*64:])
		var columns, stray uint64
		// A byte's low bit tells the two letters apart, and its other bits must be
		// as that one predicts.
		eight := func(at int) {
			diff := binary.LittleEndian.Uint64(block[at:]) ^ dead
			live := diff & eachByte
			columns = 2*columns + live
			stray |= diff ^ live*flip
		}
		eight(56)
		eight(48)
		eight(40)
		eight(32)
		eight(24)
		eight(16)
		eight(8)
		eight(0)
		if stray != 0 {
			return i
		}
		dst[i] = transpose(columns)
	}
	return len(dst)
}

// transpose moves bit j of byte i to bit i of byte j. In squares of 2, 4 and
// then 8 bits a side, it swaps the two quarters off the diagonal:
//
//	a b      a c
//	c d  ->  b d
func transpose(square uint64) uint64 {
	swap := func(mask uint64, distance int) {
		differ := (square ^ square>>distance) & mask
		square ^= differ ^ differ<<distance
	}
	swap(0x00aa00aa00aa00aa, 7)
	swap(0x0000cccc0000cccc, 14)
	swap(0x00000000f0f0f0f0, 28)
	return square
}

// Speller holds the eight letters for each byte of cells.
type Speller [256]uint64

// Speller returns the inverse of Pack.
func (a Alphabet) Speller() *Speller {
	s := &Speller{uint64(a.Dead) * eachByte}
	for b := 1; b < len(s); b++ {
		s[b] = s[b&(b-1)] ^ uint64(a.Dead^a.Alive)<<(8*bits.TrailingZeros(uint(b)))
	}
	return s
}

// Spell turns each word of src into 64 bytes of dst.
func (s *Speller) Spell(dst []byte, src []uint64) { spell(dst[:64*len(src):len(dst)], src, s) }

func spellGeneric(dst []byte, src []uint64, s *Speller) {
	for i, word := range src {
		block := (*[64]byte)(dst[i*64:])
		binary.LittleEndian.PutUint64(block[0:], s[byte(word)])
		binary.LittleEndian.PutUint64(block[8:], s[byte(word>>8)])
		binary.LittleEndian.PutUint64(block[16:], s[byte(word>>16)])
		binary.LittleEndian.PutUint64(block[24:], s[byte(word>>24)])
		binary.LittleEndian.PutUint64(block[32:], s[byte(word>>32)])
		binary.LittleEndian.PutUint64(block[40:], s[byte(word>>40)])
		binary.LittleEndian.PutUint64(block[48:], s[byte(word>>48)])
		binary.LittleEndian.PutUint64(block[56:], s[word>>56])
	}
}

// PackRow turns all of src into dst, and reports whether each byte is in the alphabet.
func (a Alphabet) PackRow(dst []uint64, src []byte) bool {
	whole := len(src) / 64
	if a.Pack(dst, src) < whole {
		return false
	}
	if len(src)%64 == 0 {
		return true
	}
	var last [64]byte
	for i := copy(last[:], src[64*whole:]); i < len(last); i++ {
		last[i] = a.Dead
	}
	return a.Pack(dst[whole:], last[:]) == 1
}
