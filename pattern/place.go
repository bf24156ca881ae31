package pattern

import (
	"fmt"
	"iter"
	"math/big"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/digest"
	"github.com/life-torus/life-torus/internal/cells/quadtree"
)

// Place returns p on board b, sharing p's cells. A torus or plane without a size
// takes that of p's board.
//
// A pattern that comes from the infinite board to a bounded one has its bounding
// box centred. Any other keeps its coordinates. One that does not fit is an error.
func Place(p *Pattern, b board.Board) (*Pattern, error) {
	if b.Bounded() && b.Width == 0 && b.Height == 0 {
		if !p.Board.Bounded() {
			return nil, fmt.Errorf("the pattern is on the infinite board, so a %s for it needs a size, such as %[1]s:100x100", b.Kind)
		}
		b.Width, b.Height = p.Board.Width, p.Board.Height
	}
	if err := b.Validate(); err != nil {
		return nil, err
	}
	placed := *p
	placed.Board = b
	if p.Board.Rect().In(b.Rect()) {
		return &placed, nil
	}
	r := p.Board.Rect()
	if p.Cells != nil {
		r = p.Cells.Bounds()
	} else if !p.Board.Bounded() {
		r = board.Rect{}
	}
	switch {
	case r.Empty():
	case p.Board.Bounded():
		if !r.In(b.Rect()) {
			return nil, fmt.Errorf("the pattern does not fit on %s: it needs %dx%d cells from the top-left corner", b, r.MaxX, r.MaxY)
		}
	case r.Width() > b.Width || r.Height() > b.Height:
		return nil, fmt.Errorf("the pattern does not fit on %s: it is %dx%d cells", b, r.Width(), r.Height())
	default:
		placed.Cells = translate(p.Cells, (b.Width-r.Width())/2-r.MinX, (b.Height-r.Height())/2-r.MinY)
	}
	return &placed, nil
}

// translate returns a view of cells moved by (dx,dy). The caller sees to it that
// they stay within board.Limit.
func translate(cells board.Cells, dx, dy int64) board.Cells {
	if dx == 0 && dy == 0 {
		return cells
	}
	if tree, ok := cells.(*quadtree.Tree); ok {
		// It stays a tree, which engines, writers and pictures need not expand.
		x, y := tree.Centre()
		if tree, err := tree.At(x+dx, y+dy); err == nil {
			return tree
		}
	}
	bounds := cells.Bounds()
	if bounds.Empty() {
		return cells
	}
	return &translated{cells, dx, dy, moved(bounds, dx, dy)}
}

func moved(r board.Rect, dx, dy int64) board.Rect {
	return board.Rect{MinX: r.MinX + dx, MinY: r.MinY + dy, MaxX: r.MaxX + dx, MaxY: r.MaxY + dy}
}

type translated struct {
	cells  board.Cells
	dx, dy int64
	bounds board.Rect // after the move
}

func (t *translated) Population() *big.Int { return t.cells.Population() }

func (t *translated) Bounds() board.Rect { return t.bounds }

// Sum implements digest.Summer, so that cells that know their hash are not listed.
func (t *translated) Sum() digest.Sum { return digest.Of(t.cells).Shift(t.dx, t.dy) }

func (t *translated) Words(r board.Rect) iter.Seq[[]board.Word] {
	return func(yield func([]board.Word) bool) {
		r := r.Intersect(t.bounds)
		if r.Empty() {
			return
		}
		// Each word straddles two new ones. The right one is held back, since the
		// next word may add to it.
		var out []board.Word
		var held board.Word
		shift := t.dx & 63
		for batch := range t.cells.Words(moved(r, -t.dx, -t.dy)) {
			out = out[:0]
			for _, w := range batch {
				left := board.Word{X: w.X + (t.dx - shift), Y: w.Y + t.dy, Bits: w.Bits << shift}
				if held.X == left.X && held.Y == left.Y {
					left.Bits |= held.Bits
				} else if held.Bits != 0 {
					out = append(out, held)
				}
				if left.Bits != 0 {
					out = append(out, left)
				}
				held = board.Word{X: left.X + 64, Y: left.Y, Bits: w.Bits >> (64 - shift)}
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
