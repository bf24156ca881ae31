package hashlife

import (
	"slices"
	"unsafe"

	"github.com/life-torus/life-torus/internal/cells/quadtree"
	"github.com/life-torus/life-torus/internal/sys/pool"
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

	// baseLevel is the level of the squares that the kernel advances. With leaves of
	// bytes the recursion goes on below it.
	baseLevel = quadtree.LeafLevel + 1
	// highestLevel is that of the largest root once it is padded.
	highestLevel = longestLeap + 3
	// maxBatch squares make enough look-ups to hide the wait for memory, and few
	// enough to stay in the CPU's caches.
	maxBatch = 32
)

// worker is what one goroutine needs to work out results.
type worker struct {
	*Engine
	number int
	writer *quadtree.Writer
	frames []frame // by level

	baseCase baseCase

	effort       int64 // squares worked out, and steps of the splitter
	firstEffort  int64 // what that was when the leap began
	narrowEffort int64 // what effort would be if no run of batches were wide

	splitter   splitter
	contention contention

	// Scratch that no stage needs once it has called another.
	keys   []key
	quads  []quad
	leaves []quadtree.Leaf

	_     [pool.CacheLine]byte
	inbox inbox
	_     [pool.CacheLine]byte
}

// resized returns s with length n and room for eight more, which lookUpFast needs.
func resized[T any](s []T, n int) []T {
	if cap(s) < n+8 {
		s = slices.Grow(s[:0], n+8)
	}
	return s[:n]
}

// advance works out the results of a batch. A square is covered by nine
// overlapping squares of half its side. Their middles, taken half of the way
// through time, make four squares whose results are the quarters of its own. A
// square that is larger than the leap needs takes the nine middles as they are.
func (w *worker) advance(level int, batch []key, results []id) error {
	f, n := &w.frames[level], len(batch)
	if level-2 > w.power {
		if err := w.reserve(9 * n * w.nodesPerResult(level-1)); err != nil {
			return err
		}
		f.nine = resized(f.nine, 9*n)
		w.takeMiddles(level-1, w.nineSquares(batch), f.nine)
	} else {
		f.nine = resized(f.nine, 9*n)
		if err := w.resolve(level-1, w.nineSquares(batch), f.nine); err != nil {
			return err
		}
	}
	f.four = resized(f.four, 4*n)
	if err := w.resolve(level-1, w.fourSquares(f.nine), f.four); err != nil {
		return err
	}
	if err := w.reserve(n); err != nil {
		return err
	}
	w.writer.JoinAll(unsafe.Slice((*quad)(f.four), n), results)
	f.nine, f.four = f.nine[:0], f.four[:0]
	return nil
}

// nineSquares returns the nine squares of each of batch, in reading order.
func (w *worker) nineSquares(batch []key) []key {
	s := w.store
	s.Prefetch(nodesOf(batch))
	w.keys = resized(w.keys, 9*len(batch))
	keys := w.keys
	for i, k := range batch {
		ninths(s, k, (*[9]key)(keys[9*i:]))
	}
	return keys
}

// ninths sets nine to the overlapping squares of half k's side, in reading order.
func ninths(s *quadtree.Store, k key, nine *[9]key) {
	between := func(west, east uint64) uint64 { return west>>32 | east<<32 }
	a, b := keyOf(&s.Branch(id(k.north)).Kids), keyOf(&s.Branch(id(k.north>>32)).Kids)
	north := key{between(a.north, b.north), between(a.south, b.south)}
	nine[0], nine[1], nine[2] = a, north, b
	nine[3].north, nine[4].north, nine[5].north = a.south, north.south, b.south
	c, d := keyOf(&s.Branch(id(k.south)).Kids), keyOf(&s.Branch(id(k.south>>32)).Kids)
	south := key{between(c.north, d.north), between(c.south, d.south)}
	nine[3].south, nine[4].south, nine[5].south = c.north, south.north, d.north
	nine[6], nine[7], nine[8] = c, south, d
}

// fourSquares returns the four squares that each nine middles make.
func (w *worker) fourSquares(middles []id) []key {
	w.keys = resized(w.keys, len(middles)/9*4)
	keys := w.keys
	for i := range len(middles) / 9 {
		m, four := (*[9]id)(middles[9*i:]), (*[4]key)(keys[4*i:])
		west, east := pair(m[3], m[4]), pair(m[4], m[5])
		four[nw], four[ne] = key{pair(m[0], m[1]), west}, key{pair(m[1], m[2]), east}
		four[sw], four[se] = key{west, pair(m[6], m[7])}, key{east, pair(m[7], m[8])}
	}
	return keys
}

// takeMiddles sets each of middles to the middle of its square, as it is now.
func (w *worker) takeMiddles(level int, squares []key, middles []id) {
	if level == w.base {
		w.baseCase.takeMiddles(w, squares, middles)
		return
	}
	s := w.store
	w.quads = resized(w.quads, len(squares))
	for i, k := range squares {
		for place, node := range k.quad() {
			w.quads[i][place] = s.Branch(node).Kids[se-place]
		}
	}
	w.writer.JoinAll(w.quads, middles)
}
