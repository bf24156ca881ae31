package infinite

import (
	"fmt"
	"math/bits"
	"unsafe"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/kernel"
	"github.com/life-torus/life-torus/internal/sys/memory"
)

// tileBytes is what a tile may cost in all. The package comment adds it up.
const tileBytes = 176

// slab holds the tiles of both layers, which are known by their index in it. Tile
// 0 is always empty, and stands for every tile that does not exist.
type slab struct {
	board     board.Board
	maxMemory int64

	tiles  []tile
	links  [][4]uint32 // the neighbour at each corner
	places []place
	woken  []uint32 // the clock of the last round that the tile was woken for
	flags  []flags

	clock   uint32     // the coming round, counted from the last sweep
	table   []uint32   // tiles by the hash of their place, probed linearly; at most a quarter full
	extent  board.Rect // holds every tile
	anyEdge bool
}

// flags has bit c set if a tile has a neighbour at corner c, and edge.
type flags uint8

const (
	allLinked flags = 1<<4 - 1
	edge      flags = 1 << 4
)

// onEdge reports whether t's window reaches off the board.
func (s *slab) onEdge(t uint32) bool { return s.flags[t]&edge != 0 }

// home returns where the search for p starts in the table.
func (s *slab) home(p place) uint64 {
	i, _ := bits.Mul64(p.hash(), uint64(len(s.table)))
	return i
}

// slot returns where the table holds the tile at p, or would.
func (s *slab) slot(p place) *uint32 {
	for i := s.home(p); ; {
		// One branch for found or absent, which is easy to predict where two are not.
		t := s.table[i]
		if q := s.places[t]; uint64((q.x^p.x)|(q.y^p.y))&-uint64(count(t != 0)) == 0 {
			return &s.table[i]
		}
		if i++; i == uint64(len(s.table)) {
			i = 0
		}
	}
}

// find returns the tile at p, or 0.
func (s *slab) find(p place) uint32 { return *s.slot(p) }

// findAround returns the tiles that one at p would be linked to.
func (s *slab) findAround(p place) (links [4]uint32) {
	for corner := range links {
		links[corner] = s.find(p.neighbour(corner))
	}
	return links
}

// obtain returns the tile at p. If there is none it adds one, yet to be linked.
func (s *slab) obtain(p place) (t uint32, added bool, err error) {
	slot := s.slot(p)
	if *slot != 0 {
		return *slot, false, nil
	}
	n := len(s.tiles)
	if n == cap(s.tiles) {
		if n >= s.mostTiles() {
			return 0, false, fmt.Errorf("%w: the pattern needs more than %d tiles, which is all that fit in the limit of %s",
				board.ErrMemory, n-1, memory.Format(float64(s.maxMemory)))
		}
		s.resize(n + n/2 + spareTiles)
		s.reindex()
		slot = s.slot(p)
	}
	*slot = uint32(n)
	onEdge := !withHalo(p.rect()).In(s.board.Rect())
	s.tiles, s.links, s.places = append(s.tiles, tile{}), append(s.links, [4]uint32{}), append(s.places, p)
	s.woken, s.flags = append(s.woken, 0), append(s.flags, edge*flags(count(onEdge)))
	s.extent, s.anyEdge = s.extent.Union(p.rect()), s.anyEdge || onEdge
	return uint32(n), true, nil
}

// link joins t and its neighbours, both ways.
func (s *slab) link(t uint32) {
	s.links[t] = s.findAround(s.places[t])
	for corner, neighbour := range s.links[t] {
		s.links[neighbour][3-corner] = t
		s.flags[neighbour] |= 1 << (3 - corner)
		s.flags[t] |= flags(count(neighbour != 0)) << corner
	}
	s.links[0], s.flags[0] = [4]uint32{}, 0 // it stood in for the missing ones
}

func (s *slab) mostTiles() int { return int(min(s.maxMemory/tileBytes, kernel.MaxSquares)) }

// resize makes room for that many tiles, or as many as the limit allows. The
// table is left empty, for reindex.
func (s *slab) resize(capacity int) {
	capacity = max(1, min(capacity, s.mostTiles()))
	s.tiles, s.links, s.places = relocate(s.tiles, capacity), relocate(s.links, capacity), relocate(s.places, capacity)
	s.woken, s.flags = relocate(s.woken, capacity), relocate(s.flags, capacity)
	s.table = relocate(s.table[:0], 4*capacity)[:4*capacity]
}

// reindex enters every tile in an empty table.
func (s *slab) reindex() {
	for t, p := range s.places[1:] {
		*s.slot(p) = uint32(t + 1)
	}
}

// relocate moves old into a slice of that capacity. It gives old's pages back as
// it goes, so that the two are never both in memory.
func relocate[T tile | [4]uint32 | place | uint32 | flags](old []T, capacity int) []T {
	var element T
	size := int(unsafe.Sizeof(element))
	words := memory.Words((capacity*size + 7) / 8)
	fresh := unsafe.Slice((*T)(unsafe.Pointer(&words[0])), capacity)[:len(old)]
	const piece = 2 << 20
	for start, whole := 0, old[:cap(old)]; start < len(whole); start += piece / size {
		part := whole[start:min(start+piece/size, len(whole))]
		if start < len(old) {
			copy(fresh[start:], part)
		}
		if len(whole)*size >= piece {
			memory.Release(unsafe.Slice((*uint64)(unsafe.Pointer(&part[0])), len(part)*size/8))
		}
	}
	return fresh
}
