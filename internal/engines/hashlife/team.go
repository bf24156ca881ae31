package hashlife

import (
	"errors"
	"fmt"
	"runtime/debug"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/life-torus/life-torus/internal/sys/pool"
)

// The first worker begins a leap alone, and hires the others once it has work to
// spare. A worker with nothing to do says so, and between its batches a busy one
// lends it a batch of the highest level that has any left. So frames are private,
// and a team with enough to do shares only the store and the tables.
//
// A worker that waits, for a batch that it has lent or a square that another has
// claimed, borrows in its turn, but at no higher level than it waits at. Those
// frames of its own are free. And as a batch only ever waits for lower levels, no
// waits can form a ring.

const (
	// lendLevel is the lowest level whose batches are worth handing over.
	lendLevel = baseLevel + 1
	// worthLending is the least effort that a batch should be expected to take. Much
	// of a small one's time is latency, which its halves would each pay in full.
	worthLending = 48
	// A team that nobody has asked for is hired after a run of hireAfter batches, a
	// few milliseconds', with an effort of wideBatch each. Narrower ones have too
	// little to share.
	hireAfter, wideBatch = 2048, 24
	// maxTeam keeps a worker's number within a pending result.
	maxTeam = 1 << 10
)

// team is the workers, and what they tell each other.
type team struct {
	workers    []*worker
	maxWorkers int
	eager      bool // the number was asked for, so even a short leap hires
	mostHired  int

	shared       bool // this leap has hired
	outnumbered  bool // it has hired more workers than there are CPUs
	untilHire    int
	effortBefore int64 // the first worker's, when untilHire was set
	helpers      errgroup.Group
	dismissed    chan struct{} // closed when the leap is over

	_ [pool.CacheLine]byte
	// wants has, for each worker, the highest level that it would borrow, or 0.
	wants  []atomic.Int32
	idlers atomic.Int32 // how many of those are not 0

	_ [pool.CacheLine]byte
	pause
	failure atomic.Pointer[error] // ends the leap for everyone
	_       [pool.CacheLine]byte
}

// inbox is where a worker is handed a task.
type inbox struct {
	task
	lender *frame
	full   atomic.Bool
}

// errFinished is how helpers are told that the leap needs them no more.
var errFinished = errors.New("the leap is over")

// fail ends the leap with err, unless it has already ended.
func (t *team) fail(err error) { t.failure.CompareAndSwap(nil, &err) }

func (t *team) failed() error {
	if err := t.failure.Load(); err != nil {
		return *err
	}
	return nil
}

// result returns the result of a square of that level, with the help of a team.
func (e *Engine) result(level int, square key) (result id, err error) {
	w := e.worker(0, level)
	e.untilHire = hireAfter
	e.effortBefore = w.effort
	defer e.dismiss()
	w.keys = resized(w.keys, 1)
	w.keys[0] = square
	results := resized([]id(nil), 1)
	if err := w.resolve(level, w.keys, results); err != nil {
		e.fail(err)
		e.pace.reached = w.reached()
		return 0, e.failed()
	}
	return results[0], nil
}

// worker returns a worker that is ready for this leap's squares up to that level.
func (e *Engine) worker(number, level int) *worker {
	if number == len(e.workers) {
		e.workers = append(e.workers, &worker{Engine: e, number: number, writer: e.store.Writer(number)})
	}
	w := e.workers[number]
	w.job.Program = e.program
	if e.odd {
		w.job.Program = e.program.After(1)
	}
	if len(w.frames) <= level {
		w.frames = append(w.frames, make([]frame, level+1-len(w.frames))...)
	}
	w.frames = w.frames[:level+1]
	for l := baseLevel; l <= level; l++ {
		w.frames[l].table = e.table(l)
	}
	return w
}

// needsHelp counts a batch of the first worker, and reports whether a team is due.
func (w *worker) needsHelp() bool {
	if w.teamSize == 1 || w.eager {
		return w.teamSize > 1
	}
	w.untilHire--
	if w.untilHire == 0 && w.effort-w.effortBefore < hireAfter*wideBatch {
		w.untilHire = hireAfter
		w.effortBefore = w.effort
	}
	return w.untilHire <= 0
}

// hire starts the helpers.
func (w *worker) hire() {
	for number := 1; number < w.teamSize; number++ {
		w.worker(number, len(w.frames)-1)
	}
	w.shared = true
	w.outnumbered = w.teamSize > pool.CPUs()
	w.store.Share(true)
	w.wants = make([]atomic.Int32, w.teamSize)
	w.dismissed = make(chan struct{})
	w.mostHired = max(w.mostHired, w.teamSize)
	for _, helper := range w.workers[1:w.teamSize] {
		w.helpers.Go(helper.help)
	}
}

// help borrows tasks until the leap ends. Its error is a panic, for Step's caller.
func (w *worker) help() (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = &pool.Panic{Message: fmt.Sprint(value), Stack: debug.Stack()}
			w.fail(err)
		}
	}()
	w.contention.excuse()
	w.present.Add(1)
	defer w.present.Add(-1)
	w.fail(w.idle(len(w.frames)-1, func() bool { return false }))
	return nil
}

// dismiss ends a leap, however it went.
func (e *Engine) dismiss() {
	failed := e.failed() != nil
	var err error
	if e.shared {
		e.fail(errFinished)
		close(e.dismissed)
		err = e.helpers.Wait()
		e.shared = false
		e.store.Share(false)
		e.store.Recall()
		e.idlers.Store(0)
	}
	if err != nil {
		panic(err)
	}
	if failed {
		for _, w := range e.workers {
			w.abandon()
			w.inbox.full.Store(false)
		}
	}
	e.failure.Store(nil)
}

// attend is what a worker does before each batch of its own, of that level.
func (w *worker) attend(level int) error {
	if err := w.ctx.Err(); err != nil {
		return err
	}
	if !w.shared {
		if !w.needsHelp() || len(w.frames[level].todo) < 2 {
			return nil
		}
		w.hire()
	}
	w.contention.batches++
	if w.contention.batches%batchesPerLook == 0 {
		w.contention.look(time.Now())
	}
	if w.idlers.Load() > 0 {
		w.lend(level)
	}
	return w.yield()
}

// lend hands batches to idle workers. Of the level that w is about to work at
// itself, if any, it keeps at least half.
func (w *worker) lend(working int) {
	for number := range w.wants {
		wanted := w.wants[number].Load()
		for level := int(wanted); level >= max(working, lendLevel); level-- {
			f := &w.frames[level]
			spare := len(f.todo) - f.next
			if level == working {
				spare /= 2
			}
			if spare <= 0 || int64(spare)*f.effort < worthLending*f.squares {
				continue
			}
			if w.withdraw(number, wanted) {
				f.lent.Add(1)
				box := &w.workers[number].inbox
				box.task = f.take(level, min(spare, w.batch))
				box.lender = f
				box.full.Store(true)
			}
			break
		}
	}
}

// withdraw takes back a worker's wish for a task, unless someone else already has.
func (t *team) withdraw(number int, level int32) bool {
	if !t.wants[number].CompareAndSwap(level, 0) {
		return false
	}
	t.idlers.Add(-1)
	return true
}

// idle does other workers' batches, of that level or lower, until ready.
func (w *worker) idle(level int, ready func() bool) error {
	wait := w.patience()
	for !ready() {
		var rest time.Duration
		if w.number > 0 {
			rest = w.contention.look(time.Now())
		}
		switch {
		case rest > 0 && level == len(w.frames)-1: // nobody waits for it
			w.sleep(rest)
		case wait.exhausted():
			w.sleep(sleepBetween)
		}
		if err := w.yield(); err != nil {
			return err
		}
		if w.idlers.Load() > 0 {
			w.lend(0)
		}
		if !w.borrow(level, ready, &wait) {
			continue
		}
		task, lender := w.inbox.task, w.inbox.lender
		w.inbox.full.Store(false)
		if err := w.do(task); err != nil {
			return err
		}
		lender.lent.Add(-1)
		wait = w.patience()
	}
	return nil
}

// sleep waits that long, or until the leap is over.
func (w *worker) sleep(length time.Duration) {
	w.away(func() {
		select {
		case <-time.After(length):
		case <-w.dismissed:
		}
	})
}

// borrow asks for a task for a short while, and reports whether one has come.
func (w *worker) borrow(level int, ready func() bool, wait *patience) bool {
	w.wants[w.number].Store(int32(level))
	w.idlers.Add(1)
	for wait.spin() {
		if w.inbox.full.Load() || ready() || w.wanted.Load() || w.failed() != nil {
			break
		}
	}
	if w.withdraw(w.number, int32(level)) {
		return false
	}
	for attempt := 0; !w.inbox.full.Load(); attempt++ {
		retry(attempt)
	}
	return true
}
