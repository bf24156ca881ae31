package infinite

import (
	"math/bits"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/kernel"
)

type tile = kernel.Square

// tileRow is the bits of a tile's row.
const tileRow = 1<<side - 1

// bounds returns the least rectangle around the live cells of t, which is at p.
func (p place) bounds(t *tile) board.Rect {
	var columns, rows uint32
	for y := range t {
		columns |= t.Row(y)
		rows |= uint32(count(t[y] != 0)) << y
	}
	if rows == 0 {
		return board.Rect{}
	}
	return moved(board.Rect{
		MinX: int64(bits.TrailingZeros32(columns)), MinY: int64(bits.TrailingZeros32(rows)),
		MaxX: int64(bits.Len32(columns)), MaxY: int64(bits.Len32(rows)),
	}, p.x, p.y)
}

// mask returns the tile at p in which just the cells of r are alive.
func (p place) mask(r board.Rect) (t tile) {
	r = r.Intersect(p.rect())
	for y := r.MinY; y < r.MaxY; y++ {
		t.SetRow(int(y-p.y), 1<<(r.MaxX-p.x)-1<<(r.MinX-p.x))
	}
	return t
}

// addRow brings some cells of t's row y to life.
func addRow(t *tile, y int64, row uint32) { t.SetRow(int(y), t.Row(int(y))|row) }

// toggle flips the cells of t that are alive in flips.
func toggle(t, flips *tile) {
	for y := range t {
		t[y] ^= flips[y]
	}
}

// anyAround reports whether the window joined from four tiles has a live cell.
func anyAround(nw, ne, sw, se *tile) bool {
	const rows = len(kernel.Window{}) / 2
	var west, east uint32
	for y := range rows {
		west |= nw[side-rows+y] | sw[y]
		east |= ne[side-rows+y] | se[y]
	}
	return west&0xffff|east>>16 != 0
}

// count returns 1 for true, without a branch.
func count(b bool) int {
	if b {
		return 1
	}
	return 0
}
