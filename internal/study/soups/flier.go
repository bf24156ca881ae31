package soups

import (
	"math"
	"math/bits"
	"slices"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/cellset"
	"github.com/life-torus/life-torus/internal/cells/shape"
	"github.com/life-torus/life-torus/internal/study/ash"
)

const (
	// maxFliers stops a soup that holds a gun.
	maxFliers = 256
	// maxShipSide keeps a flier within two tiles of any cell that it is set down for.
	maxShipSide = side
	// The largest ship that is worth a search of every tile.
	smallShip, smallShipWidth = 8, 4
)

// flier is a ship that has been lifted off the grid.
type flier struct {
	ash.Group
	lifted    int64 // the soup's age then
	safeUntil int64 // no live cell can touch it before this age
}

func (f *flier) appendCells(cells []shape.Cell, age int64) []shape.Cell {
	phase, dx, dy := f.Phase(age - f.lifted)
	return phase.AppendMoved(cells, dx, dy)
}

// zone returns where a live cell could touch f within some generations from an age. Its
// effects spread by a cell a generation, and cells two apart share a neighbour. No ship is
// faster than that, so the zone of the last generation holds those of the others.
func (f *flier) zone(age, generations int64) board.Rect {
	last := age - f.lifted + generations - 1
	return cellset.Grown(f.BoxAt(last), generations-1+2)
}

// clearFor returns how many generations no live cell can touch f for: a cycle or more,
// or else 0.
func (s *soup) clearFor(f *flier) int64 {
	// A ship is likely to have put more room behind it, the longer it has flown.
	first := cycle + wholeCycles(min((s.age-f.lifted)/4, 8*cycle))
	for generations := first; ; generations = max(cycle, wholeCycles(generations/2)) {
		zone, extent := f.zone(s.age, generations), s.extent()
		gap := max(zone.MinX-extent.MaxX, extent.MinX-zone.MaxX, zone.MinY-extent.MaxY, extent.MinY-zone.MaxY)
		switch {
		case gap >= 0: // which the flier and the cells may each close by one a generation
			return generations + wholeCycles(gap/2)
		case s.isEmpty(zone):
			return generations
		case generations == cycle:
			return 0
		}
	}
}

// wholeCycles rounds generations down to those.
func wholeCycles(generations int64) int64 { return generations &^ (cycle - 1) }

// liftSmallShips lifts the ships that are alone in a tile that has just been visited.
func (b *Batch) liftSmallShips(s *soup) {
	visits := b.job.List[s.firstVisit:s.endVisit]
	for n := range visits {
		t := &b.job.To[visits[n].To]
		if !isNarrow(liveColumns(t)) || b.shipSizes>>uint(t.Population())&1 == 0 {
			continue
		}
		at := &b.spots[s.firstVisit+n]
		b.cells = s.appendTiles(b.cells[:0], int(at.row-s.firstRow), at.tile)
		if form := b.splitter.Recall(b.cells); form != nil {
			b.lift(s, ash.Group{Form: form, Place: b.cells[0]})
		}
	}
}

// isNarrow reports whether there are columns, and so few that they may hold a small ship.
// It is quicker than a count of the cells.
func isNarrow(columns uint32) bool {
	return columns>>(bits.TrailingZeros32(columns)%32)-1 < 1<<smallShipWidth-1
}

// liftFarShips lifts the ships in a soup's outermost tiles.
func (b *Batch) liftFarShips(s *soup, radius int) {
	inner := cellset.Grown(board.Rect{}, int64(radius-sweepEvery)*side)
	b.cells = s.appendCells(b.cells[:0])
	outer := slices.DeleteFunc(b.cells, func(c shape.Cell) bool { return inner.Contains(c.X, c.Y) })
	groups, _ := b.splitter.Sift(outer, board.Everywhere(), ash.Limits{Period: 4, Radius: 4, Effort: 1 << 10})
	for _, g := range groups {
		b.lift(s, g)
	}
}

// lift lifts some of a soup's cells, if they are a ship that will meet no flier.
// Whether they are clear of the others is for guardFliers, which must come next.
func (b *Batch) lift(s *soup, g ash.Group) {
	if box := g.Box(); !g.Moves() || max(box.Width(), box.Height()) > maxShipSide {
		return
	}
	for _, other := range s.fliers {
		if ash.MayMeet(g, other.Group, s.age-other.lifted) {
			return
		}
	}
	f := flier{Group: g, lifted: s.age}
	b.flying = f.appendCells(b.flying[:0], s.age)
	s.set(b.flying, false)
	s.fliers = append(s.fliers, f)
	s.flierAge = s.age
}

// guardFliers sets down each flier that a live cell could touch in the next cycle.
func (b *Batch) guardFliers(s *soup) {
	b.cells = b.cells[:0]
	s.flierAge = math.MaxInt64
	for i := len(s.fliers) - 1; i >= 0; i-- {
		f := &s.fliers[i]
		if f.safeUntil <= s.age {
			f.safeUntil = s.age + s.clearFor(f)
		}
		if f.safeUntil == s.age {
			b.cells = f.appendCells(b.cells, s.age)
			s.fliers = slices.Delete(s.fliers, i, i+1)
			continue
		}
		s.flierAge = min(s.flierAge, f.safeUntil)
	}
	if len(b.cells) > 0 {
		s.set(b.cells, true)
	}
}
