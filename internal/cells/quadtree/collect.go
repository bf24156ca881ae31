package quadtree

import "context"

// Marks is the nodes that a Sweep will keep. The store must not change between
// NewMarks and Sweep, and is unharmed if the Sweep never comes.
type Marks struct {
	ctx   context.Context
	store *Store
	kept  bitmap
	count int
	err   error
}

// NewMarks starts a collection, which gives up when ctx is cancelled.
func (s *Store) NewMarks(ctx context.Context) *Marks {
	m := &Marks{ctx: ctx, store: s, kept: make(bitmap, len(s.taken)), count: 1}
	m.kept.set(0)
	return m
}

// Len returns the number of nodes marked.
func (m *Marks) Len() int { return m.count }

// Keep marks a node and its descendants.
func (m *Marks) Keep(id ID) {
	if m.kept.has(id) || m.err != nil {
		return
	}
	m.kept.set(id)
	if m.count++; m.count%(1<<12) == 0 {
		m.err = m.ctx.Err()
	}
	if !m.store.isLeaf.has(id) {
		for _, kid := range &m.store.Branch(id).Kids {
			m.Keep(kid)
		}
	}
}

// Has reports whether a node is marked.
func (m *Marks) Has(id ID) bool { return m.kept.has(id) }

// Sweep frees every node that is not marked, unless the collection has given up.
// Nodes cannot be added until Reindex has succeeded.
func (m *Marks) Sweep() error {
	if m.err != nil {
		return m.err
	}
	s := m.store
	for word := range m.kept {
		s.isLeaf[word] &= m.kept[word]
	}
	s.taken, s.count, s.word, s.spare = m.kept, m.count, -1, 0
	s.index.cleared, s.index.filled = 0, 0
	return nil
}
