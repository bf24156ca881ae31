package life

import (
	"context"
	"fmt"
	"slices"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/cellset"
	"github.com/life-torus/life-torus/internal/format/array"
	"github.com/life-torus/life-torus/internal/sys/memory"
	"github.com/life-torus/life-torus/pattern"
	"github.com/life-torus/life-torus/rule"
)

// Batch is many bounded boards of one size and rule, at generation 0. Each gets the
// result of a World on it alone, and small ones of two states get it many times sooner.
//
// Its methods write boards to a slice that is laid out as Cells is. That may be Cells
// itself, which is otherwise left alone. After an error, any of the boards may have been written.
type Batch struct {
	// Cells has each cell's state. (x,y) of board i is at (i*Height+y)*Width + x.
	Cells []byte
	Board board.Board
	Rule  rule.Rule
	// Options are those of each board's World, but board i has the seed Chance.Seed+i.
	// The workers and the memory are shared.
	Options Options
	// First is the number of the first board, if this is part of a longer batch. It
	// counts for seeds and in errors.
	First int64
}

// Len returns the number of boards.
func (b *Batch) Len() int {
	if b.Board.Width < 1 || b.Board.Height < 1 {
		return 0
	}
	return int(int64(len(b.Cells)) / b.Board.Width / b.Board.Height)
}

// Add appends a board.
func (b *Batch) Add(cells board.Cells) error {
	if err := b.check(cells); err != nil {
		return err
	}
	cells, err := cellset.Under(b.Rule, cells)
	if err != nil {
		return err
	}
	last := b.Len()
	grown := float64(last+1) * float64(b.Board.Width) * float64(b.Board.Height)
	if err := memory.Check("the batch", grown, b.Options.MaxMemory); err != nil {
		return err
	}
	b.Cells = append(b.Cells, make([]byte, b.size())...)
	b.write(b.Cells[last*b.size():], cells, 1)
	return nil
}

// Pattern returns board i. It may be a view, which is valid while Cells stay as they are.
func (b *Batch) Pattern(i int) *pattern.Pattern { return b.patternOf(b.array(b.Cells, i)) }

func (b *Batch) patternOf(one *array.Board) *pattern.Pattern {
	p := &pattern.Pattern{Cells: one, Board: b.Board, Rule: b.Rule}
	if b.Rule.States() > 2 {
		p.Cells = cellset.OfStates(b.Board.Rect(), one.Cells, cellset.IsMarked(b.Rule))
	}
	return p
}

// write puts a board at the start of to.
func (b *Batch) write(to []byte, cells board.Cells, workers int) {
	if b.Rule.States() > 2 {
		cellset.ReadStates(cells, b.Board.Rect(), to)
	} else {
		b.array(to, 0).Fill(cells, workers)
	}
}

// size returns the cells of one board.
func (b *Batch) size() int { return int(b.Board.Width * b.Board.Height) }

// array returns board i of some cells.
func (b *Batch) array(cells []byte, i int) *array.Board {
	return &array.Board{Width: int(b.Board.Width), Height: int(b.Board.Height), Cells: cells[i*b.size():][:b.size()]}
}

// Step writes the boards n generations later. n is one count for all, or one for each.
func (b *Batch) Step(ctx context.Context, to []byte, n ...int64) error {
	if len(n) != 1 && len(n) != b.Len() {
		return fmt.Errorf("there are %d counts of generations for %d boards; give one, or one for each", len(n), b.Len())
	}
	var longest int64
	for i, count := range n {
		if err := checkGenerations(count); err != nil && len(n) > 1 {
			return b.about(i, err)
		} else if err != nil {
			return err
		}
		longest = max(longest, count)
	}
	r, err := b.planSteps(longest)
	if err != nil {
		return err
	}
	if err := checkRoom(to, len(b.Cells)); err != nil {
		return err
	}
	return r.share(ctx, func(w *batchWorker, first, end int) error {
		if len(n) == 1 && !r.settles {
			return w.eachGroup(first, end, func(g group, first, end int) error {
				if err := g.StepTo(w.ctx, longest); err != nil {
					return err
				}
				g.Save(to[first*b.size() : end*b.size()])
				return nil
			})
		}
		if len(n) == 1 {
			return w.stepEach(to, first, slices.Repeat(n, end-first))
		}
		return w.stepEach(to, first, slices.Clone(n[first:end]))
	})
}

// Settling is where World.Settle leaves a board.
type Settling struct {
	Generation, Population int64
	// Period is 0 if the board met the limit. Otherwise it settled at Generation - Period.
	Period int64
}

// Settle is World.Settle for each board. Unless to is nil, it writes the boards as they end.
func (b *Batch) Settle(ctx context.Context, to []byte, limit int64) ([]Settling, error) {
	limit = min(limit, board.Limit-1)
	if err := checkGenerations(limit); err != nil {
		return nil, err
	}
	r, err := b.planSettling(limit)
	if err != nil {
		return nil, err
	}
	if err := checkRoom(to, len(b.Cells)); to != nil && err != nil {
		return nil, err
	}
	results := make([]Settling, b.Len())
	err = r.share(ctx, func(w *batchWorker, first, end int) error {
		left, err := w.settleInLanes(to, first, slices.Repeat([]int64{limit}, end-first), results[first:end])
		for _, i := range left {
			if err == nil {
				results[i], err = w.settleAlone(to, i, limit)
			}
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return results, nil
}

// Trajectory writes the first board at each of some generations, then the second, and so
// on. The generations must rise, and to must not be Cells.
func (b *Batch) Trajectory(ctx context.Context, to []byte, generations []int64) error {
	r, err := b.planStops(generations)
	if err != nil {
		return err
	}
	if err := checkRoom(to, len(b.Cells)*len(generations)); err != nil {
		return err
	}
	return r.share(ctx, func(w *batchWorker, first, end int) error {
		return w.eachGroup(first, end, func(g group, first, end int) error {
			for frame, generation := range generations {
				if err := g.StepTo(w.ctx, generation); err != nil {
					return err
				}
				w.scatter(g, to, end-first, func(i int) int { return (first+i)*len(generations) + frame })
			}
			return nil
		})
	})
}

// Counts are a board's at one generation.
type Counts struct {
	Population int64
	// Births and Deaths are those of the step that led to it.
	Births, Deaths int64
}

// Series is like Trajectory, but returns counts. Births and deaths are 0 without activity.
func (b *Batch) Series(ctx context.Context, generations []int64, activity bool) ([]Counts, error) {
	r, err := b.planStops(generations)
	if err != nil {
		return nil, err
	}
	const countsBytes = 24
	need := countsBytes * float64(b.Len()) * float64(len(generations))
	if err := memory.Check("the series", need, b.Options.MaxMemory); err != nil {
		return nil, err
	}
	series := make([]Counts, b.Len()*len(generations))
	err = r.share(ctx, func(w *batchWorker, first, end int) error {
		return w.eachGroup(first, end, func(g group, first, end int) error {
			return count(w.ctx, g, generations, activity, series[first*len(generations):end*len(generations)])
		})
	})
	if err != nil {
		return nil, err
	}
	return series, nil
}

// count fills the series of a group's boards.
func count(ctx context.Context, g group, generations []int64, activity bool, series []Counts) error {
	boards := len(series) / max(1, len(generations))
	before, born, live := make([]int64, boards), make([]int64, boards), make([]int64, boards)
	for row, generation := range generations {
		turns := activity && generation > 0
		if turns {
			if err := g.StepTo(ctx, generation-1); err != nil {
				return err
			}
			g.Populations(before)
			if err := g.StepCountingBirths(ctx, born); err != nil {
				return err
			}
		}
		if err := g.StepTo(ctx, generation); err != nil {
			return err
		}
		g.Populations(live)
		for i := range boards {
			c := &series[i*len(generations)+row]
			c.Population = live[i]
			if turns {
				c.Births = born[i]
				c.Deaths = before[i] + born[i] - live[i]
			}
		}
	}
	return nil
}
