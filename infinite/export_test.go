package infinite

import (
	"testing"
	"time"
)

// Side is a tile's, in cells.
const Side = side

// UseSmallTeams makes a few awake tiles enough for an owner, and lets a round be
// cancelled after any batch, until the test ends.
func UseSmallTeams(tb testing.TB) {
	oldEach, oldVisits, oldBatches := visitsPerOwner, regroupVisits, batchesPerLook
	visitsPerOwner, regroupVisits, batchesPerLook = 1, 0, 1
	tb.Cleanup(func() { visitsPerOwner, regroupVisits, batchesPerLook = oldEach, oldVisits, oldBatches })
	UseRoundTrip(tb, 0)
}

// UseRoundTrip has the workers seem that far apart, until the test ends.
func UseRoundTrip(tb testing.TB, d time.Duration) {
	old := roundTrip
	roundTrip = func() time.Duration { return d }
	tb.Cleanup(func() { roundTrip = old })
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

// AroundTasks has each task of a team run by around, until the test ends.
func AroundTasks(tb testing.TB, around func(task func())) {
	old := runTask
	runTask = func(t task, o *owner) { around(func() { t(o) }) }
	tb.Cleanup(func() { runTask = old })
}

// KeepWorkers has every owner keep its worker however busy the CPUs are, until the test ends.
func KeepWorkers(tb testing.TB) {
	ignoresContention = true
	tb.Cleanup(func() { ignoresContention = false })
}

// Awake returns the number of tiles that the coming round lists.
func (e *Engine) Awake() int { return e.awakeIn(e.layer.other()) }
