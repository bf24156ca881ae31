package board_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/testkit/enginetest"
	"github.com/life-torus/life-torus/internal/testkit/property"
	"github.com/life-torus/life-torus/internal/testkit/reference"
)

func Example() {
	cells := board.NewList([]board.Word{board.Cell(5, 2), board.Cell(-1, -7), board.Cell(6, 2)})
	fmt.Println(cells.Population(), cells.Bounds())
	for x, y := range board.Points(cells, board.Rect{MaxX: 10, MaxY: 10}) {
		fmt.Println(x, y)
	}
	// Output:
	// 3 {-1 -7 7 3}
	// 5 2
	// 6 2
}

func TestListIsTheUnionOfItsWords(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		extreme := rapid.SampledFrom([]int64{1 - board.Limit, board.Limit - 1})
		coordinate := rapid.OneOf(rapid.Int64Range(-70, 70), extreme)
		want, words := reference.Set{}, []board.Word{{X: 64, Y: 3}}
		for range rapid.IntRange(0, 1500).Draw(t, "cells") {
			p := reference.Point{X: coordinate.Draw(t, "x"), Y: coordinate.Draw(t, "y")}
			want[p], words = true, append(words, board.Cell(p.X, p.Y))
		}
		enginetest.RequireCells(t, want, board.NewList(words))
	})
}

func TestValidate(t *testing.T) {
	require.NoError(t, board.Board{}.Validate())
	require.NoError(t, board.Board{Kind: board.Plane, Width: 1, Height: board.Limit - 1}.Validate())
	require.ErrorIs(t, board.Board{Kind: board.Torus, Width: board.Limit, Height: 1}.Validate(), board.ErrRange)
	require.ErrorContains(t, board.Board{Kind: board.Torus, Width: 5}.Validate(), "at least 1x1")
	require.ErrorContains(t, board.Board{Width: 5}.Validate(), "no size")
	require.ErrorContains(t, board.Board{Kind: 70}.Validate(), "unknown")
}
