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
// Gliders would keep their tiles awake for ever. So a ship is lifted off the grid, and
// flies by arithmetic: a small one when it is alone in a tile, any other when it is far
// out. It is set down again before a cell could reach it, and is not lifted if it might
// meet another flier. The result is always that of plain stepping.
//
// # The rest
//
// A soup that holds other periods never sleeps, and is split when its population
// repeats. One that outgrows its grid is handed back, for an engine to run.
package soups

import (
	"unsafe"

	"github.com/life-torus/life-torus/internal/cells/shape"
	"github.com/life-torus/life-torus/internal/kernel"
	"github.com/life-torus/life-torus/internal/study/ash"
	"github.com/life-torus/life-torus/internal/sys/memory"
	"github.com/life-torus/life-torus/rule"
)

const (
	inFlight = 16
	// maxVisits is more than a round can have, since a border of tiles is never visited.
	maxVisits = inFlight * gridSide * gridSide
	// cycle is the generations of two rounds, after which the even layer holds the
	// soups again. They are only looked at then.
	cycle = 2 * kernel.WindowHalo

	// MaxPopulation is where a Batch hands a soup back.
	MaxPopulation = 1 << 14

	// Bytes is the most memory that a Batch's tiles take.
	Bytes = 2 * layerTiles * kernel.SquareSide * 4
)

// Outcome is how a soup left a Batch. Its slices are valid only while it is handled.
type Outcome struct {
	Number  int64
	Age     int64
	Settled bool        // it is ash at that age, and perhaps before
	Groups  []ash.Group // if so
	Cells   shape.Shape
}

// Batch runs soups on one goroutine.
type Batch struct {
	// Notable is an age at which every soup is tested for ash, so that few which
	// settle before it have a greater Outcome.Age.
	Notable int64
	// MaxAge is where a soup is handed back, or up to 7 generations later.
	MaxAge int64

	kernel    kernel.Kernel
	splitter  *ash.Splitter
	job       kernel.Visits
	soups     [inFlight]soup
	rows      [inFlight * gridRows]tileRow
	spots     *[maxVisits]spot
	shipSizes uint64 // bit n is set once a ship of n cells, up to smallShip, has been seen
	cells     []shape.Cell
	flying    []shape.Cell
	merged    []shape.Cell
}

// soup is a place in a Batch, and what is running there.
type soup struct {
	grid
	running              bool
	number, age          int64
	firstVisit, endVisit int // of its last round, in the batch's list
	fliers               []flier
	swept                int   // the radius at which it was last searched for any ships
	flierAge             int64 // before this no flier needs a look
	attemptAge           int64 // before this it is not split again while it sleeps
	populations          []int // of the tiles awake, every countEvery generations
}

// NewBatch returns a Batch whose Outcomes are splitter's groups.
func NewBatch(k kernel.Kernel, r rule.Rule, splitter *ash.Splitter) *Batch {
	b := &Batch{kernel: k, splitter: splitter}
	words := memory.Words(Bytes / 8) // on huge pages, since each row of tiles would take a small one
	tiles := unsafe.Slice((*kernel.Square)(unsafe.Pointer(&words[0])), 2*layerTiles)
	const most = maxVisits + kernel.VisitSlack
	b.spots = new([maxVisits]spot)
	b.job = kernel.Visits{
		From: tiles, To: tiles,
		List:        make([]kernel.Visit, most),
		North:       make([]kernel.Sides, most),
		South:       make([]kernel.Sides, most),
		Generations: kernel.WindowHalo,
		Program:     kernel.CompileUnbounded(r, 0),
		Scratch:     memory.Words(kernel.VisitScratch),
	}
	for i := range b.soups {
		row := i * gridRows
		b.soups[i].grid = grid{tiles: tiles[row*rowTiles:], rows: (*[gridSide]tileRow)(b.rows[row:]), firstRow: uint32(row)}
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
				if b.inspect(s, done) {
					s.running = false
					s.clear()
				}
			}
			if !s.running && more {
				var number int64
				b.cells, number, more = next(b.cells[:0])
				if more {
					s.start(number, b.cells)
				}
			}
			running = running || s.running
		}
		b.round(oddLayer)
		b.round(evenLayer)
	}
}

func (s *soup) start(number int64, cells []shape.Cell) {
	*s = soup{grid: s.grid, running: true, number: number, fliers: s.fliers[:0], populations: s.populations[:0]}
	s.set(cells, true)
	s.swept = s.radius() + sweepEvery
}

const (
	// liftEvery is the generations between searches for small ships. A glider then goes
	// 10 cells, so it is not at a tile's edge every time.
	liftEvery = 40
	// countEvery is those between counts of population: a multiple of the usual periods.
	countEvery = 240
	// sweepEvery is the tiles that a soup spreads by between searches for any ships.
	sweepEvery = 4
)

// inspect looks after a soup between cycles. If it has ended, it tells done and reports so.
func (b *Batch) inspect(s *soup, done func(Outcome)) (ended bool) {
	if radius := s.radius(); radius >= s.swept+sweepEvery {
		b.liftFarShips(s, radius)
		s.swept = radius
	} else if s.age%liftEvery == 0 {
		b.liftSmallShips(s)
	}
	if s.age >= s.flierAge {
		b.guardFliers(s)
	}
	handBack := s.radius() > maxRadius || s.age >= b.MaxAge
	attempt := s.age == wholeCycles(b.Notable)
	likely := false // to be ash
	if s.asleep() && s.age >= s.attemptAge {
		likely = true
		s.attemptAge = s.age + 16*cycle // time for a flier to pass what it seemed to be heading for
	}
	if s.age%countEvery == 0 {
		// Fewer tiles than this radius has could not hold an explosion.
		const roomy = 5
		exploded := s.radius() > roomy && s.population() > MaxPopulation
		handBack = handBack || exploded || len(s.fliers) > maxFliers
		n := 0
		for _, v := range b.job.List[s.firstVisit:s.endVisit] {
			n += b.job.To[v.To].Population()
		}
		s.populations = append(s.populations, n)
		likely = likely || !s.asleep() && endsInRepeat(s.populations)
	}
	if handBack {
		done(Outcome{Number: s.number, Age: s.age, Cells: b.cellsOf(s)})
		return true
	}
	if attempt || likely {
		cells := b.cellsOf(s)
		if groups, ok := b.split(cells, s.age, likely); ok {
			done(Outcome{Number: s.number, Age: s.age, Settled: true, Groups: groups, Cells: cells})
			return true
		}
	}
	return false
}

// endsInRepeat reports whether the last two counts have followed each other before.
func endsInRepeat(counts []int) bool {
	last := len(counts) - 1
	for i := 1; i < last; i++ {
		if counts[i] == counts[last] && counts[i-1] == counts[last-1] {
			return true
		}
	}
	return false
}

// cellsOf returns the cells of a soup, fliers included.
func (b *Batch) cellsOf(s *soup) shape.Shape {
	b.cells = s.appendCells(b.cells[:0])
	if len(s.fliers) == 0 {
		return b.cells
	}
	b.flying = b.flying[:0]
	for i := range s.fliers {
		b.flying = s.fliers[i].appendCells(b.flying, s.age)
	}
	b.merged = shape.AppendUnion(b.merged[:0], b.cells, shape.Sorted(b.flying))
	return b.merged
}

// split returns the groups of a soup's cells if they are ash, and learns its ships.
func (b *Batch) split(cells shape.Shape, age int64, likely bool) ([]ash.Group, bool) {
	limits := ash.LimitsAt(age, len(cells))
	if likely {
		limits = limits.Generous()
	}
	groups, ok := b.splitter.Split(cells, limits)
	for _, g := range groups {
		if g.Moves() && len(g.Phases[0]) <= smallShip {
			b.shipSizes |= 1 << len(g.Phases[0])
		}
	}
	return groups, ok
}
