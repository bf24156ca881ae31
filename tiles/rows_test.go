package tiles

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/engine"
	"github.com/life-torus/life-torus/internal/cells/dense"
	"github.com/life-torus/life-torus/internal/cells/soup"
)

func TestWorkersMoveRowsTogether(t *testing.T) {
	const width, height = 70001, 60
	cells, err := soup.New(width, height, 0.5, 1)
	require.NoError(t, err)
	stride := dense.Stride(width)
	want := make([]uint64, height*stride)
	for y := 3; y < height; y++ {
		cells.ReadRow(y, want[y*stride:][:stride])
	}
	e, err := New(new(board.List), engine.Config{Board: board.Board{
		Kind: board.Plane, Width: width,
		Height: height,
	}, Workers: 3})
	require.NoError(t, err)
	_, err = e.Step(t.Context(), 5) // moves the origin
	require.NoError(t, err)

	e.SetRows(3, want[3*stride:])
	got := make([]uint64, len(want))
	e.ReadRows(0, got)
	require.True(t, slices.Equal(want, got))
	require.Equal(t, dense.Count(want), e.Cells().Population().Int64())
	require.Panics(t, func() { e.SetRows(1, want) })
}
