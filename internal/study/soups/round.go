package soups

import (
	"math/bits"

	"github.com/life-torus/life-torus/internal/kernel"
)

// Which tiles are awake is anyone's guess, so the loops here avoid branching on it. In
// particular none runs over the tiles of one row. A row leaves its tiles in the spot of
// its first visit, and one loop over all the batch's visits deals them out:
//
//	visit          0      1      2      3      4
//	spot.tiles     1101   0      0      0110   0        from listAwake
//	spot.tile      0001   0100   1000   0010   0100     from listVisits

// spot is where a visit goes, in either layer.
type spot struct {
	tiles uint64 // of the row, if the visit is its first, and else 0
	tile  uint64 // the bit of its own column
	row   uint32 // among the batch's
}

// round visits the tiles of a layer that are awake, and wakes those of the other.
func (b *Batch) round(layer int) {
	n := 0
	for i := range b.soups {
		s := &b.soups[i]
		s.firstVisit = n
		n = s.listAwake(b.spots, n, layer)
		s.endVisit = n
	}
	spots := b.spots[:n]
	b.job.List = b.job.List[:n]
	listVisits(b.job.List, spots, layer)
	b.kernel.Visit(&b.job)
	noteChanges(b.rows[:], spots, b.job.North, b.job.South)
}

// listAwake gives spots, from n on, to the tiles of a layer that are awake. It lets them
// sleep, and returns the first spot that is left.
func (g *grid) listAwake(spots *[maxVisits]spot, n, layer int) int {
	// The last round's changes are noted by its own rows and columns, and an even tile
	// lies one further east and south than the north-west of the odd ones that see it.
	shift, rows := uint(layer&1), g.rows
	candidates := (g.visited | g.visited<<1) >> shift
	if layer == evenLayer && g.edited != 0 {
		candidates |= g.wakeEdited()
	}
	visited, columns := uint64(0), uint64(0)
	for ; candidates != 0; candidates &= candidates - 1 {
		j := uint(bits.TrailingZeros64(candidates))
		below, above := &rows[(j+shift)%gridSide], &rows[(j+shift-1)%gridSide]
		tiles := (below.north | above.south) >> shift
		below.north, above.south = 0, 0
		rows[j%gridSide].used |= tiles
		columns |= tiles
		visited |= candidates & -candidates & unlessZero(tiles)

		first := &spots[uint(n)%maxVisits] // which the next row takes, if this one has no tile
		first.tiles = tiles
		first.row = g.firstRow + uint32(j)
		n += bits.OnesCount64(tiles)
	}
	g.visited = visited
	g.usedRows |= visited
	g.usedColumns |= columns
	return n
}

// unlessZero returns all ones, or 0 for 0. The top bit of x must be clear.
func unlessZero(x uint64) uint64 { return uint64(-int64(x) >> 63) }

// wakeEdited wakes the even tiles that were edited, and returns their rows.
func (g *grid) wakeEdited() uint64 {
	edited := g.edited
	for ; g.edited != 0; g.edited &= g.edited - 1 {
		r := &g.rows[bits.TrailingZeros64(g.edited)]
		r.north |= r.edited
		r.edited = 0
	}
	return edited
}

// listVisits deals each row's tiles out among its spots, and lists their visits.
func listVisits(list []kernel.Visit, spots []spot, layer int) {
	const twice = 1<<32 + 1 // two neighbours' indices are worked out and stored as one word
	to, from := uint32(layerTiles), uint64(0)
	if layer == evenLayer {
		to, from = 0, layerTiles-rowTiles-1
	}
	from = from*twice + 1<<32
	list = list[:len(spots)]
	var left uint64
	var row uint32
	for n := range spots {
		s := &spots[n]
		if next := s.row; left == 0 {
			row = next
		}
		left |= s.tiles
		s.tiles = 0
		s.tile = left & -left
		s.row = row
		index := row*rowTiles + uint32(bits.TrailingZeros64(left|1<<63))
		left &= left - 1

		v, north := &list[n], uint64(index)*twice+from
		south := north + rowTiles*twice
		v.From[0], v.From[1] = uint32(north), uint32(north>>32)
		v.From[2], v.From[3] = uint32(south), uint32(south>>32)
		v.To = index + to
	}
}

// noteChanges records which tiles see what the visits to spots have changed.
func noteChanges(rows []tileRow, spots []spot, north, south []kernel.Sides) {
	north, south = north[:len(spots)], south[:len(spots)]
	for n := range spots {
		s, above, below := &spots[n], north[n], south[n]
		r := &rows[s.row]
		r.north |= s.tile * uint64(above.West+2*above.East)
		r.south |= s.tile * uint64(below.West+2*below.East)
	}
}
