package hashlife

import (
	"context"
	"slices"
	"unsafe"

	"github.com/life-torus/life-torus/internal/cells/quadtree"
)

// The usual recursion follows one square at a time, and spends most of its time
// waiting for memory. This one takes a batch of squares of a level through each
// stage together, so that look-ups overlap and the kernel's lanes are full. It
// computes the same squares.

type (
	id   = quadtree.ID
	quad = quadtree.Quad
)

const (
	nw = quadtree.NW
	ne = quadtree.NE
	sw = quadtree.SW
	se = quadtree.SE

	// baseLevel is the level of the squares that the kernel advances.
	baseLevel = quadtree.LeafLevel + 1
	// topLevel is the level of the largest root once it is padded.
	topLevel = longestLeap + 3
	// maxBatch squares make enough look-ups to hide the wait for memory, and few
	// enough to stay in the CPU's caches.
	maxBatch = 32
)

// work is the state of a leap.
type work struct {
	ctx         context.Context
	power       int // the leap is 2^power generations
	collections int
	frames      []frame // by level

	// Scratch that no stage needs once it has called another.
	keys   []key
	quads  []quad
	leaves []quadtree.Leaf
}

// frame holds what one level is working on, where the collector can find it.
type frame struct {
	todo    []key
	done    []id     // the results of the first of todo
	waiting []uint32 // which of the level above's squares wait for those
	// For each square of the batch, the results of its two stages.
	nine, four []id
}

// resized returns s with length n and room for eight more, which lookUpFast needs.
func resized[T any](s []T, n int) []T {
	if cap(s) < n+8 {
		s = slices.Grow(s[:0], n+8)
	}
	return s[:n]
}

// resolve sets each of results to the result of its square.
func (e *Engine) resolve(level int, squares []key, results []id) error {
	f := &e.frames[level]
	t := e.table(level)
	f.waiting = resized(f.waiting, len(squares))
	var waiting []uint32
	if e.fast {
		waiting = f.waiting[:lookUpFast(t, squares, results, f.waiting)]
	} else {
		waiting = f.waiting[:t.lookUpGeneric(squares, results, f.waiting)]
	}
	if len(waiting) == 0 {
		return nil
	}
	f.claim(t, squares, results, waiting)
	err := e.workOff(level, f, t)
	if err == nil {
		done := f.done
		for _, i := range waiting {
			if result := results[i]; result >= pending {
				results[i] = done[result-pending]
			}
		}
	}
	f.todo, f.done = f.todo[:0], f.done[:0]
	return err
}

// claim lists each of the waiting squares once in todo, and makes it pending.
func (f *frame) claim(t *table, squares []key, results []id, waiting []uint32) {
	todo := resized(f.todo, len(waiting))[:0]
	for _, i := range waiting {
		k := squares[i]
		b := t.bucket(k)
		result := b.results[b.find(k)]
		if result == missing {
			if result = 0; k != (key{}) {
				result, todo = pending+id(len(todo)), append(todo, k)
			}
			b.push(k, result)
		}
		results[i] = result
	}
	f.todo, f.done = todo, resized(f.done, len(todo))[:0]
	t.pushes += len(todo)
}

// workOff finds the results of todo, a batch at a time.
func (e *Engine) workOff(level int, f *frame, t *table) (err error) {
	for len(f.done) < len(f.todo) {
		first := len(f.done)
		batch := f.todo[first:min(first+e.batch, len(f.todo))]
		results := f.done[first : first+len(batch)]
		if level == baseLevel {
			err = e.advanceLeaves(batch, results)
		} else {
			err = e.advance(level, batch, results)
		}
		if err != nil {
			for _, k := range f.todo[first:] {
				if b := t.bucket(k); b.find(k) < ways {
					b.remove(b.find(k))
				}
			}
			return err
		}
		f.done = f.done[:first+len(batch)]
		for i, k := range batch {
			b := t.bucket(k)
			if way := b.find(k); way < ways {
				b.results[way] = results[i]
			}
		}
	}
	if t.crowded() {
		return e.growTable(t)
	}
	return nil
}

// advance works out the results of a batch. A square is covered by nine
// overlapping squares of half its side. Their middles, taken half of the way
// through time, make four squares whose results are the quarters of its own. A
// square that is larger than the leap needs takes the nine middles as they are.
func (e *Engine) advance(level int, batch []key, results []id) (err error) {
	if err := e.ctx.Err(); err != nil {
		return err
	}
	f, n := &e.frames[level], len(batch)
	if level-2 > e.power {
		if err := e.reserve(9 * n); err != nil {
			return err
		}
	}
	f.nine, f.four = resized(f.nine, 9*n), f.four[:0]
	if level-2 > e.power {
		e.takeMiddles(level-1, e.nineSquares(batch), f.nine)
	} else {
		err = e.resolve(level-1, e.nineSquares(batch), f.nine)
	}
	if err == nil {
		f.four = resized(f.four, 4*n)
		err = e.resolve(level-1, e.fourSquares(f.nine), f.four)
	}
	if err == nil {
		err = e.reserve(n)
	}
	if err == nil {
		e.store.JoinAll(unsafe.Slice((*quad)(f.four), n), results)
	}
	f.nine, f.four = f.nine[:0], f.four[:0]
	return err
}

// nineSquares returns the nine squares of each of batch, in reading order.
func (e *Engine) nineSquares(batch []key) []key {
	s := e.store
	s.Prefetch(nodesOf(batch))
	e.keys = resized(e.keys, 9*len(batch))
	keys := e.keys
	between := func(west, east uint64) uint64 { return west>>32 | east<<32 }
	for i, k := range batch {
		nine := (*[9]key)(keys[9*i:])
		a, b := keyOf(&s.Branch(id(k.north)).Kids), keyOf(&s.Branch(id(k.north>>32)).Kids)
		north := key{between(a.north, b.north), between(a.south, b.south)}
		nine[0], nine[1], nine[2] = a, north, b
		nine[3].north, nine[4].north, nine[5].north = a.south, north.south, b.south
		c, d := keyOf(&s.Branch(id(k.south)).Kids), keyOf(&s.Branch(id(k.south>>32)).Kids)
		south := key{between(c.north, d.north), between(c.south, d.south)}
		nine[3].south, nine[4].south, nine[5].south = c.north, south.north, d.north
		nine[6], nine[7], nine[8] = c, south, d
	}
	return keys
}

// fourSquares returns the four squares that each nine middles make.
func (e *Engine) fourSquares(middles []id) []key {
	e.keys = resized(e.keys, len(middles)/9*4)
	keys := e.keys
	for i := range len(middles) / 9 {
		m, four := (*[9]id)(middles[9*i:]), (*[4]key)(keys[4*i:])
		west, east := pair(m[3], m[4]), pair(m[4], m[5])
		four[nw], four[ne] = key{pair(m[0], m[1]), west}, key{pair(m[1], m[2]), east}
		four[sw], four[se] = key{west, pair(m[6], m[7])}, key{east, pair(m[7], m[8])}
	}
	return keys
}

// takeMiddles sets each of middles to the middle of its square, as it is now.
func (e *Engine) takeMiddles(level int, squares []key, middles []id) {
	if level == baseLevel {
		e.takeLeaves(squares, middles)
		return
	}
	s := e.store
	e.quads = resized(e.quads, len(squares))
	for i, k := range squares {
		for place, node := range k.quad() {
			e.quads[i][place] = s.Branch(node).Kids[se-place]
		}
	}
	s.JoinAll(e.quads, middles)
}
