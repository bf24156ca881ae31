package viewer

import (
	"context"
	"sync"
)

// order is something for the player to do between steps.
type order func(p *player)

// orders is the queue from the ui to the player. Sending never blocks.
type orders struct {
	mu      sync.Mutex
	queue   []order
	closed  bool
	arrived context.CancelFunc
}

func (q *orders) send(o order) { q.change(func() { q.queue = append(q.queue, o) }) }

// close tells the player to end, once it has carried out what is queued.
func (q *orders) close() { q.change(func() { q.closed = true }) }

func (q *orders) change(edit func()) {
	q.mu.Lock()
	defer q.mu.Unlock()
	edit()
	if q.arrived != nil {
		q.arrived()
	}
}

// take empties the queue. quiet lasts until the next order arrives.
func (q *orders) take(ctx context.Context) (queue []order, closed bool, quiet context.Context) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.arrived != nil {
		q.arrived()
	}
	quiet, q.arrived = context.WithCancel(ctx)
	queue, q.queue = q.queue, nil
	return queue, q.closed, quiet
}
