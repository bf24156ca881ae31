package hashlife

import "github.com/life-torus/life-torus/internal/kernel"

// advanceLeaves is advance for nodes of baseLevel.
func (w *worker) advanceLeaves(batch []key, results []id) error {
	if err := w.reserve(len(batch)); err != nil {
		return err
	}
	s, job := w.store, &w.job
	job.Generations = 1 << min(w.power, baseLevel-2)
	w.leaves = resized(w.leaves, len(batch))
	s.Prefetch(nodesOf(batch))
	for first := 0; first < len(batch); first += kernel.MaxLanes {
		job.Count = min(len(batch)-first, kernel.MaxLanes)
		for lane, k := range batch[first:][:job.Count] {
			for i, kid := range k.quad() {
				leaf, in := s.Leaf(kid), &job.In[i]
				in[0][lane], in[1][lane], in[2][lane], in[3][lane] = leaf[0], leaf[1], leaf[2], leaf[3]
			}
		}
		w.kernel.StepLeaves(job)
		for lane := range job.Count {
			leaf, out := &w.leaves[first+lane], &job.Out
			leaf[0], leaf[1], leaf[2], leaf[3] = out[0][lane], out[1][lane], out[2][lane], out[3][lane]
		}
	}
	w.writer.AddLeaves(w.leaves, results)
	return nil
}

// takeLeaves sets each of middles to the leaf in the middle of four.
func (w *worker) takeLeaves(squares []key, middles []id) {
	const westHalves = 0x00ff00ff00ff00ff
	across := func(west, east uint64) uint64 { return west>>8&westHalves | east&westHalves<<8 }
	s := w.store
	w.leaves = resized(w.leaves, len(squares))
	for i, k := range squares {
		q, leaf := k.quad(), &w.leaves[i]
		a, b, c, d := s.Leaf(q[nw]), s.Leaf(q[ne]), s.Leaf(q[sw]), s.Leaf(q[se])
		leaf[0], leaf[1] = across(a[2], b[2]), across(a[3], b[3])
		leaf[2], leaf[3] = across(c[0], d[0]), across(c[1], d[1])
	}
	w.writer.AddLeaves(w.leaves, middles)
}
