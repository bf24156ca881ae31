package cellset

import (
	"math/bits"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/quadtree"
)

// Orientation is one of the eight ways to turn or mirror cells.
type Orientation = quadtree.Orientation

// Orient turns or mirrors frame, which holds all the cells, and puts it at onto.
func Orient(cells board.Cells, frame board.Rect, o Orientation, onto board.Rect) (board.Cells, error) {
	// o turns about the cell (0,0). This is the shift that must follow.
	from := frame
	if o.Transpose {
		from = board.Rect{MinX: frame.MinY, MinY: frame.MinX, MaxX: frame.MaxY, MaxY: frame.MaxX}
	}
	dx, dy := onto.MinX-from.MinX, onto.MinY-from.MinY
	if o.FlipX {
		dx = onto.MinX + from.MaxX - 1
	}
	if o.FlipY {
		dy = onto.MinY + from.MaxY - 1
	}

	if tree, ok := cells.(*quadtree.Tree); ok {
		turned, err := tree.Orient(o, 0)
		if err != nil {
			return nil, err
		}
		return orNil(turned.Shift(dx, dy, 0))
	}
	out := collectorFor(cells, onto)
	words := eachWord(cells, frame)
	if o.Transpose {
		words = transposed(words)
	}
	for w := range words {
		if o.FlipX {
			w.X = -w.X - 63
			w.Bits = bits.Reverse64(w.Bits)
		}
		if o.FlipY {
			w.Y = -w.Y
		}
		// A flipped word does not start at a multiple of 64.
		offset := w.X & 63
		w.X -= offset
		if !out.addShifted(w, dx+offset, dy) {
			break
		}
	}
	return out.cells()
}
