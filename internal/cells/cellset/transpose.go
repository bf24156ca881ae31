package cellset

import (
	"iter"

	"github.com/life-torus/life-torus/board"
)

// block is a square of 64x64 cells, a word to a row.
type block [64]uint64

// transposed yields the words that result when x and y change places, in no order.
// It takes words in reading order, and works through a band of 64 rows at a time.
func transposed(words iter.Seq[board.Word]) iter.Seq[board.Word] {
	return func(yield func(board.Word) bool) {
		band := map[int64]*block{} // by x
		var top int64
		flush := func() bool {
			for x, b := range band {
				b.transpose()
				for i, column := range b {
					if column != 0 && !yield(board.Word{X: top, Y: x + int64(i), Bits: column}) {
						return false
					}
				}
			}
			band = map[int64]*block{}
			return true
		}
		for w := range words {
			if w.Y&^63 != top && !flush() {
				return
			}
			top = w.Y &^ 63
			if band[w.X] == nil {
				band[w.X] = new(block)
			}
			band[w.X][w.Y&63] = w.Bits
		}
		flush()
	}
}

// transpose swaps the top-right and bottom-left quarters of the block, then those
// of each quarter, and so on down to single cells.
func (b *block) transpose() {
	leftHalves := uint64(1<<32 - 1)
	for half := 32; half > 0; half /= 2 {
		for y := range b {
			if y&half == 0 {
				differ := (b[y]>>half ^ b[y+half]) & leftHalves
				b[y] ^= differ << half
				b[y+half] ^= differ
			}
		}
		leftHalves ^= leftHalves << (half / 2)
	}
}
