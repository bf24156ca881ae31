package quadtree

import (
	"context"
	"math/bits"
	"sync/atomic"
	"unsafe"

	"github.com/life-torus/life-torus/internal/sys/memory"
)

// index finds a node by its content: open addressing with linear probing, at
// most half full. An entry is 0, or
//
//	| 1 if a leaf | bits of the hash | ID |
//
// where the ID takes only the bits that the capacity needs. The rest, the tag,
// spares nearly every visit to the slot of a wrong node.
type index struct {
	entries []uint32
	words   []uint64 // the same memory
	idMask  uint32
	shared  bool // several goroutines add entries
	// Reindex has cleared that many pages of the words, and entered that many parts of the slots.
	cleared, filled int
}

const (
	leafTag = 1 << 31
	// A part of Reindex's work is to clear pageWords, or to enter partSlots.
	pageWords = memory.HugePage / 8
	partSlots = 1 << 12
)

func (x *index) resize(capacity int) {
	x.release()
	x.idMask = 1<<bits.Len(uint(capacity-1)) - 1
	x.words = memory.Words(capacity)
	x.entries = unsafe.Slice((*uint32)(unsafe.Pointer(&x.words[0])), 2*capacity)
	// The words are zeros already, but a fresh page that is read first faults twice.
	x.cleared = 0
	x.filled = 0
}

func (x *index) release() {
	if len(x.words) >= chunkSlots {
		memory.Release(x.words)
	}
}

// home returns where the search for a hash starts.
func (x *index) home(hash uint64) int { return int(hash >> 32 * uint64(len(x.entries)) >> 32) }

func (x *index) after(i int) int {
	if i+1 == len(x.entries) {
		return 0
	}
	return i + 1
}

func (x *index) tag(hash uint64) uint32 { return uint32(hash) &^ x.idMask }

func fold(a, b uint64) uint64 {
	hi, lo := bits.Mul64(a, b)
	return hi ^ lo
}

func hashBranch(kids *Quad) uint64 {
	north, south := kids.Halves()
	return fold(north^0x9e3779b97f4a7c15, south^0xbf58476d1ce4e5b9) &^ leafTag
}

func hashLeaf(l *Leaf) uint64 {
	north := fold(l[0]^0x9e3779b97f4a7c15, l[1]^0xbf58476d1ce4e5b9)
	south := fold(l[2]^0x94d049bb133111eb, l[3]^0xd6e8feb86659fd93)
	return fold(north+south, 0x9e3779b97f4a7c15) | leafTag
}

// publish fills an entry that was seen to be 0, unless another goroutine has since.
func (x *index) publish(i int, entry uint32) bool {
	if x.shared {
		return atomic.CompareAndSwapUint32(&x.entries[i], 0, entry)
	}
	x.entries[i] = entry
	return true
}

// Reindex enters the nodes in the index after Grow or Sweep. That takes seconds
// in the largest stores, so it stops when ctx is cancelled, and goes on from
// there when called again. Trees can be read meanwhile.
func (s *Store) Reindex(ctx context.Context, crew Crew) error {
	x := &s.index
	parts := (s.capacity + partSlots - 1) / partSlots
	if x.filled == parts {
		return nil
	}
	err := crew.resume(ctx, &x.cleared, (s.capacity+pageWords-1)/pageWords, func(page int) {
		clear(x.words[page*pageWords : min((page+1)*pageWords, s.capacity)])
	})
	if err != nil {
		return err
	}
	return crew.resume(ctx, &x.filled, parts, func(part int) {
		for slot := part * partSlots; slot < min((part+1)*partSlots, s.capacity); slot += 64 {
			s.enter(slot / 64)
		}
	})
}

// enter adds the nodes among 64 slots to the index.
func (s *Store) enter(word int) {
	slots := s.taken[word]
	if word == 0 {
		slots &^= 1
	}
	if slots == 0 {
		return
	}
	x, n := &s.index, 0
	var homes, entries [64]uint32
	for ; slots != 0; slots &= slots - 1 {
		id := ID(word*64 + bits.TrailingZeros64(slots))
		var hash uint64
		if s.isLeaf.has(id) {
			hash = hashLeaf(s.Leaf(id))
		} else {
			hash = hashBranch(&s.Branch(id).Kids)
		}
		homes[n] = uint32(x.home(hash))
		entries[n] = x.tag(hash) | uint32(id)
		n++
	}
	prefetchEntries(&x.entries[0], homes[:n])
	for j, home := range homes[:n] {
		i := int(home)
		for atomic.LoadUint32(&x.entries[i]) != 0 || !x.publish(i, entries[j]) {
			i = x.after(i)
		}
	}
}
