package quadtree_test

import (
	"math/big"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/quadtree"
	"github.com/life-torus/life-torus/internal/testkit/enginetest"
	"github.com/life-torus/life-torus/internal/testkit/property"
	"github.com/life-torus/life-torus/internal/testkit/reference"
)

// drawTree returns cells as a tree with any centre that is near enough to them.
func drawTree(t *rapid.T, cells reference.Set) *quadtree.Tree {
	b := cells.Cells().Bounds()
	centre := func(least, end int64) int64 {
		first, last := max(end, 1)-board.Limit, min(least, -1)+board.Limit
		return rapid.OneOf(rapid.Int64Range(0, 1), rapid.Int64Range(first, last),
			rapid.SampledFrom([]int64{first, last})).Draw(t, "centre")
	}
	tree, err := quadtree.Centred(cells.Cells(), centre(b.MinX, b.MaxX), centre(b.MinY, b.MaxY), 0)
	require.NoError(t, err)
	return tree
}

func drawRect(t *rapid.T) board.Rect {
	edge := rapid.OneOf(rapid.Int64Range(-120, 120), rapid.Int64Range(1-board.Limit, board.Limit))
	x0, x1, y0, y1 := edge.Draw(t, "x"), edge.Draw(t, "x"), edge.Draw(t, "y"), edge.Draw(t, "y")
	return board.Rect{MinX: min(x0, x1), MinY: min(y0, y1), MaxX: max(x0, x1), MaxY: max(y0, y1)}
}

func TestOrientMovesEachCell(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		cells, want := drawCells(t, board.Limit-1), reference.Set{}
		o := rapid.Make[quadtree.Orientation]().Draw(t, "orientation")
		for p := range cells {
			if o.Transpose {
				p.X, p.Y = p.Y, p.X
			}
			if o.FlipX {
				p.X = -p.X
			}
			if o.FlipY {
				p.Y = -p.Y
			}
			want[p] = true
		}
		got, err := drawTree(t, cells).Orient(o, 0)
		require.NoError(t, err)
		enginetest.RequireCells(t, want, got)
	})
}

func TestShiftMovesEachCellOrRefuses(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		cells := drawCells(t, 1<<61)
		distance := rapid.OneOf(rapid.Int64Range(-board.Limit, board.Limit), rapid.Just(board.Limit-7))
		dx, dy := distance.Draw(t, "dx"), distance.Draw(t, "dy")
		want := enginetest.Moved(cells, dx, dy)
		got, err := drawTree(t, cells).Shift(dx, dy, 0)
		for p := range want {
			if !board.Everywhere().Contains(p.X, p.Y) {
				require.ErrorIs(t, err, board.ErrRange)
				return
			}
		}
		require.NoError(t, err)
		enginetest.RequireCells(t, want, got)
	})
}

func TestCropKeepsWhatIsInside(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		cells, r, want := drawCells(t, board.Limit-1), drawRect(t), reference.Set{}
		for p := range cells {
			if r.Contains(p.X, p.Y) {
				want[p] = true
			}
		}
		tree := drawTree(t, cells)
		got, err := tree.Crop(r, 0)
		require.NoError(t, err)
		enginetest.RequireCells(t, want, got)
		got, err = tree.Combine(quadtree.Solid(r), board.And, 0)
		require.NoError(t, err)
		enginetest.RequireCells(t, want, got)
	})
}

func TestCombineAppliesTheOpToEachCell(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		a, b, want := drawCells(t, board.Limit-1), drawCells(t, board.Limit-1), reference.Set{}
		op := rapid.SampledFrom([]board.Op{board.Or, board.Xor, board.Copy, board.And, board.AndNot}).Draw(t, "op")
		bit := map[bool]uint64{true: 1}
		for p := range enginetest.Union(a, b) {
			if op.Apply(bit[a[p]], bit[b[p]]) == 1 {
				want[p] = true
			}
		}
		for _, source := range []board.Cells{b.Cells(), drawTree(t, b)} {
			got, err := drawTree(t, a).Combine(source, op, 0)
			require.NoError(t, err)
			enginetest.RequireCells(t, want, got)
		}
	})
}

func TestEqualIgnoresCentresAndStores(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		cells := drawCells(t, board.Limit-1)
		// These two have the same bounds and population.
		a := enginetest.Union(cells, reference.Draw(200, 200, "O.O", "O..", "O.O"))
		b := enginetest.Union(cells, reference.Draw(200, 200, "O.O", "..O", "O.O"))
		tree := drawTree(t, a)
		clone, err := tree.Clone(0)
		require.NoError(t, err)
		for other, want := range map[*quadtree.Tree]bool{
			tree: true, clone: true, drawTree(t, a): true, drawTree(t, b): false, drawTree(t, cells): false,
		} {
			got, err := tree.Equal(other, 0)
			require.NoError(t, err)
			require.Equal(t, want, got)
		}
	})
}

func TestTransformsLeaveAVastTreeUnexpanded(t *testing.T) {
	const limit = 1 << 20
	r := board.Rect{MinX: -1<<60 + 3, MinY: -1<<50 + 5, MaxX: 1<<59 + 7, MaxY: 1<<61 + 11}
	solid := quadtree.Solid(r)
	require.Equal(t, r, solid.Bounds())
	moved, err := solid.Shift(1, 0, limit)
	require.NoError(t, err)
	sides, err := solid.Combine(moved, board.Xor, limit)
	require.NoError(t, err)
	turned, err := sides.Orient(quadtree.Orientation{Transpose: true}, limit)
	require.NoError(t, err)
	require.Equal(t, big.NewInt(2*r.Height()), turned.Population())
	require.Equal(t, board.Rect{MinX: r.MinY, MinY: r.MinX, MaxX: r.MaxY, MaxY: r.MaxX + 1}, turned.Bounds())
}
