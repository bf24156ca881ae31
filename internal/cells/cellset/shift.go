package cellset

import (
	"iter"
	"math/big"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/dense"
	"github.com/life-torus/life-torus/internal/cells/digest"
)

// Shifted returns a view of cells moved by (dx,dy). The caller sees to it that
// they stay within board.Limit.
func Shifted(cells board.Cells, dx, dy int64) board.Cells {
	if dx == 0 && dy == 0 {
		return cells
	}
	if states, ok := States(cells); ok {
		planes := make([]board.Cells, len(states.Planes))
		for i, plane := range states.Planes {
			planes[i] = Shifted(plane, dx, dy)
		}
		moved := OfPlanes(planes, states.Marks)
		if _, isRows := states.Cells.(dense.Rows); isRows { // which know their population
			moved.Cells = Shifted(states.Cells, dx, dy)
		}
		return moved
	}
	if tree, ok := Tree(cells); ok {
		// It stays a tree, which engines, writers and pictures need not expand.
		x, y := tree.Centre()
		if tree, err := tree.At(x+dx, y+dy); err == nil {
			return tree
		}
	}
	if rows, ok := Rows(cells); ok { // whose bounds take time to find
		width, height := rows.Size()
		return &shifted{cells, dx, dy, Moved(board.Rect{MaxX: int64(width), MaxY: int64(height)}, dx, dy)}
	}
	bounds := cells.Bounds()
	if bounds.Empty() {
		return cells
	}
	return &shifted{cells, dx, dy, Moved(bounds, dx, dy)}
}

// Moved returns r moved by (dx,dy).
func Moved(r board.Rect, dx, dy int64) board.Rect {
	return board.Rect{MinX: r.MinX + dx, MinY: r.MinY + dy, MaxX: r.MaxX + dx, MaxY: r.MaxY + dy}
}

type shifted struct {
	cells  board.Cells
	dx, dy int64
	frame  board.Rect // holds them after the move; unless they are rows, it is their bounds
}

func (t *shifted) Population() *big.Int { return t.cells.Population() }

func (t *shifted) Bounds() board.Rect {
	if _, isRows := Rows(t.cells); !isRows {
		return t.frame
	}
	if bounds := t.cells.Bounds(); !bounds.Empty() {
		return Moved(bounds, t.dx, t.dy)
	}
	return board.Rect{}
}

// Sum serves Hash, so that cells that know their hash are not listed.
func (t *shifted) Sum() digest.Sum { return Hash(t.cells).Shift(t.dx, t.dy) }

func (t *shifted) Words(r board.Rect) iter.Seq[[]board.Word] {
	return func(yield func([]board.Word) bool) {
		r := r.Intersect(t.frame)
		if r.Empty() {
			return
		}
		// Each word straddles two new ones. The right one is held back, since the
		// next word may add to it.
		var out []board.Word
		var held board.Word
		for batch := range t.cells.Words(Moved(r, -t.dx, -t.dy)) {
			out = out[:0]
			for _, w := range batch {
				parts := shiftWord(w, t.dx, t.dy)
				left := parts[0]
				if held.X == left.X && held.Y == left.Y {
					left.Bits |= held.Bits
				} else if held.Bits != 0 {
					out = append(out, held)
				}
				if left.Bits != 0 {
					out = append(out, left)
				}
				held = parts[1]
			}
			if len(out) > 0 && !yield(out) {
				return
			}
		}
		if held.Bits != 0 {
			yield(append(out[:0], held))
		}
	}
}

// shiftWord returns the left and right words that w straddles once it has moved.
func shiftWord(w board.Word, dx, dy int64) [2]board.Word {
	shift := dx & 63
	x := w.X + (dx - shift)
	return [2]board.Word{
		{X: x, Y: w.Y + dy, Bits: w.Bits << shift},
		{X: x + 64, Y: w.Y + dy, Bits: w.Bits >> (64 - shift)},
	}
}

// Grown returns r with a margin on every side. A negative one shrinks it.
func Grown(r board.Rect, margin int64) board.Rect {
	return board.Rect{MinX: r.MinX - margin, MinY: r.MinY - margin, MaxX: r.MaxX + margin, MaxY: r.MaxY + margin}
}
