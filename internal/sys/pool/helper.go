package pool

import (
	"runtime"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// helper is a goroutine that is the same worker of one team after another.
type helper struct {
	team atomic.Pointer[Team] // nil if there is no goroutine, and idle if it lingers
	_    [CacheLine]byte
}

var (
	idle = new(Team)
	// helpers has one for each CPU, since they spin. The first is unused: it is the caller.
	helpers    = sync.OnceValue(func() []helper { return make([]helper, runtime.NumCPU()) })
	goroutines errgroup.Group
)

// giveToHelper starts a worker on its own helper, unless that serves another team.
func giveToHelper(t *Team, worker int) bool {
	if worker >= len(helpers()) {
		return false
	}
	h := &helpers()[worker]
	if h.team.CompareAndSwap(idle, t) {
		return true
	}
	if !h.team.CompareAndSwap(nil, t) {
		return false
	}
	goroutines.Go(func() error {
		h.serve(worker)
		return nil
	})
	return true
}

func (h *helper) serve(worker int) {
	for {
		t := h.team.Load()
		t.perform(worker)
		h.team.Store(idle) // before Run returns, so that the next Run finds it
		t.leave()
		// Getting a new goroutine onto an idle CPU takes longer than a generation of most boards.
		Spin(func() bool { return h.team.Load() != idle })
		if h.team.CompareAndSwap(idle, nil) {
			return
		}
	}
}
