package player

import (
	"context"
	"sync"
)

// request is a command, and whom to tell of its outcome.
type request struct {
	command Command
	done    func(error)
}

// queue carries requests to the player's goroutine.
type queue struct {
	mu        sync.Mutex
	requests  []request
	closed    bool
	interrupt context.CancelFunc
}

func (q *queue) add(r request) {
	q.mu.Lock()
	closed := q.closed
	if !closed {
		q.requests = append(q.requests, r)
		q.endQuiet()
	}
	q.mu.Unlock()
	if closed {
		r.done(ErrStopped)
	}
}

func (q *queue) close() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.closed = true
	q.endQuiet()
}

func (q *queue) endQuiet() {
	if q.interrupt != nil {
		q.interrupt()
	}
}

// next takes the first request. If there is none, quiet lasts until there is, or
// until the queue is closed.
func (q *queue) next(ctx context.Context) (r request, quiet context.Context, closed bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.requests) > 0 {
		r = q.requests[0]
		q.requests[0] = request{}
		q.requests = q.requests[1:]
		return r, nil, q.closed
	}
	q.endQuiet()
	quiet, q.interrupt = context.WithCancel(ctx)
	return request{}, quiet, q.closed
}

// abandon closes the queue, and answers what is left in it.
func (q *queue) abandon() {
	q.close()
	q.mu.Lock()
	left := q.requests
	q.requests = nil
	q.mu.Unlock()
	for _, r := range left {
		r.done(ErrStopped)
	}
}
