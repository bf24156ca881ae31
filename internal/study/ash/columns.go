package ash

import (
	"math"
	"math/bits"
	"slices"

	"github.com/life-torus/life-torus/board"
)

// columns spares a search for a piece's neighbours a look across the whole board. It cuts
// the board into upright strips, and lists each piece in all that it comes near. A few
// pieces, such as a soup leaves, share one.
type columns struct {
	lists   [][]entry
	west    int64 // the first column's number, where x lies in number x>>shift
	shift   uint
	current bool // lists has every piece
	found   []int32
}

// entry is a piece in a column.
type entry struct {
	box   board.Rect
	piece int32
}

// reset makes empty columns that suit those pieces.
func (c *columns) reset(pieces []piece) {
	const fewestPieces, leastShift = 256, 5 // narrower columns would list most pieces twice
	n := 1
	if len(pieces) >= fewestPieces {
		var all board.Rect
		for i := range pieces {
			all = all.Union(pieces[i].box)
		}
		width := uint64(all.MaxX-all.MinX) / uint64(math.Sqrt(float64(len(pieces))))
		c.shift = uint(max(bits.Len64(width), leastShift))
		c.west = all.MinX >> c.shift
		n = int(all.MaxX>>c.shift-c.west) + 1
	}
	c.lists = resized(c.lists, n)
	for i := range c.lists {
		c.lists[i] = slices.Grow(c.lists[i][:0], len(pieces)/n*5/4)
	}
}

// across returns the columns that a box lies in, or is in contact with to the east.
func (c *columns) across(box board.Rect) [][]entry {
	at := func(x int64) int64 { return min(max(x>>(c.shift%64)-c.west, 0), int64(len(c.lists)-1)) }
	return c.lists[at(box.MinX) : at(box.MaxX+contact)+1]
}

func (c *columns) put(piece int32, box board.Rect) {
	lists := c.across(box)
	for i := range lists {
		lists[i] = append(lists[i], entry{box, piece})
	}
}

// add notes that a piece has a new box.
func (c *columns) add(piece int32, box board.Rect) {
	if c.current {
		c.put(piece, box)
	}
}

// overlapping returns the pieces whose boxes overlap r. They are valid until its next use.
func (c *columns) overlapping(pieces []piece, r board.Rect) []int32 {
	if !c.current {
		c.reset(pieces)
		c.current = true
		for i := range pieces {
			if pieces[i].cells != nil {
				c.put(int32(i), pieces[i].box)
			}
		}
	}
	c.found = c.found[:0]
	for _, list := range c.across(r) {
		for _, e := range list {
			if overlap(r, e.box) && pieces[e.piece].cells != nil {
				c.found = append(c.found, e.piece)
			}
		}
	}
	slices.Sort(c.found)
	return slices.Compact(c.found)
}

// downwards returns the periodic pieces of each column, from the top. Any two that are
// in contact share a column.
func (c *columns) downwards(pieces []piece) [][]entry {
	c.reset(pieces)
	c.current = false
	for i := range pieces {
		if pieces[i].form != nil {
			c.put(int32(i), pieces[i].box)
		}
	}
	for _, list := range c.lists {
		// Pieces come in the order of their first cells, so an insertion sort has little to do.
		for i := range list {
			for ; i > 0 && list[i].box.MinY < list[i-1].box.MinY; i-- {
				list[i], list[i-1] = list[i-1], list[i]
			}
		}
	}
	return c.lists
}
