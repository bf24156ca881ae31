package hashlife

import (
	"unsafe"

	"github.com/life-torus/life-torus/internal/sys/memory"
)

const (
	// A table of blockBytes or more has huge pages of its own.
	blockBytes = 2 * memory.HugePage
	// An engine whose tables have needed less than firstBlockAt is not worth a huge page.
	firstBlockAt = memory.HugePage / 2
)

// arena has the memory of the tables. A long leap has dozens of them, mostly too small
// for a huge page, and would spend a fifth of its time on page faults. So those are
// cut from blocks of huge pages, and what one has outgrown goes to the next.
type arena struct {
	limit int64 // on the bytes of the blocks

	blocks     [][]bucket
	blockTotal int64
	rest       []bucket           // of the last block
	spare      map[int][][]bucket // by length
	allocated  int64              // bytes of small tables, from blocks or not
}

// take returns n buckets, which may hold anything.
func (a *arena) take(n int) []bucket {
	if n*bucketBytes >= blockBytes {
		return allocate(n)
	}
	if spare := a.spare[n]; len(spare) > 0 {
		a.spare[n] = spare[:len(spare)-1]
		return spare[len(spare)-1]
	}
	a.allocated += int64(n) * bucketBytes
	if len(a.rest) < n && !a.addBlock() {
		return allocate(n)
	}
	buckets := a.rest[:n:n]
	a.rest = a.rest[n:]
	return buckets
}

// addBlock doubles the blocks, and reports whether that was wise and allowed.
func (a *arena) addBlock() bool {
	bytes := max(a.blockTotal, blockBytes)
	if a.allocated < firstBlockAt || a.blockTotal+bytes > a.limit {
		return false
	}
	a.rest = allocate(int(bytes / bucketBytes))
	a.blocks = append(a.blocks, a.rest)
	a.blockTotal += bytes
	return true
}

// giveBack takes buckets that are no longer used.
func (a *arena) giveBack(buckets []bucket) {
	n := len(buckets)
	switch {
	case n*bucketBytes >= blockBytes:
		release(buckets)
	case a.allocated <= a.limit: // and so are the spare ones
		if a.spare == nil {
			a.spare = map[int][][]bucket{}
		}
		a.spare[n] = append(a.spare[n], buckets)
	}
}

// release gives the blocks back to the system. No table may be used again.
func (a *arena) release() {
	for _, block := range a.blocks {
		release(block)
	}
}

func allocate(n int) []bucket {
	words := memory.Words(n * bucketBytes / 8)
	return unsafe.Slice((*bucket)(unsafe.Pointer(&words[0])), n)
}

func release(buckets []bucket) {
	memory.Release(unsafe.Slice((*uint64)(unsafe.Pointer(&buckets[0])), len(buckets)*bucketBytes/8))
}
