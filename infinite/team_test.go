package infinite_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"runtime"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/engine"
	"github.com/life-torus/life-torus/infinite"
	"github.com/life-torus/life-torus/internal/testkit/enginetest"
	"github.com/life-torus/life-torus/internal/testkit/reference"
	"github.com/life-torus/life-torus/rule"
)

// impatient is cancelled once it has been asked a few times.
type impatient struct {
	context.Context
	asks atomic.Int64
}

func cancelledAfter(asks int) context.Context {
	c := &impatient{Context: context.Background()}
	c.asks.Store(int64(asks))
	return c
}

func (c *impatient) Err() error {
	if c.asks.Add(-1) < 0 {
		return context.Canceled
	}
	return nil
}

func delayAtRandom() {
	switch n := rand.IntN(200); {
	case n == 0:
		time.Sleep(time.Duration(rand.IntN(200)) * time.Microsecond)
	case n < 40:
		runtime.Gosched()
	}
}

// Each step is cancelled at a later look at the context than the one before: between
// rounds, and after any batch. Some cancelled rounds are edited before they go on.
func TestTeamsWithDelaysAndCancellation(t *testing.T) {
	infinite.UseSmallTeams(t)
	infinite.KeepWorkers(t)
	infinite.AroundTasks(t, func(task func()) {
		delayAtRandom()
		task()
		delayAtRandom()
	})
	var soups []reference.Set
	for i := range int64(12) {
		soups = append(soups, enginetest.Scatter(around(i%4*256, i/4*256, 5), 0.4, uint64(i)))
	}
	boards := []board.Board{
		{}, {Kind: board.Torus, Width: 801, Height: 603}, {Kind: board.Klein, Width: 801, Height: 603},
	}
	for _, b := range boards {
		for _, workers := range []int{2, 3, 64} {
			// The race detector sees only into the generic kernel.
			config := engine.Config{Board: b, Workers: workers, Kernel: "generic"}
			p := newPair(t, wrapped(b, enginetest.Union(soups...)), config)
			for asks := range 40 {
				done, err := p.Step(cancelledAfter(asks), 11)
				require.True(t, done == 11 && err == nil || errors.Is(err, context.Canceled), err)
				p.catchUp(done)
				p.requirePopulation(t)
				if asks%3 == 0 {
					r := around(256, 256, 9)
					p.edit(t, r, enginetest.Scatter(r, 0.3, uint64(asks)), board.Xor)
				}
			}
			p.requireCells(t)
			require.Greater(t, p.Info().Workers, workers/4+workers%2)
		}
	}
}

// A round over very many tiles is left half done when it is cancelled.
func TestCancelledInTheMiddleOfARound(t *testing.T) {
	if testing.Short() {
		t.Skip("needs a large board")
	}
	fleet := func(generation int64) reference.Set {
		var gliders []reference.Set
		one := reference.Step(enginetest.Glider(1, 1), board.Board{}, rule.Rule{}, int(generation))
		for i := range int64(20_000) {
			gliders = append(gliders, enginetest.Moved(one, i%150*49, i/150*49))
		}
		return enginetest.Union(gliders...)
	}
	for _, workers := range []int{1, 2} {
		e, generation := start(t, fleet(0).Cells(), engine.Config{Workers: workers}), int64(1)
		enginetest.Advance(t, e, 1)
		for _, asks := range []int{1, 4, 7} {
			done, err := e.Step(cancelledAfter(asks), 1000)
			require.ErrorIs(t, err, context.Canceled)
			enginetest.Advance(t, e, 1)
			generation += done + 1
			enginetest.RequireCells(t, fleet(generation), e.Cells())
		}
	}
}

func TestAWorkersPanicReachesTheCaller(t *testing.T) {
	infinite.UseSmallTeams(t)
	e := start(t, enginetest.Scatter(around(0, 0, 60), 0.4, 1).Cells(), engine.Config{Workers: 4})
	var tasks atomic.Int64
	infinite.AroundTasks(t, func(task func()) {
		if tasks.Add(1) == 7 {
			panic("broken")
		}
		task()
	})
	require.Panics(t, func() { _, _ = e.Step(t.Context(), 100) })
}

func TestDistantCoresShareOnlyLargePatterns(t *testing.T) {
	const far = 500 * time.Nanosecond
	infinite.KeepWorkers(t)
	for _, c := range []struct {
		roundTrip time.Duration
		radius    int64
		rule      string
		workers   int
	}{
		{0, 250, "Life", 2},
		{far, 250, "Life", 1},
		{far, 400, "Life", 2},
		{far, 250, "B3-ej6e/S234i", 2}, // whose visits take longer
	} {
		r, err := rule.Parse(c.rule)
		require.NoError(t, err)
		infinite.UseRoundTrip(t, c.roundTrip)
		soup := enginetest.Scatter(around(0, 0, c.radius), 0.3, 1)
		e := start(t, soup.Cells(), engine.Config{Rule: r, Workers: 2, Kernel: "generic"})
		enginetest.Advance(t, e, 8)
		require.Equal(t, c.workers, e.Info().Workers, c)
	}
}
