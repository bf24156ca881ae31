package cellset

import (
	"iter"
	"math/big"

	"github.com/life-torus/life-torus/board"
)

// Solid returns all the cells of r.
func Solid(r board.Rect) (board.Cells, error) {
	return solid{r}, nil
}

type solid struct{ rect board.Rect }

func (s solid) Population() *big.Int {
	if s.rect.Empty() {
		return new(big.Int)
	}
	width := big.NewInt(s.rect.Width())
	return width.Mul(width, big.NewInt(s.rect.Height()))
}

func (s solid) Bounds() board.Rect { return s.rect.Intersect(s.rect) }

func (s solid) Words(r board.Rect) iter.Seq[[]board.Word] {
	return func(yield func([]board.Word) bool) {
		const batchWords = 512
		r := r.Intersect(s.rect)
		var batch []board.Word
		for y := r.MinY; y < r.MaxY; y++ {
			for x := r.MinX &^ 63; x < r.MaxX; x += 64 {
				if len(batch) == batchWords {
					if !yield(batch) {
						return
					}
					batch = batch[:0]
				}
				batch = append(batch, board.Word{X: x, Y: y, Bits: ^uint64(0)}.Clip(r))
			}
		}
		if len(batch) > 0 {
			yield(batch)
		}
	}
}
