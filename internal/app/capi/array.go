package capi

import (
	"fmt"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/sys/memory"
)

// batchArguments describe the boards in the call's input, at a byte to a cell.
type batchArguments struct {
	source
	run
	Counts   []byte // in place of N, an int64 for each board
	Activity bool
}

// onBatch makes an operation on those boards.
func onBatch(f func(*call, *life.Batch, batchArguments) error) operation {
	return retried(typed(func(c *call, a batchArguments) (nothing, error) {
		a.Kind = "torus"
		p, err := a.pattern(c)
		if err != nil {
			return nothing{}, err
		}
		if p.Board.Rect() != (board.Rect{MaxX: a.Width, MaxY: a.Height}) {
			return nothing{}, fmt.Errorf("cells on the board %s would not fit the array; "+
				"use load(array, board=...).step(n)", p.Board)
		}
		defer returnMemory()
		return nothing{}, f(c, &life.Batch{Cells: c.input, Board: p.Board, Rule: p.Rule, Options: a.Options.life()}, a)
	}))
}

// stepBatch fills the call's output with its input, some generations later.
func stepBatch(c *call, b *life.Batch, a batchArguments) error {
	if a.Counts == nil {
		return b.Step(c.ctx, c.output, a.N)
	}
	counts := make([]int64, len(a.Counts)/8)
	copy(bytesOf(counts), a.Counts)
	return b.Step(c.ctx, c.output, counts...)
}

// settleBatch fills the call's output with columns of generations, periods and populations.
func settleBatch(c *call, b *life.Batch, a batchArguments) error {
	ends, err := b.Settle(c.ctx, nil, a.N)
	columns := numbers[int64](c.output)
	for i, end := range ends {
		columns[i] = end.Generation
		columns[len(ends)+i] = end.Period
		columns[2*len(ends)+i] = end.Population
	}
	return err
}

// batchTrajectory fills the call's output with each board's frames.
func batchTrajectory(c *call, b *life.Batch, a batchArguments) error {
	generations, err := stops(c, a.run)
	if err != nil {
		return err
	}
	return b.Trajectory(c.ctx, c.output, generations)
}

// batchSeries fills the call's output with columns of populations, and with activity
// of births and deaths.
func batchSeries(c *call, b *life.Batch, a batchArguments) error {
	generations, err := stops(c, a.run)
	if err != nil {
		return err
	}
	if err := memory.Check("the series", float64(len(c.output)), freeBytes()); err != nil {
		return err
	}
	series, err := b.Series(c.ctx, generations, a.Activity)
	columns := numbers[int64](c.output)
	for i, counts := range series {
		columns[i] = counts.Population
		if a.Activity {
			columns[len(series)+i] = counts.Births
			columns[2*len(series)+i] = counts.Deaths
		}
	}
	return err
}
