package pool

import (
	"sync"
	"sync/atomic"
)

// Barrier is where a team meets between the phases of its work.
type Barrier struct {
	workers int32
	spins   int
	arrived atomic.Int32
	meeting atomic.Uint32
	asleep  atomic.Int32
	wake    sync.Cond
}

// NewBarrier returns a barrier for a team of that many workers.
func NewBarrier(workers int) *Barrier {
	b := &Barrier{workers: int32(workers), wake: sync.Cond{L: new(sync.Mutex)}}
	// Waking a thread takes tens of microseconds, often longer than the wait
	// itself. But a worker without a CPU of its own must not hold up another.
	if workers <= CPUs() {
		b.spins = 1 << 18
	}
	return b
}

// Wait returns once every worker has called it. What any did before its call is
// visible to all afterwards.
func (b *Barrier) Wait() {
	if b.workers == 1 {
		return
	}
	meeting := b.meeting.Load()
	if b.arrive() {
		return
	}
	for range b.spins {
		if b.meeting.Load() != meeting {
			return
		}
	}
	b.wake.L.Lock()
	b.asleep.Add(1)
	for b.meeting.Load() == meeting {
		b.wake.Wait()
	}
	b.asleep.Add(-1)
	b.wake.L.Unlock()
}

// arrive counts a worker in without waiting, and reports whether it was the last.
func (b *Barrier) arrive() (last bool) {
	if b.arrived.Add(1) != b.workers {
		return false
	}
	b.arrived.Store(0)
	b.meeting.Add(1)
	if b.asleep.Load() > 0 {
		b.wake.L.Lock()
		b.wake.Broadcast()
		b.wake.L.Unlock()
	}
	return true
}
