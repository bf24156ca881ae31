package cellset

import (
	"encoding/binary"
	"iter"
	"math/bits"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/dense"
	"github.com/life-torus/life-torus/internal/sys/pool"
)

// lowBits has the lowest bit of each byte.
const lowBits = 0x0101010101010101

// ReadStates fills states with those of the cells in r, a byte each, row by row.
func ReadStates(cells board.Cells, r board.Rect, states []uint8) {
	if r.Empty() {
		return
	}
	width, height := int(r.Width()), int(r.Height())
	stride := dense.Stride(width)
	words := make([]uint64, stride*height)
	clear(states[:width*height])
	for bit, plane := range Planes(cells) {
		ReadRows(plane, r, words)
		eachByteRow(width, height, func(y int) {
			UnpackPlane(states[y*width:][:width], words[y*stride:][:stride], bit)
		})
	}
}

// OfStates returns a copy of states, which hold r as ReadStates leaves them.
func OfStates(r board.Rect, states []uint8, marks bool) *board.States {
	if r.Empty() {
		return OfPlanes(nil, marks)
	}
	width, height := int(r.Width()), int(r.Height())
	stride := dense.Stride(width)
	planes := make([]board.Cells, max(bits.Len8(usedBits(states[:width*height])), 1))
	for bit := range planes {
		words := make([]uint64, stride*height)
		eachByteRow(width, height, func(y int) {
			PackPlane(words[y*stride:][:stride], states[y*width:][:width], bit)
		})
		planes[bit] = OfRows(r, words)
	}
	return OfPlanes(planes, marks)
}

// eachByteRow shares rows of a byte a cell among the CPUs.
func eachByteRow(width, height int, do func(y int)) {
	dense.Share(height, width/8, pool.CPUs(), func(first, end int) {
		for y := first; y < end; y++ {
			do(y)
		}
	})
}

// usedBits returns the bits that are set in any of states.
func usedBits(states []uint8) (used uint8) {
	var eight uint64
	for ; len(states) >= 8; states = states[8:] {
		eight |= binary.LittleEndian.Uint64(states)
	}
	for _, state := range states {
		used |= state
	}
	for ; eight != 0; eight >>= 8 {
		used |= uint8(eight)
	}
	return used
}

// PackPlane sets row to one bit of each of states.
func PackPlane(row []uint64, states []uint8, bit int) {
	const gather = 0x0102040810204080 // multiplies the low bits of eight bytes into the top one
	clear(row)
	x := 0
	for ; x+8 <= len(states); x += 8 {
		eight := binary.LittleEndian.Uint64(states[x:]) >> bit & lowBits
		row[x/64] |= eight * gather >> 56 << (x % 64)
	}
	for ; x < len(states); x++ {
		row[x/64] |= uint64(states[x]>>bit&1) << (x % 64)
	}
}

// UnpackPlane sets that bit in each of states whose cell is in row.
func UnpackPlane(states []uint8, row []uint64, bit int) {
	const diagonal = 0x8040201008040201 // bit i of byte i
	x := 0
	for ; x+8 <= len(states); x += 8 {
		spread := row[x/64] >> (x % 64) & 0xff * lowBits & diagonal
		eight := (spread + 0x7f*lowBits) >> 7 & lowBits
		binary.LittleEndian.PutUint64(states[x:], binary.LittleEndian.Uint64(states[x:])|eight<<bit)
	}
	for ; x < len(states); x++ {
		states[x] |= uint8(row[x/64]>>(x%64)&1) << bit
	}
}

// StateWord is 64 cells of one row with their states. Its Bits are those that are not 0.
type StateWord struct {
	board.Word
	planes []uint64
}

// Run returns the state of the cell (X+i, Y), and how many of the word's cells from there on have it.
func (w *StateWord) Run(i int) (state uint8, n int) {
	var others uint64
	for bit, plane := range w.planes {
		own := plane >> i & 1
		state |= uint8(own) << bit
		others |= plane ^ -own
	}
	return state, min(bits.TrailingZeros64(others>>i), 64-i)
}

// StateWords yields the cells in r that are not 0, in reading order. A word is only valid
// until the next one.
func StateWords(cells board.Cells, r board.Rect) iter.Seq[*StateWord] {
	return func(yield func(*StateWord) bool) {
		planes := Planes(cells)
		next := make([]func() ([]board.Word, bool), len(planes))
		batches := make([][]board.Word, len(planes))
		for i, plane := range planes {
			var stop func()
			next[i], stop = iter.Pull(plane.Words(r))
			defer stop()
			batches[i], _ = next[i]()
		}
		word := &StateWord{planes: make([]uint64, len(planes))}
		for {
			word.Word = board.Word{}
			clear(word.planes)
			for _, batch := range batches {
				if len(batch) > 0 && (word.Bits == 0 || before(batch[0], word.Word)) {
					word.Word = batch[0]
				}
			}
			if word.Bits == 0 {
				return
			}
			for i, batch := range batches {
				if len(batch) == 0 || before(word.Word, batch[0]) {
					continue
				}
				word.planes[i] = batch[0].Bits
				word.Bits |= batch[0].Bits
				if batches[i] = batch[1:]; len(batches[i]) == 0 {
					batches[i], _ = next[i]()
				}
			}
			if !yield(word) {
				return
			}
		}
	}
}
