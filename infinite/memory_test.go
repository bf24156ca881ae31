package infinite_test

import (
	"runtime"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/engine"
	"github.com/life-torus/life-torus/infinite"
	"github.com/life-torus/life-torus/internal/testkit/enginetest"
	"github.com/life-torus/life-torus/internal/testkit/reference"
	"github.com/life-torus/life-torus/rule"
)

func TestAGliderFliesInConstantMemory(t *testing.T) {
	generations := 2_000_000
	if testing.Short() {
		generations = 200_000
	}
	liveHeap := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC() // pools are emptied by the second
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	glider := enginetest.Glider(-1, 1)
	e := start(t, glider.Cells(), engine.Config{})
	enginetest.Advance(t, e, 100_000)
	held, heap := e.Memory(), liveHeap()
	enginetest.Advance(t, e, generations-100_000)
	require.LessOrEqual(t, e.Memory(), held)
	require.Less(t, liveHeap(), heap+64<<10)
	enginetest.RequireCells(t, enginetest.Moved(glider, -int64(generations)/4, int64(generations)/4), e.Cells())
}

func TestGrowthStopsAtTheMemoryLimitOnAWholeGeneration(t *testing.T) {
	infinite.UseSmallTeams(t)
	seeds := rule.New(1<<2, 0)
	for _, b := range []board.Board{{}, {Kind: board.Torus, Width: 1001, Height: 1001}} {
		for limit := int64(3000); limit < 12_000; limit += 1100 {
			config := engine.Config{Board: b, Rule: seeds, MaxMemory: limit, Workers: int(limit % 3)}
			p := newPair(t, reference.Draw(0, 0, "OO.O", "O"), config)
			for range 2 {
				done, err := p.Step(t.Context(), 300)
				require.ErrorIs(t, err, board.ErrMemory)
				require.LessOrEqual(t, p.Memory(), limit)
				p.catchUp(done)
				p.requireCells(t)
			}
		}
	}
}

func TestSweepsKeepATravellerWithinASmallLimit(t *testing.T) {
	cells := enginetest.Union(enginetest.Glider(1, -1), enginetest.Moved(oscillators[2], -50, 0))
	p := newPair(t, cells, engine.Config{MaxMemory: 16 << 10})
	p.advance(t, 5001)
	p.requireCells(t)
}

func TestRefusesCellsBeyondTheMemoryLimit(t *testing.T) {
	var blocks []reference.Set
	for i := range int64(1000) {
		blocks = append(blocks, enginetest.Moved(oscillators[1], i<<20, -i<<20))
	}
	cells := enginetest.Union(blocks...)
	for _, limit := range []int64{1, 200, 50_000} {
		_, err := infinite.New(cells.Cells(), engine.Config{MaxMemory: limit})
		require.ErrorIs(t, err, board.ErrMemory)
	}
	p := newPair(t, cells, engine.Config{MaxMemory: 400 * int64(len(cells))})
	p.advance(t, 21)
	p.requireCells(t)
}

func TestMemoryIsGivenBackWhenCellsDie(t *testing.T) {
	shapes := []reference.Set{enginetest.Glider(-1, -1), enginetest.Moved(oscillators[3], 50, -50)}
	for i := range int64(10_000) {
		shapes = append(shapes, reference.Draw(100+i%100*50, i/100*50, "O", ".O", "..O"))
	}
	p := newPair(t, enginetest.Union(shapes...), engine.Config{})
	loaded := p.Memory()
	p.advance(t, 201)
	p.requireCells(t)
	require.Less(t, p.Memory(), loaded/4)
}

func TestASmallEngineIsSmall(t *testing.T) {
	const engines = 1000
	glider := enginetest.Glider(1, 1).Cells()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for range engines {
		enginetest.Advance(t, start(t, glider, engine.Config{Workers: 64}), 20)
	}
	runtime.ReadMemStats(&after)
	require.Less(t, (after.TotalAlloc-before.TotalAlloc)/engines, uint64(32<<10))
}
