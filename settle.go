package life

import (
	"context"
	"errors"
	"fmt"

	"github.com/life-torus/life-torus/internal/engines"
	"github.com/life-torus/life-torus/internal/engines/repeat"
)

// Settle advances to the first generation that repeats an earlier one, counting
// from the current one, and returns the period: the World settled at
// Generation() - period. If that would take more than limit generations, it
// advances by limit and returns 0. A limit of board.Limit is as good as none.
//
// The search keeps up to five boards, which share the memory allowed. After an
// error, such as ctx's, the World is as it was.
func (w *World) Settle(ctx context.Context, limit int64) (period int64, err error) {
	limit = min(limit, repeat.NoCap-w.Generation())
	if err := w.checkSteps(limit); err != nil {
		return 0, err
	}
	if w.opts.Chance.Random() {
		return 0, fmt.Errorf("%w: a board that steps by chance has no fixed future to settle into",
			errors.ErrUnsupported)
	}
	end := w.Generation() + limit
	search, err := repeat.New(repeat.Run{
		First: repeat.BoardOf(w), Shape: w.first.Board, Rule: w.first.Rule,
		Cap: end, MaxMemory: w.opts.MaxMemory,
		Open: func(b *repeat.Board, maxMemory int64) (repeat.World, error) { return w.at(b, maxMemory) },
	})
	if err != nil {
		return 0, err
	}
	if err := search.Advance(ctx, end); err != nil {
		return 0, err
	}
	// The search's own World may use only a share of the memory, so it is not kept.
	settled, err := w.at(repeat.BoardOf(search.World()), w.opts.MaxMemory)
	if err != nil {
		return 0, err
	}
	w.ran = engines.Union(w.Engines(), search.Engines())
	w.engine.Swap(settled.engine.Load()).Close()
	result, _ := search.Result()
	return result.Period, nil
}

// at returns a World like w, but for its cells, generation and memory.
func (w *World) at(b *repeat.Board, maxMemory int64) (*World, error) {
	p, opts := w.first, w.opts
	p.Cells = b.Cells
	p.Generation = b.Generation
	opts.MaxMemory = maxMemory
	return New(&p, opts)
}
