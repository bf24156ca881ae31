package dense

import (
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/sys/memory"
)

// grid is a bitgrid.Grid, whose rows lie one after another in one slice.
type grid interface {
	board.Cells
	Rows
	Row(y int) []uint64
}

type disposable struct{ grid }

// Disposable marks cells that nobody will read once an engine has been made from
// them. If they are a grid, the engine frees its rows as it copies them, so that
// the board is never in memory twice.
func Disposable(cells board.Cells) board.Cells {
	if g, ok := cells.(grid); ok {
		return disposable{g}
	}
	return cells
}

// IsDisposable reports whether Dispose would free any of rows.
func IsDisposable(rows Rows) bool {
	_, ok := rows.(disposable)
	return ok
}

// Dispose frees the rows from first up to end, if they are Disposable.
func Dispose(rows Rows, first, end int) {
	if d, ok := rows.(disposable); ok && first < end {
		row := d.Row(first)
		memory.Release(row[:len(row)*(end-first)])
	}
}
