package hashlife

import (
	"errors"
	"math/big"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/engine"
	"github.com/life-torus/life-torus/internal/cells/quadtree"
	"github.com/life-torus/life-torus/internal/testkit/enginetest"
	"github.com/life-torus/life-torus/internal/testkit/property"
	"github.com/life-torus/life-torus/internal/testkit/reference"
	"github.com/life-torus/life-torus/rule"
)

func TestATorusFollowsTheReference(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		widthPower := rapid.IntRange(0, 8).Draw(t, "width")
		heightPower := rapid.IntRange(0, min(8, 11-widthPower)).Draw(t, "height")
		b := board.Board{Kind: board.Torus, Width: 1 << widthPower, Height: 1 << heightPower}
		r, want := enginetest.DrawRule(t, true), enginetest.DrawSoup(t, b.Rect())
		e := startedOn(t, want.Cells(), engine.Config{
			Board: b, Rule: r, Generation: rapid.Int64Range(0, 1).Draw(t, "generation"),
			Workers:   rapid.IntRange(0, 3).Draw(t, "workers"),
			MaxMemory: rapid.SampledFrom([]int64{0, 64 << 10}).Draw(t, "limit"),
		})
		for _, n := range rapid.SliceOfN(rapid.IntRange(0, 40), 1, 3).Draw(t, "steps") {
			enginetest.Advance(t, e, n)
			want = reference.Step(want, b, r, n)
			enginetest.RequireCells(t, want, e.Cells())
		}
	})
}

func TestAGliderGoesRoundATorusOfAnySize(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		power := rapid.IntRange(3, 61)
		b := board.Board{Kind: board.Torus, Width: 1 << power.Draw(t, "width"), Height: 1 << power.Draw(t, "height")}
		glider := func(distance int64) reference.Set {
			wrapped := reference.Set{}
			for p := range enginetest.Moved(enginetest.Glider(1, -1), distance, -distance) {
				wrapped[reference.Point{X: p.X & (b.Width - 1), Y: p.Y & (b.Height - 1)}] = true
			}
			return wrapped
		}
		// A narrow torus has as many different squares as it has laps.
		longest := int64(1) << 59
		if b.Width != b.Height {
			longest = min(b.Width, b.Height, 1<<50) << 6
		}
		distance := rapid.Int64Range(0, longest).Draw(t, "distance")
		e := startedOn(t, glider(0).Cells(), engine.Config{Board: b})
		enginetest.Advance(t, e, int(4*distance))
		enginetest.RequireCells(t, glider(distance), e.Cells())
	})
}

func TestAVastTiledTorusIsNeverExpanded(t *testing.T) {
	const side = 30
	nodes := quadtree.NewBuilder(0)
	require.NoError(t, nodes.Add(quadtree.Node{Level: quadtree.BlockLevel, Bits: 0x070402}))
	for n := uint32(1); n <= side-quadtree.BlockLevel; n++ {
		node := quadtree.Node{Level: quadtree.BlockLevel + int(n), Children: [4]uint32{n, n, n, n}}
		require.NoError(t, nodes.Add(node))
	}
	gliders, err := nodes.Tree(1<<(side-1), 1<<(side-1))
	require.NoError(t, err)
	b := board.Board{Kind: board.Torus, Width: 1 << side, Height: 1 << side}
	e := startedOn(t, gliders, engine.Config{Board: b, MaxMemory: 8 << 20})
	enginetest.Advance(t, e, 1<<40+23)

	// On an 8x8 torus a glider has period 32.
	tile := board.Board{Kind: board.Torus, Width: 8, Height: 8}
	want := reference.Step(reference.Draw(0, 0, ".O.", "..O", "OOO"), tile, rule.Rule{}, 23)
	const far = 1<<side - 8
	corner, err := e.Cells().(*quadtree.Tree).Crop(board.Rect{MinX: far, MinY: far, MaxX: far + 99, MaxY: far + 99}, 0)
	require.NoError(t, err)
	enginetest.RequireCells(t, enginetest.Moved(want, far, far), corner)
	require.Equal(t, big.NewInt(5<<(2*side-6)), e.Cells().Population())
}

func TestOtherBoardsAreRefused(t *testing.T) {
	for _, b := range []board.Board{
		{Kind: board.Torus, Width: 64, Height: 48}, {Kind: board.Plane, Width: 64, Height: 64},
	} {
		_, err := New(reference.Set{}.Cells(), engine.Config{Board: b})
		require.ErrorIs(t, err, errors.ErrUnsupported)
		require.ErrorContains(t, err, b.String())
	}
}
