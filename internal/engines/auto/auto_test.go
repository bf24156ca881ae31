package auto

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/life-torus/life-torus/bitgrid"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/engine"
	"github.com/life-torus/life-torus/internal/cells/cellset"
	"github.com/life-torus/life-torus/internal/cells/quadtree"
	"github.com/life-torus/life-torus/internal/cells/soup"
	"github.com/life-torus/life-torus/internal/engines"
	"github.com/life-torus/life-torus/internal/testkit/enginetest"
	"github.com/life-torus/life-torus/internal/testkit/property"
	"github.com/life-torus/life-torus/internal/testkit/reference"
	"github.com/life-torus/life-torus/rule"
)

var (
	allKinds = []board.Kind{board.Infinite, board.Torus, board.Plane}
	glider   = []string{".O.", "..O", "OOO"}
)

func start(t require.TestingT, name string, cells board.Cells, b board.Board) *Engine {
	e, err := New(cells, engine.Config{Board: b}, Options{Engine: name})
	require.NoError(t, err)
	return e
}

// ticking returns a clock that moves on by that many seconds whenever it is read.
func ticking(seconds float64) func() float64 {
	var now float64
	return func() float64 {
		now += seconds
		return now
	}
}

func TestConformance(t *testing.T) {
	enginetest.Run(t, enginetest.Subject{
		New: func(cells board.Cells, config engine.Config) (engine.Engine, error) {
			return New(cells, config, Options{Engine: "auto"})
		},
		Kinds:       allKinds,
		B0:          true,
		UnboundedB0: true,
	})
}

func TestChangingEngineAtAnyGeneration(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		b := board.Board{Kind: rapid.SampledFrom(allKinds).Draw(t, "kind")}
		kinds := []engines.Cost{engines.ByActivity, engines.ByNovelty}
		area := board.Rect{MinX: -20, MinY: -9, MaxX: 5, MaxY: 16}
		var r rule.Rule
		if b.Bounded() {
			b.Width = rapid.Int64Range(1, 90).Draw(t, "width")
			b.Height = rapid.Int64Range(1, 90).Draw(t, "height")
			kinds[1] = engines.ByArea
			area = b.Rect()
			r = enginetest.DrawRule(t, false)
		}
		want := enginetest.DrawSoup(t, area)
		e, err := New(want.Cells(), engine.Config{Board: b, Rule: r}, Options{Engine: "auto"})
		require.NoError(t, err)
		for i, n := range rapid.SliceOfN(rapid.IntRange(0, 30), 2, 6).Draw(t, "steps") {
			require.True(t, e.policy.moveTo(kinds[i%2]))
			e.stays, e.skips = true, false
			enginetest.Advance(t, e, n)
			want = reference.Step(want, b, r, n)
			enginetest.RequireCells(t, want, e.Cells())
		}
		require.GreaterOrEqual(t, len(e.Ran()), 2)
	})
}

// after returns a small board's generation n, from a list of all its generations.
func after(cells reference.Set, b board.Board, r rule.Rule, n int64) reference.Set {
	var history []reference.Set
	seen := map[[4]uint64]int64{}
	for generation := int64(0); ; generation++ {
		var key [4]uint64
		for p := range cells {
			i := p.Y*b.Width + p.X
			key[i/64] |= 1 << (i % 64)
		}
		if first, again := seen[key]; again {
			return history[first+(n-first)%(generation-first)]
		}
		seen[key] = generation
		history = append(history, cells)
		cells = reference.Step(cells, b, r, 1)
	}
}

func TestWholePeriodsAreSkipped(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		b := board.Board{Kind: rapid.SampledFrom(allKinds[1:]).Draw(t, "kind")}
		r, side := enginetest.DrawRule(t, true), rapid.Int64Range(1, 4)
		if r.IsLife() {
			side = rapid.Int64Range(1, 16)
		}
		b.Width, b.Height = side.Draw(t, "width"), side.Draw(t, "height")
		cells := enginetest.DrawSoup(t, b.Rect())
		e, err := New(cells.Cells(), engine.Config{Board: b, Rule: r}, Options{Engine: "auto"})
		require.NoError(t, err)
		total := 0
		for _, n := range rapid.SliceOfN(rapid.IntRange(1e17, 1e18), 1, 3).Draw(t, "steps") {
			enginetest.Advance(t, e, n)
			total += n
			enginetest.RequireCells(t, after(cells, b, r, int64(total)), e.Cells())
		}
	})
}

// A glider moves one cell down and right in four generations.
func TestAGliderGoesFar(t *testing.T) {
	const moves = 250_000_000_000_000_003
	for _, b := range []board.Board{
		{}, {Kind: board.Torus, Width: 101, Height: 103}, {Kind: board.Torus, Width: 5000, Height: 2500},
	} {
		e := start(t, "auto", reference.Draw(0, 0, glider...).Cells(), b)
		enginetest.Advance(t, e, 4*moves)
		want := reference.Set{}
		for p := range reference.Draw(moves, moves, glider...) {
			if b.Bounded() {
				p = reference.Point{X: p.X % b.Width, Y: p.Y % b.Height}
			}
			want[p] = true
		}
		enginetest.RequireCells(t, want, e.Cells())
	}
}

func TestAshLeavesTheDenseEngine(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes minutes under an emulator")
	}
	b := board.Board{Kind: board.Torus, Width: 2001, Height: 1999}
	cells, err := soup.New(int(b.Width), int(b.Height), 0.5, 1)
	require.NoError(t, err)
	chosen, dense := start(t, "auto", cells, b), start(t, engines.Tiles, cells, b)
	// By this clock every slice takes as long, however busy the machine is.
	chosen.policy.clock = ticking(2 * sliceSeconds)
	for _, e := range []*Engine{chosen, dense} {
		enginetest.Advance(t, e, 20_001)
	}
	require.Equal(t, []string{engines.Tiles, engines.Sparse}, chosen.Ran())
	require.Equal(t, []string{engines.Tiles}, dense.Ran())
	require.True(t, cellset.Equal(chosen.Cells(), dense.Cells()))
}

func TestABoardThatFillsUp(t *testing.T) {
	// Under Seeds a few cells fill any board.
	torus := board.Board{Kind: board.Torus, Width: 1500, Height: 1500}
	config := engine.Config{Board: torus, Rule: rule.New(1<<2, 0)}
	seed := enginetest.Scatter(board.Rect{MaxX: 8, MaxY: 8}, 0.4, 1).Cells()
	var ends []*Engine
	for _, name := range []string{"auto", engines.Tiles} {
		e, err := New(seed, config, Options{Engine: name})
		require.NoError(t, err)
		enginetest.Advance(t, e, 3000)
		ends = append(ends, e)
	}
	require.Equal(t, engines.Sparse, ends[0].Ran()[0])
	require.True(t, cellset.Equal(ends[0].Cells(), ends[1].Cells()))
}

func TestFirstChoices(t *testing.T) {
	few := reference.Draw(0, 0, glider...).Cells()
	for want, b := range map[string]board.Board{
		engines.Tiles:  {Kind: board.Plane, Width: 100, Height: 100},
		engines.Sparse: {Kind: board.Plane, Width: 1e6, Height: 1e6},
	} {
		require.Equal(t, want, start(t, "auto", few, b).Info().Engine)
	}
	_, err := New(few, engine.Config{}, Options{Engine: "abacus"})
	require.ErrorContains(t, err, "unknown engine")
	_, err = New(few, engine.Config{}, Options{Engine: engines.Tiles})
	require.ErrorIs(t, err, errors.ErrUnsupported)
}

func TestWhereQuadtreesAndSmallGridsStart(t *testing.T) {
	chaos, err := soup.New(256, 256, 0.5, 1)
	require.NoError(t, err)
	tree, err := quadtree.Centred(chaos, 0, 0, 0)
	require.NoError(t, err)
	require.Equal(t, engines.Sparse, start(t, "auto", tree, board.Board{}).Info().Engine)

	solid := quadtree.Solid(board.Rect{MaxX: 1 << 30, MaxY: 1 << 30})
	require.Equal(t, engines.HashLife, start(t, "auto", solid, board.Board{}).Info().Engine)

	grid, err := bitgrid.New(8, 8)
	require.NoError(t, err)
	vast := board.Board{Kind: board.Torus, Width: 1e7, Height: 1e7}
	require.Equal(t, engines.Sparse, start(t, "auto", grid, vast).Info().Engine)
}

func TestHashLifeRunsInsideABoardUntilAnEdgeIsNear(t *testing.T) {
	for _, suffix := range []string{
		":P700,600", ":T700,600", ":K700*,600", ":C700,600", ":S650", ":T0,600", ":P700,0",
	} {
		b, err := board.ParseSuffix(suffix)
		require.NoError(t, err)
		cells := reference.Draw(300, 300, glider...)
		e := start(t, "auto", cells.Cells(), b)
		require.True(t, e.policy.startTrial(1000, 1), suffix)
		require.Equal(t, engines.HashLife, e.Info().Engine)
		enginetest.Advance(t, e, 2001)
		enginetest.RequireCells(t, reference.Step(cells, b, rule.Rule{}, 2001), e.Cells())
	}
}

func TestAnEditEndsAProvedPeriod(t *testing.T) {
	b := board.Board{Kind: board.Torus, Width: 14, Height: 13}
	cells := reference.Draw(0, 0, "OO", "OO")
	e := start(t, "auto", cells.Cells(), b)
	enginetest.Advance(t, e, 1e15)

	added := reference.Draw(5, 5, glider...)
	require.NoError(t, e.Edit(b.Rect(), added.Cells(), board.Copy))
	enginetest.Advance(t, e, 1e15)
	enginetest.RequireCells(t, after(added, b, rule.Rule{}, 1e15), e.Cells())
}

func TestTheTableKnowsWhatEachEngineRuns(t *testing.T) {
	for _, suffix := range []string{
		":T0,0", ":T64,32", ":T60,32", ":P64,64", ":K8*,8", ":T8+1,8", ":S8", ":T0,8", ":P8,0",
	} {
		b, err := board.ParseSuffix(suffix)
		require.NoError(t, err)
		for _, config := range []engine.Config{
			{Board: b}, {Board: b, Rule: rule.New(1, 0)}, {Board: b, Chance: engine.Chance{Noise: 0.1}},
		} {
			for _, entry := range engines.Table {
				_, err := entry.New(new(board.List), config)
				if entry.Runs(config) {
					require.NoError(t, err, "%s on %+v", entry.Name, config)
				} else {
					require.ErrorIs(t, err, errors.ErrUnsupported, "%s on %+v", entry.Name, config)
				}
			}
		}
	}
}

// Under this rule the background blinks, so an engine must know whether it starts
// on an odd generation. A slice is odd if it ends at a look for a repeat.
func TestAMoveAfterAnOddSliceKeepsTheBackground(t *testing.T) {
	const beforeLook, generations = 239, 300
	blinking, err := rule.Parse("B017/S1")
	require.NoError(t, err)
	cells := enginetest.Scatter(board.Rect{MaxX: 24, MaxY: 24}, 0.4, 1)
	e, err := New(cells.Cells(), engine.Config{Rule: blinking}, Options{})
	require.NoError(t, err)
	e.policy.clock = func() float64 { return 0 }
	enginetest.Advance(t, e, beforeLook)

	// From now on the sparse engine seems so slow that the next slice is its last.
	e.policy.clock = ticking(1)
	e.policy.pace = pace{slice: leastSparseSlice, last: 1}
	e.policy.trend = trend{readings: []reading{{age: 1}}}
	enginetest.Advance(t, e, generations-beforeLook)
	require.Equal(t, []string{engines.Sparse, engines.HashLife}, e.Ran())
	want := reference.Step(cells, board.Board{}, blinking, generations)
	require.NotEmpty(t, want)
	enginetest.RequireCells(t, want, e.Cells())
}
