package infinite

import (
	"sync/atomic"

	"github.com/life-torus/life-torus/internal/sys/pool"
)

// patience is how often the leader looks for the end of a phase, which takes a few
// microseconds, before it takes over the tasks that nobody has started.
const patience = 4000

// team is workers that go through phases, in each of which every owner has a task.
// Worker 0 leads. A task usually goes to the same worker each time, but any may
// claim it, so a worker that is slow to arrive holds up nobody.
type team struct {
	pool    *pool.Team
	workers int
	owners  []*owner
	claims  []claim // by owner

	_         [pool.CacheLine]byte
	task      func(*owner)
	phase     atomic.Int64
	dismissed atomic.Bool
	_         [pool.CacheLine]byte
	pending   atomic.Int32 // tasks of this phase
	_         [pool.CacheLine]byte
}

// claim is the last phase in which an owner's task was started.
type claim struct {
	phase atomic.Int64
	_     [pool.CacheLine]byte
}

// runTask does a task of a team. Tests replace it, to delay workers and to time them.
var runTask = func(task func(*owner), o *owner) { task(o) }

// together calls lead with a team standing by for its calls of each.
func (e *Engine) together(lead func()) {
	workers := e.tuner.workers
	if workers == 1 {
		lead()
		return
	}
	e.mostWorkers = max(e.mostWorkers, workers)
	t := &team{pool: pool.NewTeam(workers), workers: workers, owners: e.owners}
	t.claims = make([]claim, len(e.owners))
	e.team = t
	defer func() { e.team = nil }()
	t.pool.Run(func(worker int) {
		if worker > 0 {
			t.serve(worker)
			return
		}
		lead()
		t.dismissed.Store(true)
		t.pool.WakeAll()
	})
}

// each calls task for every owner, in parallel, and waits for them all.
func (e *Engine) each(task func(*owner)) {
	switch {
	case e.team != nil:
		e.team.lead(task)
	case e.tuner.workers > 1:
		e.together(func() { e.team.lead(task) })
	default:
		for _, o := range e.owners {
			task(o)
		}
	}
}

func (t *team) lead(task func(*owner)) {
	t.task = task
	t.pending.Store(int32(len(t.owners)))
	phase := t.phase.Add(1)
	t.pool.WakeAll()
	t.work(phase, 0, t.workers)
	over := func() bool { return t.pending.Load() == 0 }
	for range patience {
		if over() {
			return
		}
	}
	t.work(phase, 0, 1)
	t.pool.Await(0, over)
}

func (t *team) serve(worker int) {
	for phase := int64(0); !t.dismissed.Load(); {
		t.pool.Await(worker, func() bool { return t.phase.Load() != phase || t.dismissed.Load() })
		phase = t.phase.Load()
		t.work(phase, worker, t.workers)
	}
}

// work does the unclaimed tasks of owners first, first+stride and so on.
func (t *team) work(phase int64, first, stride int) {
	for i := first; i < len(t.owners); i += stride {
		claim := &t.claims[i].phase
		if claim.Load() != phase-1 || !claim.CompareAndSwap(phase-1, phase) {
			continue
		}
		runTask(t.task, t.owners[i])
		if t.pending.Add(-1) == 0 {
			t.pool.Wake(0)
		}
	}
}
