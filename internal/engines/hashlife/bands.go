package hashlife

import (
	"math/bits"
	"slices"
	"sync/atomic"

	"github.com/life-torus/life-torus/internal/cells/quadtree"
)

// diagonal is one of the two directions of lanes. A cell's lane is x-y on those
// that fall to the right, and x+y on those that rise.
type diagonal uint8

const (
	falling diagonal = iota
	rising
)

func (d diagonal) lane(x, y int64) int64 {
	if d == falling {
		return x - y
	}
	return x + y
}

const (
	// reach is the furthest apart that the lanes of two cells can be, if both have
	// a say in some cell's state a period later.
	reach = 4 * period
	// A square with more bands than maxBands, or a wider one than maxLanes, is
	// unlikely to be streams.
	maxBands, maxLanes = 32, 96
)

// band is the cells of a node or square in a range of lanes, counted from its
// top-left corner. No other cell is within reach of them.
type band struct {
	first, last int64
	node        id
	kids        quad
}

// A note of a band is
//
//	| first, signed | last-first | diagonal | 1 |
//	       23             7           1       1    bits
const lastNotedLevel = 20

func (b *band) note(d diagonal) uint32 {
	return uint32(b.first)<<9 | uint32(b.last-b.first)<<2 | uint32(d)<<1 | 1
}

func notedBand(note uint32, d diagonal) (b band, ok bool) {
	b.first = int64(int32(note) >> 9)
	b.last = b.first + int64(note>>2&0x7f)
	return b, note&3 == uint32(d)<<1|1
}

// cut names a node's bands.
type cut struct {
	node id
	diagonal
}

// cutNode pushes a node's bands on the stack, in order, or reports that it has too
// many or too wide.
func (s *splitter) cutNode(d diagonal, level int, node id) bool {
	if level == quadtree.LeafLevel {
		return s.cutLeaf(d, node)
	}
	branch := s.worker.store.Branch(node)
	if only, ok := notedBand(atomic.LoadUint32(&branch.Notes[bandNote]), d); ok {
		only.node = node
		s.stack = append(s.stack, only)
		return true
	}
	if level >= memoLevel {
		if known, ok := s.cuts[cut{node, d}]; ok {
			s.stack = append(s.stack, known...)
			return known != nil
		}
	}
	start := len(s.stack)
	ok := s.cutQuad(d, level, branch.Kids)
	var bands []band
	if ok {
		bands = s.stack[start:]
	}
	for i := range bands {
		bands[i].node = node
		if len(bands) > 1 {
			bands[i].node = s.join(bands[i].kids)
		}
	}
	if !s.step() {
		return false
	}
	switch {
	case len(bands) == 1 && level <= lastNotedLevel:
		store32(&branch.Notes[bandNote], bands[0].note(d))
	case level >= memoLevel:
		s.cuts[cut{node, d}] = slices.Clone(bands)
	}
	return ok
}

// cutQuad is cutNode for a square, and gives each band its kids but no node.
func (s *splitter) cutQuad(d diagonal, level int, kids quad) bool {
	start, half := len(s.stack), int64(1)<<(level-1)
	for place, kid := range kids {
		if kid == 0 {
			continue
		}
		next := len(s.stack)
		if !s.cutNode(d, level-1, kid) {
			return false
		}
		offset := d.lane(int64(place&1)*half, int64(place>>1)*half)
		for i := next; i < len(s.stack); i++ {
			b := &s.stack[i]
			b.first += offset
			b.last += offset
			b.kids = quad{}
			b.kids[place] = b.node
			for j := i; j > start && s.stack[j].first < s.stack[j-1].first; j-- {
				s.stack[j], s.stack[j-1] = s.stack[j-1], s.stack[j]
			}
		}
	}
	return s.merge(level, start)
}

// merge makes one band of those from start on that are within reach of each other.
func (s *splitter) merge(level, start int) bool {
	merged := s.stack[:start+1]
	for i := start + 1; i < len(s.stack); i++ {
		b, previous := &s.stack[i], &merged[len(merged)-1]
		if b.first-previous.last > reach {
			merged = append(merged, *b)
			continue
		}
		previous.last = max(previous.last, b.last)
		if previous.last-previous.first >= maxLanes {
			return false
		}
		for place, kid := range b.kids {
			if kid != 0 {
				previous.kids[place] = s.unite(level-1, quad{previous.kids[place], kid})
			}
		}
	}
	s.stack = merged
	return len(merged)-start <= maxBands
}

// cutLeaf is cutNode for a leaf, which has room for two bands.
func (s *splitter) cutLeaf(d diagonal, node id) bool {
	const side = 1 << quadtree.LeafLevel
	leaf := s.worker.store.Leaf(node)
	// Bit i of a mask is lane least+i, and a row is shifted by what its y adds to that.
	least := min(d.lane(0, side-1), 0)
	shift := func(y int) int64 { return d.lane(0, int64(y)) - least }
	var lanes uint32
	for i, word := range leaf {
		for y := 4 * i; word != 0; y++ {
			lanes |= uint32(word&(1<<side-1)) << (shift(y) & 31)
			word >>= side
		}
	}
	span := func(mask uint32, node id) band {
		first, last := bits.TrailingZeros32(mask), bits.Len32(mask)-1
		return band{first: least + int64(first), last: least + int64(last), node: node}
	}

	// Two bands that are out of reach lie on either side of the longest diagonal.
	low, high := lanes&(1<<side-1), lanes&^(1<<side-1)
	if low == 0 || high == 0 || span(high, 0).first-span(low, 0).last <= reach {
		s.stack = append(s.stack, span(lanes, node))
		return true
	}
	for _, mask := range [2]uint32{low, high} {
		var part quadtree.Leaf
		for y := range side {
			part[y/4] |= leaf[y/4] & (uint64(uint16(mask>>shift(y))) << (y % 4 * side))
		}
		s.stack = append(s.stack, span(mask, s.leaf(&part)))
	}
	return !s.failed
}
