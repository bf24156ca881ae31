package life_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/engine"
	"github.com/life-torus/life-torus/internal/kernel"
	"github.com/life-torus/life-torus/internal/testkit/enginetest"
	"github.com/life-torus/life-torus/internal/testkit/property"
	"github.com/life-torus/life-torus/rule"
)

func batchOfSoups(t require.TestingT, b board.Board, count int) *life.Batch {
	batch := &life.Batch{Board: b}
	for seed := range uint64(count) {
		soup, err := life.Soup(int(b.Width), int(b.Height), 0.5, seed)
		require.NoError(t, err)
		require.NoError(t, batch.Add(soup.Cells))
	}
	return batch
}

func drawBatch(t *rapid.T, side *rapid.Generator[int64], byChance bool) *life.Batch {
	kinds := []board.Kind{board.Torus, board.Plane, board.ShiftedTorus, board.Klein, board.CrossSurface, board.Sphere}
	shape := enginetest.DrawBoard(t, rapid.SampledFrom(kinds).Draw(t, "kind"), side)
	b := batchOfSoups(t, shape, rapid.IntRange(0, int(min(40, 3+6000/(shape.Width*shape.Height)))).Draw(t, "boards"))
	if rapid.IntRange(0, 2).Draw(t, "other rule") == 0 {
		b.Rule = enginetest.DrawRule(t, true)
	}
	b.First = rapid.Int64Range(0, 3).Draw(t, "first")
	b.Options = life.Options{
		Kernel:  rapid.SampledFrom(kernel.Available()).Draw(t, "kernel").String(),
		Workers: rapid.IntRange(0, 3).Draw(t, "workers"),
		Engine:  rapid.SampledFrom([]string{"", "", "", "tiles"}).Draw(t, "engine"),
	}
	if byChance && rapid.Bool().Draw(t, "by chance") {
		b.Options.Chance = engine.Chance{Skip: 0.25, Noise: 0.003, Seed: rapid.Uint64().Draw(t, "seed")}
	}
	return b
}

var anySide = rapid.OneOf(rapid.Int64Range(1, 9), rapid.Int64Range(1, 9), rapid.Int64Range(60, 135))

func worldOfBoard(t *rapid.T, b *life.Batch, i int) *life.World {
	chance := b.Options.Chance
	chance.Seed += uint64(b.First) + uint64(i)
	w, err := life.New(b.Pattern(i), life.Options{Chance: chance, Workers: 1})
	require.NoError(t, err)
	return w
}

func appendCells(all []byte, w *life.World) []byte {
	b := w.View().Board
	cells := make([]byte, b.Width*b.Height)
	for x, y := range board.Points(w.Cells(), b.Rect()) {
		cells[y*b.Width+x] = 1
	}
	return append(all, cells...)
}

func checkBatchSteps(t *rapid.T, b *life.Batch, count *rapid.Generator[int64]) {
	counts := rapid.SampledFrom([]int{1, b.Len()}).Draw(t, "counts")
	n := rapid.SliceOfN(count, counts, counts).Draw(t, "n")
	want := []byte{}
	for i := range b.Len() {
		w := worldOfBoard(t, b, i)
		require.NoError(t, w.Step(t.Context(), n[i%len(n)]))
		want = appendCells(want, w)
	}
	before, got := slices.Clone(b.Cells), make([]byte, len(b.Cells))
	require.NoError(t, b.Step(t.Context(), got, n...))
	require.Equal(t, want, got)
	require.Equal(t, before, b.Cells)
	require.NoError(t, b.Step(t.Context(), b.Cells, n...))
	require.True(t, slices.Equal(want, b.Cells), "in place")
}

func TestBatchStepsAsWorldsDo(t *testing.T) {
	property.Check(t, func(t *rapid.T) { checkBatchSteps(t, drawBatch(t, anySide, true), rapid.Int64Range(0, 9)) })
}

func TestBatchSkipsPeriods(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		b := drawBatch(t, rapid.Int64Range(1, 4), false)
		b.Options.Engine = "" // the other would step every generation
		b.Cells = b.Cells[:min(b.Len(), 10)*int(b.Board.Width*b.Board.Height)]
		checkBatchSteps(t, b, rapid.Int64Range(4090, 4200))
	})
	glider, err := life.Load("glider")
	require.NoError(t, err)
	b := life.Batch{Board: board.Board{Kind: board.Torus, Width: 8, Height: 8}}
	require.NoError(t, b.Add(glider.Cells))
	const lap = 4 * 8
	after := make([]byte, len(b.Cells))
	require.NoError(t, b.Step(t.Context(), after, lap*1e15))
	require.Equal(t, b.Cells, after)
}

func TestBatchSettlesAsWorldsDo(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		b, limit := drawBatch(t, rapid.Int64Range(1, 9), false), rapid.Int64Range(0, 100).Draw(t, "limit")
		want, wantCells := []life.Settling{}, []byte{}
		for i := range b.Len() {
			w := worldOfBoard(t, b, i)
			period, err := w.Settle(t.Context(), limit)
			require.NoError(t, err)
			want = append(want, life.Settling{Generation: w.Generation(), Population: w.Cells().Population().Int64(), Period: period})
			wantCells = appendCells(wantCells, w)
		}
		cells := make([]byte, len(b.Cells))
		got, err := b.Settle(t.Context(), cells, limit)
		require.NoError(t, err)
		require.Equal(t, want, got)
		require.Equal(t, wantCells, cells)
	})
}

func TestBatchIsSeenOnTheWayAsWorldsAre(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		b := drawBatch(t, anySide, true)
		generations := rapid.SliceOfNDistinct(rapid.Int64Range(0, 6), 0, 3, rapid.ID).Draw(t, "generations")
		slices.Sort(generations)
		want, wantCells := []life.Counts{}, []byte{}
		for i := range b.Len() {
			w := worldOfBoard(t, b, i)
			for _, generation := range generations {
				var c life.Counts
				for w.Generation() < generation {
					births, deaths, err := w.Turnover(t.Context())
					require.NoError(t, err)
					c = life.Counts{Births: births.Int64(), Deaths: deaths.Int64()}
				}
				c.Population = w.Cells().Population().Int64()
				want = append(want, c)
				wantCells = appendCells(wantCells, w)
			}
		}
		got, err := b.Series(t.Context(), generations, true)
		require.NoError(t, err)
		require.Equal(t, want, got)
		cells := make([]byte, len(wantCells))
		require.NoError(t, b.Trajectory(t.Context(), cells, generations))
		require.Equal(t, wantCells, cells)
	})
}

func TestBatchNamesItsFirstBadBoard(t *testing.T) {
	for _, name := range []string{"", "tiles"} {
		b := batchOfSoups(t, board.Board{Kind: board.Torus, Width: 5, Height: 4}, 300)
		b.Options = life.Options{Engine: name, Workers: 2}
		b.First = 1000
		b.Cells[123*20+7] = 2
		b.Cells[200*20] = 9
		const want = "board 1123: cells must be 0 or 1, but the one in row 1, column 2 is 2"
		assert.EqualError(t, b.Step(t.Context(), make([]byte, len(b.Cells)), 1), want)
		_, err := b.Settle(t.Context(), nil, 10)
		assert.EqualError(t, err, want)
	}
}

func TestBatchRefuses(t *testing.T) {
	b := batchOfSoups(t, board.Board{Kind: board.Torus, Width: 2, Height: 2}, 3)
	assert.ErrorContains(t, b.Step(t.Context(), b.Cells, 1, 2), "2 counts of generations for 3 boards")
	assert.ErrorContains(t, b.Step(t.Context(), b.Cells, 1, -2, 1), "board 1: out of range")
	assert.ErrorContains(t, b.Step(t.Context(), nil, 1), "the result has 12 cells")
	assert.ErrorContains(t, b.Trajectory(t.Context(), nil, []int64{2, 2}), "must rise")
	assert.ErrorIs(t, b.Add(board.NewList([]board.Word{board.Cell(2, 0)})), board.ErrRange)
	b.Options.Chance.Noise = 0.1
	_, err := b.Settle(t.Context(), nil, 5)
	assert.ErrorIs(t, err, errors.ErrUnsupported)
	b.Cells = b.Cells[:11]
	assert.ErrorContains(t, b.Step(t.Context(), b.Cells, 1), "no whole number of 2x2 boards")
	assert.ErrorIs(t, new(life.Batch).Step(t.Context(), nil, 1), errors.ErrUnsupported)
}

func TestBatchKeepsStates(t *testing.T) {
	// A lone cell dies: it fades under Brian's Brain, and leaves a mark under LifeHistory.
	for name, want := range map[string][]byte{"B2/S/C3": {0, 2, 0}, "LifeHistory": {0, 2, 2}} {
		r, err := rule.Parse(name)
		require.NoError(t, err)
		b := life.Batch{Cells: []byte{0, 1, 2}, Board: board.Board{Kind: board.Plane, Width: 3, Height: 1}, Rule: r}
		require.NoError(t, b.Add(b.Pattern(0).Cells))
		got := make([]byte, 6)
		require.NoError(t, b.Step(t.Context(), got, 1, 0))
		assert.Equal(t, append(want, 0, 1, 2), got, name)
		b.Cells[4] = 9
		assert.ErrorContains(t, b.Step(t.Context(), got, 1), "board 1: ", name)
	}
}

func TestBatchCanBeCancelled(t *testing.T) {
	b := batchOfSoups(t, board.Board{Kind: board.Torus, Width: 20, Height: 20}, 20)
	b.Options.Chance.Noise = 0.1
	ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
	defer cancel()
	assert.ErrorIs(t, b.Step(ctx, b.Cells, 1e15), context.DeadlineExceeded)
}

// The way that a Batch picks should never be much slower than Worlds, which "tiles" forces.
func BenchmarkBatch(b *testing.B) {
	for _, side := range []int64{3, 8, 25, 64, 100, 128, 256, 512} {
		for _, boards := range []int{1, 4, 100, 1e4, 1e6} {
			for _, n := range []int64{1, 100, 3000} {
				for _, name := range []string{"auto", "tiles"} {
					cells := side * side * int64(boards)
					if cells > 1<<27 || cells*n > 1e10 || name == "tiles" && boards > 100 {
						continue
					}
					b.Run(fmt.Sprintf("side=%d/boards=%d/n=%d/%s", side, boards, n, name), func(b *testing.B) {
						batch := batchOfSoups(b, board.Board{Kind: board.Torus, Width: side, Height: side}, min(boards, 100))
						batch.Cells = slices.Repeat(batch.Cells, max(1, boards/100))
						batch.Options = life.Options{Engine: name, Workers: 1}
						to := slices.Clone(batch.Cells)
						for b.Loop() {
							require.NoError(b, batch.Step(b.Context(), to, n))
						}
						b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*boards), "ns/board")
					})
				}
			}
		}
	}
}
