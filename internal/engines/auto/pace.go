package auto

import (
	"cmp"
	"context"
	"time"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/engine"
)

// sliceSeconds is short enough for progress to move smoothly and for a wrong
// choice to cost little, and long enough for starting the workers to cost nothing.
const sliceSeconds = 0.01

// pace sizes the slices of the dense or sparse engine, and times them.
type pace struct {
	slice int64
	cost  float64 // seconds a generation, in the last slice
}

// step advances e by a slice of at most n generations.
func (p *pace) step(ctx context.Context, e engine.Engine, n int64) (done int64, seconds float64, err error) {
	// A multiple of most of the dense engine's rounds, and of the sparse one's visits.
	least := int64(96)
	if e.Info().Engine != tilesName {
		least = 8
	}
	p.slice = max(p.slice, least)
	done, seconds, err = timed(ctx, e, min(n, p.slice))
	if done > 0 {
		p.cost = seconds / float64(done)
	}
	switch {
	case seconds > 4*sliceSeconds:
		p.slice /= 2
	case seconds < sliceSeconds && done == p.slice && p.slice < board.Limit/2:
		p.slice *= 2
	}
	return done, seconds, err
}

func timed(ctx context.Context, e engine.Engine, n int64) (done int64, seconds float64, err error) {
	start := time.Now()
	done, err = e.Step(ctx, n)
	return done, since(start), err
}

// since is never 0, even where the clock is coarse.
func since(start time.Time) float64 { return max(time.Since(start).Seconds(), 1e-9) }

// leaps sizes HashLife's steps. Doubling them costs about what one long leap
// does, and leaves generations to show, and to save, on the way.
type leaps struct {
	size int64   // a power of two
	cost float64 // seconds a generation, in the last whole leap
}

// next returns how many of n generations to leap. What is left over from whole
// leaps goes first: at the end it would take a leap for each of its bits.
func (l *leaps) next(n int64) int64 {
	size := max(l.size, 1)
	return cmp.Or(n%size, size)
}

// record takes note of a leap. Once leaps take seconds, they grow only while that
// makes them cheaper.
func (l *leaps) record(done int64, seconds float64) {
	if l.size = max(l.size, 1); 2*done < l.size {
		return
	}
	cost := seconds / float64(done)
	if (seconds < 2 || cost < 0.8*l.cost) && l.size < board.Limit/2 {
		l.size *= 2
	}
	l.cost = cost
}

// fixed is the pilot of an engine that was asked for by name.
type fixed struct {
	*Engine
	pace  pace
	leaps leaps
}

func (f *fixed) advance(ctx context.Context, n int64) (done int64, err error) {
	if !f.on(hashLifeName) {
		done, _, err = f.pace.step(ctx, f.current, n)
		return done, err
	}
	// Whoever names HashLife expects one leap. Only if that is interrupted, by a
	// checkpoint perhaps, are there shorter ones, so that the next has something to save.
	if f.leaps.size == 0 {
		if done, err = f.current.Step(ctx, n); ctx.Err() != nil {
			f.leaps.size = 1
		}
		return done, err
	}
	done, seconds, err := timed(ctx, f.current, f.leaps.next(n))
	f.leaps.record(done, seconds)
	return done, err
}
