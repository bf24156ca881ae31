package hashlife

import (
	"fmt"
	"slices"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/quadtree"
	"github.com/life-torus/life-torus/internal/sys/memory"
)

// reserve lets w add n nodes. It may free any node that is not in a root or a frame.
func (w *worker) reserve(n int) error {
	if w.writer.Reserve(n) {
		return nil
	}
	return w.alone(func() error {
		if w.writer.Reserve(n) { // another worker came first
			return nil
		}
		if err := w.makeRoom(n); err != nil {
			return err
		}
		w.writer.Reserve(n)
		return nil
	})
}

// change makes one root from another, or reports that the store has too little room.
type change func(quadtree.Root) (quadtree.Root, bool)

// rebuild changes one of the engine's roots while no worker is at work. It tries
// with ever more room, and after an error has left the root alone.
func (e *Engine) rebuild(makeRoom func(n int) error, root *quadtree.Root, try change) error {
	for {
		if err := e.store.Reindex(e.ctx, e.share); err != nil {
			return err
		}
		room := e.store.Room()
		if changed, ok := try(*root); ok {
			*root = changed
			return nil
		}
		if err := makeRoom(room + room/2 + 1); err != nil {
			return err
		}
	}
}

// makeRoom makes room for n more nodes, by growing if the budget allows.
func (e *Engine) makeRoom(n int) error {
	s := e.store
	s.Recall()
	share := int(min(e.budget/8*3/quadtree.NodeBytes, int64(s.MaxCapacity())))
	if capacity := min(max(s.NextCapacity(), 2*(s.Len()+n)), share); e.enough(capacity, n) {
		return e.growStore(capacity)
	}
	return e.reclaim(n)
}

// enough reports whether a store of that capacity would have room for n more nodes,
// and some to spare: one that is nearly full would be collected over and over.
func (e *Engine) enough(capacity, n int) bool {
	return capacity-e.store.Len() >= n+e.store.Capacity()/16+64
}

// reclaim makes room for n more nodes by collecting, and grows only if it must.
func (e *Engine) reclaim(n int) error {
	s := e.store
	needed, err := e.collect()
	if err != nil {
		return err
	}
	needed += n
	tight := needed > s.Capacity()/2 || !e.enough(s.Capacity(), n)
	if tight && s.Capacity() < s.MaxCapacity() {
		if err := e.growStore(min(max(s.Capacity()/2*3, 2*needed), s.MaxCapacity())); err != nil {
			return err
		}
	}
	if !e.enough(s.Capacity(), n) {
		return e.errFull()
	}
	return s.Reindex(e.ctx, e.share)
}

func (e *Engine) errFull() error {
	return fmt.Errorf("%w: the pattern's quadtree outgrows the limit of %s",
		board.ErrMemory, memory.Format(float64(e.limit)))
}

func (e *Engine) growStore(capacity int) error {
	if err := e.shrinkTables(e.tableAllowance(capacity)); err != nil {
		return err
	}
	e.store.Grow(capacity)
	return e.store.Reindex(e.ctx, e.share)
}

// collect frees the nodes that are least likely to be used again, and returns
// the number that could not have been freed.
func (e *Engine) collect() (needed int, err error) {
	e.collections++
	marks := e.store.NewMarks(e.ctx)
	marks.Keep(e.root.Kids[:])
	marks.Keep(e.next.Kids[:])
	e.share(len(e.workers), func(number int) { e.workers[number].keepFrames(marks) })
	needed = marks.Len()
	if err := e.keepResults(marks, e.store.Capacity()/2); err != nil {
		return 0, err
	}
	for _, t := range e.tables {
		if err := e.purge(t, marks); err != nil {
			return 0, err
		}
	}
	return needed, marks.Sweep()
}

func (w *worker) keepFrames(marks *quadtree.Marks) {
	for i := range w.frames {
		f := &w.frames[i]
		nodes := slices.Concat(nodesOf(f.todo), f.done, f.nine, f.four)
		marks.Keep(slices.DeleteFunc(nodes, func(node id) bool { return node >= pending }))
	}
}

func kept(marks *quadtree.Marks, k key) bool {
	return marks.Has(id(k.north)) && marks.Has(id(k.north>>32)) &&
		marks.Has(id(k.south)) && marks.Has(id(k.south>>32))
}

// keepResults marks the results of squares whose nodes are all marked, until about
// that many nodes are. It goes from the top down, because a large result is the
// dearest to lose, and its own squares are the likeliest to be asked for next.
func (e *Engine) keepResults(marks *quadtree.Marks, nodes int) error {
	keep := func(buckets []bucket) {
		for i := 0; i < len(buckets) && marks.Len() < nodes; i++ {
			b := &buckets[i]
			for way, word := range b.results {
				if result := id(word); result < pending && !marks.Has(result) && kept(marks, b.key(way)) {
					marks.Keep([]id{result})
				}
			}
		}
	}
	for _, tables := range slices.Backward(e.byLevel[:]) {
		for _, t := range tables {
			if t == nil || marks.Len() >= nodes {
				continue
			}
			if err := t.each(e.ctx, e.share, keep); err != nil {
				return err
			}
		}
	}
	return nil
}

// purge makes a table forget whatever involves a node that is not marked.
func (e *Engine) purge(t *table, marks *quadtree.Marks) error {
	err := t.each(e.ctx, e.share, func(buckets []bucket) {
		var removed int64
		for i := range buckets {
			b := &buckets[i]
			for way := ways - 1; way >= 0; way-- {
				result := id(b.results[way])
				if result < pending && !marks.Has(result) || !kept(marks, b.key(way)) {
					b.remove(way)
					removed++
				}
			}
		}
		t.pushes.Add(-removed)
	})
	t.pushes.Store(max(t.pushes.Load(), 0))
	return err
}
