package quadtree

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
func (s *Store) warm(hashes []uint64) {
	x, homes, guesses := &s.index, s.pass.homes[:len(hashes)], s.pass.guesses[:len(hashes)]
	for i, hash := range hashes {
		homes[i] = uint32(x.home(hash))
	}
	prefetchEntries(&x.entries[0], homes)
	for i, hash := range hashes {
		// Most nodes are at their home or just after it.
		tag := x.tag(hash)
		id := min(x.entries[homes[i]]^tag, x.entries[x.after(int(homes[i]))]^tag)
		if id > x.idMask {
			id = 0
		}
		guesses[i] = ID(id)
	}
	s.Prefetch(guesses)
}

// JoinAll sets each of ids to the Join of its quad. It needs Room for them all.
func (s *Store) JoinAll(quads []Quad, ids []ID) {
	for len(quads) > 0 {
		hashes := s.pass.hashes[:min(len(quads), passLength)]
		for i := range hashes {
			hashes[i] = hashBranch(&quads[i])
		}
		s.warm(hashes)
		for i, hash := range hashes {
			if ids[i] = s.pass.guesses[i]; !quads[i].equals(&s.Branch(ids[i]).Kids) {
				ids[i] = s.findBranch(&quads[i], hash)
			}
		}
		quads, ids = quads[len(hashes):], ids[len(hashes):]
	}
}

// AddLeaves is JoinAll for leaves.
func (s *Store) AddLeaves(leaves []Leaf, ids []ID) {
	for len(leaves) > 0 {
		hashes := s.pass.hashes[:min(len(leaves), passLength)]
		for i := range hashes {
			hashes[i] = hashLeaf(&leaves[i])
		}
		s.warm(hashes)
		for i, hash := range hashes {
			if ids[i] = s.pass.guesses[i]; !leaves[i].equals(s.Leaf(ids[i])) {
				ids[i] = s.findLeaf(&leaves[i], hash)
			}
		}
		leaves, ids = leaves[len(hashes):], ids[len(hashes):]
	}
}
