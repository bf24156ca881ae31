package quadtree

import (
	"math/bits"
	"slices"
	"sync/atomic"
	"unsafe"
)

// Writer adds nodes to a store. It takes free slots from the store many at a time,
// fills one in, and publishes it with a single compare-and-swap on the index. So
// once the store is shared, goroutines that each have a Writer add nodes at once.
type Writer struct {
	store *Store
	free  []ID // the next to be used is last
	pass  pass
}

// Beyond its need, a Writer takes one part in lotShare of the slots, up to maxLot.
const lotShare, maxLot = 256, 1024

// Writer returns the store's i-th Writer. The first is the one that the store's
// own methods use. Only one goroutine may call it at a time.
func (s *Store) Writer(i int) *Writer {
	for len(s.writers) <= i {
		s.writers = append(s.writers, &Writer{store: s})
	}
	return s.writers[i]
}

// Share says whether several goroutines are about to use Writers or Marks. While
// they do, they may only read the store besides.
func (s *Store) Share(shared bool) { s.index.shared = shared }

// Recall takes back the slots that Writers have reserved, while none is in use.
func (s *Store) Recall() {
	for _, w := range s.writers {
		for _, id := range w.free {
			s.taken.unset(id)
			s.word = min(s.word, int(id/64))
		}
		s.count -= len(w.free)
		w.free = w.free[:0]
	}
}

// Reserve reports whether w can add n nodes. It never grows the store.
func (w *Writer) Reserve(n int) bool { return len(w.free) >= n || w.refill(n) }

func (w *Writer) refill(n int) bool {
	s := w.store
	s.lending.Lock()
	defer s.lending.Unlock()
	had := len(w.free)
	want := n + min(s.capacity/lotShare, maxLot)
	for ; len(w.free) < want && s.word < len(s.taken); s.word++ {
		if s.chunks[s.word*64>>chunkShift] == nil {
			s.addChunks(s.word * 64 >> chunkShift)
		}
		for spare := ^s.taken[s.word]; spare != 0; spare &= spare - 1 {
			w.free = append(w.free, ID(s.word*64+bits.TrailingZeros64(spare)))
		}
		s.taken[s.word] = ^uint64(0)
	}
	s.count += len(w.free) - had
	// Slots are used in ascending order, which the CPU foresees, and the old ones first.
	slices.Reverse(w.free[:had])
	slices.Reverse(w.free)
	return len(w.free) >= n
}

// Join returns the node whose quarters are kids. It needs a slot reserved.
func (w *Writer) Join(kids Quad) ID { return w.findBranch(&kids, hashBranch(&kids)) }

// AddLeaf returns the node that holds l. It needs a slot reserved.
func (w *Writer) AddLeaf(l *Leaf) ID { return w.find(l, hashLeaf(l)) }

func (w *Writer) findBranch(kids *Quad, hash uint64) ID {
	return w.find((*Leaf)(unsafe.Pointer(&Branch{Kids: *kids})), hash)
}

// find returns the node with that content and hash, which it adds if there is none.
// The content is a slot's words, and the hash says whether they are a Leaf or a Branch.
func (w *Writer) find(content *Leaf, hash uint64) ID {
	if content.Empty() {
		return 0
	}
	s := w.store
	x := &s.index
	tag, isLeaf := x.tag(hash), hash&leafTag != 0
	for i := x.home(hash); ; i = x.after(i) {
		entry := atomic.LoadUint32(&x.entries[i])
		if entry == 0 {
			id := w.free[len(w.free)-1]
			*s.Leaf(id) = *content
			if x.publish(i, tag|uint32(id)) {
				w.free = w.free[:len(w.free)-1]
				if isLeaf {
					s.isLeaf.set(id) // a word's free slots all go to one Writer
				}
				return id
			}
			// Another Writer has taken the entry, perhaps for the same node.
			entry = atomic.LoadUint32(&x.entries[i])
		}
		if entry^tag > x.idMask {
			continue
		}
		// Only the first half of a Branch is its content.
		id := ID(entry ^ tag)
		if old := s.Leaf(id); old[0] == content[0] && old[1] == content[1] && (!isLeaf || old.equals(content)) {
			return id
		}
	}
}
