package hashlife

import (
	"context"
	"math/bits"
	"sync/atomic"
	"unsafe"

	"github.com/life-torus/life-torus/internal/cells/quadtree"
	"github.com/life-torus/life-torus/internal/sys/memory"
)

// key is a square to be advanced, as the Halves of its quad. Most such squares
// are never part of a tree, so they get no node.
type key struct{ north, south uint64 }

func keyOf(q *quad) (k key) {
	k.north, k.south = q.Halves()
	return k
}

func pair(west, east id) uint64 { return uint64(west) | uint64(east)<<32 }

func (k key) quad() quad {
	return quad{id(k.north), id(k.north >> 32), id(k.south), id(k.south >> 32)}
}

// nodesOf returns the same memory as the nodes of keys, in no promised order.
func nodesOf(keys []key) []id {
	return unsafe.Slice((*id)(unsafe.Pointer(unsafe.SliceData(keys))), 4*len(keys))
}

// The hash of a key is the sum of its nodes, each times one of these.
const nwFactor, neFactor, swFactor, seFactor = 0x9e3779b1, 0x85ebca6b, 0xc2b2ae35, 0x27d4eb2f

func (k key) hash() uint32 {
	return uint32(k.north)*nwFactor + uint32(k.north>>32)*neFactor +
		uint32(k.south)*swFactor + uint32(k.south>>32)*seFactor
}

// A result is a node, or else one of these.
const (
	pending id = 1 << 31   // plus worker<<placeBits, plus a place in that worker's todo
	missing id = 1<<32 - 1 // not in the table

	placeBits = 16
)

const (
	// minBuckets is the size of a new table.
	minBuckets = 4
	// maxBuckets leaves the hash some bits to spare.
	maxBuckets = 1 << 29
	// A table of smallBuckets or fewer is cheap to have too large.
	smallBuckets = 1 << 16
	// partBuckets is how many buckets are in a part of a crew's work.
	partBuckets = 1 << 9
)

// table remembers the results of the squares of one level, for one length of leap.
// It may forget any of them, so a look-up reads exactly one cache line, and a table
// that may not grow keeps what is recent.
type table struct {
	buckets []bucket     // a power of two of them
	shift   uint         // a key's bucket is the top bits of its hash
	pushes  atomic.Int64 // about how many results it would hold if it had forgotten none
}

func newTable() *table {
	t := &table{}
	t.allocate(minBuckets)
	prepare(t.buckets)
	return t
}

func (t *table) allocate(buckets int) {
	words := memory.Words(buckets * bucketBytes / 8)
	t.buckets = unsafe.Slice((*bucket)(unsafe.Pointer(&words[0])), buckets)
	t.shift = 32 - uint(bits.TrailingZeros(uint(buckets)))
}

func prepare(fresh []bucket) {
	for i := range fresh {
		fresh[i].version = uint32(pending)
	}
}

func (t *table) bytes() int64 { return int64(len(t.buckets)) * bucketBytes }

func (t *table) bucket(k key) *bucket { return &t.buckets[k.hash()>>(t.shift&31)] }

// crowded reports whether t should grow. A large table is left to forget more,
// since fresh memory costs more than the few old results that are asked for again.
func (t *table) crowded() bool {
	if len(t.buckets) <= smallBuckets {
		return t.pushes.Load() > 2*int64(len(t.buckets))
	}
	return t.pushes.Load() > 3*int64(len(t.buckets))
}

func (t *table) nextSize() int {
	if len(t.buckets) < smallBuckets {
		return 4 * len(t.buckets)
	}
	return 2 * len(t.buckets)
}

// each has a crew call do for every run of buckets, unless ctx is cancelled first.
func (t *table) each(ctx context.Context, crew quadtree.Crew, do func([]bucket)) error {
	size := min(partBuckets, len(t.buckets))
	return crew.Run(ctx, new(int), len(t.buckets)/size, func(part int) {
		do(t.buckets[part*size:][:size])
	})
}

// release gives a large table's memory back without waiting for Go's collector.
func (t *table) release() {
	if t.bytes() >= 1<<20 {
		memory.Release(unsafe.Slice(&t.buckets[0].north[0], t.bytes()/8))
	}
}

// resize moves the results to that many buckets, unless ctx is cancelled first.
// Buckets keep their order, so each part of the old table goes to one of the new.
func (t *table) resize(ctx context.Context, crew quadtree.Crew, buckets int) error {
	var to table
	to.allocate(buckets)
	parts := max(1, min(buckets, len(t.buckets))/partBuckets)
	err := crew.Run(ctx, new(int), parts, func(part int) {
		prepare(to.buckets[part*(buckets/parts):][:buckets/parts])
		to.take(t.buckets[part*(len(t.buckets)/parts):][:len(t.buckets)/parts])
	})
	if err != nil {
		to.release()
		return err
	}
	t.release()
	t.buckets = to.buckets
	t.shift = to.shift
	t.pushes.Store(to.pushes.Load())
	return nil
}

// take adds the results of another table's buckets, the oldest first.
func (t *table) take(old []bucket) {
	var pushes int64
	for way := ways - 1; way >= 0; way-- {
		for i := range old {
			if k := old[i].key(way); k != (key{}) {
				t.bucket(k).push(k, id(old[i].results[way]))
				pushes++
			}
		}
	}
	t.pushes.Add(pushes)
}

// lookUpGeneric sets each of results to what t has for its key. It lists in
// waiting those that are not nodes, and returns their number.
func (t *table) lookUpGeneric(keys []key, results []id, waiting []uint32) (n int) {
	results = results[:len(keys)]
	for i, k := range keys {
		results[i] = t.bucket(k).get(k)
	}
	for i, result := range results {
		waiting[n] = uint32(i)
		n += int(result / pending)
	}
	return n
}
