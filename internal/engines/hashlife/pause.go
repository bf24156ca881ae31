package hashlife

import (
	"sync/atomic"

	"github.com/life-torus/life-torus/internal/cells/quadtree"
)

// pause lets one worker have the store and the tables to itself, to grow or collect
// them. The others stop where every node that they need is in a frame, and take
// parts of the chore, which would otherwise soon be most of a large team's time.
type pause struct {
	wanted atomic.Bool
	// present is how many workers have not stopped, less one for the first.
	present atomic.Int32
	chore   atomic.Pointer[chore]
}

type chore struct {
	parts       int64
	do          func(part int)
	begun, done atomic.Int64
}

// work does parts until all are begun.
func (c *chore) work() (worked bool) {
	for c.begun.Load() < c.parts {
		if part := c.begun.Add(1) - 1; part < c.parts {
			c.do(int(part))
			c.done.Add(1)
			worked = true
		}
	}
	return worked
}

// alone calls do while all other workers are stopped.
func (w *worker) alone(do func() error) error {
	if !w.shared {
		return do()
	}
	for !w.wanted.CompareAndSwap(false, true) {
		if err := w.yield(); err != nil {
			return err
		}
	}
	defer w.wanted.Store(false)
	defer w.contention.excuse()
	wait := w.patience()
	for w.present.Load() > 0 && w.failed() == nil {
		wait.wait()
	}
	if err := w.failed(); err != nil {
		return err
	}
	err := do()
	if err != nil {
		w.fail(err) // before anyone goes on, for the index may be unfinished
	}
	return err
}

// yield stops for another worker that wants to be alone, and returns the error that
// has ended the leap, if any.
func (w *worker) yield() error {
	for w.wanted.Load() && w.failed() == nil {
		w.away(w.assist)
	}
	return w.failed()
}

// away calls do, which uses nothing that is shared, as a stopped worker. The caller
// must yield before it uses anything again.
func (w *worker) away(do func()) {
	w.present.Add(-1)
	defer w.present.Add(1)
	do()
	w.contention.excuse()
}

// assist takes parts of chores until the pause is over.
func (w *worker) assist() {
	wait := w.patience()
	for w.wanted.Load() {
		if c := w.chore.Load(); c != nil && c.work() {
			wait = w.patience()
		}
		wait.wait()
	}
}

// share is the quadtree.Crew of a worker that is alone, and of the time between leaps.
func (t *team) share(parts int, do func(part int)) {
	if !t.shared || parts == 1 {
		quadtree.Alone(parts, do)
		return
	}
	c := &chore{parts: int64(parts), do: do}
	t.chore.Store(c)
	defer t.chore.Store(nil)
	c.work()
	wait := t.patience()
	for c.done.Load() < c.parts {
		if err := t.failed(); err != nil {
			panic(err) // only a helper's panic can end a leap now, and its part is lost
		}
		wait.wait()
	}
}
