package ensemble

import (
	"cmp"
	"sync"
	"time"
)

// task is a row on its way through a worker.
type task struct {
	row
	position int64  // among the rows that this process runs
	line     []byte // nil until it is done
}

const (
	// blockTime is how long a block should take. An interruption loses about that much.
	blockTime = time.Second
	// A worker takes at most mostAtOnce tasks, and so few that each of them gets
	// turnsPerBlock turns at what is left of a block.
	mostAtOnce    = 256
	turnsPerBlock = 4
)

// queue hands rows out to workers, and passes them on in the file's order as they
// come back, in memory that does not depend on their number. Workers take and return
// many at a time, already spelt, and nobody holds the lock while writing.
//
// The file takes turns among sizes and rules, but a batch wants many rows of the
// same. So rows go out in blocks, each sorted by shape.
type queue struct {
	mu    sync.Mutex
	moved sync.Cond // written has grown, or err is set
	err   error

	workers   int
	cursor    *cursor
	block     []task // what is left of the current block
	blockSize int
	began     time.Time

	// window holds the rows from written up to issued, by position, in a ring.
	window          []task
	written, issued int64
	writing         bool // some worker is, and will see to all that is ready

	output sync.Mutex // held around write
	write  func(*task) error
}

func newQueue(c *cursor, workers int, write func(*task) error) *queue {
	window := make([]task, min(max(1<<14, 4096*workers), 1<<18))
	q := &queue{workers: workers, cursor: c, blockSize: 2 * workers, window: window, write: write}
	q.moved.L = &q.mu
	return q
}

// take returns the next tasks. It has none when all are out, or after a failure.
// A worker may only wait for them if it holds no other, which all could be waiting for.
func (q *queue) take(wait bool) []task {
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
		return nil
	}
	n := min(max(1, len(q.block)/(turnsPerBlock*q.workers)), mostAtOnce)
	tasks := q.block[:n]
	q.block = q.block[n:]
	return tasks
}

// refill makes the next block, of at most that many rows, and aims its size at blockTime.
func (q *queue) refill(most int) {
	switch took := time.Since(q.began); {
	case took < blockTime/8:
		q.blockSize *= 4
	case took < blockTime:
		q.blockSize *= 2
	case took > 4*blockTime && !q.began.IsZero():
		q.blockSize /= 2
	}
	q.blockSize = min(max(1, q.blockSize), most)
	q.began = time.Now()

	// All workers wait for this, so it is a counting sort, from the rows' own slots.
	plan, first := q.cursor.plan, q.issued
	starts := make([]int, plan.shapes()+1)
	for range q.blockSize {
		r, ok := q.cursor.next()
		if !ok {
			break
		}
		*q.slot(q.issued) = task{row: r, position: q.issued}
		q.issued++
		starts[plan.shape(r.combination)+1]++
	}
	for shape := range plan.shapes() {
		starts[shape+1] += starts[shape]
	}
	q.block = make([]task, q.issued-first) // workers still read the last one
	for position := first; position < q.issued; position++ {
		t := q.slot(position)
		shape := plan.shape(t.combination)
		q.block[starts[shape]] = *t
		starts[shape]++
	}
}

func (q *queue) slot(position int64) *task { return &q.window[position%int64(len(q.window))] }

// finish takes back tasks that are done, and writes the rows whose turn has come.
func (q *queue) finish(tasks []task) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for _, t := range tasks {
		*q.slot(t.position) = t
	}
	for !q.writing && q.err == nil && q.slot(q.written).line != nil {
		first, end := q.written, q.written
		for end < q.issued && q.slot(end).line != nil {
			end++
		}
		q.writing = true
		q.mu.Unlock()
		err := q.writeRows(first, end)
		q.mu.Lock()
		q.writing = false
		q.written = end
		q.err = cmp.Or(q.err, err)
		q.moved.Broadcast()
	}
}

func (q *queue) writeRows(first, end int64) error {
	q.output.Lock()
	defer q.output.Unlock()
	for position := first; position < end; position++ {
		t := q.slot(position)
		if err := q.write(t); err != nil {
			return err
		}
		t.line = nil
	}
	return nil
}

// between runs f while no row is being written, and ends the queue if it fails.
func (q *queue) between(f func() error) {
	q.output.Lock()
	err := f()
	q.output.Unlock()
	_ = q.fail(err) // the workers report it
}

// fail ends the queue if err is not nil. It returns the first failure so far.
func (q *queue) fail(err error) error {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.err = cmp.Or(q.err, err)
	q.moved.Broadcast()
	return q.err
}
