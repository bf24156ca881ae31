package soups

import (
	"math"
	"slices"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/shape"
	"github.com/life-torus/life-torus/internal/study/ash"
)

const (
	// maxFliers stops a soup that holds a gun.
	maxFliers = 256
	// reach is how far off a cell can be, and still touch a ship within a cycle: its
	// effects spread by a cell a generation, and two cells apart share a neighbour.
	reach = cycle - 1 + 2
	// maxShipSide keeps a flier within two tiles of any cell that it is set down for.
	maxShipSide = side
)

// flier is a ship that has been lifted off the grid.
type flier struct {
	ash.Group
	lifted    int64 // the soup's age then
	safeUntil int64 // no live cell can come within its zone before this age
}

func (f *flier) appendCells(cells []shape.Cell, age int64) []shape.Cell {
	phase, dx, dy := f.Phase(age - f.lifted)
	return phase.AppendMoved(cells, dx, dy)
}

// zone returns where a live cell could touch f in the cycle that starts at an age.
func (f *flier) zone(age int64) board.Rect {
	return ash.Grown(f.BoxDuring(age-f.lifted, age-f.lifted+cycle-1), reach)
}

// liftShips lifts the ships, of those sizes, that are alone in a tile that has just
// been visited and that have nothing near them.
func (b *Batch) liftShips(s *soup, sizes uint64) {
	for _, v := range b.job.List[s.visits[0]:s.visits[1]] {
		n := b.job.To[v.To].Population()
		if sizes>>uint(n)&1 == 0 {
			continue
		}
		i, j := s.place(evenLayer, v.To)
		b.cells = s.appendTiles(b.cells[:0], int(j), 1<<i)
		form := b.splitter.Recall(b.cells)
		if form == nil || !form.Moves() {
			continue
		}
		f := flier{Group: ash.Group{Form: form, Place: b.cells[0]}, lifted: s.age, safeUntil: s.age + cycle}
		meets := func(other flier) bool { return ash.MayMeet(f.Group, other.Group, s.age-other.lifted) }
		box := f.Box()
		if max(box.Width(), box.Height()) > maxShipSide || s.count(f.zone(s.age)) > n ||
			slices.ContainsFunc(s.fliers, meets) {
			continue
		}
		s.set(b.cells, false)
		s.fliers = append(s.fliers, f)
		s.flierAge = min(s.flierAge, f.safeUntil)
	}
}

// guardFliers sets down each flier that a live cell could touch in the next cycle.
func (b *Batch) guardFliers(s *soup) {
	extent, kept := s.extent(), s.fliers[:0]
	b.cells, s.flierAge = b.cells[:0], math.MaxInt64
	for _, f := range s.fliers {
		if f.safeUntil <= s.age {
			zone := f.zone(s.age)
			gap := max(zone.MinX-extent.MaxX, extent.MinX-zone.MaxX, zone.MinY-extent.MaxY, extent.MinY-zone.MaxY)
			if gap < 0 && s.count(zone) > 0 {
				b.cells = f.appendCells(b.cells, s.age)
				continue
			}
			// Each may close the gap by a cell a generation.
			f.safeUntil = s.age + gap/2
		}
		kept = append(kept, f)
		s.flierAge = min(s.flierAge, f.safeUntil)
	}
	s.fliers = kept
	if len(b.cells) > 0 {
		s.set(b.cells, true)
	}
}
