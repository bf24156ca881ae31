package auto

import (
	"cmp"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/engines"
)

const (
	// sliceSeconds is short enough for progress to move smoothly and for a wrong
	// choice to cost little, and long enough for starting the workers to cost nothing.
	sliceSeconds = 0.01
	// The least slices are multiples of most of the dense engine's rounds, and of
	// the sparse engine's visits.
	leastDenseSlice  = 96
	leastSparseSlice = 8
	// firstDenseSlice is shorter, for many soups die down within a few generations.
	firstDenseSlice = 16
)

// pace sizes the slices of the dense or sparse engine, and knows its speed.
type pace struct {
	slice, least int64
	stepped      int64   // generations
	last, before float64 // seconds a generation, in the last slice and the one before
	// cost is the least of the last three such figures, and 0 until there are two. A
	// slice is slow if it is the first, takes more memory or is interrupted.
	cost float64
	// untimed is the generations since a coarse clock last moved.
	untimed int64
}

func (p *policy) newPace(kind engines.Cost) pace {
	switch {
	case p.slowRule: // whose generations need not come in rounds
		return pace{slice: 1, least: 1}
	case kind == engines.ByArea:
		return pace{slice: firstDenseSlice, least: leastDenseSlice}
	}
	return pace{slice: leastSparseSlice, least: leastSparseSlice}
}

func (p *pace) record(done int64, seconds float64) {
	p.stepped += done
	p.untimed += done
	if p.untimed > 0 && seconds > tick {
		cost := seconds / float64(p.untimed)
		p.untimed = 0
		p.cost = min(cmp.Or(p.before, p.last), p.last, cost)
		p.before = p.last
		p.last = cost
	}
	switch {
	case seconds > 4*sliceSeconds:
		p.slice /= 2
	case seconds < sliceSeconds && done == p.slice && p.slice < board.Limit/2:
		p.slice *= 2
	}
	p.slice = max(p.slice, p.least)
}
