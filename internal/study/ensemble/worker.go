package ensemble

import (
	"context"
	"fmt"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/soup"
	"github.com/life-torus/life-torus/internal/engines/batch"
	"github.com/life-torus/life-torus/internal/kernel"
)

const (
	// linesBytes is the size of the buffers that a worker spells rows into.
	linesBytes = 32 << 10
	// longestLine is more bytes than any row has.
	longestLine = 1 << 10
)

// worker runs tasks until there are no more: small tori in a batch, and others
// one at a time.
type worker struct {
	*Ensemble
	number int
	queue  *queue
	opts   life.Options // with this worker's share of the CPUs and memory

	batch  *batch.Batch
	shape  int // the batch's
	inLane [kernel.MaxLanes]task
	alone  []task // runs that wait for a World

	done  []task // and not yet back in the queue
	lines []byte
}

func (w *worker) run(ctx context.Context) error {
	w.shape = -1
	config := batch.Config{Kernel: w.kernel, Cap: w.plan.Cap, Finish: w.leaveLane}
	if w.series != nil {
		config.NextSample = w.series.every.After
	}
	w.batch = batch.New(config)
	defer w.handIn()
	for {
		w.handIn()
		tasks := w.queue.take(w.batch.Busy() == 0)
		if len(tasks) == 0 && w.batch.Busy() == 0 {
			return nil
		}
		if err := w.work(ctx, tasks); err != nil {
			return err
		}
	}
}

// work starts the tasks, or if there are none ends those that the worker holds.
func (w *worker) work(ctx context.Context, tasks []task) error {
	if len(tasks) == 0 {
		return w.workDownTo(ctx, 0)
	}
	for _, t := range tasks {
		if w.plan.shape(t.combination) != w.shape {
			if err := w.workDownTo(ctx, 0); err != nil {
				return err
			}
		}
		if err := w.start(t); err != nil {
			return err
		}
		if err := w.workDownTo(ctx, w.kernel.Lanes()-1); err != nil {
			return err
		}
	}
	return nil
}

func (w *worker) start(t task) error {
	t.seed = w.plan.seedOf(t.row)
	c := w.plan.combination(t.combination)
	plainTorus := w.plan.Board.Kind == board.Torus && !c.random()
	if !plainTorus || !w.batch.Takes(c.size.Width, c.size.Height, w.opts.MaxMemory) {
		w.alone = append(w.alone, t)
		return nil
	}
	cells, err := soup.New(c.size.Width, c.size.Height, c.density, t.seed)
	if err != nil {
		return err
	}
	if shape := w.plan.shape(t.combination); shape != w.shape {
		w.batch.Reshape(c.size.Width, c.size.Height, *c.rule)
		w.shape = shape
	}
	w.inLane[w.batch.Add(cells)] = t
	return nil
}

func (w *worker) leaveLane(lane int, o batch.Outcome, ok bool) {
	if ok {
		w.finish(w.inLane[lane], o)
	} else {
		w.alone = append(w.alone, w.inLane[lane])
	}
}

// workDownTo works until the worker holds only runs in that many lanes.
func (w *worker) workDownTo(ctx context.Context, lanes int) error {
	for w.batch.Busy() > lanes {
		if err := ctx.Err(); err != nil {
			return err
		}
		w.batch.Advance()
	}
	for _, t := range w.alone {
		o, err := w.runAlone(ctx, t.row)
		if ctx.Err() != nil {
			return ctx.Err()
		} else if err != nil {
			c := w.plan.combination(t.combination)
			return fmt.Errorf("the %s soup of density %v and seed %d: %w", c.size, c.density, t.seed, err)
		}
		w.finish(t, o)
		w.handIn()
	}
	w.alone = w.alone[:0]
	return nil
}

func (w *worker) finish(t task, o batch.Outcome) {
	t.outcome = outcome{o.Generation, o.Population, o.Period}
	if w.series != nil {
		w.series.add(w.number, t.combination, o)
	}
	if cap(w.lines)-len(w.lines) < longestLine {
		w.lines = make([]byte, 0, linesBytes) // the queue may still hold lines of the last
	}
	start := len(w.lines)
	w.lines = w.speller.append(w.lines, t.row)
	t.line = w.lines[start:]
	w.done = append(w.done, t)
}

func (w *worker) handIn() {
	if len(w.done) > 0 {
		w.queue.finish(w.done)
		w.ended.Add(int64(len(w.done)))
		w.done = w.done[:0]
	}
}
