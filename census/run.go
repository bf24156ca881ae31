package census

import (
	"context"
	"math/bits"
	"slices"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/shape"
	"github.com/life-torus/life-torus/internal/engines"
	"github.com/life-torus/life-torus/internal/study/ash"
	"github.com/life-torus/life-torus/pattern"
	"github.com/life-torus/life-torus/rule"
)

// run is a pattern under study, and the means to run it again.
type run struct {
	splitter *ash.Splitter
	start    *pattern.Pattern
	opts     life.Options
	// onHashLife says that opts name that engine only because start is a quadtree.
	onHashLife bool
}

// splitterCache keeps a Splitter, and so the forms that it knows, from one pattern to the next.
type splitterCache struct {
	rule     rule.Rule
	splitter *ash.Splitter
}

func (cache *splitterCache) of(r rule.Rule) *ash.Splitter {
	if cache.splitter == nil || cache.rule != r {
		*cache = splitterCache{r, ash.NewSplitter(r)}
	}
	return cache.splitter
}

// forSingleSteps returns the options for a World that is looked at in every generation.
// HashLife takes several times as long over that, so cells that are few enough leave it.
func (r *run) forSingleSteps(cells board.Cells) life.Options {
	opts := r.opts
	if r.onHashLife && population(cells) <= populationCap && checkListing(cells, opts) == nil {
		opts.Engine = engines.Sparse
	}
	return opts
}

// attemptAfter returns the age at which to look for ash next. The ages do not
// depend on where a run starts to look, so neither does its result.
func attemptAfter(age int64) int64 {
	next := int64(64)
	for next <= age {
		next += next / 4 &^ 1 // a quarter more, and even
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
		steady, err := stepAndCompare(ctx, w, next+next%beat)
		if err != nil || population(w.Cells()) > tooMany {
			return nil, false, err
		}
		// Ash of an unusual period is not steady, and is found when the age passes a power of two.
		last := w.Generation() >= end
		if !steady && !last && bits.Len64(uint64(age)) == bits.Len64(uint64(next-r.start.Generation)) {
			continue
		}
		cells, err := r.list(w.Cells())
		if err != nil {
			return nil, false, err
		}
		limits := ash.LimitsAt(next-r.start.Generation, len(cells))
		if last {
			limits = limits.Generous()
		}
		if groups, ok := r.splitter.Split(cells, limits); ok || last {
			return groups, ok, nil
		}
	}
}

// stepAndCompare steps w to a generation, and reports whether its population is then what
// it was a few of the usual periods before. That is far quicker than a split that fails.
func stepAndCompare(ctx context.Context, w *life.World, generation int64) (steady bool, err error) {
	const shortLag, longLag = 12, 120
	lag := int64(shortLag)
	if generation-w.Generation() > 4*longLag {
		lag = longLag
	}
	if err := stepTo(ctx, w, max(generation-lag, w.Generation())); err != nil {
		return false, err
	}
	before := population(w.Cells())
	err = stepTo(ctx, w, generation)
	return err == nil && population(w.Cells()) == before, err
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
	return checkCells("a census of", cells, bytesPerCell, opts.MaxMemory)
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
	if already, _ := isAsh(p); already {
		last = p.Generation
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
