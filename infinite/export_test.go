package infinite

import (
	"math/rand/v2"
	"runtime"
	"testing"
	"time"
)

// Side is a tile's, in cells.
const Side = side

// UseSmallTeams makes a few awake tiles enough for an owner, and lets a round be
// cancelled after any batch, until the test ends.
func UseSmallTeams(tb testing.TB) {
	oldGrain, oldVisits, oldBatches := grain, regroupVisits, batchesPerLook
	grain, regroupVisits, batchesPerLook = 1, 0, 1
	tb.Cleanup(func() { grain, regroupVisits, batchesPerLook = oldGrain, oldVisits, oldBatches })
}

// UseFewIslands lets even a few scattered cells be islands, until the test ends.
func UseFewIslands(tb testing.TB) {
	old := fewestIslands
	fewestIslands = 1
	tb.Cleanup(func() { fewestIslands = old })
}

// Islands returns how many islands have not moved into tiles.
func (e *Engine) Islands() (n int) {
	for _, i := range e.islands.list {
		n += count(i.history != 0)
	}
	return n
}

// DelayWorkers holds up a team's workers at random, until the test ends.
func DelayWorkers(tb testing.TB) {
	beforeTask = func() {
		switch rand.IntN(40) {
		case 0:
			time.Sleep(time.Duration(rand.IntN(200)) * time.Microsecond)
		case 1, 2, 3, 4, 5, 6, 7, 8:
			runtime.Gosched()
		}
	}
	tb.Cleanup(func() { beforeTask = nil })
}
