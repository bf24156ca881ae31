package ensemble

import (
	"context"
	"fmt"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/internal/cells/soup"
	"github.com/life-torus/life-torus/internal/kernel"
)

// worker runs tasks until there are no more: small soups in a batch, and others
// one at a time.
type worker struct {
	plan   *Plan
	queue  *queue
	kernel kernel.Kernel
	opts   life.Options // with this worker's share of the CPUs and memory
	ended  func()       // counts a run

	batch *batch
	shape int    // the batch's
	alone []task // runs that wait for a World
}

func (w *worker) run(ctx context.Context) error {
	w.shape = -1
	w.batch = newBatch(w.kernel, w.plan.Cap, func(t task, ok bool) {
		if ok {
			w.finish(t)
		} else {
			w.alone = append(w.alone, t)
		}
	})
	for {
		t, ok := w.queue.take(w.batch.busy == 0)
		if !ok && w.batch.busy == 0 {
			return nil
		}
		if !ok || w.plan.shape(t.combination) != w.shape {
			if err := w.workDownTo(ctx, 0); err != nil {
				return err
			}
		}
		if ok {
			if err := w.start(t); err != nil {
				return err
			}
		}
		if err := w.workDownTo(ctx, len(w.batch.lanes)-1); err != nil {
			return err
		}
	}
}

func (w *worker) start(t task) error {
	r, size, density := w.plan.combination(t.combination)
	if !batched(w.kernel, size, w.plan.Cap, w.opts.MaxMemory) {
		w.alone = append(w.alone, t)
		return nil
	}
	cells, err := soup.New(size.Width, size.Height, density, t.seed)
	if err != nil {
		return err
	}
	if shape := w.plan.shape(t.combination); shape != w.shape {
		w.batch.reshape(size, r)
		w.shape = shape
	}
	w.batch.add(t, cells)
	return nil
}

// batched reports whether soups of that size go through a batch.
func batched(k kernel.Kernel, size Size, limit, memory int64) bool {
	return max(size.Width/64, size.Height) <= maxBatchWords && boardWords(size) <= maxBatchWords &&
		batchBytes(k, size, limit) <= float64(memory)
}

// workDownTo works until the worker holds only runs in that many lanes.
func (w *worker) workDownTo(ctx context.Context, lanes int) error {
	for w.batch.busy > lanes {
		if err := ctx.Err(); err != nil {
			return err
		}
		w.batch.advance()
	}
	for _, t := range w.alone {
		var err error
		if t.outcome, err = w.runAlone(ctx, t.row); err != nil {
			return err
		}
		w.finish(t)
	}
	w.alone = w.alone[:0]
	return nil
}

func (w *worker) runAlone(ctx context.Context, run row) (outcome, error) {
	r, size, density := w.plan.combination(run.combination)
	first, err := life.Soup(size.Width, size.Height, density, run.seed)
	if err != nil {
		return outcome{}, err
	}
	first.Rule = r
	var period int64
	world, err := life.New(first, w.opts)
	if err == nil {
		defer world.Close()
		period, err = world.Settle(ctx, w.plan.Cap)
	}
	if ctx.Err() != nil {
		return outcome{}, ctx.Err()
	} else if err != nil {
		return outcome{}, fmt.Errorf("the %s soup of density %v and seed %d: %w", size, density, run.seed, err)
	}
	return outcome{world.Generation(), world.Cells().Population().Int64(), period}, nil
}

func (w *worker) finish(t task) {
	w.queue.finish(t)
	w.ended()
}
