// Package cellset copies, compares, moves and combines sets of cells, whatever
// their shape. Each function picks the quickest way for the shapes that it is
// given: rows stay rows, and a quadtree stays unexpanded. contract.go lists those
// shapes, and no other package looks at the type of a board.Cells. Cells that have
// states keep them, for each function is applied to every plane.
//
// What a function makes must fit beside all that the process holds already: see
// memory.Left. Otherwise its error wraps board.ErrMemory.
package cellset

import (
	"iter"
	"slices"
	"sync/atomic"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/dense"
	"github.com/life-torus/life-torus/internal/cells/quadtree"
	"github.com/life-torus/life-torus/internal/sys/memory"
)

// orNil keeps a nil tree from becoming a Cells that is not nil.
func orNil(tree *quadtree.Tree, err error) (board.Cells, error) {
	if err != nil {
		return nil, err
	}
	return tree, nil
}

// Copy returns a copy of cells, which no later Step of an engine changes. It may
// take at most maxMemory bytes.
func Copy(cells board.Cells, maxMemory int64) (board.Cells, error) {
	if _, ok := States(cells); ok {
		return copyStates(cells, maxMemory)
	}
	if rows, ok := Rows(cells); ok {
		return copyRows(rows, maxMemory)
	}
	if tree, ok := Tree(cells); ok {
		return orNil(memory.Within(maxMemory, tree.Clone))
	}
	out := collector{maxMemory: maxMemory}
	for batch := range cells.Words(board.Everywhere()) {
		if !out.add(batch...) {
			break
		}
	}
	return out.cells()
}

func copyRows(rows dense.Rows, maxMemory int64) (board.Cells, error) {
	width, height := rows.Size()
	grid, err := newGrid(width, height, maxMemory)
	if err != nil {
		return nil, err
	}
	readInParallel(rows, 0, height, grid.Row)
	return grid, nil
}

// Equal reports whether a and b are the same cells, in the same states. It stops at the
// first difference.
func Equal(a, b board.Cells) bool {
	if eitherHasStates(a, b) {
		return equalStates(a, b)
	}
	if a.Population().Cmp(b.Population()) != 0 {
		return false
	}
	if same, ok := equalTrees(a, b); ok {
		return same
	}
	if rows, ok := Rows(a); ok {
		width, height := rows.Size()
		if other, ok := RowsOfSize(b, width, height); ok {
			return equalRows(rows, other)
		}
	}
	_, differ := FirstDifference(a, b, board.Everywhere())
	return !differ
}

// FirstDifference returns a cell in r whose state in a is not that in b, if there is one.
// It lists their words, so r must not hold too much of a quadtree.
func FirstDifference(a, b board.Cells, r board.Rect) (cell board.Rect, found bool) {
	for i := range max(len(Planes(a)), len(Planes(b))) {
		for word, theirs := range pairs(Plane(a, i), Plane(b, i), r) {
			if differing := word.Bits ^ theirs; differing != 0 {
				word.Bits = differing & -differing
				return word.Bounds(), true
			}
		}
	}
	return board.Rect{}, false
}

func equalTrees(a, b board.Cells) (same, ok bool) {
	ours, isTree := Tree(a)
	theirs, alsoTree := Tree(b)
	if !isTree || !alsoTree {
		return false, false
	}
	same, err := memory.Within(0, func(left int64) (bool, error) { return ours.Equal(theirs, left) })
	return same, err == nil
}

func equalRows(a, b dense.Rows) bool {
	var differ atomic.Bool
	width, height := a.Size()
	stride := dense.Stride(width)
	dense.Share(height, stride, min(dense.Workers(a), dense.Workers(b)), func(first, end int) {
		ours, theirs := make([]uint64, stride), make([]uint64, stride)
		for y := first; y < end && !differ.Load(); y++ {
			a.ReadRow(y, ours)
			b.ReadRow(y, theirs)
			if !slices.Equal(ours, theirs) {
				differ.Store(true)
			}
		}
	})
	return !differ.Load()
}

// Bytes returns about how much memory it takes to keep cells.
func Bytes(cells board.Cells) int64 {
	if states, ok := States(cells); ok {
		var total int64
		for _, plane := range states.Planes {
			total += Bytes(plane)
		}
		return total
	}
	if rows, ok := Rows(cells); ok {
		width, height := rows.Size()
		return 8 * int64(dense.Stride(width)) * int64(height)
	}
	if tree, ok := Tree(cells); ok {
		return tree.Bytes()
	}
	var words int64
	for batch := range cells.Words(board.Everywhere()) {
		words += int64(len(batch))
	}
	return words * wordBytes
}

func eachWord(cells board.Cells, r board.Rect) iter.Seq[board.Word] {
	return func(yield func(board.Word) bool) {
		for batch := range cells.Words(r) {
			for _, w := range batch {
				if !yield(w) {
					return
				}
			}
		}
	}
}
