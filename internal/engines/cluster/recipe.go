package cluster

import (
	"iter"
	"math/big"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/dense"
	"github.com/life-torus/life-torus/internal/cells/soup"
	"github.com/life-torus/life-torus/internal/study/bench"
)

// recipe describes cells of which each process can make its own part. At most
// one field is set.
type recipe struct {
	Soup  *soup.Soup
	Trial *bench.Trial
}

// rows returns the whole board's rows, which take no memory, or nil.
func (r recipe) rows() (dense.Rows, error) {
	switch {
	case r.Soup != nil:
		return r.Soup, nil
	case r.Trial != nil:
		cells, err := r.Trial.Cells()
		return cells.(dense.Rows), err
	}
	return nil, nil
}

// window is some rows of a board, counted from the first of them.
type window struct {
	whole       dense.Rows
	top, height int
}

func (w *window) Size() (width, height int) {
	width, _ = w.whole.Size()
	return width, w.height
}

func (w *window) ReadRow(y int, dst []uint64)               { w.whole.ReadRow(w.top+y, dst) }
func (w *window) Population() *big.Int                      { return dense.Population(w) }
func (w *window) Bounds() board.Rect                        { return dense.Bounds(w) }
func (w *window) Words(r board.Rect) iter.Seq[[]board.Word] { return dense.Words(w, r) }
