package auto

import (
	"context"
	"errors"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/engine"
	"github.com/life-torus/life-torus/internal/cells/cellset"
	"github.com/life-torus/life-torus/internal/cells/soup"
	"github.com/life-torus/life-torus/internal/testkit/enginetest"
	"github.com/life-torus/life-torus/internal/testkit/reference"
	"github.com/life-torus/life-torus/rule"
)

var (
	allKinds = []board.Kind{board.Infinite, board.Torus, board.Plane}
	glider   = []string{".O.", "..O", "OOO"}
)

func start(t require.TestingT, name string, cells board.Cells, b board.Board) *Engine {
	e, err := New(name, cells, engine.Config{Board: b}, 0)
	require.NoError(t, err)
	return e
}

func TestConformance(t *testing.T) {
	enginetest.Run(t, enginetest.Subject{
		New: func(cells board.Cells, config engine.Config) (engine.Engine, error) {
			return New("auto", cells, config, 0)
		},
		Kinds: allKinds,
		B0:    true,
	})
}

func TestChangingEngineAtAnyGeneration(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b, names := board.Board{Kind: rapid.SampledFrom(allKinds).Draw(t, "kind")}, []string{sparseName, hashLifeName}
		area, r := board.Rect{MinX: -20, MinY: -9, MaxX: 5, MaxY: 16}, rule.Rule{}
		if b.Bounded() {
			b.Width, b.Height = rapid.Int64Range(1, 90).Draw(t, "width"), rapid.Int64Range(1, 90).Draw(t, "height")
			names, area, r = []string{sparseName, tilesName}, b.Rect(), enginetest.DrawRule(t, false)
		}
		want := enginetest.DrawSoup(t, area)
		e, err := New("auto", want.Cells(), engine.Config{Board: b, Rule: r}, 0)
		require.NoError(t, err)
		for i, n := range rapid.SliceOfN(rapid.IntRange(0, 30), 2, 6).Draw(t, "steps") {
			require.True(t, e.moveTo(names[i%2]))
			enginetest.Advance(t, e, n)
			want = reference.Step(want, b, r, n)
			enginetest.RequireCells(t, want, e.Cells())
		}
		require.ElementsMatch(t, names, e.Ran())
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
		seen[key], history = generation, append(history, cells)
		cells = reference.Step(cells, b, r, 1)
	}
}

func TestWholePeriodsAreSkipped(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b := board.Board{Kind: rapid.SampledFrom(allKinds[1:]).Draw(t, "kind")}
		r, side := enginetest.DrawRule(t, true), rapid.Int64Range(1, 4)
		if r.IsLife() {
			side = rapid.Int64Range(1, 16)
		}
		b.Width, b.Height = side.Draw(t, "width"), side.Draw(t, "height")
		cells := enginetest.DrawSoup(t, b.Rect())
		e, err := New("auto", cells.Cells(), engine.Config{Board: b, Rule: r}, 0)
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
	for _, b := range []board.Board{{}, {Kind: board.Torus, Width: 101, Height: 103}, {Kind: board.Torus, Width: 5000, Height: 2500}} {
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
	chosen, dense := start(t, "auto", cells, b), start(t, tilesName, cells, b)
	for _, e := range []*Engine{chosen, dense} {
		enginetest.Advance(t, e, 20_001)
	}
	require.Equal(t, []string{tilesName, sparseName}, chosen.Ran())
	require.Equal(t, []string{tilesName}, dense.Ran())
	require.True(t, cellset.Equal(chosen.Cells(), dense.Cells()))
}

func TestABoardThatFillsUp(t *testing.T) {
	// Under Seeds a few cells fill any board.
	config := engine.Config{Board: board.Board{Kind: board.Torus, Width: 1500, Height: 1500}, Rule: rule.New(1<<2, 0)}
	seed := enginetest.Scatter(board.Rect{MaxX: 8, MaxY: 8}, 0.4, 1).Cells()
	var ends []*Engine
	for _, name := range []string{"auto", tilesName} {
		e, err := New(name, seed, config, 0)
		require.NoError(t, err)
		enginetest.Advance(t, e, 3000)
		ends = append(ends, e)
	}
	require.Equal(t, sparseName, ends[0].Ran()[0])
	require.True(t, cellset.Equal(ends[0].Cells(), ends[1].Cells()))
}

func TestABoldLeapThatRunsOutOfTimeLosesNoGeneration(t *testing.T) {
	cells := enginetest.Scatter(board.Rect{MaxX: 20, MaxY: 20}, 0.4, 1)
	e := start(t, "auto", start(t, hashLifeName, cells.Cells(), board.Board{}).Cells(), board.Board{})
	require.True(t, e.on(hashLifeName), "a quadtree starts there")
	u := e.pilot.(*unbounded)
	u.bold, u.credit, u.spent, u.reviewAt = true, 0, 1e6, 1e9
	enginetest.Advance(t, e, 301)
	require.Equal(t, []string{hashLifeName, sparseName}, e.Ran())
	enginetest.RequireCells(t, reference.Step(cells, board.Board{}, rule.Rule{}, 301), e.Cells())
}

func TestAReviewCountsTheGenerationsThatItKeeps(t *testing.T) {
	cells := enginetest.Scatter(board.Rect{MaxX: 20, MaxY: 20}, 0.4, 1)
	for _, n := range []int64{5, 1 << 20} {
		u := unbounded{Engine: start(t, hashLifeName, cells.Cells(), board.Board{})}
		done := u.review(t.Context(), n, 1e9)
		require.True(t, u.on(sparseName))
		require.Equal(t, n > 5, done > 0)
		other := start(t, hashLifeName, cells.Cells(), board.Board{})
		enginetest.Advance(t, other, int(done))
		require.True(t, cellset.Equal(other.Cells(), u.Cells()))
	}
}

func TestFirstChoices(t *testing.T) {
	few := reference.Draw(0, 0, glider...).Cells()
	for want, b := range map[string]board.Board{
		tilesName:  {Kind: board.Plane, Width: 100, Height: 100},
		sparseName: {Kind: board.Plane, Width: 1e6, Height: 1e6},
	} {
		require.Equal(t, want, start(t, "auto", few, b).Info().Engine)
	}
	_, err := New("abacus", few, engine.Config{}, 0)
	require.ErrorContains(t, err, "unknown engine")
	_, err = New(tilesName, few, engine.Config{}, 0)
	require.ErrorIs(t, err, errors.ErrUnsupported)
}

func TestHashLifeByNameGoesOnAfterAnInterruption(t *testing.T) {
	e := start(t, hashLifeName, reference.Draw(0, 0, glider...).Cells(), board.Board{})
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := e.pilot.advance(cancelled, 4000)
	require.ErrorIs(t, err, context.Canceled)
	enginetest.Advance(t, e, 4000)
	enginetest.RequireCells(t, reference.Draw(1000, 1000, glider...), e.Cells())
}
