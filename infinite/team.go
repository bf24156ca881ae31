package infinite

import (
	"sync/atomic"
	"time"

	"github.com/life-torus/life-torus/internal/sys/pool"
)

// looksBeforeHelping is how often a worker looks for the next phase, which takes
// a few microseconds, before it takes over the tasks that nobody has started.
const looksBeforeHelping = 4000

// task is an owner's part of a phase.
type task func(*owner)

// runTask does a worker's task. Tests replace it, to delay workers and to time them.
var runTask = func(t task, o *owner) { t(o) }

// team is workers that go through phases. Whichever finishes a phase's last task
// starts the next phase. A task usually goes to the same worker each time, but any
// may claim it, so a worker that is away between tasks holds up nobody.
type team struct {
	pool   *pool.Team
	owners []*owner
	claims []claim // by owner
	next   func() task

	_       [pool.CacheLine]byte
	task    task
	phase   atomic.Int64 // from 1
	_       [pool.CacheLine]byte
	pending atomic.Int32 // tasks of this phase
	_       [pool.CacheLine]byte
}

// over is the phase after the last.
const over = -1

// claim is the last phase in which an owner's task was started.
type claim struct {
	phase atomic.Int64
	_     [pool.CacheLine]byte
}

// workers returns how many should share the owners' tasks now.
func (e *Engine) workers() int {
	if ignoresContention {
		return len(e.owners)
	}
	return e.contention.Workers(len(e.owners))
}

// ignoresContention keeps a test's team whole on a busy machine.
var ignoresContention bool

// each does t for every owner, in parallel.
func (e *Engine) each(t task) {
	e.runPhases(t, func() task { return nil })
}

// runPhases does first for every owner, in parallel, and then what next returns,
// until that is nil. No task runs while next does.
func (e *Engine) runPhases(first task, next func() task) {
	workers := e.workers()
	if workers == 1 {
		for t := first; t != nil; t = next() {
			for _, o := range e.owners {
				t(o)
			}
		}
		return
	}
	e.mostWorkers = max(e.mostWorkers, workers)
	t := &team{pool: pool.NewTeam(workers), owners: e.owners, claims: make([]claim, len(e.owners)), next: next}
	t.start(first)
	began := time.Now()
	t.pool.Run(t.serve)
	e.contention.ObserveTeam(t.pool, time.Since(began))
}

// start starts a phase, or for nil dismisses the team.
func (t *team) start(next task) {
	if next == nil {
		t.phase.Store(over)
	} else {
		t.task = next
		t.pending.Store(int32(len(t.owners)))
		t.phase.Add(1)
	}
	t.pool.WakeAll()
}

func (t *team) serve(worker int) {
	for phase := t.phase.Load(); phase != over; phase = t.phase.Load() {
		t.work(phase, worker, t.pool.Size())
		ended := func() bool { return t.phase.Load() != phase }
		for looks := 0; looks < looksBeforeHelping && !ended(); {
			looks++
		}
		if !ended() {
			t.work(phase, worker, 1)
			t.pool.Await(worker, ended)
		}
	}
}

// work does the unclaimed tasks of owners first, first+stride and so on. With a
// stride of 1 it goes all the way round.
func (t *team) work(phase int64, first, stride int) {
	end := len(t.owners)
	if stride == 1 {
		end += first
	}
	for i := first; i < end; i += stride {
		number := i % len(t.owners)
		claim := &t.claims[number].phase
		if claim.Load() != phase-1 || !claim.CompareAndSwap(phase-1, phase) {
			continue
		}
		runTask(t.task, t.owners[number])
		if t.pending.Add(-1) == 0 {
			t.start(t.next())
		}
	}
}
