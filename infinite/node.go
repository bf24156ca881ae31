package infinite

import (
	"encoding/binary"

	"github.com/life-torus/life-torus/internal/kernel"
)

// node is what a visit needs to know of a tile besides its cells: 32 bytes.
//
// A round reads one layer's nodes and writes the other's. The exceptions are links
// and awakeAround, where each neighbour writes just the element that is about itself.
type node struct {
	links       [4]uint32 // the neighbour at each corner
	changed     corners   // those whose neighbours saw the last visit change something
	awakeAround [4]uint8  // as corners: those whose neighbours are awake
	slept       uint32    // the round in which it last fell asleep
	state       state
	due         bool // it needs a visit by hand, whatever its neighbours say
	inRegion    bool // its neighbours, if any, have the same owner
	special     special
}

type state uint8

const (
	unused state = iota // the slot holds no tile
	asleep
	awake // its owner lists it
)

// special is a set of reasons why the kernel cannot step a tile.
type special uint8

const (
	atEdge special = 1 << iota // its window reaches off the board
	edited                     // an edit in the coming round can reach it
)

// byHand reports whether the kernel cannot step the tile.
func (n *node) byHand() bool { return n.special != 0 }

func (n *node) is(s special) bool { return n.special&s != 0 }

// setDue makes sure of the next visit, if the tile is awake.
func (n *node) setDue() {
	if n.byHand() {
		n.due = true
	} else {
		n.changed |= woken
	}
}

// corners is a set of a tile's corners, with a byte for each that is 1 or 0. The
// bytes are in the order that is cheapest to get from the kernel: NE, SE, NW, SW.
type corners uint32

// byteOf is where corners keeps each of NW, NE, SW and SE, and cornerOf the reverse.
var (
	byteOf   = [4]uint8{2, 0, 3, 1}
	cornerOf = [4]uint8{1, 3, 0, 2}
)

const (
	northEast corners = 1 << (8 * iota)
	southEast
	northWest
	southWest

	// woken is no corner. It stands for a change in a tile that has just been woken.
	woken corners = 1 << 7
)

func cornersOf(north, south *kernel.Sides) corners {
	northern := corners(north.East) | corners(north.West)<<16
	southern := corners(south.East) | corners(south.West)<<16
	return northern | southern<<8
}

// unheard returns the changed corners whose neighbours are asleep or missing, and
// so have to be told.
func (n *node) unheard(changed corners) corners {
	return changed &^ corners(binary.LittleEndian.Uint32(n.awakeAround[:]))
}

// disturbed reports whether the last round changed n's window.
func (s *slab) disturbed(n *node) bool {
	north := s.nodes[n.links[0]].changed&southEast | s.nodes[n.links[1]].changed&southWest
	south := s.nodes[n.links[2]].changed&northEast | s.nodes[n.links[3]].changed&northWest
	return north|south != 0
}

// setState wakes n or puts it to sleep, and lets its neighbours know.
func (s *slab) setState(n *node, to state) {
	n.state = to
	isAwake := uint8(count(to == awake))
	for corner, neighbour := range &n.links {
		if neighbour != 0 {
			s.nodes[neighbour].awakeAround[byteOf[3-corner]%4] = isAwake
		}
	}
}

// link joins t and its neighbours, both ways.
func (s *slab) link(t uint32, links [4]uint32) {
	n := &s.nodes[t]
	n.links = links
	for corner, neighbour := range links {
		if neighbour != 0 {
			s.nodes[neighbour].links[3-corner] = t
			n.awakeAround[byteOf[corner]] = uint8(count(s.nodes[neighbour].state == awake))
		}
	}
}

// discard empties the slot of t, which is asleep and has no live cell.
func (s *slab) discard(t uint32) {
	for corner, neighbour := range &s.nodes[t].links {
		if neighbour != 0 {
			s.nodes[neighbour].links[3-corner] = 0
		}
	}
	s.nodes[t] = node{}
}
