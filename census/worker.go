package census

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/internal/cells/shape"
	"github.com/life-torus/life-torus/internal/study/ash"
	"github.com/life-torus/life-torus/internal/study/soups"
	"github.com/life-torus/life-torus/pattern"
)

const (
	// chunk is how many soups a worker takes at a time.
	chunk = 8

	// A soup that a batch hands back is run on an engine: to growthAge, where steady
	// growth ends it, and then to soupCap. These decide results, and a batch's own
	// limits, which are tighter, do not.
	growthAge      = 1 << 14
	soupCap        = 1 << 17
	soupPopulation = 4 * soups.MaxPopulation
)

// worker searches soups. Its results are those of one stage.
type worker struct {
	team     *team
	splitter *ash.Splitter
	batch    *soups.Batch

	counts     tally
	candidates []Lifespan // upper bounds that pass the record
}

func newWorker(t *team) *worker {
	splitter := ash.NewSplitter(t.search.Rule)
	return &worker{team: t, splitter: splitter, batch: soups.NewBatch(t.kernel, t.search.Rule, splitter)}
}

// search takes soups until there are none or taking is done, and finishes them all.
func (w *worker) search(ctx, taking context.Context, record int64) (failed error) {
	t, s := w.team, w.team.search
	w.counts = tally{}
	w.candidates = w.candidates[:0]
	w.batch.Notable = record
	w.batch.MaxAge = growthAge

	var from, to, finished int64
	take := func() (number int64, ok bool) {
		if from >= to {
			t.done.Add(finished)
			finished = 0
			if taking.Err() != nil || failed != nil {
				return 0, false
			}
			from = t.taken.Add(chunk) - chunk
			to = min(from+chunk, s.Count())
		}
		from++
		return (from-1)*s.Shards + s.Shard, from <= to
	}
	done := func(o soups.Outcome) {
		if !o.Settled {
			var err error
			o, err = w.finish(ctx, o)
			failed = cmp.Or(failed, err)
		}
		w.count(o, record)
		finished++
	}
	w.batch.Run(func(cells []shape.Cell) ([]shape.Cell, int64, bool) {
		for number, ok := take(); ok; number, ok = take() {
			if cells, fits := t.appendSoup(cells, number); fits {
				return cells, number, true
			}
			done(soups.Outcome{Number: number})
		}
		return cells, 0, false
	}, done)
	t.done.Add(finished)
	return failed
}

func (w *worker) count(o soups.Outcome, record int64) {
	if !o.Settled {
		return
	}
	w.counts.addGroups(w.splitter, o.Groups, o.Number)
	if o.Age > record {
		w.candidates = append(w.candidates, Lifespan{o.Number, o.Age})
	}
}

func (w *worker) runOf(number int64) *run {
	return &run{splitter: w.splitter, start: w.team.soup(number), opts: w.team.world}
}

// at returns the pattern that a batch's outcome holds. One of age 0 never entered the batch.
func (r *run) at(o soups.Outcome) *pattern.Pattern {
	if o.Age == 0 {
		return r.start
	}
	return &pattern.Pattern{Cells: o.Cells.Cells(), Rule: r.start.Rule, Generation: o.Age}
}

// finish runs on an engine a soup that the batch handed back. If it never settles,
// it is counted under its label.
func (w *worker) finish(ctx context.Context, o soups.Outcome) (soups.Outcome, error) {
	o, label, err := w.runOf(o.Number).finish(ctx, o, growthAge, soupCap)
	if err == nil && !o.Settled {
		w.counts.add(label, 1, o.Number)
	}
	return o, err
}

// finish takes a batch's outcome to ash, or else returns its growth. It looks at that at
// each of ends, and stops where it is clear.
func (r *run) finish(ctx context.Context, o soups.Outcome, ends ...int64) (_ soups.Outcome, label string, err error) {
	world, err := life.New(r.at(o), r.opts)
	if err != nil {
		return o, "", err
	}
	defer world.Close()
	for _, end := range ends {
		if o.Groups, o.Settled, err = r.toAsh(ctx, world, end, soupPopulation); o.Settled || err != nil {
			o.Age = world.Generation()
			return o, "", err
		}
		label, err = growthOf(ctx, world, soupPopulation)
		if err != nil || label == explosive || strings.HasPrefix(label, linear) {
			break
		}
	}
	return o, label, err
}

// rank adds those of w's candidates that belong among the longest-lived. Their lifespans
// are upper bounds, and an exact one takes a second run, so the most promising go first.
func (w *worker) rank(ctx context.Context, longest *ranking) error {
	slices.SortFunc(w.candidates, compareLifespans)
	for _, candidate := range w.candidates {
		if !longest.admits(candidate) {
			break
		}
		exact, err := w.lifespan(ctx, candidate)
		if err != nil {
			return err
		}
		longest.add(Lifespan{candidate.Soup, exact})
	}
	return nil
}

// lifespan returns a soup's exact lifespan, given an age at which it is ash.
func (w *worker) lifespan(ctx context.Context, bound Lifespan) (int64, error) {
	const usualLag = 256 // by which the age at which a batch finds ash passes the lifespan
	r := w.runOf(bound.Soup)
	soup, fits := w.team.appendSoup(nil, bound.Soup)
	if fits {
		r.start.Cells = shape.Sorted(soup).Cells() // where the batch has them
	}
	// The batch is the quicker way there, as it does not step gliders.
	before, started := r.start, false
	w.batch.MaxAge = bound.Generations - usualLag
	w.batch.Notable = 0
	w.batch.Run(func([]shape.Cell) ([]shape.Cell, int64, bool) {
		more := fits && !started && w.batch.MaxAge > 0
		started = true
		return shapeOf(r.start.Cells), bound.Soup, more
	}, func(o soups.Outcome) { before = r.at(o) })
	world, err := later(ctx, before, max(before.Generation, w.batch.MaxAge), r.opts)
	if err != nil {
		return 0, err
	}
	defer world.Close()
	recent, err := world.Copy()
	if err != nil {
		return 0, err
	}
	if err := stepTo(ctx, world, bound.Generations); err != nil {
		return 0, err
	}
	cells := shapeOf(world.Cells())
	groups, ok := w.splitter.Split(cells, ash.LimitsAt(soupCap, len(cells)).Generous())
	if !ok {
		return 0, fmt.Errorf("internal error: soup %d is not ash at generation %d", bound.Soup, bound.Generations)
	}
	first, err := r.firstAsh(ctx, recent, groups, bound.Generations)
	if err == nil && first.Generation == recent.Generation && recent.Generation > 0 { // the lag was longer
		first, err = r.firstAsh(ctx, r.start, groups, bound.Generations)
	}
	if err != nil {
		return 0, err
	}
	return first.Generation, nil
}
