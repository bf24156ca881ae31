// Package interrupt turns signals into a cancelled context. The first signal
// asks the program to stop; the second stops it.
package interrupt

import (
	"context"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"
)

// Error is the cause of a context that a signal cancelled.
type Error struct{ Signal syscall.Signal }

func (e *Error) Error() string {
	if e.Signal == syscall.SIGINT {
		return "interrupted"
	}
	return e.Signal.String()
}

// Status returns the exit status that shells give to the signal.
func (e *Error) Status() int { return 128 + int(e.Signal) }

// echo is how soon after a signal the same one counts as its copy, not as a
// second: timeout(1) signals both the process and its group.
const echo = 50 * time.Millisecond

type watcher struct {
	exit func(status int, advice string)

	mu        sync.Mutex
	caught    *Error
	immediate int
	advice    string
}

type watcherKey struct{}

// Watch returns a context that SIGINT, SIGTERM or SIGHUP cancels, with an *Error
// as its cause. It calls exit when the program must end at once. It also makes a
// write to a closed pipe an error, where it would have killed the process.
func Watch(parent context.Context, exit func(status int, advice string)) (ctx context.Context, stop func()) {
	w := &watcher{exit: exit}
	ctx, cancel := context.WithCancelCause(context.WithValue(parent, watcherKey{}, w))
	signals := make(chan os.Signal, 2)
	Notify(signals)
	signal.Ignore(syscall.SIGPIPE)
	go w.watch(signals, cancel)
	return ctx, func() {
		signal.Stop(signals)
		close(signals)
		cancel(nil)
	}
}

// Notify relays the signals that ask a program to stop. One that was ignored from
// the start stays so, as SIGHUP is under nohup and SIGINT in a script's background job.
func Notify(signals chan<- os.Signal) {
	for _, s := range []os.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP} {
		if !signal.Ignored(s) {
			signal.Notify(signals, s)
		}
	}
}

// Exit ends the process with a status. After Ctrl-C at a terminal it dies of the
// signal instead, since a shell takes any exit to mean that its loop may go on.
func Exit(status int) {
	if status == (&Error{syscall.SIGINT}).Status() {
		dieOfInterrupt()
	}
	os.Exit(status)
}

func (w *watcher) watch(signals <-chan os.Signal, cancel context.CancelCauseFunc) {
	var first time.Time
	for s := range signals {
		caught := &Error{s.(syscall.Signal)}
		w.mu.Lock()
		switch {
		case w.caught == nil && w.immediate == 0:
			w.caught = caught
			first = time.Now()
			cancel(caught)
		case w.caught == nil || *caught != *w.caught || time.Since(first) > echo:
			w.exit(caught.Status(), w.advice)
		}
		w.mu.Unlock()
	}
}

// Immediate makes the first signal end the program at once, until done is
// called. It is for work that cannot watch ctx and has nothing to lose, such as
// waiting for a line of input:
//
//	defer interrupt.Immediate(ctx)()
func Immediate(ctx context.Context) (done func()) {
	w, ok := ctx.Value(watcherKey{}).(*watcher)
	if !ok {
		return func() {}
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.caught != nil {
		w.exit(w.caught.Status(), w.advice)
	}
	w.immediate++
	return func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.immediate--
	}
}

// After calls late, in another goroutine, if done has not been called within grace
// of the first signal.
func After(ctx context.Context, grace time.Duration, late func()) (done func()) {
	finished := make(chan struct{})
	stop := context.AfterFunc(ctx, func() {
		select {
		case <-finished:
		case <-time.After(grace):
			late()
		}
	})
	return func() {
		stop()
		close(finished)
	}
}

// Advise sets what to tell the user if the program has to end at once.
func Advise(ctx context.Context, advice string) {
	if w, ok := ctx.Value(watcherKey{}).(*watcher); ok {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.advice = advice
	}
}

// Caught returns the signal that cancelled ctx, or nil. If the program is being
// ended at once it does not return, so that errors which come of the ending itself
// are never reported.
func Caught(ctx context.Context) *Error {
	w, ok := ctx.Value(watcherKey{}).(*watcher)
	if !ok {
		return nil
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.caught
}
