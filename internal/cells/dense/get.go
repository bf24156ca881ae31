package dense

import "github.com/life-torus/life-torus/board"

// Getter is what Rows also offer if they can tell one of their cells at once.
type Getter interface {
	Rows
	Get(x, y int) bool
}

// Get reports whether (x,y) is alive. It avoids the allocations of an iterator where it
// can, since they cost as much as a generation of a small board.
func Get(cells board.Cells, x, y int64) bool {
	cell := board.Rect{MinX: x, MinY: y, MaxX: x + 1, MaxY: y + 1}
	switch cells := cells.(type) {
	case Getter:
		width, height := cells.Size()
		return cell.In(board.Rect{MaxX: int64(width), MaxY: int64(height)}) && cells.Get(int(x), int(y))
	case *board.List:
		for range cells.Words(cell) { // which the compiler inlines
			return true
		}
		return false
	}
	return hasCells(cells, cell)
}

func hasCells(cells board.Cells, r board.Rect) bool {
	for range cells.Words(r) {
		return true
	}
	return false
}
