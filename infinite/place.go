package infinite

import (
	"cmp"
	"iter"
	"math/bits"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/cellset"
	"github.com/life-torus/life-torus/internal/kernel"
)

const (
	side    = kernel.SquareSide // of a tile, in cells
	stagger = side / 2          // between the layers
	halo    = kernel.WindowHalo // its depth in cells, and so the generations in a round
	period  = 2 * halo          // the generations after which sleeping tiles repeat
)

// layer is 0 for the tiles with a corner at (0,0), and 1 for the others.
type layer int64

func (l layer) other() layer { return 1 - l }

// start returns the first column of l's tiles that hold column x. Rows are alike.
func (l layer) start(x int64) int64 {
	within := (x - int64(l)*stagger) % side
	if within < 0 {
		within += side
	}
	return x - within
}

// cover yields the places of l's tiles that overlap r, in reading order.
func (l layer) cover(r board.Rect) iter.Seq[place] {
	return func(yield func(place) bool) {
		if r.Empty() {
			return
		}
		left := l.start(r.MinX)
		for y := l.start(r.MinY); y < r.MaxY; y += side {
			for x := left; x < r.MaxX; x += side {
				if !yield(place{x, y}) {
					return
				}
			}
		}
	}
}

// takeRow removes from w the cells that share a tile of l with its first.
func (l layer) takeRow(w *board.Word) (p place, row uint32) {
	first := int64(bits.TrailingZeros64(w.Bits))
	p = place{l.start(w.X + first), l.start(w.Y)}
	row = uint32(w.Bits>>first<<(w.X+first-p.x)) & tileRow
	w.Bits &= ^uint64(0) << (p.x + side - w.X)
	return p, row
}

// place is a tile's top-left cell.
type place struct{ x, y int64 }

// layer tells multiples of 24 from odd multiples of 12 by their third bit.
func (p place) layer() layer { return layer(p.x >> 2 & 1) }

func (p place) rect() board.Rect {
	return board.Rect{MinX: p.x, MinY: p.y, MaxX: p.x + side, MaxY: p.y + side}
}

// neighbour returns the tile of the other layer at one of p's corners: 0 to 3 are
// NW, NE, SW and SE, so 3-corner is the way back.
func (p place) neighbour(corner int) place {
	return place{p.x - stagger + int64(corner&1)*side, p.y - stagger + int64(corner>>1)*side}
}

// hash is well mixed in its high bits, also along lines and lattices of places.
func (p place) hash() uint64 {
	h := uint64(p.x)*0x9e3779b97f4a7c15 + bits.RotateLeft64(uint64(p.y)*0xd6e8feb86659fd93, 32)
	return (h ^ h>>32) * 0xbf58476d1ce4e5b9
}

func comparePlaces(a, b place) int {
	if a.y != b.y {
		return cmp.Compare(a.y, b.y)
	}
	return cmp.Compare(a.x, b.x)
}

// tilesOver returns the most tiles of a layer that r can overlap.
func tilesOver(r board.Rect) float64 { return float64(r.Width()/side+2) * float64(r.Height()/side+2) }

func withHalo(r board.Rect) board.Rect { return cellset.Grown(r, halo) }
