package reference

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/rule"
)

func TestPublishedPopulations(t *testing.T) {
	require.Len(t, Step(Draw(0, 0, ".OO", "OO.", ".O."), board.Board{}, rule.Rule{}, 1103), 116, "R-pentomino")
	diehard := Step(Draw(0, 0, "......O.", "OO......", ".O...OOO"), board.Board{}, rule.Rule{}, 129)
	require.NotEmpty(t, diehard)
	require.Empty(t, Step(diehard, board.Board{}, rule.Rule{}, 1))
}

func TestEdges(t *testing.T) {
	corners := Draw(0, 0, "O....O", "", "", "", "O....O")
	for name, c := range map[string]struct {
		board      board.Board
		rule       rule.Rule
		from, want Set
	}{
		"corners of a torus are a block": {
			board.Board{Kind: board.Torus, Width: 6, Height: 5}, rule.Rule{}, corners, corners,
		},
		"top row of a plane": {
			board.Board{Kind: board.Plane, Width: 3, Height: 3}, rule.Rule{}, Draw(0, 0, "OOO"), Draw(1, 0, "O", "O"),
		},
		"left column of a plane": {
			board.Board{Kind: board.Plane, Width: 5, Height: 5},
			rule.Rule{},
			Draw(0, 1, "O", "O", "O"), Draw(0, 2, "OO"),
		},
		"a 1x1 torus has 8 neighbours": {
			board.Board{Kind: board.Torus, Width: 1, Height: 1}, rule.New(0, 1<<8), Draw(0, 0, "O"), Draw(0, 0, "O"),
		},
	} {
		require.Equal(t, c.want, tableOf(c.rule).stepMap(c.from, c.board, 0), name)
		require.Equal(t, c.want, tableOf(c.rule).stepArray(c.from, c.board, 1), name)
	}
	torus := board.Board{Kind: board.Torus, Width: 4, Height: 4}
	require.Len(t, Step(Set{}, torus, rule.New(1, 0), 1), 16)
	require.Empty(t, Step(Set{}, torus, rule.New(1, 0), 2))
}
