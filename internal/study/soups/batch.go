// Package soups makes apgsearch's soups, and runs them to ash a few at a time.
//
// # Stepping
//
// A soup has a fixed grid of the sparse engine's tiles, in its two layers (see package
// infinite), so neighbours are found by adding to an index. A bitmap says which tiles
// are awake. A soup wakes only a handful, so a Batch fills the kernel's lanes from
// several soups, few enough to stay in cache. A soup whose tiles all sleep repeats
// every 8 generations, and goes to package ash to be split.
//
// # Ships
//
// Gliders would keep their tiles awake for ever. A ship that is alone in a tile, with
// nothing near, is lifted off the grid and flies by arithmetic. It is set down again
// before any cell could reach it, and is not lifted if it might meet another flier.
// So the result is always that of plain stepping.
//
// # The rest
//
// A soup that holds other periods never sleeps, and is split when its population has
// stood still. One that outgrows its grid is handed back, for an engine to run.
package soups

import (
	"math/bits"

	"github.com/life-torus/life-torus/internal/cells/shape"
	"github.com/life-torus/life-torus/internal/kernel"
	"github.com/life-torus/life-torus/internal/study/ash"
	"github.com/life-torus/life-torus/internal/sys/memory"
	"github.com/life-torus/life-torus/rule"
)

const (
	inFlight = 16
	// cycle is the generations of two rounds, after which the even layer holds the
	// soups again. They are only looked at then.
	cycle = 2 * kernel.WindowHalo

	// MaxAge and MaxPopulation are where a Batch hands a soup back.
	MaxAge        = 1 << 15
	MaxPopulation = 1 << 14

	// Bytes is the most memory that a Batch's tiles take.
	Bytes = inFlight * gridTiles * kernel.SquareSide * 4
)

// Outcome is how a soup left a Batch.
type Outcome struct {
	Number  int64
	Age     int64
	Settled bool        // it is ash at that age, and perhaps before
	Groups  []ash.Group // if so
}

// Batch runs soups on one goroutine.
type Batch struct {
	// Notable is an age at which every soup is tested for ash, so that few which
	// settle before it have a greater Outcome.Age.
	Notable int64

	kernel    kernel.Kernel
	splitter  *ash.Splitter
	job       kernel.Visits
	soups     [inFlight]soup
	shipSizes uint64 // bit n is set once a ship of n cells has been seen
	cells     []shape.Cell
	flying    []shape.Cell
	merged    []shape.Cell
}

// soup is a place in a Batch, and what is running there.
type soup struct {
	grid
	running     bool
	number, age int64
	visits      [2]int // where in the job its last round's visits start and end
	fliers      []flier
	flierAge    int64 // before this no flier needs a look
	attemptAge  int64 // before this it is not split again while it sleeps
	populations [2]int
}

// NewBatch returns a Batch whose Outcomes are splitter's groups.
func NewBatch(k kernel.Kernel, r rule.Rule, splitter *ash.Splitter) *Batch {
	b := &Batch{kernel: k, splitter: splitter}
	tiles := make([]kernel.Square, inFlight*gridTiles)
	b.job = kernel.Visits{
		From: tiles, To: tiles,
		Generations: kernel.WindowHalo,
		Program:     kernel.CompileUnbounded(r, 0),
		Scratch:     memory.Words(kernel.VisitScratch),
	}
	for i := range b.soups {
		b.soups[i].grid = grid{first: uint32(i * gridTiles), tiles: tiles[i*gridTiles:][:gridTiles]}
	}
	return b
}

// Run takes soups from next until it has no more, and gives each one's Outcome to
// done. next appends a soup's cells, which lie within 256 of (0,0).
func (b *Batch) Run(next func([]shape.Cell) (cells []shape.Cell, number int64, ok bool), done func(Outcome)) {
	for more, running := true, true; running; {
		running = false
		for i := range b.soups {
			s := &b.soups[i]
			if s.running {
				s.age += cycle
				if outcome, ended := b.inspect(s); ended {
					done(outcome)
					s.running = false
					s.clear()
				}
			}
			if !s.running && more {
				var number int64
				if b.cells, number, more = next(b.cells[:0]); more {
					*s = soup{grid: s.grid, running: true, number: number, fliers: s.fliers[:0]}
					s.set(b.cells, true)
				}
			}
			running = running || s.running
		}
		b.round(oddLayer)
		b.round(evenLayer)
	}
}

// round visits the tiles of a layer that are awake, and wakes those of the other.
func (b *Batch) round(layer int) {
	job := &b.job
	job.List = job.List[:0]
	for i := range b.soups {
		s := &b.soups[i]
		s.visits[0] = len(job.List)
		job.List = s.appendVisits(job.List, layer)
		s.visits[1] = len(job.List)
	}
	if room := len(job.List) + kernel.VisitSlack; room > len(job.North) || room > cap(job.List) {
		job.List = append(make([]kernel.Visit, 0, 2*room), job.List...)
		job.North, job.South = make([]kernel.Sides, 2*room), make([]kernel.Sides, 2*room)
	}
	b.kernel.Visit(job)
	for i := range b.soups {
		s := &b.soups[i]
		from, to := s.visits[0], s.visits[1]
		s.wake(job.List[from:to], job.North[from:to], job.South[from:to], layer)
	}
}

// How often, in generations, a soup is searched for the smallest ships and for any;
// and how often its population is counted, which is a multiple of the usual periods.
const (
	smallShipsEvery = 16
	anyShipsEvery   = 128
	countEvery      = 240

	smallShips = 1<<9 - 1 // as Batch.shipSizes
	// leastAttempt is the first of the ages, each twice the last, at which a soup is
	// split though its population has not stood still.
	leastAttempt = 1 << 13
)

// inspect looks after a soup between cycles, and reports whether it has ended.
func (b *Batch) inspect(s *soup) (Outcome, bool) {
	if s.age >= s.flierAge {
		b.guardFliers(s)
	}
	last := s.nearEdge() || s.age >= MaxAge
	attempt := last || s.age == b.Notable&^(cycle-1) || s.age >= leastAttempt && bits.OnesCount64(uint64(s.age)) == 1
	if s.asleep() && s.age >= s.attemptAge {
		attempt = true
		s.attemptAge = s.age + 16*cycle // time for a flier to pass what it seemed to be heading for
	}
	if s.age%countEvery == 0 {
		n := s.population()
		if n > MaxPopulation || len(s.fliers) > maxFliers {
			return Outcome{Number: s.number, Age: s.age}, true
		}
		attempt = attempt || !s.asleep() && s.populations == [2]int{n, n}
		s.populations = [2]int{n, s.populations[0]}
	}
	if attempt {
		if groups, ok := b.split(s); ok || last {
			return Outcome{Number: s.number, Age: s.age, Settled: ok, Groups: groups}, true
		}
	}
	switch {
	case s.age%anyShipsEvery == 0:
		b.liftShips(s, b.shipSizes)
	case s.age%smallShipsEvery == 0:
		b.liftShips(s, b.shipSizes&smallShips)
	}
	return Outcome{}, false
}

// split returns the groups of a soup, fliers included, if it is ash.
func (b *Batch) split(s *soup) ([]ash.Group, bool) {
	b.cells, b.flying = s.appendCells(b.cells[:0]), b.flying[:0]
	for i := range s.fliers {
		b.flying = s.fliers[i].appendCells(b.flying, s.age)
	}
	b.merged = shape.AppendUnion(b.merged[:0], b.cells, shape.Sorted(b.flying))
	groups, ok := b.splitter.Split(b.merged, ash.LimitsAt(s.age, len(b.merged)))
	for _, g := range groups {
		if g.Moves() {
			b.shipSizes |= 1 << len(g.Phases[0])
		}
	}
	return groups, ok
}
