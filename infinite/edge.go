package infinite

import (
	"iter"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/cellset"
)

// Tiles know nothing of the board's size: they lie where they would on the
// infinite board, and hold no cell that is off the board. This file says what is
// near what across the edges.

// repeats reports whether b is what one sees of a pattern that repeats for ever,
// so that a window may simply show copies of the board beyond its edges.
func repeats(b board.Board) bool { return b.Kind == board.Torus || b.Kind == board.Tube }

// hasSeams reports whether b's edges are glued in some other way. Only the cells
// next to the board then have a meaning, and they are set in each generation.
func hasSeams(b board.Board) bool {
	return b.Bounded() && b.Kind != board.Torus && b.Kind != board.Plane
}

// spaceOf returns where b's cells may be computed. On an endless axis that is a
// little past the limit, so that cells that get there are noticed.
func spaceOf(b board.Board) board.Rect {
	r := b.Rect()
	if b.Width == 0 {
		r.MinX, r.MaxX = r.MinX-2*side, r.MaxX+2*side
	}
	if b.Height == 0 {
		r.MinY, r.MaxY = r.MinY-2*side, r.MaxY+2*side
	}
	return r
}

// interiorOf returns the places of the tiles whose windows lie on b.
func interiorOf(b board.Board) board.Rect {
	r := cellset.Grown(b.Rect(), -halo)
	r.MaxX -= side - 1
	r.MaxY -= side - 1
	return r
}

// image is a part of a rectangle, moved by (dx,dy) onto the board.
type image struct {
	board.Rect
	dx, dy int64
}

// images yields the part of r that is on the board and, if the board repeats, the
// parts of it that the rest stands for. r reaches off it by no more than a halo,
// and a torus narrower than that is met several times.
func (e *Engine) images(r board.Rect) iter.Seq[image] {
	return func(yield func(image) bool) {
		var width, height int64
		if repeats(e.board) {
			width, height = e.board.Width, e.board.Height
		}
		for dy := range laps(r.MinY, r.MaxY, height) {
			for dx := range laps(r.MinX, r.MaxX, width) {
				if !yield(image{cellset.Moved(r, dx, dy).Intersect(e.space), dx, dy}) {
					return
				}
			}
		}
	}
}

// laps yields the multiples of size that move some of [from,to) into [0,size). For
// an axis that does not repeat, size is 0, and so is the one lap.
func laps(from, to, size int64) iter.Seq[int64] {
	return func(yield func(int64) bool) {
		var lap int64
		for size != 0 && from+lap < 0 {
			lap += size
		}
		for yield(lap) && size != 0 && to+lap > size {
			lap -= size
		}
	}
}

// watchers yields, with repeats, the places of l's tiles that some of cells can
// affect within a round. cells are those of a tile at p.
func (e *Engine) watchers(p place, cells *tile, l layer) iter.Seq[place] {
	return func(yield func(place) bool) {
		r := p.bounds(cells)
		if r.Empty() {
			return
		}
		var room [4]board.Rect
		for _, part := range e.appendReach(room[:0], r) {
			for watcher := range l.cover(part) {
				if !yield(watcher) {
					return
				}
			}
		}
	}
}

// appendReach appends rectangles that hold every cell within a halo of r.
func (e *Engine) appendReach(parts []board.Rect, r board.Rect) []board.Rect {
	if hasSeams(e.board) && !withHalo(r).In(e.space) {
		if c, ok := e.crossingAround(r); ok {
			return append(parts, withHalo(r).Intersect(e.space), c.source.rect())
		}
		return append(parts, e.reachAcrossSeams(r)...)
	}
	for part := range e.images(withHalo(r)) {
		parts = append(parts, part.Rect)
	}
	return parts
}

// reachAcrossSeams grows r by a cell at a time, since it may cross several seams.
func (e *Engine) reachAcrossSeams(r board.Rect) []board.Rect {
	parts := []board.Rect{r}
	for range halo {
		var next []board.Rect
		for _, part := range parts {
			part = cellset.Grown(part, 1)
			next = absorb(next, part.Intersect(e.space))
			for x, y := range e.nextToBoard(part) {
				cellX, cellY, _ := e.board.Wrap(x, y)
				next = absorb(next, board.Rect{MinX: cellX, MinY: cellY, MaxX: cellX + 1, MaxY: cellY + 1})
			}
		}
		parts = next
	}
	return parts
}

// absorb adds r to the first of parts that it touches, or else appends it.
func absorb(parts []board.Rect, r board.Rect) []board.Rect {
	for i, part := range parts {
		if r.MinX <= part.MaxX && part.MinX <= r.MaxX && r.MinY <= part.MaxY && part.MinY <= r.MaxY {
			parts[i] = part.Union(r)
			return parts
		}
	}
	return append(parts, r)
}

// nextToBoard yields the positions in r that are next to a bounded board.
func (e *Engine) nextToBoard(r board.Rect) iter.Seq2[int64, int64] {
	return func(yield func(x, y int64) bool) {
		width, height := e.board.Width, e.board.Height
		for _, line := range [...]board.Rect{
			{MinX: -1, MinY: -1, MaxX: width + 1, MaxY: 0},
			{MinX: -1, MinY: height, MaxX: width + 1, MaxY: height + 1},
			{MinX: -1, MinY: 0, MaxX: 0, MaxY: height},
			{MinX: width, MinY: 0, MaxX: width + 1, MaxY: height},
		} {
			line = line.Intersect(r)
			for y := line.MinY; y < line.MaxY; y++ {
				for x := line.MinX; x < line.MaxX; x++ {
					if !yield(x, y) {
						return
					}
				}
			}
		}
	}
}
