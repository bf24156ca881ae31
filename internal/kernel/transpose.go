package kernel

import "unsafe"

// Transpose transposes the 32x32 matrices of bits that the 32 vectors of Woven
// hold in the low and the high half of each lane: bit j of vector i changes places
// with bit i of vector j.
func (k Kernel) Transpose(job *Weave) { k.transposeRuns(job) }

// CopyVectors copies n vectors that lie a number of vectors apart in each slice.
func (k Kernel) CopyVectors(to []uint64, toStep int, from []uint64, fromStep, n int) {
	switch k.Lanes() {
	case 8:
		copyVectors[[8]uint64](to, toStep, from, fromStep, n)
	case 4:
		copyVectors[[4]uint64](to, toStep, from, fromStep, n)
	case 2:
		copyVectors[[2]uint64](to, toStep, from, fromStep, n)
	default:
		copyVectors[uint64](to, toStep, from, fromStep, n)
	}
}

type anyVector interface {
	uint64 | [2]uint64 | [4]uint64 | [8]uint64
}

func copyVectors[V anyVector](to []uint64, toStep int, from []uint64, fromStep, n int) {
	vectors := func(words []uint64) []V {
		return unsafe.Slice((*V)(unsafe.Pointer(&words[0])), 8*uintptr(len(words))/unsafe.Sizeof(*new(V)))
	}
	dst, src := vectors(to), vectors(from)
	for i := range n {
		v := src[i*fromStep] // which the compiler need not check for overlap
		dst[i*toStep] = v
	}
}
