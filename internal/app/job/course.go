package job

import (
	"context"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/engine"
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

func (s searching) World() World { return s.Search.World().(World) } // as searchRun opened it

// searchRun describes the search for a repeat that starts from first.
func (r *run) searchRun(first *pattern.Pattern) repeat.Run {
	return repeat.Run{
		First: boardOf(first), Shape: first.Board, Rule: first.Rule, Cap: r.end(), MaxMemory: r.Options.MaxMemory,
		Open: func(b *repeat.Board, maxMemory int64) (repeat.World, error) {
			opts := r.Options
			opts.MaxMemory = maxMemory
			return r.Backend.NewWorld(patternAt(first, b), opts)
		},
	}
}

func boardOf(p *pattern.Pattern) *repeat.Board {
	if p == nil {
		return nil
	}
	return &repeat.Board{Cells: p.Cells, Generation: p.Generation}
}

// patternAt returns first, moved on to b.
func patternAt(first *pattern.Pattern, b *repeat.Board) *pattern.Pattern {
	p := *first
	p.Cells, p.Generation = b.Cells, b.Generation
	return &p
}

// still is the World of a conversion, which needs no engine.
type still struct{ p *pattern.Pattern }

func (still) Step(context.Context, int64) error { panic("job: a conversion was stepped") }
func (s still) Generation() int64               { return s.p.Generation }
func (s still) View() *pattern.Pattern          { return s.p }
func (s still) Cells() board.Cells              { return s.p.Cells }
func (still) Info() engine.Info                 { return engine.Info{} }
func (still) Engines() []string                 { return nil }
