package pool

import (
	"sync"
	"sync/atomic"
	"time"
)

// RoundTrip returns how long a word takes to reach another worker and come back, as
// measured at the first call. That is some 50 ns between cores that share a cache, and
// can be ten times as much between chips. It is 0 if the two did not have a CPU each.
var RoundTrip = sync.OnceValue(measureRoundTrip)

func measureRoundTrip() time.Duration {
	const (
		tries, trips = 4, 8
		// A trip that takes longer has waited for a CPU, which says nothing of distance.
		longest = 2 * time.Microsecond
	)
	if CPUs() < 2 {
		return 0
	}
	var shared struct {
		_    [CacheLine]byte
		turn atomic.Int32 // even for worker 0
		_    [CacheLine]byte
	}
	quickest, team := longest, NewTeam(2)
	team.Run(func(worker int) {
		for try := range int32(tries) {
			began := time.Now()
			for trip := range int32(trips) {
				mine := 2*(try*trips+trip) + int32(worker)
				team.Await(worker, func() bool { return shared.turn.Load() == mine })
				shared.turn.Store(mine + 1)
				team.Wake(1 - worker)
			}
			if worker == 0 && try > 0 { // the first has the other's start in it
				quickest = min(quickest, time.Since(began)/trips)
			}
		}
	})
	if quickest == longest {
		return 0
	}
	return quickest
}
