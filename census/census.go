package census

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"slices"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/cellset"
	"github.com/life-torus/life-torus/internal/cells/shape"
	"github.com/life-torus/life-torus/internal/study/ash"
	"github.com/life-torus/life-torus/internal/sys/memory"
	"github.com/life-torus/life-torus/pattern"
)

// Census is what a pattern leaves.
type Census struct {
	// Settled says that the pattern became ash: still lifes, oscillators, and ships
	// that will never meet anything.
	Settled bool `json:"settled"`
	// Generation is the first that is ash, which is the pattern's lifespan. If the
	// pattern has not Settled, it is where the run was given up.
	Generation int64 `json:"generation"`
	// Population is that of Generation.
	Population int64 `json:"population"`
	// Objects are the least groups of cells that behave alone as they do in the ash,
	// the commonest first.
	Objects []Object `json:"objects"`
	// Unnamed counts the cells of a bounded board that are in no object, because
	// they lean on a plane's edge or reach all round a torus.
	Unnamed int64 `json:"unnamed_cells"`
	// Growth is apgsearch's label for a pattern that has not Settled: "yl" and a
	// period if its population rises by the same amount every period, "zz_EXPLOSIVE"
	// if it passed a million cells and four times its start, else "PATHOLOGICAL".
	Growth string `json:"growth,omitempty"`

	// Ash is the board at Generation.
	Ash *pattern.Pattern `json:"-"`
	// Remains is Ash without the ships that escape, if anything else is there.
	Remains *pattern.Pattern `json:"-"`
}

// MarshalJSON adds the key lifespan, which is null unless c has Settled.
func (c Census) MarshalJSON() ([]byte, error) {
	type plain Census
	return json.Marshal(struct {
		Lifespan *int64 `json:"lifespan"`
		plain
	}{orNull(c.Generation, c.Settled), plain(c)})
}

// Object is how often one object occurs.
type Object struct {
	Apgcode string `json:"apgcode"`
	Name    string `json:"name"` // only common objects have one
	Count   int64  `json:"count"`
	// Samples are the numbers of the first few soups of a search that left one.
	Samples []int64 `json:"samples,omitempty"`
}

// Take runs p to ash and counts the objects there. It takes the infinite board, and
// under a rule without B0 a torus or plane, which are ash once they repeat as a
// whole. To reach the cap is no error: the Census then has not Settled.
func Take(ctx context.Context, p *pattern.Pattern, opts Options) (*Census, error) {
	end, err := opts.end(p)
	if err != nil {
		return nil, err
	}
	switch kind := p.Board.Kind; {
	case kind != board.Infinite && kind != board.Torus && kind != board.Plane:
		return nil, fmt.Errorf("%w: a census needs a torus, a plane or the infinite board, not a %s",
			errors.ErrUnsupported, kind)
	case kind != board.Infinite && p.Rule.HasB0():
		return nil, fmt.Errorf("%w: under a rule with B0, a census needs the infinite board", errors.ErrUnsupported)
	}
	if p.Cells != nil && cellset.IsTree(p.Cells) { // others are soups, which thin out, or have been listed once
		if err := checkListing(p.Cells, opts.World); err != nil {
			return nil, err
		}
	}
	w, err := opts.open(p)
	if err != nil {
		return nil, err
	}
	defer w.Close()
	r := run{splitter: ash.NewSplitter(p.Rule), start: p, opts: opts.World}
	if p.Board.Bounded() {
		return r.takeBounded(ctx, w, end)
	}

	tooMany := explosion(w, populationCap)
	groups, settled, err := r.toAsh(ctx, w, end, tooMany)
	if err != nil {
		return nil, err
	}
	if !settled {
		return unsettled(ctx, w, tooMany)
	}
	first, err := r.firstAsh(ctx, p, groups, w.Generation())
	if err != nil {
		return nil, err
	}
	c := settledAs(first)
	counts := tally{}
	for _, g := range groups {
		for _, object := range r.splitter.Objects(g.Form) {
			counts.add(r.splitter.Code(object.Form), 1)
		}
	}
	c.Objects = counts.objects()
	if stay := slices.DeleteFunc(groups, ash.Group.Moves); len(stay) > 0 {
		remains := *first
		remains.Cells = ash.After(stay, first.Generation-w.Generation()).Cells()
		c.Remains = &remains
	}
	return c, nil
}

func settledAs(p *pattern.Pattern) *Census {
	return &Census{Settled: true, Generation: p.Generation, Population: population(p.Cells), Ash: p, Remains: p}
}

func unsettled(ctx context.Context, w *life.World, tooMany int64) (*Census, error) {
	c := settledAs(w.Pattern())
	c.Settled, c.Objects = false, []Object{}
	var err error
	c.Growth, err = growthOf(ctx, w, tooMany)
	return c, err
}

// run is a pattern on its way to ash.
type run struct {
	splitter *ash.Splitter
	start    *pattern.Pattern
	opts     life.Options
}

// attemptAfter returns the age at which to look for ash next. The ages do not
// depend on where a run starts to look, so neither does its result.
func attemptAfter(age int64) int64 {
	next := int64(64)
	for next <= age {
		next += next / 4 &^ 1
	}
	return next
}

// toAsh steps w on the infinite board until it is proved to be ash, and returns its
// groups then. It gives up at the generation end, or past tooMany cells.
func (r *run) toAsh(ctx context.Context, w *life.World, end, tooMany int64) ([]ash.Group, bool, error) {
	beat := r.splitter.Stepper().Beat()
	for {
		age := w.Generation() - r.start.Generation
		next := r.start.Generation + min(attemptAfter(age), end-r.start.Generation)
		if err := stepTo(ctx, w, next+next%beat); err != nil {
			return nil, false, err
		}
		if population(w.Cells()) > tooMany {
			return nil, false, nil
		}
		cells, err := r.list(w.Cells())
		if err != nil {
			return nil, false, err
		}
		limits, last := ash.LimitsAt(next-r.start.Generation, len(cells)), w.Generation() >= end
		if last {
			limits = limits.Generous()
		}
		if groups, ok := r.splitter.Split(cells, limits); ok || last {
			return groups, ok, nil
		}
	}
}

// list returns the live cells, if there is the memory to split them.
func (r *run) list(cells board.Cells) (shape.Shape, error) {
	if err := checkListing(cells, r.opts); err != nil {
		return nil, err
	}
	return shapeOf(cells), nil
}

func checkListing(cells board.Cells, opts life.Options) error {
	const bytesPerCell = 128
	n := cells.Population()
	about, _ := new(big.Float).SetInt(n).Float64()
	return memory.Check(fmt.Sprintf("a census of %d cells", n), bytesPerCell*about, opts.MaxMemory)
}

// firstAsh returns the first generation, from p on, after which the groups of the
// generation now are all that there is.
func (r *run) firstAsh(ctx context.Context, p *pattern.Pattern, groups []ash.Group, now int64,
) (*pattern.Pattern, error) {
	notBefore := p.Generation
	isAsh := func(q *pattern.Pattern) (bool, error) {
		expected := int64(0)
		for _, g := range groups {
			phase, _, _ := g.Phase(q.Generation - now)
			expected += int64(len(phase))
		}
		return q.Generation >= notBefore && population(q.Cells) == expected &&
			slices.Equal(shapeOf(q.Cells), ash.After(groups, q.Generation-now)), nil
	}
	last := now
	if p.Cells != nil {
		if already, _ := isAsh(p); already {
			last = p.Generation
		}
	}
	first, err := earliest(ctx, p, last, r.opts, isAsh)
	if err != nil {
		return nil, err
	}
	// A ship may since have brushed past something, and left both as they were.
	if age, found := r.splitter.LastClash(groups, first.Generation-now); found {
		notBefore = now + age + 1
		return earliest(ctx, first, now, r.opts, isAsh)
	}
	return first, nil
}
