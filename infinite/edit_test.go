package infinite_test

import (
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/engine"
	"github.com/life-torus/life-torus/infinite"
	"github.com/life-torus/life-torus/internal/cells/cellset"
	"github.com/life-torus/life-torus/internal/testkit/enginetest"
	"github.com/life-torus/life-torus/internal/testkit/property"
	"github.com/life-torus/life-torus/internal/testkit/reference"
)

var ops = []board.Op{board.Or, board.Xor, board.Copy, board.And, board.AndNot}

// Edits fall in every generation of a round, among tiles that are awake, asleep or
// missing, and after rounds that were cancelled.
func TestEditsAmongSleepingTiles(t *testing.T) {
	infinite.UseSmallTeams(t)
	property.Check(t, func(t *rapid.T) {
		var b board.Board
		if rapid.Bool().Draw(t, "edges") {
			b = drawOddBoard(t)
		}
		spot := rapid.Int64Range(-20, 20)
		cells := enginetest.Moved(drawOscillator(t), spot.Draw(t, "x"), spot.Draw(t, "y"))
		p := newPair(t, wrapped(b, cells), engine.Config{Board: b, Workers: rapid.IntRange(1, 3).Draw(t, "workers")})
		for range rapid.IntRange(1, 5).Draw(t, "edits") {
			n := rapid.OneOf(rapid.Int64Range(0, 3), rapid.Int64Range(0, 40)).Draw(t, "step")
			done, _ := p.Step(cancelledAfter(rapid.IntRange(1, 40).Draw(t, "asks")), n)
			p.catchUp(done)
			p.requirePopulation(t)

			area := around(spot.Draw(t, "x"), spot.Draw(t, "y"), rapid.Int64Range(1, 8).Draw(t, "radius"))
			source := enginetest.Moved(drawOscillator(t), area.MaxX-1, area.MaxY-1)
			if rapid.Bool().Draw(t, "soup") {
				source = enginetest.DrawSoup(t, area)
			}
			if rapid.Bool().Draw(t, "everywhere") {
				area = board.Everywhere()
			}
			p.edit(t, area.Intersect(b.Rect()), wrapped(b, source), rapid.SampledFrom(ops).Draw(t, "op"))
			p.requireCells(t)
		}
		p.wander(t, 30)
	})
}

func TestVastEdits(t *testing.T) {
	p := newPair(t, enginetest.Scatter(around(0, 0, 90), 0.4, 1), engine.Config{MaxMemory: 1 << 30})
	p.advance(t, 1)
	for _, r := range []board.Rect{board.Everywhere(), {MaxX: 1e6, MaxY: 1e6}, {MaxX: 1, MaxY: 1e9}} {
		require.ErrorIs(t, p.Edit(r, cellset.Solid(r), board.Or), board.ErrMemory)
		require.ErrorIs(t, p.Edit(r, cellset.Solid(board.Everywhere()), board.Copy), board.ErrMemory)
	}
	p.requireCells(t)

	half := board.Rect{MinX: -1e18, MinY: -1e18, MaxX: 5, MaxY: 1e18}
	require.NoError(t, p.Edit(board.Everywhere(), cellset.Solid(half), board.AndNot))
	for q := range p.want {
		if half.Contains(q.X, q.Y) {
			delete(p.want, q)
		}
	}
	p.advance(t, 9)
	p.requireCells(t)
}

func TestAnEditThatDoesNotFitChangesNothing(t *testing.T) {
	for lead := range 4 {
		p := newPair(t, enginetest.Glider(1, 1), engine.Config{MaxMemory: 20 << 10})
		p.advance(t, lead)
		corners := reference.Set{}
		for i := range int64(29) { // each wakes four tiles
			corners[reference.Point{X: (20*i + 1) * infinite.Side / 2, Y: 21 * infinite.Side / 2}] = true
		}
		require.ErrorIs(t, p.Edit(board.Everywhere(), corners.Cells(), board.Or), board.ErrMemory)
		p.requireCells(t)
		p.advance(t, 500)
		p.requireCells(t)
	}
}
