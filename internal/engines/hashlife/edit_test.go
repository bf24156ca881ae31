package hashlife

import (
	"math/big"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/engine"
	"github.com/life-torus/life-torus/internal/cells/quadtree"
	"github.com/life-torus/life-torus/internal/testkit/enginetest"
	"github.com/life-torus/life-torus/internal/testkit/reference"
)

func TestEditsOfAVastTreeStaySmall(t *testing.T) {
	const side, edits = 1 << 40, 5000
	vast := board.Rect{MinX: 3, MinY: 5, MaxX: side + 3, MaxY: side + 5}
	e := startedOn(t, reference.Set{}.Cells(), engine.Config{})
	require.NoError(t, e.Edit(vast, quadtree.Solid(vast), board.Or))
	for i := range int64(edits) {
		x, y := 1000+i%100, 1000+i/100
		cell := board.Rect{MinX: x, MinY: y, MaxX: x + 1, MaxY: y + 1}
		require.NoError(t, e.Edit(cell, reference.Draw(x, y, "O").Cells(), board.Xor))
	}
	want := new(big.Int).Lsh(big.NewInt(1), 80)
	require.Equal(t, want.Sub(want, big.NewInt(edits)), e.Cells().Population())
	require.Less(t, e.Memory(), int64(1<<20))
}

func TestAnEditThatDoesNotFitChangesNothing(t *testing.T) {
	glider, r := enginetest.Glider(1, 1), board.Rect{MaxX: 600, MaxY: 600}
	soup, err := quadtree.Centred(enginetest.Scatter(r, 0.05, 1).Cells(), 0, 1, 0)
	require.NoError(t, err)
	e := startedOn(t, glider.Cells(), engine.Config{MaxMemory: 48 << 10})
	require.ErrorIs(t, e.Edit(r, soup, board.Copy), board.ErrMemory)
	enginetest.Advance(t, e, 4)
	enginetest.RequireCells(t, enginetest.Moved(glider, 1, 1), e.Cells())
}
