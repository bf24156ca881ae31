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
	const gather, topByte = 0x0102040810204080, 0xff << 56 // multiplies the low bits of eight bytes into the top one
	flip := (dead ^ alive) & 0xff
	for i := range dst {
		block := (*[64]byte)(src[i*64:])
		var word, stray uint64
		// A byte's low bit tells the two letters apart, and its other bits must be
		// as that one predicts.
		for at := 0; at < len(block); at += 8 {
			diff := binary.LittleEndian.Uint64(block[at:]) ^ dead
			live := diff & eachByte
			word = word>>8 | (live*gather)&topByte
			stray |= diff ^ live*flip
		}
		if stray != 0 {
			return i
		}
		dst[i] = word
	}
	return len(dst)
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
