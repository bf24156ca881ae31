package pool

import (
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

// lingerFor is how long a hand waits for another task before it ends. Getting a
// new goroutine onto an idle CPU takes about as long, which is more than a
// generation of most boards.
const lingerFor = 100 * time.Microsecond

// task is one worker's part of a Run.
type task struct {
	work   func(worker int)
	worker int
	end    *Barrier
}

// hand is a goroutine that takes one task after another.
type hand struct {
	task atomic.Pointer[task]
	_    [120]byte // each spins on a cache line of its own
}

// hands has one for each CPU but the caller's at most, since they spin.
var hands = sync.OnceValue(func() *errgroup.Group {
	group := new(errgroup.Group)
	group.SetLimit(CPUs() - 1)
	return group
})

// idle is the hands without a task. The last to finish is the first to be taken.
var idle struct {
	sync.Mutex
	hands []*hand
}

// handOver gives t to an idle hand or a new one, unless all that there may be are busy.
func handOver(t *task) bool {
	idle.Lock()
	defer idle.Unlock()
	if last := len(idle.hands) - 1; last >= 0 {
		idle.hands[last].task.Store(t)
		idle.hands = idle.hands[:last]
		return true
	}
	return hands().TryGo(func() error {
		new(hand).serve(t)
		return nil
	})
}

func (h *hand) serve(t *task) {
	for ; t != nil; t = h.await() {
		t.work(t.worker)
		// It is idle before Run returns, so that the next Run finds it.
		idle.Lock()
		idle.hands = append(idle.hands, h)
		idle.Unlock()
		t.end.arrive()
	}
}

// await returns the hand's next task, or nil once it has left the idle ones.
func (h *hand) await() *task {
	for began := time.Now(); time.Since(began) < lingerFor; {
		for range 256 {
			if h.task.Load() != nil {
				return h.task.Swap(nil)
			}
		}
	}
	idle.Lock()
	defer idle.Unlock()
	idle.hands = slices.DeleteFunc(idle.hands, func(other *hand) bool { return other == h })
	return h.task.Swap(nil)
}
