package cellset

import (
	"github.com/life-torus/life-torus/bitgrid"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/dense"
	"github.com/life-torus/life-torus/internal/sys/memory"
)

// listedWordBytes is what a word of a growing list takes: 24 bytes, while the old
// slice and the new one overlap.
const listedWordBytes = 2.5 * 24

// collector gathers words, in any order, into a grid or else a list.
type collector struct {
	maxMemory int64
	grid      *bitgrid.Grid
	list      []board.Word
	err       error
}

// collectorFor returns a collector for cells that come from source and land in
// frame. It makes a grid if source is rows that are at least as many cells.
func collectorFor(source board.Cells, frame board.Rect) *collector {
	c := new(collector)
	rows, ok := source.(dense.Rows)
	if !ok || frame.MinX != 0 || frame.MinY != 0 || frame.Empty() {
		return c
	}
	width, height := rows.Size()
	if frame.MaxX <= int64(width*height)/frame.MaxY {
		c.grid, c.err = bitgrid.New(int(frame.MaxX), int(frame.MaxY))
	}
	return c
}

// add reports whether there is room for more.
func (c *collector) add(words ...board.Word) bool {
	if c.grid == nil && c.err == nil && len(c.list)+len(words) > cap(c.list) {
		c.err = memory.Check("a copy of the board", listedWordBytes*float64(len(c.list)+len(words)), c.maxMemory)
	}
	if c.err != nil {
		return false
	}
	for _, w := range words {
		switch {
		case w.Bits == 0:
		case c.grid != nil:
			c.grid.Row(int(w.Y))[w.X/64] |= w.Bits
		default:
			c.list = append(c.list, w)
		}
	}
	return true
}

// addShifted is add for a word that is first moved by (dx,dy).
func (c *collector) addShifted(w board.Word, dx, dy int64) bool {
	parts := shiftWord(w, dx, dy)
	return c.add(parts[:]...)
}

func (c *collector) cells() (board.Cells, error) {
	switch {
	case c.err != nil:
		return nil, c.err
	case c.grid != nil:
		return c.grid, nil
	}
	return board.NewList(c.list), nil
}
