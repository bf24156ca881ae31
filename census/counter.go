package census

import (
	"cmp"
	"context"
	"strings"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/shape"
	"github.com/life-torus/life-torus/internal/engines"
	"github.com/life-torus/life-torus/internal/rules/automaton"
	"github.com/life-torus/life-torus/internal/study/ash"
	"github.com/life-torus/life-torus/internal/study/soups"
	"github.com/life-torus/life-torus/pattern"
	"github.com/life-torus/life-torus/rule"
)

// counter is a worker of CountEach. It runs small patterns as a search does its soups,
// and leaves to Take whatever that does not settle.
type counter struct {
	rule     rule.Rule // that of the first pattern which suits a batch
	splitter *ash.Splitter
	batch    *soups.Batch
	others   splitterCache
}

func (c *counter) answer(ctx context.Context, b *block[[]Object]) {
	// next answers patterns until it meets one for the batch.
	next := func(cells []shape.Cell) ([]shape.Cell, int64, bool) {
		for i, ok := b.take(); ok; i, ok = b.take() {
			if cells, suits := c.appendSoup(cells, b.patterns[i], b.opts); suits && ctx.Err() == nil {
				return cells, int64(i), true
			}
			objects, err := c.takeObjects(ctx, b.patterns[i], b.opts)
			b.set(i, objects, err)
		}
		return cells, 0, false
	}
	waiting, number, ok := next(nil)
	if !ok {
		return
	}
	if c.batch == nil {
		c.rule = b.patterns[number].Rule
		c.splitter = ash.NewSplitter(c.rule)
		c.batch = soups.NewBatch(b.kernel, c.rule, c.splitter)
	}
	c.batch.MaxAge = min(growthAge, cmp.Or(b.opts.Generations, DefaultGenerations))
	c.batch.Run(func(cells []shape.Cell) ([]shape.Cell, int64, bool) {
		if waiting == nil {
			return next(cells)
		}
		cells, waiting = append(cells, waiting...), nil
		return cells, number, true
	}, func(o soups.Outcome) {
		objects, err := c.objectsOf(ctx, o, b.patterns[o.Number], b.opts)
		b.set(int(o.Number), objects, err)
	})
}

// objectsOf returns the answer for p, given how it left the batch.
func (c *counter) objectsOf(ctx context.Context, o soups.Outcome, p *pattern.Pattern, opts Options) ([]Object, error) {
	limit := cmp.Or(opts.Generations, DefaultGenerations)
	if !o.Settled && limit > growthAge {
		r := &run{splitter: c.splitter, start: p, opts: opts.World}
		r.opts.Engine = engines.Sparse
		later, label, err := r.finish(ctx, o, growthAge)
		if err != nil {
			return nil, err
		}
		if strings.HasPrefix(label, linear) {
			return []Object{{Apgcode: label, Count: 1}}, nil
		}
		o = later
	}
	if !o.Settled || o.Age > limit {
		return c.takeObjects(ctx, p, opts)
	}
	counts := tally{}
	counts.addGroups(c.splitter, o.Groups)
	return counts.objects(), nil
}

// appendSoup appends p's cells as the batch takes them, if it does.
func (c *counter) appendSoup(cells []shape.Cell, p *pattern.Pattern, opts Options) ([]shape.Cell, bool) {
	if _, err := opts.end(p); err != nil || p.Board != (board.Board{}) || p.Generation != 0 {
		return cells, false
	}
	if automaton.RequirePlain(p.Rule, "a batch") != nil || c.batch != nil && p.Rule != c.rule {
		return cells, false
	}
	return soups.AppendCentred(cells, p.Cells)
}

func (c *counter) takeObjects(ctx context.Context, p *pattern.Pattern, opts Options) ([]Object, error) {
	taken, err := c.others.take(ctx, p, opts)
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return nil, err
	}
	if !taken.Settled {
		return []Object{{Apgcode: cmp.Or(taken.Growth, pathological), Count: 1}}, nil
	}
	return taken.Objects, nil
}
