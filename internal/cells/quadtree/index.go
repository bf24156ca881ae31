package quadtree

import (
	"context"
	"math/bits"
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
	// Reindex has cleared the words below cleared, and entered the slots below filled.
	cleared, filled int
}

const leafTag = 1 << 31

func (x *index) resize(capacity int) {
	if len(x.words) >= chunkSlots {
		memory.Release(x.words)
	}
	*x = index{idMask: 1<<bits.Len(uint(capacity-1)) - 1, cleared: capacity}
	x.words = memory.Words(capacity)
	x.entries = unsafe.Slice((*uint32)(unsafe.Pointer(&x.words[0])), 2*capacity)
}

// home returns where the search for a hash starts.
func (x *index) home(hash uint64) int { return int(hash >> 32 * uint64(len(x.entries)) >> 32) }

func (x *index) after(i int) int {
	if i++; i == len(x.entries) {
		return 0
	}
	return i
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
	north, south := fold(l[0]^0x9e3779b97f4a7c15, l[1]^0xbf58476d1ce4e5b9), fold(l[2]^0x94d049bb133111eb, l[3]^0xd6e8feb86659fd93)
	return fold(north+south, 0x9e3779b97f4a7c15) | leafTag
}

// Join returns the node whose quarters are kids. It needs Room for one.
func (s *Store) Join(kids Quad) ID {
	return s.findBranch(&kids, hashBranch(&kids))
}

func (s *Store) findBranch(kids *Quad, hash uint64) ID {
	if kids.Empty() {
		return 0
	}
	x := &s.index
	tag := x.tag(hash)
	for i := x.home(hash); ; i = x.after(i) {
		entry := x.entries[i]
		if entry == 0 {
			id := s.allocate()
			b := s.Branch(id)
			b.Kids, b.population = *kids, 0
			x.entries[i] = tag | uint32(id)
			return id
		}
		if id := ID(entry ^ tag); uint32(id) <= x.idMask && kids.equals(&s.Branch(id).Kids) {
			return id
		}
	}
}

// AddLeaf returns the node that holds l. It needs Room for one.
func (s *Store) AddLeaf(l *Leaf) ID {
	return s.findLeaf(l, hashLeaf(l))
}

func (s *Store) findLeaf(l *Leaf, hash uint64) ID {
	if l.Empty() {
		return 0
	}
	x := &s.index
	tag := x.tag(hash)
	for i := x.home(hash); ; i = x.after(i) {
		entry := x.entries[i]
		if entry == 0 {
			id := s.allocate()
			*s.Leaf(id) = *l
			s.isLeaf.set(id)
			x.entries[i] = tag | uint32(id)
			return id
		}
		if id := ID(entry ^ tag); uint32(id) <= x.idMask && l.equals(s.Leaf(id)) {
			return id
		}
	}
}

// Reindex enters the nodes in the index after Grow or Sweep. That takes seconds
// in the largest stores, so it stops when ctx is cancelled, and goes on from
// there when called again. Trees can be read meanwhile.
func (s *Store) Reindex(ctx context.Context) error {
	x := &s.index
	for ; x.cleared < len(x.words); x.cleared += chunkSlots {
		if err := ctx.Err(); err != nil {
			return err
		}
		clear(x.words[x.cleared:min(x.cleared+chunkSlots, len(x.words))])
	}
	for ; x.filled < s.capacity; x.filled += 64 {
		if x.filled%chunkSlots == chunkSlots-64 && ctx.Err() != nil {
			return ctx.Err()
		}
		s.enter(x.filled / 64)
	}
	return nil
}

// enter adds the nodes among 64 slots to the index.
func (s *Store) enter(word int) {
	x, n := &s.index, 0
	var homes, entries [64]uint32
	for rest := s.inUse(word); rest != 0; rest &= rest - 1 {
		id := ID(word*64 + bits.TrailingZeros64(rest))
		var hash uint64
		if s.isLeaf.has(id) {
			hash = hashLeaf(s.Leaf(id))
		} else {
			hash = hashBranch(&s.Branch(id).Kids)
		}
		homes[n], entries[n] = uint32(x.home(hash)), x.tag(hash)|uint32(id)
		n++
	}
	prefetchEntries(&x.entries[0], homes[:n])
	for j, home := range homes[:n] {
		i := int(home)
		for x.entries[i] != 0 {
			i = x.after(i)
		}
		x.entries[i] = entries[j]
	}
}
