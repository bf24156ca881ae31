package cellset

import (
	"maps"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/life-torus/life-torus/bitgrid"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/testkit/enginetest"
	"github.com/life-torus/life-torus/internal/testkit/property"
	"github.com/life-torus/life-torus/internal/testkit/reference"
)

func TestCopiesAreEqualUntilACellMoves(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		const width, height = 130, 9
		shapes := func(s reference.Set) []board.Cells {
			grid, err := bitgrid.New(width, height)
			require.NoError(t, err)
			for p := range s {
				grid.Set(int(p.X), int(p.Y), true)
			}
			return []board.Cells{grid, s.Cells()}
		}
		cells := enginetest.DrawSoup(t, board.Rect{MaxX: width - 1, MaxY: height})
		y := rapid.Int64Range(0, height-1).Draw(t, "y")
		moved := maps.Clone(cells)
		cells[reference.Point{X: width - 1, Y: y}], moved[reference.Point{X: width - 1, Y: (y + 1) % height}] = true, true
		for _, original := range shapes(cells) {
			copied, err := Copy(original, 0)
			require.NoError(t, err)
			enginetest.RequireCells(t, cells, copied)
			for i := range 2 {
				require.True(t, Equal(copied, shapes(cells)[i]))
				require.False(t, Equal(copied, shapes(moved)[i]))
			}
			_, err = Copy(original, 10)
			require.ErrorIs(t, err, board.ErrMemory)
		}
	})
}
