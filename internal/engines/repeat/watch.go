package repeat

import (
	"math/big"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/cellset"
)

const (
	// firstStride is a multiple of the periods of the common oscillators.
	firstStride = 240
	// stepsPerLook is how many times as long as a look the steps between two take.
	stepsPerLook = 20
	// looksPerCopy is how many looks' time a run must be worth for a board to be kept.
	looksPerCopy = 200
)

// Watch finds a multiple of a board's period, by Brent's method: it keeps one
// board, compares it with those that follow a stride apart, and replaces it after
// twice as long each time. Until a population comes again it keeps no board, so a
// soup that is still burning pays only for being counted.
//
// Generations are counted from any fixed start. Clock sizes the stride, and never
// decides a result.
type Watch struct {
	clock func() float64
	// lap is how long a glider takes to come back on a torus. It is a second
	// stride, since on a board of odd size the first would take long to meet it.
	lap    int64
	period int64 // 0 until it is proved

	start      int64
	kept       board.Cells
	keptAt     int64
	population *big.Int // at keptAt
	noRoom     bool     // for kept, the last time
	patience   int64    // the generations for which kept is kept
	stride     int64
	nextAt     int64

	lookSeconds float64 // what the last look took
}

// NewWatch returns a Watch of a board at that generation. clock tells the seconds.
func NewWatch(b board.Board, generation int64, clock func() float64) Watch {
	w := Watch{clock: clock, lap: Lap(b)}
	w.Reset(generation)
	return w
}

// Lap returns the generations in which a glider comes back to where it was on b,
// or board.Limit unless b is a torus on which that is sooner.
func Lap(b board.Board) int64 {
	if b.Kind != board.Torus {
		return board.Limit
	}
	const generationsPerCell = 4
	if rounds := b.Width / GCD(b.Width, b.Height); rounds < board.Limit/generationsPerCell/b.Height {
		return rounds * b.Height * generationsPerCell
	}
	return board.Limit
}

// GCD returns the greatest common divisor of two numbers that are not negative.
func GCD(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// Reset forgets all, as it must when the board has been edited.
func (w *Watch) Reset(generation int64) {
	*w = Watch{
		clock: w.clock, lap: w.lap,
		start: generation, keptAt: generation, stride: firstStride, nextAt: generation + firstStride,
	}
}

// Skip returns how many of n generations make whole periods.
func (w *Watch) Skip(n int64) int64 {
	if w.period == 0 {
		return 0
	}
	return n - n%w.period
}

// ToLook returns the generations from this one to the next at which Look is due.
func (w *Watch) ToLook(generation int64) int64 {
	if w.period > 0 {
		return board.Limit
	}
	return w.nextAt - generation
}

// ToLap returns the generations from this one to the end of a lap. An engine that
// cannot afford to stop for every look should stop there.
func (w *Watch) ToLap(generation int64) int64 { return w.toMultiple(generation, w.lap) }

func (w *Watch) toMultiple(generation, of int64) int64 { return of - (generation-w.keptAt)%of }

// Sight is what a Watch is shown of a run.
type Sight struct {
	Board
	Left int64   // the generations to go
	Cost float64 // the seconds that one takes
	Room int64   // the bytes that a copy may take
}

// Look takes note of a generation, once ToLook is no longer positive.
func (w *Watch) Look(s Sight) {
	began := w.clock()
	population := s.Cells.Population()
	// An even distance also allows for a background that blinks.
	distance := s.Generation - w.keptAt
	same := w.population != nil && population.Cmp(w.population) == 0 && distance%2 == 0
	if same && w.kept != nil && cellset.Equal(s.Cells, w.kept) {
		w.period = distance
		w.kept = nil
		return
	}
	seconds := w.clock() - began
	look := min(seconds, w.lookSeconds) // either may have been held up
	w.lookSeconds = seconds

	worth := s.Cost * float64(max(s.Left, s.Generation-w.start))
	keep := (same || w.kept != nil) && worth >= looksPerCopy*look
	if distance >= w.patience || (keep && w.kept == nil && !w.noRoom) {
		w.restart(s, look, keep)
		w.population = population
	}
	w.lengthenStride(s, look)
	w.nextAt = s.Generation + w.toMultiple(s.Generation, w.stride)
	if w.lap > w.stride {
		w.nextAt = min(w.nextAt, s.Generation+w.ToLap(s.Generation))
	}
}

// lengthenStride doubles the stride until a look of that many seconds costs little beside it.
// Looks get far slower once the population stays the same. Whatever the clock says, the
// stride stays below the run's age.
func (w *Watch) lengthenStride(s Sight, lookSeconds float64) {
	for float64(w.stride)*s.Cost < stepsPerLook*lookSeconds && w.stride <= (s.Generation-w.start)/2 {
		w.stride *= 2
	}
}

// restart begins a longer search from s. Only evenly spaced looks are sure to meet
// the period, so the stride can shorten only here.
func (w *Watch) restart(s Sight, lookSeconds float64, keep bool) {
	w.stride = firstStride
	w.lengthenStride(s, lookSeconds)
	w.patience = 2 * min(max(w.patience, w.stride, s.Generation-w.keptAt), board.Limit/4)
	w.keptAt = s.Generation
	w.kept = nil
	if keep {
		// Without room for a copy there is no proof, and the board is simply stepped.
		var err error
		w.kept, err = cellset.Copy(s.Cells, max(1, s.Room))
		w.noRoom = err != nil
	}
}
