package pool

import (
	"sync"
	"sync/atomic"
	"time"
)

// spinFor is about what it costs to sleep and be woken. Spinning for longer would
// keep the CPU from a worker that another process has displaced.
const spinFor = 50 * time.Microsecond

// seat is where one worker sleeps.
type seat struct {
	asleep atomic.Bool
	lock   sync.Mutex
	woken  sync.Cond
	_      [CacheLine]byte
}

// Await returns once ready reports true. Only that worker may call it. ready
// must read atomics, and whoever makes it true must then call Wake.
func (t *Team) Await(worker int, ready func() bool) {
	t.await(worker, func() bool { return t.failure.Load() != nil || ready() })
	if t.failure.Load() != nil {
		panic(errAbandoned)
	}
}

func (t *Team) await(worker int, ready func() bool) {
	if ready() || t.spins && spin(spinFor, ready) {
		return
	}
	s := &t.seats[worker]
	s.lock.Lock()
	defer s.lock.Unlock()
	for {
		s.asleep.Store(true)
		if ready() {
			s.asleep.Store(false)
			return
		}
		s.woken.Wait()
	}
}

// Wake makes a worker look again at what it awaits. For one that is not asleep
// it costs a load.
func (t *Team) Wake(worker int) {
	s := &t.seats[worker]
	if s.asleep.Load() {
		s.lock.Lock()
		s.asleep.Store(false)
		s.woken.Signal()
		s.lock.Unlock()
	}
}

// Asleep reports whether a worker needs waking.
func (t *Team) Asleep(worker int) bool { return t.seats[worker].asleep.Load() }

// Spins reports whether every worker can have a CPU, and so waits awake at first.
func (t *Team) Spins() bool { return t.spins }

// WakeAll wakes every worker.
func (t *Team) WakeAll() {
	for worker := range t.seats {
		t.Wake(worker)
	}
}

// spin reports whether ready became true within about that time.
func spin(patience time.Duration, ready func() bool) bool {
	const looks = 16 // for each at the clock
	for began := time.Now(); time.Since(began) < patience; {
		for range looks {
			if ready() {
				return true
			}
			pause()
		}
	}
	return false
}
