package life

import (
	"cmp"
	"context"
	"slices"

	"github.com/life-torus/life-torus/internal/engines/batch"
	"github.com/life-torus/life-torus/internal/format/array"
	"github.com/life-torus/life-torus/internal/kernel"
	"github.com/life-torus/life-torus/internal/sys/pool"
)

// group is boards that go through the same generations: a batch.Stack, or one alone.
type group interface {
	StepTo(ctx context.Context, generation int64) error
	StepCountingBirths(ctx context.Context, born []int64) error
	Populations(live []int64)
	Save(cells []byte)
}

type stacked struct{ *batch.Stack }

func (s stacked) Save(cells []byte) { s.Stack.Save(cells, array.Spell) }

// alone is a group of one World.
type alone struct {
	*World
	run   *batchRun
	index int
}

func (a alone) StepTo(ctx context.Context, generation int64) error {
	return a.run.about(a.index, a.Step(ctx, generation-a.Generation()))
}

func (a alone) StepCountingBirths(ctx context.Context, born []int64) error {
	births, _, err := a.Turnover(ctx)
	if err == nil {
		born[0] = births.Int64()
	}
	return a.run.about(a.index, err)
}

func (a alone) Populations(live []int64) { live[0] = a.Cells().Population().Int64() }

func (a alone) Save(cells []byte) {
	a.run.write(cells, a.Cells(), cmp.Or(a.run.each.Workers, pool.CPUs()))
}

// batchWorker is one goroutine's part in a batchRun.
type batchWorker struct {
	*batchRun
	ctx     context.Context
	stack   *batch.Stack
	settler *batch.Settler
	seeds   []uint64
	scratch []byte
}

func (w *batchWorker) seedOf(i int) uint64 {
	return w.Options.Chance.Seed + uint64(w.First) + uint64(i)
}

// open returns a World of board i. It is not closed afterwards, since that would give
// back the pages that the next one needs.
func (w *batchWorker) open(cells *array.Board, i int) (alone, error) {
	opts := w.each
	opts.Chance.Seed = w.seedOf(i)
	world, err := New(w.patternOf(cells), opts)
	return alone{world, w.batchRun, i}, w.about(i, cmp.Or(err, cells.Err()))
}

func (w *batchWorker) groupSize() int {
	if w.stacks {
		return w.shape.Group()
	}
	return 1
}

// load returns the group of some boards' cells. index gives each one's place in the batch.
func (w *batchWorker) load(cells []byte, index func(i int) int) (group, error) {
	if !w.stacks {
		return w.open(w.array(cells, 0), index(0))
	}
	if w.stack == nil {
		w.stack = batch.NewStack(w.shape)
	}
	if !w.stack.Load(cells, array.Pack) {
		return nil, array.ErrStray
	}
	if w.Options.Chance.Random() {
		w.seeds = w.seeds[:0]
		for i := range len(cells) / w.size() {
			w.seeds = append(w.seeds, w.seedOf(index(i)))
		}
		w.stack.Seed(w.seeds)
	}
	return stacked{w.stack}, nil
}

// eachGroup loads a stretch of boards, a group at a time.
func (w *batchWorker) eachGroup(first, end int, run func(g group, first, end int) error) error {
	for ; first < end; first += w.groupSize() {
		last := min(end, first+w.groupSize())
		g, err := w.load(w.Cells[first*w.size():last*w.size()], func(i int) int { return first + i })
		if err != nil {
			return err
		}
		if err := run(g, first, last); err != nil {
			return err
		}
	}
	return nil
}

// room returns scratch for that many boards.
func (w *batchWorker) room(boards int) []byte {
	w.scratch = slices.Grow(w.scratch[:0], boards*w.size())
	return w.scratch[:boards*w.size()]
}

// scatter saves each of a group's boards at its place among those of to. A negative
// place leaves it out.
func (w *batchWorker) scatter(g group, to []byte, boards int, place func(i int) int) {
	size := w.size()
	if boards == 1 {
		g.Save(to[place(0)*size:][:size])
		return
	}
	cells := w.room(boards)
	g.Save(cells)
	for i := range boards {
		if at := place(i); at >= 0 {
			copy(to[at*size:], cells[i*size:][:size])
		}
	}
}

// stepEach is Step for a stretch of boards, which have counts of their own. It changes those.
func (w *batchWorker) stepEach(to []byte, first int, counts []int64) error {
	from := w.Cells
	if w.settles {
		if err := w.skipPeriods(to, first, counts); err != nil {
			return err
		}
		from = to
	}
	countOf := func(i int) int64 { return counts[i-first] }
	order := make([]int, len(counts))
	for i := range order {
		order[i] = first + i
	}
	slices.SortFunc(order, func(i, j int) int { return cmp.Compare(countOf(i), countOf(j)) })
	for boards := range slices.Chunk(order, w.groupSize()) {
		g, err := w.load(w.gather(from, boards), func(i int) int { return boards[i] })
		if err != nil {
			return err
		}
		for done := 0; done < len(boards); {
			start, count := done, countOf(boards[done])
			for done < len(boards) && countOf(boards[done]) == count {
				done++
			}
			if err := g.StepTo(w.ctx, count); err != nil {
				return err
			}
			w.scatter(g, to, done, func(i int) int {
				if i < start {
					return -1
				}
				return boards[i]
			})
		}
	}
	return nil
}

// gather returns the cells of some boards, one after another.
func (w *batchWorker) gather(from []byte, boards []int) []byte {
	size := w.size()
	if len(boards) == 1 {
		return from[boards[0]*size:][:size]
	}
	cells := w.room(len(boards))
	for i, at := range boards {
		copy(cells[i*size:], from[at*size:][:size])
	}
	return cells
}

// skipPeriods writes a stretch of boards at generations that lie less than a period
// short of their counts, and leaves in those what is still to step.
func (w *batchWorker) skipPeriods(to []byte, first int, counts []int64) error {
	results := make([]Settling, len(counts))
	left, err := w.settleInLanes(to, first, counts, results)
	if err != nil {
		return err
	}
	for _, i := range left {
		world, err := w.open(w.array(w.Cells, i), i)
		if err != nil {
			return err
		}
		if err := world.StepTo(w.ctx, counts[i-first]); err != nil {
			return err
		}
		world.Save(to[i*w.size():])
	}
	for i, s := range results {
		counts[i] = (counts[i] - s.Generation) % max(s.Period, 1)
	}
	return nil
}

// settleInLanes settles a stretch of boards, each to its own limit, and returns those
// that are left for a World. to may be nil.
func (w *batchWorker) settleInLanes(to []byte, first int, limits []int64, results []Settling) (left []int, err error) {
	if !w.settles {
		for i := range limits {
			left = append(left, first+i)
		}
		return left, nil
	}
	if w.settler == nil {
		w.settler = batch.NewSettler(batch.Config{})
		w.settler.Reshape(w.shape)
	}
	var inLane [kernel.MaxLanes]int
	w.settler.Finish = func(lane int, o batch.Outcome, ok bool) {
		i := inLane[lane]
		if !ok {
			left = append(left, i)
			return
		}
		results[i-first] = Settling{o.Generation, o.Population, o.Period}
		if to != nil {
			w.array(to, i).FillWords(o.Cells)
		}
	}
	for added := 0; added < len(limits) || w.settler.Busy() > 0; {
		if added == len(limits) || w.settler.Busy() == w.shape.Kernel.Lanes() {
			if err := w.ctx.Err(); err != nil {
				return nil, err
			}
			w.settler.Advance()
			continue
		}
		cells := w.array(w.Cells, first+added)
		inLane[w.settler.Add(cells, limits[added])] = first + added
		if err := cells.Err(); err != nil {
			return nil, err
		}
		added++
	}
	return left, nil
}

func (w *batchWorker) settleAlone(to []byte, i int, limit int64) (Settling, error) {
	world, err := w.open(w.array(w.Cells, i), i)
	if err != nil {
		return Settling{}, err
	}
	period, err := world.Settle(w.ctx, limit)
	if err != nil {
		return Settling{}, w.about(i, err)
	}
	if to != nil {
		world.Save(to[i*w.size():])
	}
	return Settling{world.Generation(), world.Cells().Population().Int64(), period}, nil
}
