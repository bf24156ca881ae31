package life_test

import (
	"context"
	"errors"
	"maps"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/engine"
	"github.com/life-torus/life-torus/internal/testkit/enginetest"
	"github.com/life-torus/life-torus/internal/testkit/property"
	"github.com/life-torus/life-torus/internal/testkit/reference"
	"github.com/life-torus/life-torus/pattern"
	"github.com/life-torus/life-torus/rule"
)

func drawRect(t *rapid.T, within board.Rect) board.Rect {
	x := rapid.Int64Range(within.MinX, within.MaxX-1).Draw(t, "x")
	y := rapid.Int64Range(within.MinY, within.MaxY-1).Draw(t, "y")
	right := rapid.Int64Range(x+1, within.MaxX).Draw(t, "right")
	bottom := rapid.Int64Range(y+1, within.MaxY).Draw(t, "bottom")
	return board.Rect{MinX: x, MinY: y, MaxX: right, MaxY: bottom}
}

// rewrite sets each cell of r in cells to what alive says.
func rewrite(cells reference.Set, r board.Rect, alive func(reference.Point) bool) {
	for y := r.MinY; y < r.MaxY; y++ {
		for x := r.MinX; x < r.MaxX; x++ {
			if p := (reference.Point{X: x, Y: y}); alive(p) {
				cells[p] = true
			} else {
				delete(cells, p)
			}
		}
	}
}

func TestEditsBetweenStepsOnEveryEngine(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		name := rapid.SampledFrom([]string{"auto", "tiles", "sparse", "hashlife"}).Draw(t, "engine")
		b, area := board.Board{}, board.Rect{MinX: -70, MinY: -5, MaxX: 20, MaxY: 9}
		if name == "tiles" || (name != "hashlife" && rapid.Bool().Draw(t, "bounded")) {
			b = board.Board{Kind: board.Torus, Width: 90, Height: 14}
			area = b.Rect()
		}
		world, err := life.New(&pattern.Pattern{Board: b}, life.Options{Engine: name})
		require.NoError(t, err)
		want := reference.Set{}
		kept := map[*pattern.Pattern]reference.Set{}
		for range 6 {
			r := drawRect(t, area)
			source := enginetest.Scatter(area, 0.4, rapid.Uint64().Draw(t, "seed"))
			switch rapid.IntRange(0, 4).Draw(t, "edit") {
			case 0:
				corner := reference.Point{X: r.MinX, Y: r.MinY}
				require.Equal(t, want[corner], world.Get(corner.X, corner.Y))
				require.NoError(t, world.Set(corner.X, corner.Y, !want[corner]))
				rewrite(want, r, func(p reference.Point) bool { return want[p] != (p == corner) })
			case 1:
				require.NoError(t, world.Fill(r))
				rewrite(want, r, func(reference.Point) bool { return true })
			case 2:
				require.NoError(t, world.Clear(r))
				rewrite(want, r, func(reference.Point) bool { return false })
			case 3:
				require.NoError(t, world.Paste(r, source.Cells(), board.Xor))
				rewrite(want, r, func(p reference.Point) bool { return want[p] != source[p] })
			case 4:
				other, err := life.New(&pattern.Pattern{Cells: source.Cells(), Board: b}, life.Options{Engine: name})
				require.NoError(t, err)
				rows := make([]uint64, (r.Width()+63)/64*r.Height())
				require.NoError(t, other.ReadRows(r, rows))
				require.Equal(t, source[reference.Point{X: r.MinX, Y: r.MinY}], rows[0]&1 == 1)
				require.NoError(t, world.WriteRows(r, rows))
				rewrite(want, r, func(p reference.Point) bool { return source[p] })
			}
			kept[world.Pattern()] = maps.Clone(want)
			n := rapid.IntRange(0, 5).Draw(t, "generations")
			require.NoError(t, world.Step(context.Background(), int64(n)))
			want = reference.Step(want, b, rule.Rule{}, n)
			require.Equal(t, want, reference.Of(world.Cells()))
		}
		world.Close()
		for p, cells := range kept {
			require.Equal(t, cells, reference.Of(p.Cells))
		}
	})
}

func TestEditsOutsideTheBoardAreRefused(t *testing.T) {
	world := emptyTorus(10, 10)
	require.ErrorIs(t, world.Set(10, 0, true), board.ErrRange)
	require.ErrorIs(t, world.Fill(board.Rect{MinX: -1, MaxX: 3, MaxY: 3}), board.ErrRange)
	require.ErrorContains(t, world.WriteRows(board.Rect{MaxX: 3, MaxY: 3}, make([]uint64, 2)), "words a row")
	require.False(t, world.Get(-1, 0))
	require.Zero(t, world.Cells().Population().Sign())
}

func TestAClosedWorldGivesErrors(t *testing.T) {
	world := emptyTorus(10, 10)
	require.NoError(t, world.Set(1, 1, true))
	world.Close()
	world.Close()
	require.ErrorContains(t, world.Step(t.Context(), 1), "closed")
	require.ErrorContains(t, world.Set(1, 1, true), "closed")
	_, err := world.Clone()
	require.ErrorContains(t, err, "closed")
	require.False(t, world.Get(1, 1))
}

func TestSettleStopsAtItsLimitAndRefusesChance(t *testing.T) {
	glider, err := life.Load("glider")
	require.NoError(t, err)
	world, err := life.New(glider, life.Options{})
	require.NoError(t, err)
	period, err := world.Settle(t.Context(), 100)
	require.NoError(t, err)
	require.Zero(t, period)
	want := reference.Step(reference.Of(glider.Cells), board.Board{}, rule.Rule{}, 100)
	require.Equal(t, want, reference.Of(world.Cells()))

	soup, err := life.Soup(8, 8, 0.5, 1)
	require.NoError(t, err)
	world, err = life.New(soup, life.Options{Chance: engine.Chance{Noise: 0.5}})
	require.NoError(t, err)
	_, err = world.Settle(t.Context(), 100)
	require.ErrorIs(t, err, errors.ErrUnsupported)
}

func TestSettleKeepsTheEnginesThatRan(t *testing.T) {
	// A soup and its ash suit different engines.
	soup, err := life.Soup(1024, 1024, 0.5, 1)
	require.NoError(t, err)
	world, err := life.New(soup, life.Options{})
	require.NoError(t, err)
	require.Equal(t, []string{"tiles"}, world.Engines())
	_, err = world.Settle(t.Context(), 20_000)
	require.NoError(t, err)
	require.Equal(t, "tiles", world.Engines()[0])
	require.Contains(t, world.Engines(), world.Info().Engine)
}

func BenchmarkStep(b *testing.B) {
	for name, flip := range map[string]bool{"alone": false, "after a flip": true} {
		b.Run(name, func(b *testing.B) {
			soup, err := life.Soup(100, 100, 0.5, 1)
			require.NoError(b, err)
			world, err := life.New(soup, life.Options{Engine: "tiles"})
			require.NoError(b, err)
			for i := int64(0); b.Loop(); i++ {
				if x, y := i%100, i*7%97; flip {
					check(world.Set(x, y, !world.Get(x, y)))
				}
				check(world.Step(b.Context(), 1))
			}
		})
	}
}

func BenchmarkSmallWorlds(b *testing.B) {
	glider, err := life.Load("glider")
	require.NoError(b, err)
	soup, err := life.Soup(100, 100, 0.5, 1)
	require.NoError(b, err)
	for name, p := range map[string]*pattern.Pattern{"tiles": soup, "sparse": glider, "hashlife": glider} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				world, err := life.New(p, life.Options{Engine: name})
				check(err)
				check(world.Step(b.Context(), 10))
			}
		})
	}
}
