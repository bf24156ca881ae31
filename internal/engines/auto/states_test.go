package auto

import (
	"errors"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/engine"
	"github.com/life-torus/life-torus/internal/engines"
	"github.com/life-torus/life-torus/internal/testkit/enginetest"
	"github.com/life-torus/life-torus/internal/testkit/property"
	"github.com/life-torus/life-torus/internal/testkit/reference"
	"github.com/life-torus/life-torus/rule"
)

func parsed(t require.TestingT, spelling string) rule.Rule {
	r, err := rule.Parse(spelling)
	require.NoError(t, err)
	return r
}

func TestStatesSurviveWhateverThePolicyChooses(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		config := engine.Config{
			Rule: parsed(t, rapid.SampledFrom([]string{"345/2/4", "LifeHistory", "LifeSuper", "WireWorld"}).Draw(t, "rule")),
			Board: rapid.SampledFrom([]board.Board{
				{}, {Kind: board.Torus, Width: 1024, Height: 512}, {Kind: board.Plane, Width: 900, Height: 600},
			}).Draw(t, "board"),
		}
		soup := board.Rect{MinX: 250, MinY: 250, MaxX: 262, MaxY: 262}
		want := enginetest.DrawStates(t, soup, config.Rule.States())
		e, err := New(enginetest.StatesCells(want, config.Rule), config, Options{})
		require.NoError(t, err)
		e.policy.clock = ticking(rapid.SampledFrom([]float64{1e-5, 1e-2, 1}).Draw(t, "tick"))
		enginetest.FollowStates(t, e, want, config, 12, soup, board.Copy)
		require.NotContains(t, e.Ran(), engines.Sparse)
	})
}

func TestTheSparseEngineRefusesStates(t *testing.T) {
	_, err := New(new(board.List), engine.Config{Rule: parsed(t, "LifeHistory")}, Options{Engine: engines.Sparse})
	require.ErrorIs(t, err, errors.ErrUnsupported)
}

func TestStatesAreRefusedAtOnceWhereAnEdgeWouldStopThem(t *testing.T) {
	for _, b := range []board.Board{{Kind: board.Klein, Width: 1000, Height: 1000}, {Kind: board.Tube, Width: 1000}} {
		require.NoError(t, b.Validate())
		_, err := New(reference.Draw(500, 500, "O").Cells(), engine.Config{Board: b, Rule: parsed(t, "LifeHistory")}, Options{})
		require.ErrorIs(t, err, errors.ErrUnsupported)
	}
}

func TestStatesMoveBetweenTilesAndHashLife(t *testing.T) {
	for _, spelling := range []string{"345/2/4", "LifeHistory", "LifeSuper"} {
		config := engine.Config{Rule: parsed(t, spelling), Board: board.Board{Kind: board.Torus, Width: 64, Height: 32}}
		want := enginetest.ScatterStates(config.Board.Rect(), config.Rule.States(), 0.4, 1)
		e, err := New(enginetest.StatesCells(want, config.Rule), config, Options{})
		require.NoError(t, err)
		e.stays, e.skips = true, false
		require.False(t, e.policy.moveTo(engines.ByActivity))
		for _, kind := range []engines.Cost{engines.ByNovelty, engines.ByArea, engines.ByNovelty} {
			require.True(t, e.policy.moveTo(kind))
			enginetest.Advance(t, e, 3)
			want = reference.StepStates(want, config.Board, config.Rule, 0, 3)
			enginetest.RequireStates(t, want, config.Rule, e.Cells())
		}
	}
}

// Under this rule a cell of any state is alive, so only the states show that it takes
// 251 generations to come again.
func TestNoPeriodIsSkippedOnTheLiveCellsAlone(t *testing.T) {
	tree := "@RULE Count\n@TREE\nnum_states=252\nnum_neighbors=4\nnum_nodes=5\n1 0"
	for state := 1; state < 252; state++ {
		tree += " " + strconv.Itoa(state%251+1)
	}
	for level := 2; level <= 5; level++ {
		tree += "\n" + strconv.Itoa(level) + strings.Repeat(" "+strconv.Itoa(level-2), 252)
	}
	r := parsed(t, tree+"\n")
	e, err := New(reference.Draw(0, 0, "O").Cells(), engine.Config{Rule: r}, Options{})
	require.NoError(t, err)
	const stride, strides = 240, 40
	for range strides {
		enginetest.Advance(t, e, stride)
	}
	enginetest.RequireStates(t, reference.States{{}: 1 + stride*strides%251}, r, e.Cells())
}

// onGrowingPlane returns an Engine that has cells on the infinite board, and keeps to tiles.
func onGrowingPlane(t require.TestingT, cells reference.States, config engine.Config) *Engine {
	e, err := New(enginetest.StatesCells(cells, config.Rule), config, Options{})
	require.NoError(t, err)
	require.True(t, e.policy.moveTo(engines.ByArea))
	e.policy.budget.closed = true
	e.skips = false
	return e
}

func TestAGrowingPlaneFollowsStepsAndEdits(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		config := engine.Config{Rule: parsed(t, rapid.SampledFrom([]string{"345/2/4", "LifeHistory", "WireWorld"}).Draw(t, "rule"))}
		want := enginetest.DrawStates(t, board.Rect{MinX: -7, MinY: -3, MaxX: 5, MaxY: 9}, config.Rule.States())
		e := onGrowingPlane(t, want, config)
		// The edits fall on the plane, across its edge, beyond it, or too far for any plane.
		x := rapid.SampledFrom([]int64{0, 60, -75, 300, 1 << 40}).Draw(t, "x")
		enginetest.FollowStates(t, e, want, config, 12, board.Rect{MinX: x, MaxX: x + 12, MaxY: 12}, board.Copy)
	})
}

func TestAGrowingPlaneCountsBirths(t *testing.T) {
	config := engine.Config{Rule: parsed(t, "B2/S/C3")}
	now := enginetest.ScatterStates(board.Rect{MaxX: 8, MaxY: 8}, 3, 0.5, 1)
	e := onGrowingPlane(t, now, config)
	live := func(state uint8) bool { return state != 0 }
	for range 2 * leastMargin {
		next := reference.StepStates(now, config.Board, config.Rule, 0, 1)
		births, err := e.StepCountingBirths(t.Context())
		require.NoError(t, err)
		require.EqualValues(t, len(enginetest.Union(now.Where(live), next.Where(live)))-len(now), births.Int64())
		now = next
	}
	enginetest.RequireStates(t, now, config.Rule, e.Cells())
	require.Equal(t, engines.Tiles, e.Info().Engine)
}

func TestShipsOutgrowEveryPlaneAndEndOnHashLife(t *testing.T) {
	config := engine.Config{Rule: parsed(t, "B2/S/C3")}
	// Two ships of Brian's Brain, which fly up and left by a cell in each generation.
	want := reference.States{
		{X: 9, Y: 0}: 1, {X: 10, Y: 0}: 1, {X: 9, Y: 1}: 2, {X: 10, Y: 1}: 2,
		{X: 0, Y: 9}: 1, {X: 0, Y: 10}: 1, {X: 1, Y: 9}: 2, {X: 1, Y: 10}: 2,
	}
	e := onGrowingPlane(t, want, config)
	for _, running := range []string{engines.Tiles, engines.HashLife} {
		enginetest.Advance(t, e, 300)
		want = reference.StepStates(want, config.Board, config.Rule, 0, 300)
		enginetest.RequireStates(t, want, config.Rule, e.Cells())
		require.Equal(t, running, e.Info().Engine)
	}
}
