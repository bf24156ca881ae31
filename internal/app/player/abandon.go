package player

import (
	"context"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/dense"
)

// abandonable returns cells whose rows are no longer read once ctx has ended, so that
// a pass over a large dense board ends at once. Its result must then be thrown away.
func abandonable(ctx context.Context, cells board.Cells) board.Cells {
	if rows, ok := cells.(dense.Rows); ok {
		return abandonableRows{cells, rows, ctx}
	}
	return cells
}

type abandonableRows struct {
	board.Cells
	dense.Rows
	ctx context.Context
}

func (a abandonableRows) ReadRow(y int, dst []uint64) {
	if a.ctx.Err() == nil {
		a.Rows.ReadRow(y, dst)
	}
}
