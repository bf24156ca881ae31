package job

import (
	"context"

	"github.com/life-torus/life-torus/internal/engines/repeat"
	"github.com/life-torus/life-torus/pattern"
)

// course is the way to a run's last generation.
type course interface {
	// Advance returns nil once World is at generation to, or the course is Done.
	// After an error it can be called again.
	Advance(ctx context.Context, to int64) error
	Done() bool
	World() World
	// Certain returns a generation that the run is known to reach.
	Certain() int64
	// Stepped changes whenever any work is done.
	Stepped() int64
	// Progress returns the generation being worked on, to any goroutine.
	Progress() int64
}

// straight is the course of a run whose end is known.
type straight struct {
	world World
	end   int64
}

func (s straight) Advance(ctx context.Context, to int64) error {
	if n := to - s.world.Generation(); n > 0 {
		return s.world.Step(ctx, n)
	}
	return nil
}

func (s straight) Done() bool      { return s.world.Generation() == s.end }
func (s straight) World() World    { return s.world }
func (s straight) Certain() int64  { return s.end }
func (s straight) Stepped() int64  { return s.world.Generation() }
func (s straight) Progress() int64 { return s.world.Generation() }

// searching is the course of a run that ends when its board repeats.
type searching struct{ *repeat.Search }

func (s searching) World() World { return s.Search.World().(World) } // as search opened it

// search sets the run on the search for a repeat that started from first.
func (r *run) search(first *pattern.Pattern, from repeat.Checkpoint) error {
	s, err := r.Backend.Search(repeat.Run{
		First: boardOf(first), Shape: first.Board, Rule: first.Rule, Cap: r.end(), MaxMemory: r.Options.MaxMemory,
		Open: func(b *repeat.Board, maxMemory int64) (repeat.World, error) {
			opts := r.Options
			opts.MaxMemory = maxMemory
			return r.Backend.NewWorld(patternAt(first, b), opts)
		},
	}, from)
	if err != nil {
		return err
	}
	r.first = first
	r.course = searching{s}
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
