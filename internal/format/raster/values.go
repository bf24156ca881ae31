package raster

import (
	"encoding/binary"
	"math"
	"math/bits"

	"github.com/life-torus/life-torus/internal/cells/dense"
	"github.com/life-torus/life-torus/internal/format/text"
)

// Values describes a binary format's cells, which are numbers of a fixed size.
type Values struct {
	Kind      byte // as in NumPy: b for bool, i or u for integers, f for floats
	Size      int  // in bytes
	BigEndian bool
	Alive     uint64 // the bits of a live cell's number
}

// Stored converts between a number's bits and its bytes, read as a little-endian integer.
func (v Values) Stored(n uint64) uint64 {
	if v.BigEndian {
		return bits.ReverseBytes64(n) >> (64 - 8*v.Size)
	}
	return n
}

// Pack turns the values of src into the bits of dst. It returns how many came before one
// that is neither dead nor alive.
func (v Values) Pack(dst []uint64, src []byte) int {
	i, count := 0, len(src)/v.Size
	if v.Size == 1 && v.Alive%2 == 1 {
		i = 64 * text.Alphabet{Dead: 0, Alive: byte(v.Alive)}.Pack(dst, src)
	}
	clear(dst[i/64 : dense.Stride(count)])
	storedAlive := v.Stored(v.Alive)
	var sign uint64 // which tells -0.0 from 0.0
	if v.Kind == 'f' {
		sign = v.Stored(1 << (8*v.Size - 1))
	}
	for ; i < count; i++ {
		value := LittleEndian(src[i*v.Size:], v.Size)
		if v.Kind == 'b' {
			value = min(value, 1)
		}
		var alive uint64
		if value == storedAlive {
			alive = 1
		}
		if value&^sign&(alive-1) != 0 {
			break
		}
		dst[i>>6] |= alive << (i & 63)
	}
	return i
}

// Decode fills dst with the values of src.
func (v Values) Decode(dst []float64, src []byte) {
	if v.Kind == 'u' && v.Size == 1 {
		for i := range dst {
			dst[i] = float64(src[i])
		}
		return
	}
	for i := range dst {
		dst[i] = v.number(v.Stored(LittleEndian(src[i*v.Size:], v.Size)))
	}
}

func (v Values) number(n uint64) float64 {
	switch unused := 64 - 8*v.Size; {
	case v.Kind == 'b':
		return float64(min(n, 1))
	case v.Kind == 'u':
		return float64(n)
	case v.Kind == 'i':
		return float64(int64(n<<unused) >> unused)
	case v.Size == 8:
		return math.Float64frombits(n)
	case v.Size == 4:
		return float64(math.Float32frombits(uint32(n)))
	}
	// Half precision has a sign, five bits of exponent and ten of fraction.
	exponent, fraction := int(n>>10&31), float64(n&1023)
	if exponent > 0 {
		fraction += 1024
	}
	return math.Ldexp(fraction, max(exponent, 1)-25) * (1 - 2*float64(n>>15))
}

// LittleEndian returns the integer in the first size bytes of b, which are at most 8.
func LittleEndian(b []byte, size int) uint64 {
	if len(b) >= 8 {
		return binary.LittleEndian.Uint64(b) & (1<<(8*size) - 1)
	}
	var padded [8]byte
	copy(padded[:size], b)
	return binary.LittleEndian.Uint64(padded[:])
}
