package soups

import (
	"math/bits"

	"github.com/life-torus/life-torus/internal/kernel"
)

// Which tiles are awake is anyone's guess, so the loops here avoid branching on it.
// They also avoid loading what they have just stored, which would stall them.

// spot is a tile of either layer: its soup's number times gridSide plus its row, all
// times gridSide, plus its column.
type spot uint32

func (s spot) row() uint32    { return uint32(s) / gridSide % (inFlight * gridSide) } // in the batch
func (s spot) column() uint32 { return uint32(s) % gridSide }

// index returns where the even layer's tile is among the batch's.
func (s spot) index() uint32 {
	const soupPadding = gridTiles - gridSide*rowTiles
	return uint32(s) + s.row()*(rowTiles-gridSide) + s.row()/gridSide*soupPadding
}

// round visits the tiles of a layer that are awake, and wakes those of the other.
func (b *Batch) round(layer int) {
	n := 0
	for i := range b.soups {
		s := &b.soups[i]
		s.firstSpot = n
		n += s.listAwake(b.room[n:], spot(i*gridSide*gridSide), layer)
		s.lastSpot = n
	}
	spots := b.room[:n]
	b.job.List = b.job.List[:n]
	listVisits(b.job.List, spots, layer)
	b.kernel.Visit(&b.job)
	noteChanges(&b.rows, spots, b.job.North, b.job.South)
}

// listAwake lists the tiles of a layer that are awake, lets them sleep, and returns
// their number.
func (g *grid) listAwake(room []spot, first spot, layer int) (n int) {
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
		if tiles == 0 {
			continue
		}
		below.north, above.south = 0, 0
		rows[j%gridSide].used |= tiles
		columns |= tiles
		visited |= candidates & -candidates

		for row := first + spot(j*gridSide); tiles != 0; tiles &= tiles - 1 {
			room[n] = row + spot(bits.TrailingZeros64(tiles))
			n++
		}
	}
	g.visited = visited
	g.usedRows |= visited
	g.usedColumns |= columns
	return n
}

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

func listVisits(list []kernel.Visit, spots []spot, layer int) {
	to, from := uint32(layerTiles), uint32(0)
	if layer == evenLayer {
		to, from = 0, layerTiles-rowTiles-1
	}
	list = list[:len(spots)]
	for n, s := range spots {
		v, index := &list[n], s.index()
		nw := index + from
		v.From[0], v.From[1], v.From[2], v.From[3] = nw, nw+1, nw+rowTiles, nw+rowTiles+1
		v.To = index + to
	}
}

// noteChanges records which tiles see what the visits to spots have changed.
func noteChanges(rows *[inFlight * gridSide]tileRow, spots []spot, north, south []kernel.Sides) {
	north, south = north[:len(spots)], south[:len(spots)]
	var above, below uint64
	var last uint32
	for n, s := range spots {
		row := s.row()
		sameRow := uint64(int64(int32(row^last)-1) >> 63)
		above = above&sameRow | uint64(north[n].West+2*north[n].East)<<s.column()
		below = below&sameRow | uint64(south[n].West+2*south[n].East)<<s.column()
		rows[row].north, rows[row].south = above, below
		last = row
	}
}
