package enginetest

import (
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/engine"
	"github.com/life-torus/life-torus/internal/testkit/reference"
)

// edit changes a rectangle near the cells, which e holds, and returns what e should hold then.
func edit(t *rapid.T, e engine.Editor, cells reference.Set, b board.Board) reference.Set {
	const reach, longest = 30, 70
	box := cells.Cells().Bounds()
	near := board.Rect{MinX: box.MinX - reach, MinY: box.MinY - reach, MaxX: box.MaxX + reach, MaxY: box.MaxY + reach}
	near = near.Intersect(b.Rect())
	x := rapid.Int64Range(near.MinX, near.MaxX-1).Draw(t, "left")
	y := rapid.Int64Range(near.MinY, near.MaxY-1).Draw(t, "top")
	side := rapid.Int64Range(1, longest)
	r := near.Intersect(board.Rect{MinX: x, MinY: y, MaxX: x + side.Draw(t, "width"), MaxY: y + side.Draw(t, "height")})
	// The source reaches past r, where it must not count.
	source := DrawSoup(t, board.Rect{MinX: r.MinX - 2, MinY: r.MinY - 2, MaxX: r.MaxX + 2, MaxY: r.MaxY + 2})
	op := rapid.SampledFrom([]board.Op{board.Or, board.Xor, board.Copy, board.And, board.AndNot}).Draw(t, "op")
	require.NoError(t, e.Edit(r, source.Cells(), op))

	want := reference.Set{}
	for p := range Union(cells, source) {
		old, given := cells[p], source[p]
		alive := old
		if r.Contains(p.X, p.Y) {
			alive = [...]bool{
				board.Or: old || given, board.Xor: old != given, board.Copy: given,
				board.And: old && given, board.AndNot: old && !given,
			}[op]
		}
		if alive {
			want[p] = true
		}
	}
	return want
}
