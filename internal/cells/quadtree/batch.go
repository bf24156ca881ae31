package quadtree

import "sync/atomic"

// A look-up waits twice for memory: for its entry of the index, and then for the
// slot. The functions here take many look-ups through each wait together.

// passLength is how many look-ups are in flight at once.
const passLength = 128

// pass is their scratch.
type pass struct {
	hashes  [passLength]uint64
	homes   [passLength]uint32
	guesses [passLength]ID
}

// Prefetch asks for nodes that are about to be read.
func (s *Store) Prefetch(ids []ID) { prefetchSlots(&s.chunks[0], ids) }

// warm asks for what the searches for hashes are likely to read.
func (w *Writer) warm(hashes []uint64) {
	x := &w.store.index
	homes, guesses := w.pass.homes[:len(hashes)], w.pass.guesses[:len(hashes)]
	for i, hash := range hashes {
		homes[i] = uint32(x.home(hash))
	}
	prefetchEntries(&x.entries[0], homes)
	for i, hash := range hashes {
		// Most nodes are at their home or just after it.
		tag := x.tag(hash)
		first := atomic.LoadUint32(&x.entries[homes[i]])
		second := atomic.LoadUint32(&x.entries[x.after(int(homes[i]))])
		id := min(first^tag, second^tag)
		if id > x.idMask {
			id = 0
		}
		guesses[i] = ID(id)
	}
	w.store.Prefetch(guesses)
	if x.shared {
		// The others are likely to be new, and their entries are about to be written.
		n := 0
		for i, guess := range guesses {
			homes[n] = homes[i]
			if guess == 0 {
				n++
			}
		}
		prefetchEntriesToWrite(&x.entries[0], homes[:n])
	}
}

// JoinAll sets each of ids to the Join of its quad. It needs slots for them all.
func (w *Writer) JoinAll(quads []Quad, ids []ID) {
	s := w.store
	for len(quads) > 0 {
		hashes := w.pass.hashes[:min(len(quads), passLength)]
		for i := range hashes {
			hashes[i] = hashBranch(&quads[i])
		}
		w.warm(hashes)
		for i, hash := range hashes {
			id := w.pass.guesses[i]
			if !quads[i].equals(&s.Branch(id).Kids) {
				id = w.findBranch(&quads[i], hash)
			}
			ids[i] = id
		}
		quads, ids = quads[len(hashes):], ids[len(hashes):]
	}
}

// AddLeaves is JoinAll for leaves.
func (w *Writer) AddLeaves(leaves []Leaf, ids []ID) {
	s := w.store
	for len(leaves) > 0 {
		hashes := w.pass.hashes[:min(len(leaves), passLength)]
		for i := range hashes {
			hashes[i] = hashLeaf(&leaves[i])
		}
		w.warm(hashes)
		for i, hash := range hashes {
			id := w.pass.guesses[i]
			if !leaves[i].equals(s.Leaf(id)) {
				id = w.find(&leaves[i], hash)
			}
			ids[i] = id
		}
		leaves, ids = leaves[len(hashes):], ids[len(hashes):]
	}
}
