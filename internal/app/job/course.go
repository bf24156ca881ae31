package job

import (
	"context"

	"github.com/life-torus/life-torus/engine"
	"github.com/life-torus/life-torus/internal/study/settle"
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
type searching struct{ *settle.Search }

func (s searching) World() World { return s.Search.World() }

// still is the World of a conversion, which needs no engine.
type still struct{ p *pattern.Pattern }

func (still) Step(context.Context, int64) error { panic("job: a conversion was stepped") }
func (s still) Generation() int64               { return s.p.Generation }
func (s still) Pattern() *pattern.Pattern       { return s.p }
func (still) Info() engine.Info                 { return engine.Info{} }
func (still) Engines() []string                 { return nil }
