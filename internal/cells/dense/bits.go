package dense

import "unsafe"

// Bytes returns the memory of words, in this machine's byte order.
func Bytes(words []uint64) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(words))), len(words)*8)
}

// OrBits adds n cells of src, from its cell from on, to dst from its cell to on.
// It does nothing unless n is positive.
func OrBits(dst []uint64, to int, src []uint64, from, n int) {
	if n <= 0 {
		return
	}
	if head := min(n, -to&63); head > 0 {
		dst[to>>6] |= take(src, from, head) << (to & 63)
		to, from, n = to+head, from+head, n-head
	}
	whole, bit := dst[to>>6:][:n>>6], uint(from&63)
	if source := src[from>>6:]; bit == 0 {
		for i, word := range source[:len(whole)] {
			whole[i] |= word
		}
	} else if len(whole) > 0 {
		low := source[0]
		for i, high := range source[1:][:len(whole)] {
			whole[i] |= low>>bit | high<<(-bit&63)
			low = high
		}
	}
	if tail := n & 63; tail > 0 {
		dst[(to+n-tail)>>6] |= take(src, from+n-tail, tail)
	}
}

// take returns n cells, fewer than 64, from cell from on.
func take(src []uint64, from, n int) uint64 {
	cells := src[from>>6] >> (from & 63)
	if from&63+n > 64 {
		cells |= src[from>>6+1] << (-from & 63)
	}
	return cells & (1<<(n&63) - 1)
}
