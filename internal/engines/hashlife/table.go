package hashlife

import (
	"context"
	"math/bits"
	"unsafe"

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

func (k key) quad() quad { return quad{id(k.north), id(k.north >> 32), id(k.south), id(k.south >> 32)} }

// nodesOf returns the same memory as the nodes of keys, in no promised order.
func nodesOf(keys []key) []id {
	return unsafe.Slice((*id)(unsafe.Pointer(unsafe.SliceData(keys))), 4*len(keys))
}

// The hash of a key is the sum of its nodes, each times one of these.
const nwFactor, neFactor, swFactor, seFactor = 0x9e3779b1, 0x85ebca6b, 0xc2b2ae35, 0x27d4eb2f

func (k key) hash() uint32 {
	return uint32(k.north)*nwFactor + uint32(k.north>>32)*neFactor + uint32(k.south)*swFactor + uint32(k.south>>32)*seFactor
}

// A result is a node, or else one of these.
const (
	pending id = 1 << 31   // plus a place in its frame's todo
	missing id = 1<<32 - 1 // not in the table
)

const (
	ways        = 3
	bucketBytes = 64
	// minBuckets is the size of a new table.
	minBuckets = 4
	// maxBuckets leaves the hash some bits to spare.
	maxBuckets = 1 << 29
	// A table of smallBuckets or fewer is cheap to have too large.
	smallBuckets = 1 << 16
	// stride is how many buckets are walked between looks at a context.
	stride = 1 << 10
)

// bucket is a cache line with three results, the newest first. An unused way is
// all zeros, which rightly says that empty space stays empty.
type bucket struct {
	north, south [ways]uint64
	results      [ways + 1]id // the last is always missing
}

// find returns the way that holds k, or else ways.
func (b *bucket) find(k key) int {
	way := ways
	if (b.north[2]^k.north)|(b.south[2]^k.south) == 0 {
		way = 2
	}
	if (b.north[1]^k.north)|(b.south[1]^k.south) == 0 {
		way = 1
	}
	if (b.north[0]^k.north)|(b.south[0]^k.south) == 0 {
		way = 0
	}
	return way & 3
}

func (b *bucket) key(way int) key { return key{b.north[way], b.south[way]} }

// push adds a result, and forgets the oldest.
func (b *bucket) push(k key, result id) {
	b.north[2], b.north[1], b.north[0] = b.north[1], b.north[0], k.north
	b.south[2], b.south[1], b.south[0] = b.south[1], b.south[0], k.south
	b.results[2], b.results[1], b.results[0] = b.results[1], b.results[0], result
}

// remove forgets one way.
func (b *bucket) remove(way int) {
	for ; way < ways-1; way++ {
		b.north[way], b.south[way], b.results[way] = b.north[way+1], b.south[way+1], b.results[way+1]
	}
	b.north[way], b.south[way], b.results[way] = 0, 0, 0
}

// table remembers the results of the squares of one level, for one length of leap.
// It may forget any of them, so a look-up reads exactly one cache line, and a table
// that may not grow keeps what is recent.
type table struct {
	buckets []bucket // a power of two of them
	shift   uint     // a key's bucket is the top bits of its hash
	pushes  int      // about how many results it would hold if it had forgotten none
}

func newTable() *table {
	t := allocateTable(minBuckets)
	prepare(t.buckets)
	return &t
}

func prepare(fresh []bucket) {
	for i := range fresh {
		fresh[i].results[ways] = missing
	}
}

func allocateTable(buckets int) table {
	words := memory.Words(buckets * bucketBytes / 8)
	return table{buckets: unsafe.Slice((*bucket)(unsafe.Pointer(&words[0])), buckets), shift: 32 - uint(bits.TrailingZeros(uint(buckets)))}
}

func (t *table) bytes() int64 { return int64(len(t.buckets)) * bucketBytes }

func (t *table) bucket(k key) *bucket { return &t.buckets[k.hash()>>(t.shift&31)] }

// crowded reports whether t should grow. A large table is left to forget more,
// since fresh memory costs more than the few old results that are asked for again.
func (t *table) crowded() bool {
	if len(t.buckets) <= smallBuckets {
		return t.pushes > 2*len(t.buckets)
	}
	return t.pushes > 3*len(t.buckets)
}

func (t *table) nextSize() int {
	if len(t.buckets) < smallBuckets {
		return 4 * len(t.buckets)
	}
	return 2 * len(t.buckets)
}

// each calls do for every bucket, unless ctx is cancelled first.
func (t *table) each(ctx context.Context, do func(*bucket)) error {
	for i := range t.buckets {
		if i%stride == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		do(&t.buckets[i])
	}
	return nil
}

// release gives a large table's memory back without waiting for Go's collector.
func (t *table) release() {
	if t.bytes() >= 1<<20 {
		memory.Release(unsafe.Slice(&t.buckets[0].north[0], t.bytes()/8))
	}
}

// resize moves the results to that many buckets, unless ctx is cancelled first.
// Buckets keep their order, so both tables are walked from start to end.
func (t *table) resize(ctx context.Context, buckets int) error {
	to := allocateTable(buckets)
	parts := max(1, min(buckets, len(t.buckets))/stride)
	for part := range parts {
		if part > 0 && ctx.Err() != nil {
			to.release()
			return ctx.Err()
		}
		prepare(to.buckets[part*(buckets/parts):][:buckets/parts])
		old := t.buckets[part*(len(t.buckets)/parts):][:len(t.buckets)/parts]
		for way := ways - 1; way >= 0; way-- {
			for i := range old {
				if k := old[i].key(way); k != (key{}) {
					to.bucket(k).push(k, old[i].results[way])
					to.pushes++
				}
			}
		}
	}
	t.release()
	*t = to
	return nil
}

// lookUpGeneric sets each of results to what t has for its key. It lists in
// waiting those that are not nodes, and returns their number.
func (t *table) lookUpGeneric(keys []key, results []id, waiting []uint32) (n int) {
	results = results[:len(keys)]
	for i, k := range keys {
		b := t.bucket(k)
		results[i] = b.results[b.find(k)]
	}
	for i, result := range results {
		waiting[n] = uint32(i)
		n += int(result / pending)
	}
	return n
}
