package auto

import (
	"context"
	"errors"
	"time"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/engine"
	"github.com/life-torus/life-torus/internal/cells/dense"
	"github.com/life-torus/life-torus/internal/kernel"
)

const (
	// leastSparseArea is the size below which stepping every cell takes no time to speak of.
	leastSparseArea = 1 << 18
	// moveGenerations is about what a change of engine costs, in generations.
	moveGenerations = 100
	// sleepPeriod is the period of what the sparse engine steps for nothing.
	sleepPeriod = 8
)

// bounded is the pilot of a torus or plane. It leaves the dense engine when most
// of the board has settled, returns if it stirs again, and skips whole periods
// once the board repeats.
type bounded struct {
	*Engine
	pace   pace
	repeat repeat
	age    int64 // generations stepped

	denseCost float64 // seconds a generation: a guess, until it has run
	// handicap is how many times as much an awake cell costs the sparse engine.
	handicap float64
	activity float64 // the share of the board that was awake when it last left the dense engine
	credit   float64 // seconds until the next look at the activity, or the next change of engine
}

func newBounded(e *Engine) *bounded {
	k, _ := kernel.Select(e.config.Kernel) // a bad name stops any engine from starting
	return &bounded{Engine: e, repeat: newRepeat(e.config.Board), denseCost: area(e.config.Board) / (30e9 * float64(k.Lanes())), handicap: 4, credit: 1e-3}
}

func area(b board.Board) float64 { return float64(b.Width) * float64(b.Height) }

func boundedChoices(cells board.Cells, config engine.Config) []string {
	// Rows have been paid for by the cell already, and may be costly to count.
	_, isRows := cells.(dense.Rows)
	switch size := area(config.Board); {
	case config.Rule.HasB0() || isRows:
		return []string{tilesName}
	case size < leastSparseArea || size < 4096*population(cells):
		return []string{tilesName, sparseName}
	}
	return []string{sparseName, tilesName}
}

func (b *bounded) advance(ctx context.Context, n int64) (done int64, err error) {
	if period := b.repeat.period; period > 0 && n >= period {
		return n - n%period, nil
	}
	slice := b.repeat.limit(b.age, n)
	if b.on(tilesName) && b.credit < 0 && slice >= sleepPeriod {
		done, err = b.lookForAsh(ctx, n)
	} else {
		done, err = b.step(ctx, slice)
	}
	b.age += done
	if err == nil {
		b.repeat.observe(b.Engine, b.age, b.pace.cost)
	}
	return done, err
}

func (b *bounded) step(ctx context.Context, n int64) (done int64, err error) {
	done, seconds, err := b.pace.step(ctx, b.current, n)
	if b.on(tilesName) {
		b.denseCost = b.pace.cost
		if area(b.config.Board) >= leastSparseArea && !b.config.Rule.HasB0() {
			b.credit -= seconds
		}
		return done, err
	}
	// The sparse engine may lose as much as moving back would cost.
	allowance := 1e-3 + moveGenerations*b.denseCost
	b.credit = min(b.credit-seconds+b.denseCost*float64(done), allowance)
	switch full := errors.Is(err, board.ErrMemory); {
	case !full && (err != nil || b.credit > -allowance):
	case b.moveTo(tilesName):
		if b.activity > 0 {
			b.handicap = max(1.5*b.handicap, b.pace.cost/b.denseCost/b.activity)
		}
		b.pace, b.credit, err = pace{}, 20*allowance, nil
	default:
		b.credit = allowance
	}
	return done, err
}

// lookForAsh steps sleepPeriod generations, and moves to the sparse engine if they change
// so little that it would repay the move within n more, or as many as have gone.
func (b *bounded) lookForAsh(ctx context.Context, n int64) (done int64, err error) {
	start := time.Now()
	before := sample(b.Cells().(dense.Rows))
	if done, err = b.current.Step(ctx, sleepPeriod); err != nil {
		b.credit = since(start) // or short deadlines would all be spent on looking
		return done, err
	}
	b.activity = activity(before, sample(b.Cells().(dense.Rows)))
	b.credit = 100 * since(start)
	if saving := 1 - b.handicap*b.activity; saving > 0.1 && saving*float64(max(n, b.age)) > 2*moveGenerations {
		if b.moveTo(sparseName) {
			b.pace, b.credit = pace{}, 0
		} else {
			b.credit = 20 * since(start)
			b.handicap *= 1.5
		}
	}
	return done, nil
}
