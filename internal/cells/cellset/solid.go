package cellset

import (
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/quadtree"
)

// listedSide is the side up to which listing a rectangle is quicker than making a tree.
const listedSide = 256

// Solid returns all the cells of r, which may be of any size.
func Solid(r board.Rect) board.Cells {
	if r.Width() > listedSide || r.Height() > listedSide {
		return quadtree.Solid(r)
	}
	var words []board.Word
	for y := r.MinY; y < r.MaxY; y++ {
		for x := r.MinX &^ 63; x < r.MaxX; x += 64 {
			words = append(words, board.Word{X: x, Y: y, Bits: ^uint64(0)}.Clip(r))
		}
	}
	return board.NewList(words)
}
