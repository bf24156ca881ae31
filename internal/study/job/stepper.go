package job

import (
	"context"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/internal/engines/repeat"
	"github.com/life-torus/life-torus/pattern"
)

// stepper takes a run to its last generation, which is either fixed or found on the way.
type stepper interface {
	// Advance returns nil once World is at generation to, or the stepper is Done.
	// After an error it can be called again.
	Advance(ctx context.Context, to int64) error
	Done() bool
	World() World
	// Engines returns the names of those that have run.
	Engines() []string
	// Certain returns a generation that the run is known to reach.
	Certain() int64
	// Stepped changes whenever any work is done.
	Stepped() int64
	// Progress returns the generation being worked on, to any goroutine.
	Progress() int64
}

// fixed is the stepper of a run whose end is known.
type fixed struct {
	world World
	end   int64
}

func (s fixed) Advance(ctx context.Context, to int64) error {
	if n := to - s.world.Generation(); n > 0 {
		return s.world.Step(ctx, n)
	}
	return nil
}

func (s fixed) Done() bool        { return s.world.Generation() == s.end }
func (s fixed) World() World      { return s.world }
func (s fixed) Engines() []string { return s.world.Engines() }
func (s fixed) Certain() int64    { return s.end }
func (s fixed) Stepped() int64    { return s.world.Generation() }
func (s fixed) Progress() int64   { return s.world.Generation() }

// searching is the stepper of a run that ends when its board repeats.
type searching struct{ *repeat.Search }

func (s searching) World() World { return s.Search.World().(World) } // as search opened it

// Settling describes the search for a repeat from first, up to the generation end.
func Settling(backend Backend, first *pattern.Pattern, end int64, opts life.Options) repeat.Run {
	return repeat.Run{
		First: boardOf(first), Shape: first.Board, Rule: first.Rule, Cap: end, MaxMemory: opts.MaxMemory,
		Open: func(b *repeat.Board, maxMemory int64) (repeat.World, error) {
			share := opts
			share.MaxMemory = maxMemory
			return backend.NewWorld(patternAt(first, b), share)
		},
	}
}

// search begins, or goes on with, the search for a repeat that started from first.
func (r *run) search(first *pattern.Pattern, from repeat.Checkpoint) error {
	s, err := r.Backend.Search(Settling(r.Backend, first, r.end(), r.Options), from)
	if err != nil {
		return err
	}
	r.first = first
	r.stepper = searching{s}
	return nil
}

// searchesAhead reports whether the run finds its end first, and then goes there
// again from the start. A search overshoots and goes back, which only the rows of
// a plain series can follow.
func (r *run) searchesAhead() bool {
	return r.Output.animated() || r.Frames.Path != "" || r.Activity
}

func boardOf(p *pattern.Pattern) *repeat.Board {
	return &repeat.Board{Cells: p.Cells, Generation: p.Generation}
}

// patternAt returns first, moved on to b.
func patternAt(first *pattern.Pattern, b *repeat.Board) *pattern.Pattern {
	p := *first
	p.Cells = b.Cells
	p.Generation = b.Generation
	return &p
}
