package hashlife

import (
	"math/rand/v2"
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

// stream returns gliders that head (dx,dy), in every phase and at uneven distances,
// along length cells of a diagonal through (x,0).
func stream(random *rand.Rand, x, dx, dy, length, spacing int64) reference.Set {
	var gliders []reference.Set
	for along := -length / 2; along < length/2; along += 8 + random.Int64N(spacing) {
		glider := reference.Step(enginetest.Glider(dx, dy), board.Board{}, rule.Rule{}, random.IntN(period))
		gliders = append(gliders, enginetest.Moved(glider, x+along*dx, along*dy))
	}
	return enginetest.Union(gliders...)
}

// The streams run from far enough apart to be split to so close that they collide,
// and some have things in their way.
func TestStreamsFollowTheReference(t *testing.T) {
	const generations = 1 << (streamLevel - 2)
	cases, split := 12, 0
	if testing.Short() {
		cases = 4
	}
	for seed := range uint64(cases) {
		random := rand.New(rand.NewPCG(seed, 0))
		slope, x, cells := 1-2*random.Int64N(2), random.Int64N(64), reference.Set{}
		for i := range 2 + random.Int64N(4) {
			sense := 1 - i%2*2
			cells = enginetest.Union(cells, stream(random, x, sense, sense*slope, 1200, 200))
			x += []int64{4, 16, 30, 30}[seed%4] + random.Int64N(12)
		}
		for range seed % 3 {
			along, obstacle := random.Int64N(600)-300, []string{"OOO", "O", "OOOO"}[random.IntN(3)]
			cells = enginetest.Union(cells, reference.Draw(along+random.Int64N(x+40), along*slope, obstacle))
		}
		want := reference.Step(cells, board.Board{}, rule.Rule{}, generations)
		for _, config := range []engine.Config{{Workers: 1}, {Workers: 3}, {Workers: 2, MaxMemory: 256 << 10}} {
			e := startedOn(t, cells.Cells(), config)
			enginetest.Advance(t, e, generations)
			enginetest.RequireCells(t, want, e.Cells())
			if config.Workers == 1 && len(e.workers[0].splitter.unions) > 0 {
				split++
			}
		}
	}
	require.GreaterOrEqual(t, split, cases/4)
}

func TestLongStreamsPassEachOtherCheaply(t *testing.T) {
	const length, generations = 1 << 16, 1 << 17
	random := rand.New(rand.NewPCG(1, 2))
	var before, after reference.Set
	for i := range int64(6) {
		sense := 1 - i%2*2
		gliders := stream(random, 26*i, sense, -sense, length, 100)
		before = enginetest.Union(before, gliders)
		after = enginetest.Union(after, enginetest.Moved(gliders, sense*generations/period, -sense*generations/period))
	}
	e := startedOn(t, before.Cells(), engine.Config{Workers: 1})
	enginetest.Advance(t, e, generations)
	enginetest.RequireCells(t, after, e.Cells())
	require.Less(t, e.tally().all, int64(2_000_000), "the recursion alone takes far more squares")
}

// One cell out of place, wherever it lies among the seams, must spoil the proof.
func TestAHeadingIsProvedEverywhere(t *testing.T) {
	const level, half = 8, 1 << 7
	property.Check(t, func(t *rapid.T) {
		inside := rapid.Int64Range(-half+period, half-period-1)
		cell := reference.Draw(inside.Draw(t, "x"), inside.Draw(t, "y"), "O")
		e := startedOn(t, reference.Set{}.Cells(), engine.Config{})
		root, err := e.store.Import(cell.Cells(), 0, 0)
		require.NoError(t, err)
		for root.Level < level {
			root = e.store.Pad(root)
		}
		var s splitter
		e.assemble(1, quadtree.LeafLevel)
		s.begin(e.workers[0])
		require.Zero(t, s.heading(level, root.Kids)&1, "the cell dies, so it is not at rest")
	})
}

// A rule need not look the same from all sides, so a mirrored proof would be no proof.
func TestHeadingsAreProvedUnderTheRuleAsItIs(t *testing.T) {
	rowsOf := func(cells reference.Set) (rows baseRows) {
		for p := range cells {
			rows[p.Y] |= 1 << p.X
		}
		return rows
	}
	property.Check(t, func(t *rapid.T) {
		r := enginetest.DrawRule(t, false)
		soup := enginetest.DrawSoup(t, board.Rect{MinX: 2, MinY: 2, MaxX: baseSide - 2, MaxY: baseSide - 2})
		before := rowsOf(soup)
		require.Equal(t, rowsOf(reference.Step(soup, board.Board{}, r, 1)), before.next(&r))
	})
}
