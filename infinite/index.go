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
		if isOther(places, x.table[i], p) == 0 {
			return &x.table[i]
		}
		i++
		if i == uint64(len(x.table)) {
			i = 0
		}
	}
}

// findSquare finds the tile at p and the three to its east and south. It looks at
// all their homes before it branches, so that the cache misses overlap.
func (x *index) findSquare(places []place, p place, found *[4]uint32) {
	east, south, southEast := place{p.x + side, p.y}, place{p.x, p.y + side}, place{p.x + side, p.y + side}
	nw, ne, sw, se := x.table[x.home(p)], x.table[x.home(east)], x.table[x.home(south)], x.table[x.home(southEast)]
	found[0], found[1], found[2], found[3] = nw, ne, sw, se
	if isOther(places, nw, p)|isOther(places, ne, east)|isOther(places, sw, south)|isOther(places, se, southEast) != 0 {
		for corner, q := range [4]place{p, east, south, southEast} {
			found[corner] = *x.slot(places, q)
		}
	}
}

// isOther returns 0 if t is no tile or the one at p. That makes one branch of found
// or absent, which is easy to predict where two are not.
func isOther(places []place, t uint32, p place) int64 {
	return ((places[t].x ^ p.x) | (places[t].y ^ p.y)) & -int64(count(t != 0))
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
