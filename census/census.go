package census

import (
	"context"
	"slices"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/internal/cells/cellset"
	"github.com/life-torus/life-torus/internal/rules/automaton"
	"github.com/life-torus/life-torus/internal/study/ash"
	"github.com/life-torus/life-torus/pattern"
)

// Census is what a pattern leaves.
type Census struct {
	// Settled says that the pattern became ash: still lifes, oscillators, and ships
	// that will never meet anything.
	Settled bool
	// Generation is the first that is ash, which is the pattern's lifespan. If the
	// pattern has not Settled, it is where the run was given up.
	Generation int64
	// Population is that of Generation.
	Population int64
	// Objects are the least groups of cells that behave alone as they do in the ash,
	// the commonest first.
	Objects []Object
	// Places are those of the objects in Ash, from the top, if Options.List asks for them.
	Places []Place
	// Unnamed counts the cells of a bounded board that are in no object, because
	// they lean on an edge or corner, or reach all round the board.
	Unnamed int64
	// Growth is apgsearch's label for a pattern that has not Settled: "yl" and a
	// period if its population rises by the same amount every period, "zz_EXPLOSIVE"
	// if it passed a million cells and four times its start, else "PATHOLOGICAL".
	Growth string

	// Ash is the board at Generation.
	Ash *pattern.Pattern
	// Remains is Ash without the ships that escape, if anything else is there.
	Remains *pattern.Pattern
}

// Object is how often one object occurs.
type Object struct {
	Apgcode string
	Name    string // only common objects have one
	Count   int64
	// Samples are the numbers of the first few soups of a search that left one.
	Samples []int64
}

// Take runs p to ash and counts the objects there. A bounded board is ash once it
// repeats as a whole. To reach the cap is no error: the Census then has not Settled.
//
// It refuses rules with more states or a longer range, tubes and strips,
// B0 on a bounded board, and a rule that is not isotropic
// on a twisted one.
func Take(ctx context.Context, p *pattern.Pattern, opts Options) (*Census, error) {
	return new(splitterCache).take(ctx, p, opts)
}

func (cache *splitterCache) take(ctx context.Context, p *pattern.Pattern, opts Options) (*Census, error) {
	p = unmarked(p)
	if err := automaton.RequirePlain(p.Rule, "a census"); err != nil {
		return nil, err
	}
	end, err := opts.end(p)
	if err != nil {
		return nil, err
	}
	r := run{splitter: cache.of(p.Rule), start: p, opts: opts.quiet()}
	if err := checkBoard(p, r.splitter.Stepper()); err != nil {
		return nil, err
	}
	// Only a quadtree can be too large from the start: a soup thins out.
	if cellset.IsTree(p.Cells) {
		if err := checkListing(p.Cells, opts.World); err != nil {
			return nil, err
		}
	}
	w, done, err := opts.open(p)
	if err != nil {
		return nil, err
	}
	defer done()
	if p.Board.Bounded() {
		return r.takeBounded(ctx, w, end, opts.List)
	}
	return r.takeInfinite(ctx, w, end, opts.List)
}

// takeInfinite is Take on the infinite board.
func (r *run) takeInfinite(ctx context.Context, w *life.World, end int64, list bool) (*Census, error) {
	tooMany := explosion(w)
	groups, isAsh, err := r.toAsh(ctx, w, end, tooMany)
	if err != nil {
		return nil, err
	}
	if !isAsh {
		last, err := w.Copy()
		if err != nil {
			return nil, err
		}
		label, err := r.labelOf(ctx, w, tooMany)
		if err != nil {
			return nil, err
		}
		return unsettled(last, label), nil
	}
	first, err := r.firstAsh(ctx, r.start, groups, w.Generation())
	if err != nil {
		return nil, err
	}
	c := settled(first)
	objects := newLedger(r.splitter, list)
	var room []ash.Group
	for _, g := range groups {
		room = r.splitter.AppendObjects(room[:0], g)
		for _, object := range room {
			objects.add(object, first.Generation-w.Generation())
		}
	}
	objects.fill(c)
	if stay := slices.DeleteFunc(groups, ash.Group.Moves); len(stay) > 0 {
		remains := *first
		remains.Cells = ash.After(stay, first.Generation-w.Generation()).Cells()
		c.Remains = &remains
	}
	return c, nil
}

func settled(p *pattern.Pattern) *Census {
	return &Census{Settled: true, Generation: p.Generation, Population: population(p.Cells), Ash: p, Remains: p}
}

func unsettled(p *pattern.Pattern, growth string) *Census {
	return &Census{Generation: p.Generation, Population: population(p.Cells), Growth: growth, Ash: p, Remains: p}
}
