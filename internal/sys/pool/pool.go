// Package pool runs teams of workers, and lets them wait for each other.
//
// Waking a thread takes tens of microseconds, often longer than the work or the
// wait. So a worker spins briefly before it sleeps, and a goroutine that has been
// worker i of one team stays briefly, to be worker i of the next with its caches
// still warm. After that the package holds no goroutine and none of its callers' memory.
package pool

import (
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// CacheLine is the padding, in bytes, that keeps what two workers write apart.
const CacheLine = 128

// CPUs returns how many workers can run at once.
func CPUs() int { return runtime.GOMAXPROCS(0) - int(spare.Load()) }

// spare is the part of GOMAXPROCS that workers leave alone.
var spare atomic.Int32

// KeepSpare lets one goroutine run beside the workers, for a program that must answer a
// key at once. While workers hold all of GOMAXPROCS, Go looks for input only every 10 ms.
var KeepSpare = sync.OnceFunc(func() {
	runtime.GOMAXPROCS(runtime.GOMAXPROCS(0) + 1)
	spare.Store(1)
})

// Run calls work(0) to work(workers-1) at once, and waits for them all. Worker 0
// runs on the calling goroutine, so a team of one costs nothing. If a worker
// panics, Run panics on the calling goroutine once the others have returned.
// Workers that wait for each other must therefore use a Team.
func Run(workers int, work func(worker int)) {
	if workers <= 1 {
		work(0)
		return
	}
	NewTeam(workers).Run(work)
}

// Team is workers that can wait for each other. If one panics, those that wait
// are unwound.
type Team struct {
	waiters  []waiter
	spins    bool // every worker can have a CPU
	work     func(worker int)
	failure  atomic.Pointer[Panic]
	_        [CacheLine]byte
	underWay atomic.Int32 // workers other than the first
}

// Panic is a worker's panic, as the caller of Run gets it.
type Panic struct {
	Message string
	Stack   []byte // the worker's
}

func (p *Panic) Error() string { return fmt.Sprintf("%s\n\nin a worker, %s", p.Message, p.Stack) }

// errAbandoned unwinds a worker that waits after another has panicked.
var errAbandoned = errors.New("another worker panicked")

// NewTeam returns a team of that many workers, and at least one.
func NewTeam(workers int) *Team {
	t := &Team{waiters: make([]waiter, max(1, workers)), spins: workers <= CPUs()}
	for i := range t.waiters {
		t.waiters[i].woken.L = &t.waiters[i].lock
	}
	return t
}

// Size returns the number of workers.
func (t *Team) Size() int { return len(t.waiters) }

// Run is the package's Run for this team, which can run again afterwards.
func (t *Team) Run(work func(worker int)) {
	t.work = work
	t.failure.Store(nil)
	t.underWay.Store(int32(len(t.waiters) - 1))
	for i := range t.waiters {
		t.waiters[i].displaced = 0
	}
	var extras errgroup.Group
	for worker := 1; worker < len(t.waiters); worker++ {
		if !t.spins || !giveToHelper(t, worker) {
			extras.Go(func() error {
				t.perform(worker)
				t.leave()
				return nil
			})
		}
	}
	t.perform(0)
	t.await(0, func() bool { return t.underWay.Load() == 0 })
	_ = extras.Wait() // no worker returns an error
	t.work = nil
	if p := t.failure.Load(); p != nil {
		panic(p)
	}
}

// perform does a worker's work, and keeps the team's first panic.
func (t *Team) perform(worker int) {
	defer func() {
		if cause := recover(); cause != nil {
			t.failure.CompareAndSwap(nil, &Panic{Message: fmt.Sprint(cause), Stack: debug.Stack()})
			t.WakeAll()
		}
	}()
	t.work(worker)
}

func (t *Team) leave() {
	if t.underWay.Add(-1) == 0 {
		t.Wake(0)
	}
}
