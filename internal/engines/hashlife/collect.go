package hashlife

import (
	"fmt"
	"slices"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/quadtree"
	"github.com/life-torus/life-torus/internal/sys/memory"
)

// reserve makes room for n more nodes. It may free any node that is not in the
// root or a frame.
func (e *Engine) reserve(n int) error {
	if e.store.Room() >= n {
		return nil
	}
	return e.makeRoom(n)
}

func (e *Engine) makeRoom(n int) error {
	s := e.store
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
	if needed += n; (needed > s.Capacity()/2 || !e.enough(s.Capacity(), n)) && s.Capacity() < s.MaxCapacity() {
		if err := e.growStore(min(max(s.Capacity()/2*3, 2*needed), s.MaxCapacity())); err != nil {
			return err
		}
	}
	if !e.enough(s.Capacity(), n) {
		return e.errFull()
	}
	return s.Reindex(e.ctx)
}

func (e *Engine) errFull() error {
	return fmt.Errorf("%w: the pattern's quadtree outgrows the limit of %s", board.ErrMemory, memory.Format(float64(e.limit)))
}

func (e *Engine) growStore(capacity int) error {
	if err := e.shrinkTables(e.tableAllowance(capacity)); err != nil {
		return err
	}
	e.store.Grow(capacity)
	return e.store.Reindex(e.ctx)
}

// collect frees the nodes that are least likely to be used again, and returns
// the number that could not have been freed.
func (e *Engine) collect() (needed int, err error) {
	e.collections++
	marks := e.store.NewMarks(e.ctx)
	keep(marks, e.root.Kids[:])
	for i := range e.frames {
		f := &e.frames[i]
		for _, nodes := range [][]id{nodesOf(f.todo), f.done, f.nine, f.four} {
			keep(marks, nodes)
		}
	}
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

func keep(marks *quadtree.Marks, nodes []id) {
	for _, node := range nodes {
		if node < pending {
			marks.Keep(node)
		}
	}
}

func kept(marks *quadtree.Marks, k key) bool {
	return marks.Has(id(k.north)) && marks.Has(id(k.north>>32)) && marks.Has(id(k.south)) && marks.Has(id(k.south>>32))
}

// keepResults marks the results of squares whose nodes are all marked, until that
// many nodes are. It goes from the top down, because a large result is the
// dearest to lose, and its own squares are the likeliest to be asked for next.
func (e *Engine) keepResults(marks *quadtree.Marks, nodes int) error {
	for _, tables := range slices.Backward(e.byLevel[:]) {
		for _, t := range tables {
			if t == nil || marks.Len() >= nodes {
				continue
			}
			err := t.each(e.ctx, func(b *bucket) {
				for way, result := range b.results[:ways] {
					if result < pending && marks.Len() < nodes && kept(marks, b.key(way)) {
						marks.Keep(result)
					}
				}
			})
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// purge makes a table forget whatever involves a node that is not marked.
func (e *Engine) purge(t *table, marks *quadtree.Marks) error {
	return t.each(e.ctx, func(b *bucket) {
		for way := ways - 1; way >= 0; way-- {
			if result := b.results[way]; result < pending && !marks.Has(result) || !kept(marks, b.key(way)) {
				b.remove(way)
				t.pushes = max(t.pushes-1, 0)
			}
		}
	})
}

// bestBatch leaves most of a small budget to the cache: every level can hold 13
// nodes, with their descendants, for each square of its batch.
func (e *Engine) bestBatch() int { return int(min(max(e.budget>>18, 1), maxBatch)) }

// economise makes the next leap need less memory than one of 2^power generations
// that has failed, and reports whether it could.
func (e *Engine) economise(power int) bool {
	if power == 0 && e.batch == 1 {
		return false
	}
	e.maxLeap, e.batch = power/2, max(e.batch/4, 1)
	return true
}

// relax undoes a little of economise after a leap that had memory to spare.
func (e *Engine) relax() {
	if e.collections == 0 {
		e.maxLeap, e.batch = min(e.maxLeap+1, longestLeap), min(2*e.batch, e.bestBatch())
	}
}
