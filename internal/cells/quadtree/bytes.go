package quadtree

// Bytes returns the memory of the store that t keeps alive.
func (t *Tree) Bytes() int64 { return int64(t.store.Capacity()) * NodeBytes }
