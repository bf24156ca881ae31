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
	// A table of smallBuckets or fewer is cheap to have too large, so it grows sooner and faster.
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

func newTable(a *arena) *table {
	t := &table{}
	t.use(a.take(minBuckets))
	empty(t.buckets)
	return t
}

func (t *table) use(buckets []bucket) {
	t.buckets = buckets
	t.shift = 32 - uint(bits.TrailingZeros(uint(len(buckets))))
}

func empty(buckets []bucket) {
	for i := range buckets {
		buckets[i] = bucket{version: uint32(pending)}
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

// partOf returns one of that many equal parts of buckets.
func partOf(buckets []bucket, part, parts int) []bucket {
	size := len(buckets) / parts
	return buckets[part*size:][:size]
}

// each has a crew call do for every run of buckets, unless ctx is cancelled first.
func (t *table) each(ctx context.Context, crew quadtree.Crew, do func([]bucket)) error {
	parts := max(1, len(t.buckets)/partBuckets)
	return crew.Run(ctx, parts, func(part int) { do(partOf(t.buckets, part, parts)) })
}

// moveTo moves the results to other buckets, unless ctx is cancelled first. Buckets
// keep their order, so each part of the old table goes to one of the new.
func (t *table) moveTo(ctx context.Context, crew quadtree.Crew, buckets []bucket) error {
	// Workers that meet a fresh huge page at once would each wait for all of it to be zeroed.
	const pageBuckets = memory.HugePage / bucketBytes
	err := crew.Run(ctx, len(buckets)/pageBuckets, func(page int) { empty(buckets[page*pageBuckets:][:1]) })
	if err != nil {
		return err
	}

	var to table
	to.use(buckets)
	parts := max(1, min(len(buckets), len(t.buckets))/partBuckets)
	err = crew.Run(ctx, parts, func(part int) {
		empty(partOf(buckets, part, parts))
		to.add(partOf(t.buckets, part, parts))
	})
	if err != nil {
		return err
	}
	t.use(buckets)
	t.pushes.Store(to.pushes.Load())
	return nil
}

// add enters the results of another table's buckets, the oldest first.
func (t *table) add(old []bucket) {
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
