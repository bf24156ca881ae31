package hashlife

import (
	"runtime"
	"sync/atomic"
)

const (
	ways        = 3
	bucketBytes = 64
)

// bucket is a cache line with three results, the newest first. An unused way is
// all zeros, which rightly says that empty space stays empty.
//
// Workers share it by a sequence lock: the version is odd while one of them writes,
// and a reader believes what it has read only if the version was even and has not
// changed. So reading, which is most of the traffic, writes nothing.
type bucket struct {
	north, south [ways]uint64
	results      [ways]uint32
	// version always has the bit of pending, so that lookUpFast can take it for
	// the result of a fourth way, which matches when no other does.
	version uint32
}

// find returns the way that holds k, or else ways.
func (b *bucket) find(k key) int {
	way := ways
	if b.differs(2, k) == 0 {
		way = 2
	}
	if b.differs(1, k) == 0 {
		way = 1
	}
	if b.differs(0, k) == 0 {
		way = 0
	}
	return way
}

func (b *bucket) differs(way int, k key) uint64 {
	return (atomic.LoadUint64(&b.north[way]) ^ k.north) | (atomic.LoadUint64(&b.south[way]) ^ k.south)
}

func (b *bucket) key(way int) key { return key{b.north[way], b.south[way]} }

// result returns that of a way from find.
func (b *bucket) result(way int) id {
	if uint(way) >= ways {
		return missing
	}
	return id(atomic.LoadUint32(&b.results[way]))
}

// get returns k's result, or missing if there is none or b is being written.
func (b *bucket) get(k key) id {
	version := b.begin()
	if result := b.result(b.find(k)); b.unchanged(version) {
		return result
	}
	return missing
}

// begin returns the version that b will still have if what is read next is whole.
func (b *bucket) begin() uint32 { return atomic.LoadUint32(&b.version) &^ 1 }

func (b *bucket) unchanged(version uint32) bool { return atomic.LoadUint32(&b.version) == version }

// tryLock locks b if it still has a version from begin.
func (b *bucket) tryLock(version uint32) bool {
	return atomic.CompareAndSwapUint32(&b.version, version, version+1)
}

// lock returns the version for unlock.
func (b *bucket) lock() (version uint32) {
	for attempt := 0; ; attempt++ {
		if version = b.begin(); b.tryLock(version) {
			return version
		}
		retry(attempt)
	}
}

func (b *bucket) unlock(version uint32) { store32(&b.version, (version+2)|uint32(pending)) }

// retry comes before another look at what a worker is in the middle of writing. That
// takes nanoseconds, unless the worker has lost its CPU.
func retry(attempt int) {
	const quickAttempts = 64
	if attempt >= quickAttempts {
		runtime.Gosched()
	}
}

func (b *bucket) setResult(way int, result id) { store32(&b.results[way], uint32(result)) }

// update sets k's result, unless k has been forgotten.
func (b *bucket) update(k key, result id) {
	if way := b.find(k); way < ways {
		b.setResult(way, result)
	}
}

// push adds a result, and forgets the oldest.
func (b *bucket) push(k key, result id) {
	if !storesAreOrdered {
		b.pushAtomically(k, result)
		return
	}
	b.north[2], b.north[1], b.north[0] = b.north[1], b.north[0], k.north
	b.south[2], b.south[1], b.south[0] = b.south[1], b.south[0], k.south
	b.results[2], b.results[1], b.results[0] = b.results[1], b.results[0], uint32(result)
}

func (b *bucket) pushAtomically(k key, result id) {
	for way := range ways {
		k.north = atomic.SwapUint64(&b.north[way], k.north)
		k.south = atomic.SwapUint64(&b.south[way], k.south)
		result = id(atomic.SwapUint32(&b.results[way], uint32(result)))
	}
}

func store32(word *uint32, value uint32) {
	if storesAreOrdered {
		*word = value
	} else {
		atomic.StoreUint32(word, value)
	}
}

// remove forgets one way. No other worker may be using b.
func (b *bucket) remove(way int) {
	for ; way < ways-1; way++ {
		b.north[way], b.south[way], b.results[way] = b.north[way+1], b.south[way+1], b.results[way+1]
	}
	b.north[way], b.south[way], b.results[way] = 0, 0, 0
}
