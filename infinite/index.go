package infinite

import "math/bits"

// index is one owner's tiles of one layer, and finds them by place.
type index struct {
	tiles []uint32 // in the order in which they were made
	table []uint32 // by the hash of their place, probed linearly; at most two fifths full
}

// home returns where the search for p starts in the table.
func (x *index) home(p place) uint64 {
	i, _ := bits.Mul64(p.hash(), uint64(len(x.table)))
	return i
}

// slot returns where the table holds the tile at p, or would.
func (x *index) slot(places []place, p place) *uint32 {
	for i := x.home(p); ; {
		// One branch for found or absent, which is easy to predict where two are not.
		t := x.table[i]
		differs := uint64((places[t].x ^ p.x) | (places[t].y ^ p.y))
		if differs&-uint64(count(t != 0)) == 0 {
			return &x.table[i]
		}
		i++
		if i == uint64(len(x.table)) {
			i = 0
		}
	}
}

// add enters t in the slot that was found for its place.
func (x *index) add(places []place, slot *uint32, t uint32) {
	*slot = t
	x.tiles = append(x.tiles, t)
	if 5*len(x.tiles) > 2*len(x.table) {
		x.rebuild(places, len(x.tiles))
	}
}

// rebuild fills the table anew. With that many tiles it will be a quarter full.
func (x *index) rebuild(places []place, tiles int) {
	size := 4*tiles + 8
	if size <= cap(x.table) && cap(x.table) <= 2*size {
		x.table = x.table[:size]
		clear(x.table)
	} else {
		x.table = make([]uint32, size)
	}
	for _, t := range x.tiles {
		*x.slot(places, places[t]) = t
	}
}
