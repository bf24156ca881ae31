package hashlife

import "github.com/life-torus/life-torus/internal/kernel"

// advanceLeaves is advance for nodes of baseLevel.
func (e *Engine) advanceLeaves(batch []key, results []id) error {
	if err := e.reserve(len(batch)); err != nil {
		return err
	}
	s, job := e.store, e.job
	job.Generations = 1 << min(e.power, baseLevel-2)
	e.leaves = resized(e.leaves, len(batch))
	s.Prefetch(nodesOf(batch))
	for first := 0; first < len(batch); first += kernel.MaxLanes {
		job.Count = min(len(batch)-first, kernel.MaxLanes)
		for lane, k := range batch[first:][:job.Count] {
			for i, kid := range k.quad() {
				leaf, in := s.Leaf(kid), &job.In[i]
				in[0][lane], in[1][lane], in[2][lane], in[3][lane] = leaf[0], leaf[1], leaf[2], leaf[3]
			}
		}
		e.kernel.StepLeaves(job)
		for lane := range job.Count {
			leaf := &e.leaves[first+lane]
			leaf[0], leaf[1], leaf[2], leaf[3] = job.Out[0][lane], job.Out[1][lane], job.Out[2][lane], job.Out[3][lane]
		}
	}
	s.AddLeaves(e.leaves, results)
	return nil
}

// takeLeaves sets each of middles to the leaf in the middle of four.
func (e *Engine) takeLeaves(squares []key, middles []id) {
	const westHalves = 0x00ff00ff00ff00ff
	across := func(west, east uint64) uint64 { return west>>8&westHalves | east&westHalves<<8 }
	s := e.store
	e.leaves = resized(e.leaves, len(squares))
	for i, k := range squares {
		q, leaf := k.quad(), &e.leaves[i]
		a, b, c, d := s.Leaf(q[nw]), s.Leaf(q[ne]), s.Leaf(q[sw]), s.Leaf(q[se])
		leaf[0], leaf[1], leaf[2], leaf[3] = across(a[2], b[2]), across(a[3], b[3]), across(c[0], d[0]), across(c[1], d[1])
	}
	s.AddLeaves(e.leaves, middles)
}
