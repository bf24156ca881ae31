// Package collect gathers the cells of a file in any order, at a cost that follows their
// number and within a limit on memory.
//
// Each bit of the state has a plane. A plane is a list of words, until a bounded board
// turns out to be full enough that a grid is smaller.
package collect

import (
	"cmp"
	"math/bits"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/format/text"
	"github.com/life-torus/life-torus/internal/sys/memory"
)

// Collector takes cells that lie on its board.
type Collector struct {
	board     board.Board
	maxMemory int64
	input     *text.Stream
	planes    []*plane
}

// New returns a Collector for b. The memory that it takes is charged to input, so that a
// small gzipped file cannot ask for much.
func New(b board.Board, maxMemory int64, input *text.Stream) *Collector {
	c := &Collector{board: b, maxMemory: maxMemory, input: input}
	c.plane(0)
	return c
}

func (c *Collector) plane(bit int) *plane {
	for len(c.planes) <= bit {
		c.planes = append(c.planes, &plane{owner: c})
	}
	return c.planes[bit]
}

// memoryFor returns the limit on p, which is what the other planes leave.
func (c *Collector) memoryFor(p *plane) int64 {
	if len(c.planes) == 1 {
		return c.maxMemory
	}
	left := float64(memory.Limit(c.maxMemory))
	for _, other := range c.planes {
		if other != p {
			left -= other.bytes
		}
	}
	return int64(max(left, 1))
}

// Board returns the board that cells must lie on.
func (c *Collector) Board() board.Board { return c.board }

// LeaveBoard makes c go on as if on the infinite board.
func (c *Collector) LeaveBoard() error {
	c.board = board.Board{}
	for _, p := range c.planes {
		if err := p.leaveGrid(); err != nil {
			return err
		}
	}
	return nil
}

// AddCell adds a cell in state 1.
func (c *Collector) AddCell(x, y int64) error { return c.planes[0].add(board.Cell(x, y)) }

// AddWord sets that bit in the states of w's cells, which may be none.
func (c *Collector) AddWord(w board.Word, bit int) error {
	if w.Bits == 0 {
		return nil
	}
	return c.plane(bit).add(w)
}

// AddBits adds up to 64 cells in state 1, from any x rightward.
func (c *Collector) AddBits(x, y int64, cells uint64) error {
	return cmp.Or(
		c.AddWord(board.Word{X: x &^ 63, Y: y, Bits: cells << (x & 63)}, 0),
		c.AddWord(board.Word{X: x&^63 + 64, Y: y, Bits: cells >> (64 - x&63)}, 0))
}

// Run is N cells from (X,Y) rightward.
type Run struct{ X, Y, N int64 }

// AddRun adds cells in one state.
func (c *Collector) AddRun(r Run, state uint8) error {
	for ; state != 0; state &= state - 1 {
		if err := c.plane(bits.TrailingZeros8(state)).addRun(r); err != nil {
			return err
		}
	}
	return nil
}

// Empty reports whether nothing has been collected.
func (c *Collector) Empty() bool { return len(c.planes) == 1 && c.planes[0].bytes == 0 }

// Cells returns the first plane, which with two states is all that has been collected.
func (c *Collector) Cells() board.Cells { return c.planes[0].cells() }

// Planes returns them all, from the lowest bit to the highest in use.
func (c *Collector) Planes() []board.Cells {
	planes := make([]board.Cells, len(c.planes))
	for bit, p := range c.planes {
		planes[bit] = p.cells()
	}
	return planes
}
