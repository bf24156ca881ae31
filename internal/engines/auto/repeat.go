package auto

import (
	"math/big"
	"time"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/cellset"
)

// firstStride is a multiple of the periods of the common oscillators.
const firstStride = 240

// repeat finds a multiple of a bounded board's period, by Brent's method: it keeps
// one board, compares it with those that follow a stride apart, and replaces it
// after twice as many strides each time. Until a population comes again it keeps
// no board, so a soup that is still burning pays only for being counted.
type repeat struct {
	period int64 // 0 until it is proved
	// lap is how long a glider takes to come back on a torus. It is a second
	// stride, since on a board of odd size the first would take long to meet it.
	lap int64

	population  int64 // at keptAt
	kept        board.Cells
	noRoom      bool // for kept, the last time
	keptAt      int64
	patience    int64 // generations until they are replaced
	stride      int64
	nextAt      int64
	lookSeconds float64 // what the last look cost
}

func newRepeat(b board.Board) repeat {
	r := repeat{lap: board.Limit, population: -1, stride: firstStride, nextAt: firstStride}
	width, height := big.NewInt(b.Width), big.NewInt(b.Height)
	lap := new(big.Int).Div(width, new(big.Int).GCD(nil, nil, width, height))
	if lap.Mul(lap, height).Lsh(lap, 2); b.Kind == board.Torus && lap.BitLen() < 60 {
		r.lap = lap.Int64()
	}
	return r
}

// limit returns how many of n generations can be stepped before the next look.
func (r *repeat) limit(age, n int64) int64 {
	if r.period > 0 {
		return n
	}
	return min(n, r.nextAt-age)
}

// observe looks at e's board if it is time to. cost is the seconds a generation takes.
func (r *repeat) observe(e *Engine, age int64, cost float64) {
	if r.period > 0 || age < r.nextAt {
		return
	}
	start, cells := time.Now(), e.Cells()
	population := cells.Population().Int64()
	same := population == r.population
	if same && r.kept != nil && cellset.Equal(cells, r.kept) {
		r.period, r.kept = age-r.keptAt, nil
		return
	}
	look := since(start)
	if age-r.keptAt >= r.patience || (same && r.kept == nil && !r.noRoom) {
		r.restart(e, same || r.kept != nil, min(look, r.lookSeconds)/cost)
		r.population, r.keptAt = population, age
	}
	r.lookSeconds = look
	r.nextAt = age + r.stride - (age-r.keptAt)%r.stride
	if r.lap > r.stride {
		r.nextAt = min(r.nextAt, age+r.lap-(age-r.keptAt)%r.lap)
	}
}

// restart begins a longer search from e's board. A look costs as much as
// lookGenerations. Only evenly spaced looks are sure to meet the period, so this
// is when the stride can change.
func (r *repeat) restart(e *Engine, keep bool, lookGenerations float64) {
	for r.stride = firstStride; float64(r.stride) < 20*lookGenerations && r.stride < 1<<40; {
		r.stride *= 2
	}
	r.patience = min(2*max(r.patience, r.stride), board.Limit/2)
	if r.kept = nil; !keep {
		return
	}
	// Without room for a copy there is no proof, and the board is simply stepped.
	var err error
	r.kept, err = cellset.Copy(e.Cells(), max(1, e.config.MaxMemory-e.current.Memory()))
	r.noRoom = err != nil
}
