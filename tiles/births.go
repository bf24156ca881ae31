package tiles

import (
	"context"
	"errors"

	"github.com/life-torus/life-torus/internal/kernel"
	"github.com/life-torus/life-torus/internal/sys/memory"
)

// StepCountingBirths advances one generation, and returns how many cells were born
// in it. On a board with twisted or shifted edges it does not step, and returns
// errors.ErrUnsupported.
func (e *Engine) StepCountingBirths(ctx context.Context) (births int64, err error) {
	if e.glued() {
		return 0, errors.ErrUnsupported
	}
	if err := ctx.Err(); err != nil {
		return 0, err
	}
	done, counts := e.torus.advance(ctx, call{generations: 1, count: true, countBirths: true})
	if done == 0 {
		return 0, ctx.Err()
	}
	e.population.Store(counts.population)
	return counts.births, nil
}

// stepCountingBirths is advanceRows for a round of one generation.
func (w *worker) stepCountingBirths(block []uint64, group, strip, from, to int, r *round) {
	rowWords, rowsAtOnce := w.layout.rowWords(), w.layout.copiedRows()
	if w.before == nil {
		w.before = memory.Words(rowsAtOnce * rowWords)
		w.after = memory.Words(rowsAtOnce * rowWords)
	}
	for top := from; top < to; top += rowsAtOnce {
		rows := min(rowsAtOnce, to-top)
		cells := block[top*rowWords:]
		w.copyLive(w.before, cells[rowWords:], rows)
		w.stepRows(block, group, strip, top, top+rows, 1, r)
		w.keepBirths(cells, rows)
		w.counts.births += w.countIn(w.before, group, strip, top, top+rows)
	}
}

// keepBirths replaces w.before with the cells that have come to life in those rows.
func (w *worker) keepBirths(cells []uint64, rows int) {
	job := &w.born
	if w.states == nil {
		*job = kernel.Masked{Cells: cells, Old: w.before, Rows: rows, Columns: w.layout.words}
		w.kernel.Births(job)
		return
	}
	w.copyLive(w.after, cells, rows)
	for row := range rows { // the other planes lie between them
		start := row * w.layout.rowWords()
		*job = kernel.Masked{Cells: w.after[start:], Old: w.before[start:], Rows: 1, Columns: w.layout.words}
		w.kernel.Births(job)
	}
}
