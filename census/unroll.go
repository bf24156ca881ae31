package census

import (
	"cmp"
	"iter"
	"maps"
	"slices"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/cellset"
	"github.com/life-torus/life-torus/internal/cells/shape"
	"github.com/life-torus/life-torus/internal/study/ash"
)

// seamMargin is how far a board is unrolled past its edges, and so about the size of
// the largest object that is named where it lies across one.
const seamMargin = 64

// unrolled is the copies of a bounded board's cells that lie beyond its joined edges, on
// the infinite board. Amid those, an object that an edge cuts is whole.
type unrolled struct {
	copies    shape.Shape
	onBoard   board.Rect
	within    board.Rect          // where a whole object may lie
	originals []shape.Cell        // of the copies
	claimed   map[shape.Cell]bool // the board's cells in objects that lie across an edge
}

func unroll(cells board.Cells, b board.Board) *unrolled {
	u := &unrolled{onBoard: b.Rect(), within: b.Rect(), claimed: map[shape.Cell]bool{}}
	if b.Kind == board.Plane {
		return u
	}
	margin, interior := cellset.Grown(u.onBoard, seamMargin), cellset.Grown(u.onBoard, -seamMargin)
	across, down := (seamMargin-1)/b.Width+1, (seamMargin-1)/b.Height+1
	type copied struct{ at, original shape.Cell }
	var all []copied
	for c := range cellsOutside(cells, u.onBoard, interior) {
		for j := -down; j <= down; j++ {
			for i := -across; i <= across; i++ {
				if at := copyOf(c, b, i, j); at != c && margin.Contains(at.X, at.Y) {
					all = append(all, copied{at, c})
				}
			}
		}
	}
	slices.SortFunc(all, func(a, b copied) int { return shape.Compare(a.at, b.at) })
	u.copies, u.originals = make(shape.Shape, len(all)), make([]shape.Cell, len(all))
	for i, c := range all {
		u.copies[i], u.originals[i] = c.at, c.original
	}
	u.within = cellset.Grown(margin, -2) // nearer the end, it may have lost a neighbour
	return u
}

// cellsOutside yields the cells in r but not in its interior.
func cellsOutside(cells board.Cells, r, interior board.Rect) iter.Seq[shape.Cell] {
	parts := []board.Rect{r}
	if !interior.Empty() {
		above, below, left, right := r, r, interior, interior
		above.MaxY, below.MinY = interior.MinY, interior.MaxY
		left.MinX, left.MaxX = r.MinX, interior.MinX
		right.MinX, right.MaxX = interior.MaxX, r.MaxX
		parts = []board.Rect{above, below, left, right}
	}
	return func(yield func(shape.Cell) bool) {
		for _, part := range parts {
			for x, y := range board.Points(cells, part) {
				if !yield(shape.Cell{X: x, Y: y}) {
					return
				}
			}
		}
	}
}

// copyOf returns where a cell lies in the copy of its board that is i boards to the
// right and j down. It carries board.Wrap on to any distance.
func copyOf(c shape.Cell, b board.Board, i, j int64) shape.Cell {
	if b.Vertical {
		lying := board.Board{Kind: b.Kind, Width: b.Height, Height: b.Width, Shift: b.Shift}
		return shape.Transpose.Apply(copyOf(shape.Transpose.Apply(c), lying, j, i))
	}
	oddColumn, oddRow := i%2 != 0, j%2 != 0
	x, y := c.X, c.Y
	switch b.Kind {
	case board.ShiftedTorus:
		shift := b.Shift * int64(cmp.Compare(j, 0))
		for range max(j, -j) { // a product could overflow
			x = (x - shift) % b.Width
		}
	case board.Klein:
		if oddRow {
			x = b.Width - 1 - x - b.Shift
		}
	case board.CrossSurface:
		x, y = mirrored(oddRow, x, b.Width), mirrored(oddColumn, y, b.Height)
	case board.Sphere: // turned by quarters about the top-left corner
		if oddColumn != oddRow {
			x, y = y, x
		}
		x, y = mirrored(oddColumn, x, b.Width), mirrored(oddRow, y, b.Height)
	}
	return shape.Cell{X: (x+b.Width)%b.Width + i*b.Width, Y: y + j*b.Height}
}

// mirrored returns a coordinate, counted from the other end if so.
func mirrored(so bool, at, size int64) int64 {
	if so {
		return size - 1 - at
	}
	return at
}

// claim reports whether an object that is not all on the board is to be counted: it is whole, and
// the first of its copies with a cell on the board. An object around a corner may be
// made of the same cells twice over, and is then none of the board's.
func (u *unrolled) claim(object ash.Group) bool {
	if !object.Box().In(u.within) {
		return false
	}
	phase, dx, dy := object.Phase(0)
	own, onBoard := map[shape.Cell]bool{}, 0
	for _, c := range phase.AppendMoved(nil, dx, dy) {
		if i, isCopy := slices.BinarySearchFunc(u.copies, c, shape.Compare); isCopy {
			c = u.originals[i]
		} else {
			onBoard++
		}
		if own[c] || u.claimed[c] {
			return false
		}
		own[c] = true
	}
	if onBoard > 0 {
		maps.Copy(u.claimed, own)
	}
	return onBoard > 0
}
