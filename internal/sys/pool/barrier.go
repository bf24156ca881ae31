package pool

import (
	"sync"
	"sync/atomic"
)

// Barrier is where a whole team meets between the phases of its work.
type Barrier struct {
	workers int32
	spins   bool // every worker can have a CPU
	wake    sync.Cond

	_       [CacheLine]byte
	arrived atomic.Int32

	_         [CacheLine]byte // the rest is what waiting workers read
	meeting   atomic.Uint32
	asleep    atomic.Int32
	abandoned atomic.Bool
	_         [CacheLine]byte
}

// NewBarrier returns a barrier for a team of that many workers.
func NewBarrier(workers int) *Barrier {
	return &Barrier{workers: int32(workers), spins: workers <= CPUs(), wake: sync.Cond{L: new(sync.Mutex)}}
}

// Run is the package's Run for workers that meet at b. If one panics, the others
// are unwound from their next Wait, and b cannot be used again.
func (b *Barrier) Run(work func(worker int)) {
	Run(int(b.workers), func(worker int) {
		returned := false
		defer func() {
			// The first to panic goes on doing so, and those that follow stop here.
			if !returned && b.abandoned.Swap(true) {
				_ = recover()
			}
			if !returned {
				b.wakeAll()
			}
		}()
		work(worker)
		returned = true
	})
}

// Wait returns once every worker has called it. What any did before its call is
// visible to all afterwards.
func (b *Barrier) Wait() {
	if b.workers == 1 {
		return
	}
	meeting := b.meeting.Load()
	if b.arrived.Add(1) == b.workers {
		b.arrived.Store(0)
		b.meeting.Add(1)
		b.wakeAll()
		return
	}
	over := func() bool { return b.meeting.Load() != meeting || b.abandoned.Load() }
	if !b.spins || !Spin(over) {
		b.sleepUntil(over)
	}
	if b.abandoned.Load() {
		panic(errAbandoned)
	}
}

func (b *Barrier) sleepUntil(over func() bool) {
	b.wake.L.Lock()
	defer b.wake.L.Unlock()
	b.asleep.Add(1)
	for !over() {
		b.wake.Wait()
	}
	b.asleep.Add(-1)
}

func (b *Barrier) wakeAll() {
	if b.asleep.Load() > 0 {
		b.wake.L.Lock()
		b.wake.Broadcast()
		b.wake.L.Unlock()
	}
}
