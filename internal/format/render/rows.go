package render

import (
	"math"
	"math/bits"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/dense"
	"github.com/life-torus/life-torus/internal/sys/pool"
)

// cellsPerWorker is about a millisecond's work: less is not worth a goroutine.
const cellsPerWorker = 1 << 22

// shadeRows is the fast path for dense boards.
func shadeRows(rows dense.Rows, r board.Rect, shift uint, dst []float32, budget float64) (exact bool) {
	width, height := rows.Size()
	seen := r.Intersect(board.Rect{MaxX: int64(width), MaxY: int64(height)})
	if seen.Empty() {
		return true
	}
	cost := float64(width) * float64(seen.Height()) // rows only come whole
	// An odd spacing does not fall in step with the many patterns of even pitch.
	spacing := min(int64(math.Ceil(cost/budget))|1, 1<<shift)
	columns, _ := Blocks(r, shift)
	first, last := (seen.MinY-r.MinY)>>shift, (seen.MaxY-1-r.MinY)>>shift
	workers := min(int64(pool.CPUs()), last-first+1, int64(cost)/spacing/cellsPerWorker+1)
	pool.Run(int(workers), func(worker int) {
		t := newTally(width, r.MinX, seen, shift, columns)
		for row := first + int64(worker); row <= last; row += workers {
			start := r.MinY + row<<shift
			top := max(start, seen.MinY)
			bottom := start + min(1<<shift, seen.MaxY-start)
			read := 0
			for y := top; y < bottom; y += spacing {
				rows.ReadRow(int(y), t.row)
				t.add()
				read++
			}
			t.unpack()
			drain(t.counts, shift, float64(bottom-top)/float64(read), dst[row*columns:])
		}
	})
	return spacing == 1
}

// tally counts the live cells in a row of blocks. It keeps each block's count
// in the bits that the block's cells occupy, so one addition serves a whole word:
//
//	cells   1101 0000 0110 1111
//	counts  0011 0000 0010 0100    (blocks 4 cells wide)
type tally struct {
	row    []uint64 // the row to add: part of padded
	padded []uint64 // row, between two words that stay 0
	start  int64    // the bit of padded where sums begins
	origin int64    // how far from the region's left edge that is
	mask   uint64   // the bits of the last word of sums that are in the region
	sums   []uint64 // packed counts
	counts []uint64 // one for each block
	shift  uint
}

// newTally counts the columns of seen, for a region whose left edge is at left.
func newTally(width int, left int64, seen board.Rect, shift uint, columns int64) *tally {
	origin := (seen.MinX - left) &^ 63
	length := int(seen.MaxX - (left + origin))
	padded := make([]uint64, dense.Stride(width)+2)
	return &tally{
		row: padded[1 : len(padded)-1], padded: padded, start: 64 + left + origin, origin: origin,
		mask: dense.LastMask(length),
		sums: make([]uint64, dense.Stride(length)), counts: make([]uint64, columns), shift: shift,
	}
}

func (t *tally) add() {
	words := t.padded[t.start/64:][:len(t.sums)+1]
	if offset := uint(t.start % 64); offset != 0 {
		for i := range t.sums {
			words[i] = words[i]>>offset | words[i+1]<<(64-offset)
		}
	}
	words[len(t.sums)-1] &= t.mask
	addCounts(t.sums, words, t.shift)
	t.padded[0] = 0
	// From 8 cells wide, a block's bits can hold the count of all its rows.
	if t.shift < 3 {
		t.unpack()
	}
}

// addCounts adds to sums the packed counts of words, by fields of 2^shift bits.
func addCounts(sums, words []uint64, shift uint) {
	words = words[:len(sums)]
	if shift >= 6 {
		for i, w := range words {
			sums[i] += uint64(bits.OnesCount64(w))
		}
		return
	}
	for i, w := range words {
		if shift > 0 {
			w -= w >> 1 & 0x5555555555555555
		}
		if shift > 1 {
			w = w&0x3333333333333333 + w>>2&0x3333333333333333
		}
		if shift > 2 {
			w = (w + w>>4) & 0x0f0f0f0f0f0f0f0f
		}
		if shift > 3 {
			w = (w + w>>8) & 0x00ff00ff00ff00ff
		}
		if shift > 4 {
			w = (w + w>>16) & 0x0000ffff0000ffff
		}
		sums[i] += w
	}
}

// unpack moves sums into counts.
func (t *tally) unpack() {
	counts := t.counts[t.origin>>t.shift:]
	if t.shift >= 6 {
		for i, sum := range t.sums {
			t.counts[(t.origin+int64(i)*64)>>t.shift] += sum
		}
	} else {
		field, perWord := uint(1)<<t.shift, 64>>t.shift
		mask := uint64(1)<<field - 1
		for i, sum := range t.sums {
			if sum == 0 {
				continue
			}
			// A loop that ended at the last live block would be mispredicted.
			blocks := counts[i*perWord : min((i+1)*perWord, len(counts))]
			for j := range blocks {
				blocks[j] += sum & mask
				sum >>= field & 63
			}
		}
	}
	clear(t.sums)
}
