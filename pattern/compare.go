package pattern

import (
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/cellset"
)

// Difference is what Diff finds.
type Difference struct {
	// Cells are alive in one of the two patterns and dead in the other.
	Cells board.Cells
	// Sizes says that both boards have a width, or both a height, and not the same.
	Sizes bool
}

// None reports whether there is no difference.
func (d Difference) None() bool { return !d.Sizes && d.Cells.Bounds().Empty() }

// Diff compares p and q cell by cell, at their own coordinates. Unlike Equal, it
// does not mind the kind of board, which most formats cannot record. It never
// expands a quadtree.
func (p *Pattern) Diff(q *Pattern) (Difference, error) {
	differ := func(a, b int64) bool { return a != b && a != 0 && b != 0 }
	sizes := differ(p.Board.Width, q.Board.Width) || differ(p.Board.Height, q.Board.Height)
	cells, err := cellset.Combine(p.live(), q.live(), board.Xor, p.Board.Rect().Union(q.Board.Rect()))
	return Difference{Cells: cells, Sizes: sizes}, err
}

// Equal reports whether p and q have the same live cells on the same board. Their
// rules, generations and comments may differ.
func (p *Pattern) Equal(q *Pattern) bool {
	return p.Board == q.Board && cellset.Equal(p.live(), q.live())
}
