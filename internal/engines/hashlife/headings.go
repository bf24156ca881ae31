package hashlife

import (
	"math/bits"
	"sync/atomic"

	"github.com/life-torus/life-torus/internal/cells/quadtree"
	"github.com/life-torus/life-torus/rule"
)

// period is the generations in which a stream moves one cell along its diagonal.
const period = 4

type velocity struct{ x, y int }

// velocities are the ways in which a band may move, in cells a period.
var velocities = [...]velocity{{0, 0}, {1, 1}, {-1, -1}, {1, -1}, {-1, 1}}

// headings has a bit for each of velocities.
type headings uint8

const anyHeading headings = 1<<len(velocities) - 1

// velocity returns the first of h.
func (h headings) velocity() velocity { return velocities[bits.TrailingZeros8(uint8(h))] }

// headings returns those that keep every cell in its lane.
func (d diagonal) headings() (h headings) {
	for i, v := range velocities {
		if d.lane(int64(v.x), int64(v.y)) == 0 {
			h |= 1 << i
		}
	}
	return h
}

// heading returns the velocities by which a square's cells have merely moved after
// a period, as far as the square alone can tell: everywhere but within period cells
// of its edges. They then go on moving so, for as long and as far as it can tell,
// since each period starts from a part of what the one before started from.
//
// It is enough to try every four leaves that make a square, since those overlap
// by more than their edges. They lie within a quarter, or else across a seam.
func (s *splitter) heading(level int, square quad) headings {
	h := s.centreHeading(level, square)
	if level == baseLevel {
		return h
	}
	for _, node := range square {
		if node != 0 && h != 0 {
			h &= s.nodeHeading(level-1, node)
		}
	}
	for _, seam := range [4][2]int{{nw, ne}, {sw, se}, {nw, sw}, {ne, se}} {
		if h != 0 {
			h &= s.seamHeading(level-1, square[seam[0]], square[seam[1]], seam[1]-seam[0])
		}
	}
	return h
}

// nodeHeading is heading for a node, which remembers it.
func (s *splitter) nodeHeading(level int, node id) headings {
	const known = 1 << len(velocities)
	b := s.worker.store.Branch(node)
	if note := atomic.LoadUint32(&b.Notes[headingNote]); note != 0 || !s.step() {
		return headings(note) & anyHeading
	}
	h := s.heading(level, b.Kids)
	if !s.failed {
		store32(&b.Notes[headingNote], known|uint32(h))
	}
	return h
}

// seamHeading tries the leaves along the seam between two nodes of that level. The
// second is to the east if toSecond is ne, and to the south if it is sw. A band
// crosses a seam in one place, so there is nothing to remember.
func (s *splitter) seamHeading(level int, first, second id, toSecond int) headings {
	if first|second == 0 || level == quadtree.LeafLevel {
		return anyHeading
	}
	along := se - toSecond
	a, b := &s.worker.store.Branch(first).Kids, &s.worker.store.Branch(second).Kids
	var middle quad
	middle[nw], middle[along] = a[toSecond], a[se]
	middle[toSecond], middle[se] = b[nw], b[along]
	return s.centreHeading(level, middle) &
		s.seamHeading(level-1, middle[nw], middle[toSecond], toSecond) &
		s.seamHeading(level-1, middle[along], middle[se], toSecond)
}

// centreHeading tries the four leaves at the centre of a square.
func (s *splitter) centreHeading(level int, square quad) headings {
	store := s.worker.store
	a, b, c, d := square[nw], square[ne], square[sw], square[se]
	for ; a|b|c|d != 0; level-- {
		if level == baseLevel {
			leaves := quad{a, b, c, d}
			h, ok := s.headings[leaves]
			if !ok && s.step() {
				h = s.baseHeading(leaves)
				s.headings[leaves] = h
			}
			return h
		}
		a, b = store.Branch(a).Kids[se], store.Branch(b).Kids[sw]
		c, d = store.Branch(c).Kids[ne], store.Branch(d).Kids[nw]
	}
	return anyHeading
}

const baseSide = 1 << baseLevel

// baseRows is a square of baseLevel: (x,y) is bit x of row y.
type baseRows [baseSide]uint32

func (s *splitter) baseHeading(square quad) (h headings) {
	const leafSide = baseSide / 2
	var before baseRows
	for place, node := range square {
		leaf := s.worker.store.Leaf(node)
		for y := range leafSide {
			before[place>>1*leafSide+y] |= uint32(uint16(leaf[y/4]>>(y%4*leafSide))) << (place & 1 * leafSide)
		}
	}
	after := before
	for range period {
		after = after.next(&s.worker.rule)
	}
	const inside = 1<<(baseSide-period) - 1<<period
	for i, v := range velocities {
		var differences uint32
		for y := period; y < baseSide-period; y++ {
			differences |= after[y] ^ bits.RotateLeft32(before[y-v.y], v.x)
		}
		if differences&inside == 0 {
			h |= 1 << i
		}
	}
	return h
}

// next steps all but the outermost cells, under a rule without B0. The kernels only
// give a square's middle, and streams have few different squares, with few cells.
func (rows *baseRows) next(r *rule.Rule) (next baseRows) {
	const inner = 1<<(baseSide-1) - 1<<1
	for y := 1; y < baseSide-1; y++ {
		near := rows[y-1] | rows[y] | rows[y+1]
		for rest := (near<<1 | near | near>>1) & inner; rest != 0; rest &= rest - 1 {
			x, neighbourhood := bits.TrailingZeros32(rest), 0
			for _, row := range rows[y-1 : y+2] {
				// A rule has the west in the higher bit.
				neighbourhood = neighbourhood<<3 | int(bits.Reverse8(uint8(row>>(x-1)))>>5)
			}
			if r.Apply(neighbourhood) {
				next[y] |= 1 << x
			}
		}
	}
	return next
}
