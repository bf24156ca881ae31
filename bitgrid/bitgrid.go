// Package bitgrid is a dense rectangle of cells, 64 to a word.
package bitgrid

import (
	"fmt"
	"iter"
	"math/big"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/dense"
	"github.com/life-torus/life-torus/internal/sys/memory"
)

// Grid is a rectangle of cells from (0,0), at one bit each. It implements
// board.Cells.
type Grid struct {
	width, height, stride int
	// Cell (x,y) is bit x%64 of words[y*stride + x/64]. Bits past the width are 0.
	words []uint64
}

// New returns a grid of dead cells. A size that the machine's memory cannot
// hold is refused, before allocating, with an error that wraps board.ErrMemory.
func New(width, height int) (*Grid, error) {
	if width < 1 || height < 1 {
		return nil, fmt.Errorf("a grid must be at least 1x1, not %dx%d", width, height)
	}
	if err := memory.CheckGrid(int64(width), int64(height), memory.Machine()); err != nil {
		return nil, err
	}
	stride := dense.Stride(width)
	return &Grid{width, height, stride, memory.Words(stride * height)}, nil
}

// Size returns the number of columns and rows.
func (g *Grid) Size() (width, height int) { return g.width, g.height }

// Get reports whether (x,y) is alive. Cells outside the grid are dead.
func (g *Grid) Get(x, y int) bool {
	return g.contains(x, y) && g.words[y*g.stride+x/64]>>(x%64)&1 != 0
}

// Set makes (x,y) alive or dead. Like an index, it panics outside the grid.
func (g *Grid) Set(x, y int, alive bool) {
	if !g.contains(x, y) {
		panic(fmt.Sprintf("bitgrid: cell (%d,%d) is outside the %dx%d grid", x, y, g.width, g.height))
	}
	word := &g.words[y*g.stride+x/64]
	*word &^= 1 << (x % 64)
	if alive {
		*word |= 1 << (x % 64)
	}
}

func (g *Grid) contains(x, y int) bool { return 0 <= x && x < g.width && 0 <= y && y < g.height }

// Row returns the storage of row y, where cell x is bit x%64 of word x/64.
// Whoever writes to it must leave the bits past the width 0.
func (g *Grid) Row(y int) []uint64 { return g.words[y*g.stride : (y+1)*g.stride] }

// ReadRow copies row y into dst.
func (g *Grid) ReadRow(y int, dst []uint64) { copy(dst, g.Row(y)) }

// Population implements board.Cells.
func (g *Grid) Population() *big.Int { return dense.Population(g) }

// Bounds implements board.Cells.
func (g *Grid) Bounds() board.Rect { return dense.Bounds(g) }

// Words implements board.Cells.
func (g *Grid) Words(r board.Rect) iter.Seq[[]board.Word] {
	r = r.Intersect(board.Rect{MaxX: int64(g.width), MaxY: int64(g.height)})
	return dense.SpanWords(r, func(s dense.Span, dst []uint64) { copy(dst, g.Row(s.Y)[s.X/64:]) })
}
