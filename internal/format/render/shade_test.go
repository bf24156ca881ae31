package render

import (
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/life-torus/life-torus/bitgrid"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/engine"
	"github.com/life-torus/life-torus/infinite"
	"github.com/life-torus/life-torus/internal/cells/quadtree"
	"github.com/life-torus/life-torus/internal/cells/soup"
	"github.com/life-torus/life-torus/internal/testkit/property"
	"github.com/life-torus/life-torus/internal/testkit/reference"
)

// naiveShade is Shade, one cell at a time.
func naiveShade(live reference.Set, r board.Rect, shift uint) []float32 {
	columns, rows := Blocks(r, shift)
	sums := make([]float64, columns*rows)
	side := int64(1) << shift
	for p := range live {
		if r.Contains(p.X, p.Y) {
			column, row := (p.X-r.MinX)/side, (p.Y-r.MinY)/side
			width := min(uint64(side), uint64(r.MaxX-r.MinX-column*side))
			height := min(uint64(side), uint64(r.MaxY-r.MinY-row*side))
			sums[row*columns+column] += 1 / (float64(width) * float64(height))
		}
	}
	want := make([]float32, len(sums))
	for i, sum := range sums {
		want[i] = float32(sum)
	}
	return want
}

func checkShade(t require.TestingT, cells board.Cells, live reference.Set, r board.Rect, shift uint) {
	want := naiveShade(live, r, shift)
	got := make([]float32, len(want))
	got[0] = 7 // left over from another frame
	Shade(cells, r, shift, got)
	for i := range want {
		if math.Abs(float64(got[i]-want[i])) > 1e-5*float64(want[i]) {
			require.Equal(t, want[i], got[i], "block %d of %T", i, cells)
		}
	}
}

// shapes returns the same cells in each of the ways that need not fill a rectangle.
func shapes(t require.TestingT, live reference.Set) []board.Cells {
	tree, err := quadtree.Centred(live.Cells(), 0, 0, 0)
	require.NoError(t, err)
	sparse, err := infinite.New(live.Cells(), engine.Config{})
	require.NoError(t, err)
	return []board.Cells{live.Cells(), tree, sparse.Cells()}
}

func TestShadeCountsEveryCell(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		cells, err := soup.New(rapid.IntRange(1, 270).Draw(t, "width"), rapid.IntRange(1, 70).Draw(t, "height"),
			rapid.SampledFrom([]float64{0.01, 0.4, 1}).Draw(t, "density"), 1)
		require.NoError(t, err)
		r := board.Rect{MinX: rapid.Int64Range(-140, 200).Draw(t, "x"), MinY: rapid.Int64Range(-40, 40).Draw(t, "y")}
		r.MaxX, r.MaxY = r.MinX+rapid.Int64Range(1, 500).Draw(t, "w"), r.MinY+rapid.Int64Range(1, 150).Draw(t, "h")
		live := reference.Of(cells)
		for _, c := range append(shapes(t, live), cells) {
			for shift := range uint(9) {
				checkShade(t, c, live, r, shift)
			}
		}
	})
}

func TestShadeReachesTheEndsOfTheBoard(t *testing.T) {
	const far = board.Limit - 1
	live := reference.Set{{X: -far, Y: -far}: true, {X: far, Y: far}: true, {X: far, Y: -far}: true, {X: 5, Y: 5}: true}
	grid, err := bitgrid.New(8, 8)
	require.NoError(t, err)
	grid.Set(5, 5, true)
	for _, shift := range []uint{56, 61, 62} {
		whole := aligned(board.Everywhere(), shift)
		checkShade(t, grid, reference.Of(grid), whole, shift)
		for _, c := range shapes(t, live) {
			checkShade(t, c, live, whole, shift)
			checkShade(t, c, live, board.Rect{MinX: far - 9, MinY: far - 9, MaxX: far + 1, MaxY: far + 1}, 0)
		}
	}
}

func TestWorkersShareALargeBoard(t *testing.T) {
	cells, err := soup.New(8192, 4100, 0.0005, 3)
	require.NoError(t, err)
	checkShade(t, cells, reference.Of(cells), board.Rect{MaxX: 8192, MaxY: 4100}, 5)
}

func TestSketchEstimatesFromSomeRows(t *testing.T) {
	cells, err := soup.New(1000, 1000, 0.3, 1)
	require.NoError(t, err)
	got, r := make([]float32, 16), board.Rect{MaxX: 1000, MaxY: 1000}
	assert.True(t, Sketch(cells, r, 8, got, 1e6))
	assert.False(t, Sketch(cells, r, 8, got, 1e5))
	for _, fraction := range got {
		assert.InDelta(t, 0.3, fraction, 0.03)
	}
}

func TestALoneCellShowsAtEveryZoom(t *testing.T) {
	for shift := range uint(63) {
		tone := NewTone(shift)
		assert.Zero(t, tone.Level(0))
		assert.EqualValues(t, Levels-1, tone.Level(1))
		assert.Greater(t, tone.Level(float32(math.Ldexp(1, -2*int(shift)))), uint8(Levels/5))
	}
}

func BenchmarkShade16384(b *testing.B) {
	const side = 16384
	cells, err := soup.New(side, side, 0.5, 1)
	require.NoError(b, err)
	grid, err := bitgrid.New(side, side)
	require.NoError(b, err)
	for y := range side {
		cells.ReadRow(y, grid.Row(y))
	}
	for _, shift := range []uint{3, 4, 8} {
		b.Run(fmt.Sprint("shift=", shift), func(b *testing.B) {
			dst := make([]float32, side*side>>(2*shift))
			for b.Loop() {
				Shade(grid, board.Rect{MaxX: side, MaxY: side}, shift, dst)
			}
		})
	}
}

// aligned rounds r out to multiples of 2^shift.
func aligned(r board.Rect, shift uint) board.Rect {
	low := int64(1)<<shift - 1
	return board.Rect{
		MinX: r.MinX &^ low, MinY: r.MinY &^ low,
		MaxX: (r.MaxX + low) &^ low, MaxY: (r.MaxY + low) &^ low,
	}
}
