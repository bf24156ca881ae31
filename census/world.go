package census

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/shape"
	"github.com/life-torus/life-torus/internal/format/contents"
	"github.com/life-torus/life-torus/internal/rules/automaton"
	"github.com/life-torus/life-torus/pattern"
)

// DefaultGenerations is the cap that Options.Generations of 0 stands for.
const DefaultGenerations = 1_000_000

// Options say how far to run a pattern, and on what. The zero value suits most uses.
type Options struct {
	// Generations caps how far the pattern is run before giving up.
	Generations int64
	// List has a census give the place of each object.
	List bool
	// World has the engine, workers, memory and progress.
	World life.Options
}

var errChance = fmt.Errorf("%w: a board that steps by chance has no lasting objects", errors.ErrUnsupported)

// unmarked returns a copy of p whose Cells are not nil. It has the two-state rule beneath
// a History or Super rule, unless there are boundary cells.
func unmarked(p *pattern.Pattern) *pattern.Pattern {
	live := *p
	(*contents.Pattern)(&live).DropMarks()
	if live.Cells == nil {
		live.Cells = new(board.List)
	}
	return &live
}

func requireTwoStates(p *pattern.Pattern) error {
	if p.Rule.States() > 2 {
		return automaton.RequirePlain(p.Rule, "the study of objects")
	}
	return nil
}

// end returns the generation at which to give up on p.
func (o Options) end(p *pattern.Pattern) (int64, error) {
	if err := requireTwoStates(p); err != nil {
		return 0, err
	}
	if o.Generations < 0 {
		return 0, fmt.Errorf("%w: a cap of %d generations", board.ErrRange, o.Generations)
	}
	if o.World.Chance.Random() {
		return 0, errChance
	}
	return p.Generation + min(cmp.Or(o.Generations, DefaultGenerations), board.Limit-1-p.Generation), nil
}

// quiet returns the options for a World whose steps are not tasks of their own.
func (o Options) quiet() life.Options {
	opts := o.World
	opts.Progress = nil
	return opts
}

// open returns the World that runs p, and announces the task. done ends both.
func (o Options) open(p *pattern.Pattern) (w *life.World, done func(), err error) {
	w, err = life.New(p, o.quiet())
	if err != nil {
		return nil, nil, err
	}
	end := o.World.Progress.Begin(life.Task{Unit: "generations", Done: w.Generation})
	return w, func() {
		end()
		w.Close()
	}, nil
}

// populationCap is where a pattern that started small is taken to have exploded.
const populationCap = 1 << 20

// population returns the number of live cells, or the greatest int64 if that is less.
func population(cells board.Cells) int64 {
	if n := cells.Population(); n.IsInt64() {
		return n.Int64()
	}
	return math.MaxInt64
}

// explosion returns the population at which to give up on w.
func explosion(w *life.World) int64 {
	n := population(w.Cells())
	if n > math.MaxInt64/4 {
		return math.MaxInt64
	}
	return max(populationCap, 4*n)
}

func shapeOf(cells board.Cells) shape.Shape {
	return shape.AppendOf(make(shape.Shape, 0, population(cells)), cells, board.Everywhere())
}

func stepTo(ctx context.Context, w *life.World, generation int64) error {
	return w.Step(ctx, generation-w.Generation())
}

// later returns a new World of p at a later generation.
func later(ctx context.Context, p *pattern.Pattern, generation int64, opts life.Options) (*life.World, error) {
	w, err := life.New(p, opts)
	if err != nil {
		return nil, err
	}
	if err := stepTo(ctx, w, generation); err != nil {
		w.Close()
		return nil, err
	}
	return w, nil
}

// earliest returns the first generation of p, up to last, that passes a test. All
// after that one must pass too, and last does.
func earliest(ctx context.Context, p *pattern.Pattern, last int64, opts life.Options,
	passes func(*pattern.Pattern) (bool, error),
) (*pattern.Pattern, error) {
	var found *pattern.Pattern
	for from := p.Generation; from <= last; {
		w, err := later(ctx, p, from+(last-from)/2, opts)
		if err != nil {
			return nil, err
		}
		middle, err := w.Copy()
		w.Close()
		if err != nil {
			return nil, err
		}
		switch ok, err := passes(middle); {
		case err != nil:
			return nil, err
		case ok:
			found, last = middle, middle.Generation-1
		default:
			p, from = middle, middle.Generation+1
		}
	}
	if found == nil {
		return nil, fmt.Errorf("internal error: generation %d differs from what it was proved to be", last)
	}
	return found, nil
}
