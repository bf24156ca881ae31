package auto

import (
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/cellset"
	"github.com/life-torus/life-torus/internal/cells/quadtree"
	"github.com/life-torus/life-torus/internal/engines"
)

const (
	// leastTreePopulation is where loading the sparse engine starts to take noticeable time.
	leastTreePopulation = 10_000
	// leastRepetition is how often a quadtree's leaves must occur, on average, for it to
	// start on HashLife. In chaos each occurs once.
	leastRepetition = 2
	// cheapDenseArea is the size up to which the dense engine loads a quadtree in no time.
	cheapDenseArea = 1 << 24
	// ashShare is the share of a board that may be awake for it to start as ash.
	ashShare = 0.1
)

// firstEntries returns the engines to start on, the best first.
func (e *Engine) firstEntries(cells board.Cells) (entries []engines.Entry) {
	for _, kind := range e.firstChoices(cells) {
		entries = append(entries, e.entriesFor(kind)...)
	}
	return entries
}

// firstChoices returns the kinds of engine to start on, the best first. Where the sparse
// engine does not take the rule, HashLife is the one that leaves out empty space.
func (e *Engine) firstChoices(cells board.Cells) []engines.Cost {
	b, hasSparse := e.config.Board, e.offers(engines.ByActivity)
	denseFirst := []engines.Cost{engines.ByArea, engines.ByActivity, engines.ByNovelty}
	leapingFirst := []engines.Cost{engines.ByNovelty, engines.ByActivity, engines.ByArea}
	sparseFirst := leapingFirst
	if hasSparse {
		sparseFirst = []engines.Cost{engines.ByActivity, engines.ByArea, engines.ByNovelty}
	}
	if isLargeAsh(cells, b) {
		return sparseFirst
	}
	// Rows that cover the board may be costly to count, and a soup's too many to list.
	if cellset.Covers(cells, b) {
		return []engines.Cost{engines.ByArea}
	}
	live := population(cells)
	tree, isTree := cellset.Tree(cells)
	switch {
	case isTree && live > leastTreePopulation && repetition(tree) >= leastRepetition:
		if suitsDense(area(b), live) && area(b) < cheapDenseArea {
			return denseFirst
		}
		return leapingFirst
	case suitsDense(area(b), live):
		return denseFirst
	case !hasSparse && !b.Bounded() && live > leastTreePopulation && !cellset.IsTree(cells):
		return denseFirst
	}
	return sparseFirst
}

// isLargeAsh reports whether cells come from a sparse engine on which most of a large board sleeps.
func isLargeAsh(cells board.Cells, b board.Board) bool {
	sleeping, ok := cellset.Offers[cellset.Sleeping](cells)
	return ok && area(b) >= leastSparseArea && float64(sleeping.AwakeCells()) < ashShare*area(b)
}

// suitsDense reports whether a board of that area, 0 if it is endless, should start
// on the dense engine.
func suitsDense(area, population float64) bool {
	const sparseBelow = 1.0 / 4096 // the density
	return area > 0 && (area < leastSparseArea || population > sparseBelow*area)
}

// area returns the number of b's cells, or 0 if it is endless.
func area(b board.Board) float64 { return float64(b.Width) * float64(b.Height) }

func population(cells board.Cells) float64 {
	n, _ := cells.Population().Float64()
	return n
}

// repetition returns how many places in t hold a leaf, for each different leaf.
func repetition(t *quadtree.Tree) float64 {
	leavesUnder, different := []float64{0}, 0.0 // by the node's number
	for node := range t.Nodes() {
		var leaves float64
		if node.Level == quadtree.LeafLevel {
			leaves = 1
			different++
		}
		for _, child := range node.Children {
			leaves += leavesUnder[child]
		}
		leavesUnder = append(leavesUnder, leaves)
	}
	return leavesUnder[len(leavesUnder)-1] / different
}
