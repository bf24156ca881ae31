package hashlife

import "sync/atomic"

// A square that a worker has claimed is pending in its table. Another worker that
// needs it waits, unless it is less than awaitHeight above the base case, and so
// quicker to work out again.
const awaitHeight = 2

// frame holds what a worker is doing at one level, where the collector can find it.
// The nodes of awaited need no marks: they are those of the level above, or their kids.
type frame struct {
	table  *table
	pushes int // not yet added to the table's

	waiting []uint32 // which of the level above's squares have no result yet
	awaited []key    // at the same places, those that other workers have claimed

	todo []key        // the squares that this worker has claimed
	done []id         // their results, or 0
	next int          // the first of todo that nobody has begun
	lent atomic.Int32 // batches of todo that other workers are doing

	// For each square of the batch, the results of its two stages.
	nine, four []id

	attempts
	rest []key // the squares of the batch that are not streams

	squares int64 // how many this leap has worked out
	effort  int64 // what they took, in squares of any level
}

// resolve sets each of results to the result of its square. After an error the
// frames are left for abandon.
func (w *worker) resolve(level int, squares []key, results []id) error {
	f := &w.frames[level]
	f.waiting = resized(f.waiting, len(squares))
	var n int
	if w.fast {
		n = lookUpFast(f.table, squares, results, f.waiting, w.shared)
	} else {
		n = f.table.lookUpGeneric(squares, results, f.waiting)
	}
	for waiting := f.waiting[:n]; len(waiting) > 0; {
		if w.shared {
			w.claimShared(level, squares, results, waiting)
		} else {
			f.claim(squares, results, waiting)
		}
		if err := w.workOff(level, f); err != nil {
			return err
		}
		waiting = f.deliver(results, waiting)
		if len(waiting) > 0 {
			squares = f.awaited // the caller's were scratch, and are gone
			if err := w.awaitSquare(level, squares[waiting[0]]); err != nil {
				return err
			}
		}
	}
	return nil
}

// awaitSquare returns once a square is no longer pending. It may have been forgotten.
func (w *worker) awaitSquare(level int, k key) error {
	t := w.frames[level].table
	return w.idle(level, func() bool {
		result := t.bucket(k).get(k)
		return result < pending || result == missing
	})
}

// claim lists each of the waiting squares once in todo, and makes it pending.
func (f *frame) claim(squares []key, results []id, waiting []uint32) {
	t := f.table
	todo := resized(f.todo, len(waiting))[:0]
	for _, i := range waiting {
		k := squares[i]
		b := t.bucket(k)
		result := b.result(b.find(k))
		if result == missing {
			result = 0
			if k != (key{}) {
				result = pending + id(len(todo))
				todo = append(todo, k)
			}
			b.push(k, result)
		}
		results[i] = result
	}
	f.todo = todo
}

// claimShared is claim among other workers. The squares that it leaves to them are
// copied to awaited, and their results are missing.
func (w *worker) claimShared(level int, squares []key, results []id, waiting []uint32) {
	f := &w.frames[level]
	f.awaited = resized(f.awaited, len(squares))
	f.todo = resized(f.todo, len(waiting))[:0]
	for _, i := range waiting {
		result, ok := w.tryClaim(level, f, squares[i])
		for attempt := 0; !ok; attempt++ {
			retry(attempt)
			result, ok = w.tryClaim(level, f, squares[i])
		}
		if result == missing {
			f.awaited[i] = squares[i]
		}
		results[i] = result
	}
}

// tryClaim returns a square's result, which is pending if w has claimed it, and
// missing if w should wait for another worker. It fails if the bucket was busy.
func (w *worker) tryClaim(level int, f *frame, k key) (result id, ok bool) {
	b := f.table.bucket(k)
	version := b.begin()
	way := b.find(k)
	result = b.result(way)
	ours := pending + id(w.number)<<placeBits
	switch {
	case result < pending || result>>placeBits == ours>>placeBits:
		return result, b.unchanged(version)
	case result != missing && level >= w.base+awaitHeight: // another worker has it
		return missing, b.unchanged(version)
	case !b.tryLock(version):
		return missing, false
	}
	result = 0
	if k != (key{}) {
		result = ours + id(len(f.todo))
		f.todo = append(f.todo, k)
	}
	if way < ways {
		b.setResult(way, result)
	} else {
		b.push(k, result)
	}
	b.unlock(version)
	return result, true
}

// deliver replaces pending results with those of todo, which is then finished. It
// returns which of waiting are left to other workers.
func (f *frame) deliver(results []id, waiting []uint32) (left []uint32) {
	done := f.done
	left = waiting[:0]
	for _, i := range waiting {
		switch result := results[i]; {
		case result == missing:
			left = append(left, i)
		case result >= pending:
			results[i] = done[result%(1<<placeBits)]
		}
	}
	f.todo, f.done = f.todo[:0], f.done[:0]
	return left
}

// workOff finds the results of todo, a batch at a time.
func (w *worker) workOff(level int, f *frame) error {
	f.done = resized(f.done, len(f.todo))
	clear(f.done)
	f.next = 0
	for f.next < len(f.todo) {
		if level > w.base {
			if err := w.attend(level); err != nil {
				return err
			}
		}
		if err := w.do(f.take(level, w.batch)); err != nil {
			return err
		}
	}
	if f.lent.Load() > 0 {
		if err := w.idle(level, func() bool { return f.lent.Load() == 0 }); err != nil {
			return err
		}
	}
	return w.countPushes(f)
}

// countPushes adds todo to the count of f's table, and grows it if it is crowded. The
// count is shared, so it is raised in strides.
func (w *worker) countPushes(f *frame) error {
	const strides = 64
	t := f.table
	f.pushes += len(f.todo)
	if f.pushes <= len(t.buckets)/strides {
		return nil
	}
	t.pushes.Add(int64(f.pushes))
	f.pushes = 0
	if !t.crowded() {
		return nil
	}
	return w.alone(func() error { return w.growTable(t) })
}

// task is a batch of some frame's todo.
type task struct {
	level   int
	squares []key
	results []id
}

// take returns the next n squares of todo, or what is left.
func (f *frame) take(level, n int) task {
	first := f.next
	f.next = min(first+n, len(f.todo))
	return task{level, f.todo[first:f.next], f.done[first:f.next]}
}

// do works out a task's results, and enters them in the table.
func (w *worker) do(t task) (err error) {
	before := w.effort
	switch {
	case t.level == w.base:
		err = w.advanceBase(t.squares, t.results)
	case t.level >= streamLevel && t.level <= min(w.power+2, lastStreamLevel) && w.streams:
		err = w.advanceStreams(t.level, t.squares, t.results)
	default:
		err = w.advance(t.level, t.squares, t.results)
	}
	if err != nil {
		return err
	}
	f := &w.frames[t.level]
	f.squares += int64(len(t.squares))
	w.effort += int64(len(t.squares))
	f.effort += w.effort - before
	for i, k := range t.squares {
		b := f.table.bucket(k)
		if w.shared {
			version := b.lock()
			b.update(k, t.results[i])
			b.unlock(version)
		} else {
			b.update(k, t.results[i])
		}
	}
	return nil
}

// abandon empties the frames of a leap that has failed, once all workers have stopped.
func (w *worker) abandon() {
	for i := range w.frames {
		f := &w.frames[i]
		for _, k := range f.todo {
			b := f.table.bucket(k)
			if way := b.find(k); way < ways && b.result(way) >= pending {
				b.remove(way)
			}
		}
		f.todo, f.done = f.todo[:0], f.done[:0]
		f.nine, f.four = f.nine[:0], f.four[:0]
		f.lent.Store(0)
	}
}
