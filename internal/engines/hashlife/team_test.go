package hashlife

import (
	"context"
	"maps"
	"math/rand/v2"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/engine"
	"github.com/life-torus/life-torus/internal/testkit/enginetest"
	"github.com/life-torus/life-torus/internal/testkit/reference"
	"github.com/life-torus/life-torus/rule"
)

// chaosLength is one leap, which a team has time to share.
const chaosLength = 256

// chaos returns every generation of a soup up to chaosLength.
var chaos = sync.OnceValue(func() []reference.Set {
	all := []reference.Set{enginetest.Scatter(board.Rect{MinX: -48, MinY: -48, MaxX: 48, MaxY: 48}, 0.4, 7)}
	for generation := range chaosLength {
		all = append(all, reference.Step(all[generation], board.Board{}, rule.Rule{}, 1))
	}
	return all
})

// useThreads lets several helpers be awake at once, even on a machine with few CPUs.
// There the system also stops them at any instruction.
func useThreads(t *testing.T) {
	const threads = 6
	before := runtime.GOMAXPROCS(max(threads, runtime.GOMAXPROCS(0)))
	t.Cleanup(func() { runtime.GOMAXPROCS(before) })
}

func TestAnyTeamGivesTheSameCellsThroughCollections(t *testing.T) {
	useThreads(t)
	const limit = 200 << 10
	for _, kernel := range []string{"auto", "generic"} {
		for _, workers := range []int{1, 2, 5, 16} {
			for _, maxMemory := range []int64{0, limit} {
				config := engine.Config{Kernel: kernel, Workers: workers, MaxMemory: maxMemory}
				e := startedOn(t, chaos()[0].Cells(), config)
				enginetest.Advance(t, e, chaosLength)
				enginetest.RequireCells(t, chaos()[chaosLength], e.Cells())
				require.Equal(t, workers, e.Info().Workers)
				if maxMemory == limit {
					require.Positive(t, e.collections)
					require.LessOrEqual(t, e.Memory(), maxMemory)
				}
			}
		}
	}
}

func TestAWideLeapGetsATeamHalfway(t *testing.T) {
	useThreads(t)
	const generations = 64
	soup := enginetest.Scatter(board.Rect{MaxX: 1024, MaxY: 1024}, 0.1, 1)
	e := startedOn(t, soup.Cells(), engine.Config{})
	enginetest.Advance(t, e, generations)
	require.Greater(t, e.Info().Workers, 1)

	// The reference is slow, so it steps only what can reach the middle of the soup.
	around := func(r int64) board.Rect {
		return board.Rect{MinX: 512 - r, MinY: 512 - r, MaxX: 512 + r, MaxY: 512 + r}
	}
	middle, cone := around(32), around(32+generations)
	want := reference.Step(within(soup, cone), board.Board{}, rule.Rule{}, generations)
	require.Equal(t, within(want, middle), within(reference.Of(e.Cells()), middle))
}

func within(cells reference.Set, r board.Rect) reference.Set {
	inside := maps.Clone(cells)
	maps.DeleteFunc(inside, func(p reference.Point, _ bool) bool { return !r.Contains(p.X, p.Y) })
	return inside
}

func TestASmallJobHasOneWorker(t *testing.T) {
	e := startedOn(t, enginetest.Glider(1, 1).Cells(), engine.Config{})
	enginetest.Advance(t, e, 64)
	require.Equal(t, 1, e.Info().Workers)
}

// countdown is cancelled once it has been asked that many times.
type countdown struct {
	context.Context
	looks  int
	panics bool // at that moment, instead
	asked  atomic.Int64
}

func (c *countdown) Err() error {
	switch late := c.asked.Add(1) - int64(c.looks); {
	case late == 1 && c.panics:
		panic("the countdown is over")
	case late > 0 && !c.panics:
		return context.Canceled
	}
	return nil
}

func TestAnyWorkersPanicReachesTheCaller(t *testing.T) {
	useThreads(t)
	for looks := 2; looks <= 32; looks *= 2 {
		e := startedOn(t, chaos()[0].Cells(), engine.Config{Workers: 4})
		ctx := &countdown{Context: t.Context(), looks: looks, panics: true}
		require.Panics(t, func() { _, _ = e.Step(ctx, chaosLength) }, "after %d looks", looks)
	}
}

func TestCancellingAtAnyMomentLosesNothing(t *testing.T) {
	useThreads(t)
	random := rand.New(rand.NewPCG(1, 2))
	for _, workers := range []int{1, 2, 4} {
		for _, limit := range []int64{0, 200 << 10} {
			e := startedOn(t, chaos()[0].Cells(), engine.Config{Workers: workers, MaxMemory: limit})
			generation, cancelled := 0, 0
			for looks := 8; generation < chaosLength; looks += looks / 4 {
				ctx := &countdown{Context: t.Context(), looks: random.IntN(looks)}
				done, err := e.Step(ctx, int64(min(chaosLength-generation, 1+random.IntN(100))))
				if err != nil {
					require.ErrorIs(t, err, context.Canceled)
					cancelled++
				}
				generation += int(done)
				enginetest.RequireCells(t, chaos()[generation], e.Cells())
			}
			require.Greater(t, cancelled, 5)
		}
	}
}

func TestACancelledLeapIsTakenUpAgain(t *testing.T) {
	e := startedOn(t, chaos()[0].Cells(), engine.Config{Workers: 1})
	attempts := 0
	for done := int64(0); done == 0; attempts++ {
		require.Less(t, attempts, 1000)
		done, _ = e.Step(&countdown{Context: t.Context(), looks: 20}, chaosLength)
	}
	require.Greater(t, attempts, 2, "or else no attempt needed another's work")
	enginetest.RequireCells(t, chaos()[chaosLength], e.Cells())
}

// Under Seeds a soup grows for ever, so that no long leap could end.
func explosion(t *testing.T) *Engine {
	soup := enginetest.Scatter(board.Rect{MaxX: 16, MaxY: 16}, 0.4, 1)
	return startedOn(t, soup.Cells(), engine.Config{Rule: rule.New(1<<2, 0), MaxMemory: 256 << 20})
}

func TestAStepWithADeadlineAdvances(t *testing.T) {
	e := explosion(t)
	// Only a machine that is otherwise busy needs a second try.
	for timeout := 200 * time.Millisecond; ; timeout *= 2 {
		require.Less(t, timeout, time.Minute)
		ctx, cancel := context.WithTimeout(t.Context(), timeout)
		done, err := e.Step(ctx, 1<<40)
		cancel()
		require.ErrorIs(t, err, context.DeadlineExceeded)
		if done > 0 {
			return
		}
	}
}

func TestAWatchedStepShowsItsProgress(t *testing.T) {
	e := explosion(t)
	e.Watch(5 * time.Millisecond)
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		for e.Progress() < 20 && ctx.Err() == nil {
			time.Sleep(time.Millisecond)
		}
		cancel()
	}()
	done, err := e.Step(ctx, 1<<40)
	require.ErrorIs(t, err, context.Canceled)
	require.GreaterOrEqual(t, done, int64(20))
	require.Zero(t, e.Progress())
}
