package bitgrid_test

import (
	"fmt"
	"log"
	"math"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/life-torus/life-torus/bitgrid"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/testkit/enginetest"
	"github.com/life-torus/life-torus/internal/testkit/property"
	"github.com/life-torus/life-torus/internal/testkit/reference"
)

func Example() {
	grid, err := bitgrid.New(100, 3)
	if err != nil {
		log.Fatal(err)
	}
	grid.Set(0, 1, true)
	grid.Set(66, 1, true)
	fmt.Println(grid.Population(), grid.Get(66, 1), grid.Row(1))
	// Output: 2 true [1 4]
}

func TestGridHoldsWhatIsSet(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		width, height := rapid.IntRange(1, 200).Draw(t, "width"), rapid.IntRange(1, 8).Draw(t, "height")
		grid, err := bitgrid.New(width, height)
		require.NoError(t, err)
		want := reference.Set{}
		for range rapid.IntRange(0, 60).Draw(t, "changes") {
			x, y, alive := rapid.IntRange(0, width-1).Draw(t, "x"),
				rapid.IntRange(0, height-1).Draw(t, "y"), rapid.Bool().Draw(t, "alive")
			grid.Set(x, y, alive)
			require.Equal(t, alive, grid.Get(x, y))
			p := reference.Point{X: int64(x), Y: int64(y)}
			if delete(want, p); alive {
				want[p] = true
			}
		}
		enginetest.RequireCells(t, want, grid)
		require.False(t, grid.Get(width, 0))
		require.Panics(t, func() { grid.Set(width, 0, true) })
	})
}

func TestImpossibleSizes(t *testing.T) {
	_, err := bitgrid.New(math.MaxInt, math.MaxInt)
	require.ErrorIs(t, err, board.ErrMemory)
	_, err = bitgrid.New(0, 1)
	require.ErrorContains(t, err, "at least 1x1")
}
