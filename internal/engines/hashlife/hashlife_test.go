package hashlife

import (
	"math/big"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/engine"
	"github.com/life-torus/life-torus/internal/testkit/enginetest"
	"github.com/life-torus/life-torus/internal/testkit/property"
	"github.com/life-torus/life-torus/internal/testkit/reference"
	"github.com/life-torus/life-torus/rule"
)

func conform(t *testing.T, start func(board.Cells, engine.Config) (*Engine, error)) {
	enginetest.Run(t, enginetest.Subject{
		New: func(cells board.Cells, config engine.Config) (engine.Engine, error) {
			return start(cells, config)
		},
		Kinds:       []board.Kind{board.Infinite},
		UnboundedB0: true,
	})
}

func TestConformance(t *testing.T) { conform(t, New) }

func TestConformanceInLittleMemory(t *testing.T) {
	conform(t, func(cells board.Cells, config engine.Config) (*Engine, error) {
		config.MaxMemory = 64 << 10
		return New(cells, config)
	})
}

func TestConformanceWithNoCache(t *testing.T) {
	conform(t, func(cells board.Cells, config engine.Config) (*Engine, error) {
		e, err := New(cells, config)
		if err == nil {
			e.SetCacheBudget(0)
		}
		return e, err
	})
}

func startedOn(t require.TestingT, cells board.Cells, config engine.Config) *Engine {
	e, err := New(cells, config)
	require.NoError(t, err)
	return e
}

func TestCollectingChangesNoCell(t *testing.T) {
	const limit, generations = 80 << 10, 1023
	soup := enginetest.Scatter(board.Rect{MinX: -32, MinY: -32, MaxX: 32, MaxY: 32}, 0.4, 1)
	want := reference.Step(soup, board.Board{}, rule.Rule{}, generations)

	roomy := startedOn(t, soup.Cells(), engine.Config{})
	enginetest.Advance(t, roomy, generations)
	require.Greater(t, roomy.Memory(), int64(4*limit), "or else the limit would force no collection")
	enginetest.RequireCells(t, want, roomy.Cells())

	for _, kernel := range []string{"auto", "generic"} {
		limited := startedOn(t, soup.Cells(), engine.Config{Kernel: kernel, MaxMemory: limit})
		budgeted := startedOn(t, soup.Cells(), engine.Config{Kernel: kernel})
		budgeted.SetCacheBudget(limit)
		for e, most := range map[*Engine]int64{limited: limit, budgeted: 3 * limit} {
			enginetest.Advance(t, e, generations)
			require.LessOrEqual(t, e.Memory(), most)
			enginetest.RequireCells(t, want, e.Cells())
		}
	}
}

func TestPublishedFiguresInLittleMemory(t *testing.T) {
	acorn := reference.Draw(0, 0, ".O", "...O", "OO..OOO")
	for _, limit := range []int64{64 << 10, 150_000, 1 << 20} {
		e := startedOn(t, acorn.Cells(), engine.Config{MaxMemory: limit})
		enginetest.Advance(t, e, 5206)
		require.EqualValues(t, 633, e.Cells().Population().Int64())
		require.LessOrEqual(t, e.Memory(), limit)
	}
}

func TestGrowthStopsAtTheMemoryLimitOnAWholeGeneration(t *testing.T) {
	seeds, want := rule.New(1<<2, 0), enginetest.Scatter(board.Rect{MaxX: 8, MaxY: 8}, 0.4, 1)
	e := startedOn(t, want.Cells(), engine.Config{Rule: seeds, MaxMemory: 48 << 10})
	for range 2 {
		done, err := e.Step(t.Context(), 512)
		require.ErrorIs(t, err, board.ErrMemory)
		want = reference.Step(want, board.Board{}, seeds, int(done))
		enginetest.RequireCells(t, want, e.Cells())
	}
}

func TestAGliderJumpsAnyDistance(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		sign := rapid.SampledFrom([]int64{1, -1})
		dx, dy := sign.Draw(t, "dx"), sign.Draw(t, "dy")
		want := enginetest.Glider(dx, dy)
		limit := rapid.SampledFrom([]int64{0, 4 << 20}).Draw(t, "limit")
		e := startedOn(t, want.Cells(), engine.Config{MaxMemory: limit})
		for _, n := range rapid.SliceOfN(rapid.Int64Range(0, board.Limit/4), 1, 3).Draw(t, "steps") {
			enginetest.Advance(t, e, int(n))
			want = enginetest.Moved(reference.Step(want, board.Board{}, rule.Rule{}, int(n%4)), n/4*dx, n/4*dy)
			enginetest.RequireCells(t, want, e.Cells())
		}
	})
}

// Under B1357/S1357, one cell becomes eight copies of itself for each bit of the
// generation, as long as those bits are too far apart for the copies to touch.
func TestPopulationsBeyond64Bits(t *testing.T) {
	const odd = 1<<1 | 1<<3 | 1<<5 | 1<<7
	cell, replicator := reference.Draw(0, 0, "O"), rule.New(odd, odd)
	require.Len(t, reference.Step(cell, board.Board{}, replicator, 1+4+16), 8*8*8)
	e := startedOn(t, cell.Cells(), engine.Config{Rule: replicator})
	for bit := range 30 {
		enginetest.Advance(t, e, 1<<(2*bit))
		require.Equal(t, new(big.Int).Lsh(big.NewInt(8), uint(3*bit)).String(), e.Cells().Population().String())
	}
}
