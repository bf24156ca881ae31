package life

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync/atomic"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/engine"
	"github.com/life-torus/life-torus/internal/engines"
	"github.com/life-torus/life-torus/internal/engines/batch"
	"github.com/life-torus/life-torus/internal/engines/repeat"
	"github.com/life-torus/life-torus/internal/format/array"
	"github.com/life-torus/life-torus/internal/kernel"
	"github.com/life-torus/life-torus/internal/sys/memory"
	"github.com/life-torus/life-torus/internal/sys/pool"
)

// batchRun is how one call runs a Batch: side by side in the lanes of the vector unit,
// or with a World for each board.
type batchRun struct {
	*Batch
	shape   batch.Shape
	stacks  bool // boards are stepped in a batch.Stack
	settles bool // they go to a batch.Settler first
	workers int
	each    Options // with one worker's share of the CPUs and memory
}

// Rough times in nanoseconds, which choose the way and the number of workers.
const (
	stackWordCost = 200    // making a batch.Stack, for each word of a board
	laneRowCost   = 4      // its generation, likewise
	chanceRowCost = 80     // the same by chance
	worldCost     = 15_000 // making a World
	worldWordCost = 90     // and loading and saving a word
	worldStepCost = 200    // its generation
	worldRowCost  = 2.2    // and each vector of cells in that
	cellCost      = 0.2    // packing and unpacking a cell
	workerCost    = 200_000
)

// skipsAfter is the generations beyond which it pays to look for a period, and skip.
const skipsAfter = 1 << 12

func (b *Batch) check(cells board.Cells) error {
	o := b.Options
	config := engine.Config{Board: b.Board, Chance: o.Chance, Workers: o.Workers, MaxMemory: o.MaxMemory}
	if !b.Board.Bounded() {
		return fmt.Errorf("%w: a batch needs a bounded board, not %s", errors.ErrUnsupported, b.Board.Kind)
	}
	if err := config.Validate(cells); err != nil {
		return err
	}
	if b.Len()*b.size() != len(b.Cells) {
		return fmt.Errorf("%d cells are no whole number of %dx%d boards", len(b.Cells), b.Board.Width, b.Board.Height)
	}
	return nil
}

func checkGenerations(n int64) error {
	if n < 0 || n >= board.Limit {
		return fmt.Errorf("%w: cannot step %d generations; they count from 0 to below 2^62", board.ErrRange, n)
	}
	return nil
}

func checkRoom(to []byte, cells int) error {
	if len(to) != cells {
		return fmt.Errorf("the result has %d cells, and the slice for it %d", cells, len(to))
	}
	return nil
}

// about names board i in an error, unless it is the only one.
func (b *Batch) about(i int, err error) error {
	if err == nil || b.First == 0 && b.Len() == 1 {
		return err
	}
	return fmt.Errorf("board %d: %w", b.First+int64(i), err)
}

// strayError names the first byte that is no cell.
func (b *Batch) strayError() error {
	at := slices.IndexFunc(b.Cells, func(cell byte) bool { return cell > 1 })
	if at < 0 { // another goroutine has changed it
		return array.ErrStray
	}
	width := int(b.Board.Width)
	return b.about(at/b.size(), fmt.Errorf("%w, but the one in row %d, column %d is %d",
		array.ErrStray, at%b.size()/width, at%width, b.Cells[at]))
}

// plan returns a run of about that many generations, with a World for each board.
func (b *Batch) plan(generations int64) (*batchRun, error) {
	if err := b.check(new(board.List)); err != nil {
		return nil, err
	}
	o := b.Options
	k, err := kernel.Select(o.Kernel)
	if err != nil {
		return nil, err
	}
	r := &batchRun{Batch: b, each: o, workers: o.Workers}
	r.shape = batch.Shape{
		Kernel: k, Board: b.Board, Rule: b.Rule, Boards: b.Len(),
		Skip: o.Chance.Skip, Noise: o.Chance.Noise,
	}
	words := float64(r.shape.Words())
	if r.workers == 0 {
		steps := float64(generations) * words * laneRowCost / float64(r.shape.Group())
		cost := float64(len(b.Cells))*cellCost + float64(b.Len())*steps
		r.workers = int(min(float64(pool.CPUs()), cost/workerCost))
	}
	limit := memory.Limit(o.MaxMemory)
	// An engine takes up to twice its board, and some scratch.
	need := repeat.Boards * (2*8*words + 256<<10)
	r.workers = max(1, min(r.workers, b.Len(), int(float64(limit)/need)))
	r.each.Progress = nil
	r.each.MaxMemory = limit / int64(r.workers)
	if r.workers > 1 {
		r.each.Workers = max(1, cmp.Or(o.Workers, pool.CPUs())/r.workers)
	}
	return r, nil
}

// mayUseLanes reports whether the caller has left the engine open.
func (r *batchRun) mayUseLanes() bool {
	return r.Len() > 0 && (r.each.Engine == "" || r.each.Engine == engines.Auto)
}

// stackPays reports whether a batch.Stack would beat Worlds, over that many generations.
func (r *batchRun) stackPays(generations int64) bool {
	n, words := float64(generations), float64(r.shape.Words())
	if !r.mayUseLanes() || !r.shape.FitsStack(r.each.MaxMemory/2) {
		return false
	}
	if r.Options.Chance.Random() {
		return n*words*chanceRowCost < worldCost || r.Len() >= batch.NewStack(r.shape).Fewest()
	}
	groups := math.Ceil(float64(r.Len()) / float64(r.shape.Group()))
	stacked := words * (stackWordCost + groups*n*laneRowCost)
	alone := worldCost + words*worldWordCost + n*(worldStepCost+words*worldRowCost/float64(r.shape.Kernel.Lanes()))
	return stacked <= float64(r.Len())*alone
}

func (b *Batch) planSteps(longest int64) (*batchRun, error) {
	r, err := b.plan(longest)
	if err != nil {
		return nil, err
	}
	r.stacks = r.stackPays(longest)
	if r.stacks && longest > skipsAfter && !b.Options.Chance.Random() {
		r.settles = r.shape.FitsSettler(longest, r.each.MaxMemory/2)
		r.stacks = r.settles
	}
	return r, nil
}

// planStops returns a run that looks at the boards at each of some generations.
func (b *Batch) planStops(generations []int64) (*batchRun, error) {
	last := int64(-1)
	for _, generation := range generations {
		if err := checkGenerations(generation); err != nil {
			return nil, err
		}
		if generation <= last {
			return nil, fmt.Errorf("the generations must rise, and %d comes after %d", generation, last)
		}
		last = generation
	}
	r, err := b.plan(last)
	if err != nil {
		return nil, err
	}
	// A World skips the periods between stops that are far apart.
	farApart := last/int64(max(1, len(generations))) > skipsAfter && !b.Options.Chance.Random()
	r.stacks = !farApart && r.stackPays(last)
	return r, nil
}

func (b *Batch) planSettling(limit int64) (*batchRun, error) {
	if b.Options.Chance.Random() {
		return nil, fmt.Errorf("%w: boards that step by chance never settle", errors.ErrUnsupported)
	}
	const usualLifespan, wordsPerBoard = 1000, 256
	r, err := b.plan(min(limit, usualLifespan))
	if err != nil {
		return nil, err
	}
	// Large boards are only worth the lanes if there are enough to fill them.
	r.settles = r.mayUseLanes() && r.shape.FitsSettler(limit, r.each.MaxMemory) &&
		r.shape.Words()/wordsPerBoard <= r.Len()/r.workers
	return r, nil
}

// share has the workers take stretches of boards, until all are done or one fails.
func (r *batchRun) share(ctx context.Context, work func(w *batchWorker, first, end int) error) error {
	var taken, done atomic.Int64
	defer r.Options.Progress.Begin(Task{Unit: "boards", Done: done.Load, Total: int64(r.Len())})()
	working, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	stretch := r.stretch()
	pool.Run(r.workers, func(int) {
		w := &batchWorker{batchRun: r, ctx: working}
		for working.Err() == nil {
			first := int(taken.Add(int64(stretch))) - stretch
			end := min(first+stretch, r.Len())
			if first >= end {
				return
			}
			if err := work(w, first, end); err != nil {
				fail(err)
			}
			done.Add(int64(end - first))
		}
	})
	err := cmp.Or(ctx.Err(), context.Cause(working))
	if errors.Is(err, array.ErrStray) {
		return r.strayError()
	}
	return err
}

// stretch returns how many boards a worker takes at a time. Lanes stand idle at the end
// of each stretch, and workers at the end of the last.
func (r *batchRun) stretch() int {
	const turns, mostGroups = 16, 256
	if !r.stacks && !r.settles {
		return 1
	}
	group := r.shape.Group()
	groups := (r.Len() + group - 1) / group
	if r.workers > 1 {
		groups /= turns * r.workers
	}
	return group * max(1, min(groups, mostGroups))
}
