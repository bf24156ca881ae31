package quadtree

import (
	"math"
	"math/bits"

	"github.com/life-torus/life-torus/board"
)

// Density cuts r into blocks of 2^shift cells a side from its top-left corner,
// and sets dst, row by row, to the live fraction of each. Cells outside r count
// as dead, and a block with any live cell gets more than 0.
//
// A node that lies within one block is never opened, so the cost follows
// len(dst), plus the distinct nodes that the lines between blocks run through.
func (t *Tree) Density(r board.Rect, shift uint, dst []float32) {
	clear(dst)
	if r.Empty() {
		return
	}
	t.store.counting.Lock()
	defer t.store.counting.Unlock()
	s := shader{counter: counter{store: t.store}, region: r, shift: shift, dst: dst}
	s.cell = math.Ldexp(1, -2*int(shift))
	s.columns = s.column(r.MaxX-1) + 1
	for _, q := range t.quarters() {
		s.shade(q)
	}
}

// shader is the state of one call of Density.
type shader struct {
	counter
	region  board.Rect
	shift   uint
	columns int
	cell    float64 // one cell's share of a block
	dst     []float32
	parts   map[part]float64
}

// part is a rectangle of a node, measured from the node's corner.
type part struct {
	id ID
	board.Rect
}

func (s *shader) column(x int64) int { return int(uint64(x-s.region.MinX) >> s.shift) }
func (s *shader) row(y int64) int    { return int(uint64(y-s.region.MinY) >> s.shift) }

func (s *shader) shade(q square) {
	seen := q.rect().Intersect(s.region)
	if q.id == 0 || seen.Empty() {
		return
	}
	if q.level > LeafLevel && uint(q.level) > s.shift {
		for i, kid := range s.store.Branch(q.id).Kids {
			s.shade(q.quarter(i, kid))
		}
		return
	}
	for y := seen.MinY; y < seen.MaxY; {
		bottom := s.blockEnd(y, s.region.MinY, seen.MaxY)
		for x := seen.MinX; x < seen.MaxX; {
			right := s.blockEnd(x, s.region.MinX, seen.MaxX)
			live := s.within(q, board.Rect{MinX: x, MinY: y, MaxX: right, MaxY: bottom})
			s.dst[s.row(y)*s.columns+s.column(x)] += float32(live * s.cell)
			x = right
		}
		y = bottom
	}
}

// blockEnd returns where the block that holds coordinate v ends, or end if that
// comes first. Blocks count from origin.
func (s *shader) blockEnd(v, origin, end int64) int64 {
	rest := ^uint64(v-origin) & (1<<s.shift - 1)
	return v + int64(min(rest, uint64(end-v-1))) + 1
}

// within returns the number of q's live cells in r.
func (s *shader) within(q square, r board.Rect) (live float64) {
	r = r.Intersect(q.rect())
	switch {
	case q.id == 0 || r.Empty():
		return 0
	case r == q.rect():
		return s.rounded(q.id, q.level)
	case q.level == LeafLevel:
		leaf := s.store.Leaf(q.id)
		columns := uint64(1)<<(r.MaxX-q.x) - 1<<(r.MinX-q.x)
		for y := r.MinY; y < r.MaxY; y++ {
			live += float64(bits.OnesCount64(leaf.row(int(y-q.y)) & columns))
		}
		return live
	}
	// Small nodes are quicker to count again than to look up.
	remember := q.level > LeafLevel+2
	key := part{q.id, q.within(r)}
	if remember {
		if known, ok := s.parts[key]; ok {
			return known
		}
	}
	for i, kid := range s.store.Branch(q.id).Kids {
		live += s.within(q.quarter(i, kid), r)
	}
	if remember {
		if s.parts == nil {
			s.parts = map[part]float64{}
		}
		s.parts[key] = live
	}
	return live
}
