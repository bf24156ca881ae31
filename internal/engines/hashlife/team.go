package hashlife

import (
	"errors"
	"sync/atomic"

	"github.com/life-torus/life-torus/internal/sys/pool"
)

// The first worker begins a leap, and the others are its helpers. This file starts
// and ends their work, lend.go shares it out, and pause.go stops them all at once.

const (
	// Unless a number of workers was asked for, a leap begins with one. It gets a team
	// once a run of its batches has taken wideSurplus more effort than wideBatch each.
	// Narrow batches have too little to share.
	wideBatch, wideSurplus = 24, 1 << 14
	// turnEffort is some milliseconds' work.
	turnEffort = 1 << 15
	// maxTeam keeps a worker's number within a pending result.
	maxTeam = 1 << 10
)

// team is the workers, and what they tell each other.
type team struct {
	workers    []*worker
	maxWorkers int
	eager      bool // that number was asked for, so even a short leap has them all
	mostUsed   int

	shared bool // more than one is at work
	// turns holds a token for each helper that is awake. One without a CPU would
	// only hold up the others, so helpers that outnumber the CPUs take turns.
	turns chan struct{}
	ended chan struct{} // closed when the first worker has returned

	_ [pool.CacheLine]byte
	// wants has, for each worker, the highest level that it would borrow, or 0.
	wants  []atomic.Int32
	idlers atomic.Int32 // how many of those are not 0

	_ [pool.CacheLine]byte
	pause
	outcome atomic.Pointer[error] // tells every worker to return
	_       [pool.CacheLine]byte
}

var (
	// errWide ends the work of one worker, so that a team can take it up.
	errWide = errors.New("the leap has enough work for a team")
	// errOver ends the work of a team that has its result, or of which one has panicked.
	errOver = errors.New("the leap is over")
)

// stop makes every worker return err, unless there already is such an error.
func (t *team) stop(err error) { t.outcome.CompareAndSwap(nil, &err) }

func (t *team) stopped() error {
	if err := t.outcome.Load(); err != nil {
		return *err
	}
	return nil
}

// result returns the result of a square of that level.
func (e *Engine) result(level int, square key) (id, error) {
	if !e.eager {
		if result, err := e.resultBy(1, level, square); !errors.Is(err, errWide) {
			return result, err
		}
	}
	// Starting again loses next to nothing, since the tables have what was finished.
	return e.resultBy(e.teamSize, level, square)
}

// resultBy is result for a team of that size.
func (e *Engine) resultBy(size, level int, square key) (result id, err error) {
	e.assemble(size, level)
	first := e.workers[0]
	pool.Run(size, func(number int) {
		if number == 0 {
			result, err = first.lead(level, square)
		} else {
			e.workers[number].help()
		}
	})
	e.disband()
	if err != nil {
		e.pace.reached = first.reached()
		for _, w := range e.workers {
			w.abandon()
		}
	}
	return result, err
}

// assemble makes that many workers ready for this leap's squares, up to that level.
func (e *Engine) assemble(size, level int) {
	for number := len(e.workers); number < size; number++ {
		w := &worker{Engine: e, number: number, writer: e.store.Writer(number), baseCase: e.newCase()}
		e.workers = append(e.workers, w)
	}
	for _, w := range e.workers[:size] {
		w.prepare(level)
	}
	e.mostUsed = max(e.mostUsed, size)
	e.outcome.Store(nil)
	if size > 1 {
		e.shared = true
		e.store.Share(true)
		e.turns = make(chan struct{}, max(pool.CPUs()-1, 1))
		e.ended = make(chan struct{})
		e.wants = make([]atomic.Int32, size)
		e.idlers.Store(0)
		e.running.Store(1)
	}
}

func (e *Engine) disband() {
	if e.shared {
		e.shared = false
		e.store.Share(false)
		e.store.Recall()
	}
}

// prepare gives w an empty frame for each level up to that one.
func (w *worker) prepare(level int) {
	if len(w.frames) <= level {
		w.frames = append(w.frames, make([]frame, level+1-len(w.frames))...)
	}
	w.frames = w.frames[:level+1]
	for l := w.base; l <= level; l++ {
		w.frames[l].table = w.table(l)
	}
	w.firstEffort = w.effort
	w.narrowEffort = w.effort
	w.inbox.full.Store(false)
}

// lead is the work of the first worker. Its error is the first that any worker had.
func (w *worker) lead(level int, square key) (id, error) {
	if w.shared {
		defer close(w.ended)
		defer w.stop(errOver)
	}
	w.keys = resized(w.keys, 1)
	w.keys[0] = square
	results := resized([]id(nil), 1)
	if err := w.resolve(level, w.keys, results); err != nil {
		w.stop(err)
		return 0, w.stopped()
	}
	return results[0], nil
}

// help is the work of any other: it borrows batches until the leap is over.
func (w *worker) help() {
	defer w.stop(errOver)
	for w.stopped() == nil {
		select {
		case w.turns <- struct{}{}:
			w.takeTurn()
			<-w.turns
		case <-w.ended:
		}
	}
}

func (w *worker) takeTurn() {
	w.running.Add(1)
	defer w.running.Add(-1)
	w.contention.excuse()
	end := w.effort + turnEffort
	turnIsOver := func() bool { return w.effort >= end }
	if err := w.idle(w.topLevel(), turnIsOver); err != nil {
		w.stop(err)
	}
}

func (w *worker) topLevel() int { return len(w.frames) - 1 }

// attend is what a worker does before each batch of its own, of that level.
func (w *worker) attend(level int) error {
	if err := w.ctx.Err(); err != nil {
		return err
	}
	if w.walker != nil && w.number == 0 {
		if err := w.judge(); err != nil {
			return err
		}
	}
	if !w.shared {
		return w.probe()
	}
	w.contention.countBatch()
	w.lend(level)
	return w.yield()
}

// probe counts a batch of w, which works alone, and returns errWide if it should
// have a team.
func (w *worker) probe() error {
	w.narrowEffort = min(w.narrowEffort+wideBatch, w.effort)
	if w.teamSize > 1 && w.effort-w.narrowEffort > wideSurplus {
		return errWide
	}
	return nil
}
