package hashlife

import (
	"github.com/life-torus/life-torus/internal/cells/quadtree"
	"github.com/life-torus/life-torus/internal/rules/automaton"
	"github.com/life-torus/life-torus/rule"
)

// The recursion ends at squares of four leaves, and only there do rules differ:
//
//	rule                   a leaf is                       stepped by     in
//	two states             16x16 bits                      the kernel     leaves.go
//	Generations, History   the same, for each state bit    the kernel     planes.go
//	any other              4x4 bytes                       its tree       bytes.go
//
// A decision tree takes a nanosecond or two for each cell. So its leaves are small,
// and the tables answer for most of them.

// baseCase is a worker's way with the smallest squares. The worker has reserved the nodes.
type baseCase interface {
	// advance sets results to the middles of batch, that many generations later.
	advance(w *worker, generations int, batch []key, results []id)
	// takeMiddles sets each of middles to the middle of its square, as it is now.
	takeMiddles(w *worker, squares []key, middles []id)
}

// leafKind is the base case that a rule needs.
type leafKind struct {
	layout    quadtree.Layout
	base      int // the level of its squares
	leafNodes int // the most nodes that a leaf is made of
	newCase   func() baseCase
	walker    *walker // with leaves of bytes
}

func leafKindOf(r rule.Rule) leafKind {
	layout := quadtree.Layout{States: r.States()}
	switch automaton.KindOf(r) {
	case automaton.Plain:
		return leafKind{base: baseLevel, leafNodes: 1, newCase: func() baseCase { return new(bitLeaves) }}
	case automaton.Generations, automaton.History:
		return leafKind{
			layout: layout, base: baseLevel, leafNodes: layout.Planes() + 3,
			newCase: func() baseCase { return newPlaneLeaves(r) },
		}
	}
	layout.Bytes = true
	tree := automaton.Of(r).Tree()
	return leafKind{
		layout: layout, base: quadtree.ByteLeafLevel + 1, leafNodes: 1,
		newCase: func() baseCase { return &byteLeaves{flatten(tree)} },
		walker:  newWalker(tree),
	}
}

func (k *leafKind) hasStates() bool { return k.layout != quadtree.Layout{} }

// nodesPerResult returns how many nodes the middle of a square of that level may add.
func (k *leafKind) nodesPerResult(level int) int {
	if level == k.base {
		return k.leafNodes
	}
	return 1
}

// advanceBase is advance for the squares of the base case.
func (w *worker) advanceBase(batch []key, results []id) error {
	if err := w.reserve(len(batch) * w.leafNodes); err != nil {
		return err
	}
	w.store.Prefetch(nodesOf(batch))
	w.baseCase.advance(w, 1<<min(w.power, w.base-2), batch, results)
	return nil
}
