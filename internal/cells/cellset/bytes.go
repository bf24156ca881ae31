package cellset

import (
	"unsafe"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/dense"
	"github.com/life-torus/life-torus/internal/cells/quadtree"
)

// Bytes returns about how much memory it takes to keep cells.
func Bytes(cells board.Cells) int64 {
	switch cells := cells.(type) {
	case dense.Rows:
		width, height := cells.Size()
		return 8 * int64(dense.Stride(width)) * int64(height)
	case *quadtree.Tree:
		return cells.Bytes()
	}
	var words int64
	for batch := range cells.Words(board.Everywhere()) {
		words += int64(len(batch))
	}
	return words * int64(unsafe.Sizeof(board.Word{}))
}
