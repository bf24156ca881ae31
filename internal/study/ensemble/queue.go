package ensemble

import (
	"cmp"
	"slices"
	"sync"
	"time"
)

// task is a row on its way through a worker.
type task struct {
	row
	position int64 // among the rows that this process runs
}

// blockTime is how long a block should take. An interruption loses about that much.
const blockTime = time.Second

// queue hands rows out to workers, and passes them on in the file's order as
// they come back, in memory that does not depend on their number.
//
// The file takes turns among sizes and rules, but a batch wants many rows of the
// same. So rows go out in blocks, each sorted by shape.
type queue struct {
	mu    sync.Mutex
	moved sync.Cond // written has grown, or err is set
	err   error

	cursor    *cursor
	block     []task // what is left of the current block, last first
	blockSize int
	began     time.Time

	// window holds the rows from written up to issued, by position, in a ring.
	window          []slot
	written, issued int64
	write           func(row) error
}

type slot struct {
	row
	done bool
}

func newQueue(c *cursor, workers int, write func(row) error) *queue {
	q := &queue{cursor: c, blockSize: 2 * workers, window: make([]slot, min(max(1<<14, 1024*workers), 1<<18)), write: write}
	q.moved.L = &q.mu
	return q
}

// take returns the next task. It has none when all are out, or after a failure.
// A worker may only wait for one if it holds no other, which all could be waiting for.
func (q *queue) take(wait bool) (t task, ok bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for len(q.block) == 0 && q.err == nil {
		if half := len(q.window) / 2; q.issued-q.written <= int64(half) {
			q.refill(half)
			break
		}
		if !wait {
			break
		}
		q.moved.Wait()
	}
	if len(q.block) == 0 || q.err != nil {
		return task{}, false
	}
	t, q.block = q.block[len(q.block)-1], q.block[:len(q.block)-1]
	return t, true
}

func (q *queue) refill(most int) {
	switch took := time.Since(q.began); {
	case took < blockTime/8:
		q.blockSize *= 4
	case took < blockTime:
		q.blockSize *= 2
	case took > 4*blockTime && !q.began.IsZero():
		q.blockSize /= 2
	}
	q.blockSize, q.began = min(max(1, q.blockSize), most), time.Now()
	for range q.blockSize {
		r, ok := q.cursor.next()
		if !ok {
			break
		}
		q.block = append(q.block, task{r, q.issued})
		q.issued++
	}
	plan := q.cursor.plan
	slices.SortFunc(q.block, func(a, b task) int {
		return cmp.Or(cmp.Compare(plan.shape(b.combination), plan.shape(a.combination)), cmp.Compare(b.position, a.position))
	})
}

// finish takes back a task with its outcome.
func (q *queue) finish(t task) {
	q.mu.Lock()
	defer q.mu.Unlock()
	size := int64(len(q.window))
	q.window[t.position%size] = slot{t.row, true}
	for q.err == nil && q.window[q.written%size].done {
		next := &q.window[q.written%size]
		next.done = false
		q.err = q.write(next.row)
		q.written++
	}
	q.moved.Broadcast()
}

// do runs f while no row is being written, and ends the queue if it fails. It
// returns the first failure so far.
func (q *queue) do(f func() error) error {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.err == nil {
		q.err = f()
	}
	q.moved.Broadcast()
	return q.err
}
