package codec

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/life-torus/life-torus/bitgrid"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/sys/memory"
)

// collector gathers live cells in any order, at a cost that follows their
// number. It keeps a list of words, until a bounded board turns out to be full
// enough that a grid is smaller. The caller asks it to admit cells that may be
// outside the board.
type collector struct {
	*source
	board board.Board

	// The list is in chunks, so that growing never copies it.
	full  [][]board.Word
	chunk []board.Word
	// Long runs are spelled out last, so that a few bytes that ask for too much
	// are refused before any of it is allocated.
	long  []run
	words float64 // as many as chunks and long runs can hold

	grid *bitgrid.Grid // replaces the list if not nil
}

// run is n live cells from (x,y) rightward.
type run struct{ x, y, n int64 }

const (
	wordBytes = 24  // of a board.Word
	longRun   = 256 // cells

	smallestChunk, largestChunk = 16, 4096 // words
)

func (s *source) collect(b board.Board) *collector { return &collector{source: s, board: b} }

// admit reports whether the cells of r may be added. If they leave the board and
// may do so, the collector goes on without one.
func (c *collector) admit(r board.Rect) (bool, error) {
	if r.In(c.board.Rect()) {
		return true, nil
	}
	if !c.replacesSize() {
		return false, nil
	}
	c.outsideBoard = true
	err := c.leaveBoard()
	return err == nil, err
}

// leaveBoard makes the collector go on as if on the infinite board.
func (c *collector) leaveBoard() error {
	grid := c.grid
	c.board = board.Board{}
	if grid == nil {
		return nil
	}
	c.grid = nil
	c.words = 0
	for batch := range grid.Words(board.Everywhere()) {
		for _, w := range batch {
			if err := c.add(w); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c *collector) add(w board.Word) error {
	if last := len(c.chunk) - 1; last >= 0 && c.chunk[last].X == w.X && c.chunk[last].Y == w.Y {
		c.chunk[last].Bits |= w.Bits
		return nil
	}
	if c.grid == nil && len(c.chunk) == cap(c.chunk) {
		if err := c.grow(); err != nil {
			return err
		}
	}
	if c.grid != nil {
		c.grid.Row(int(w.Y))[w.X>>6] |= w.Bits
	} else {
		c.chunk = append(c.chunk, w)
	}
	return nil
}

// addAny is add, for a word that may have no live cell.
func (c *collector) addAny(w board.Word) error {
	if w.Bits == 0 {
		return nil
	}
	return c.add(w)
}

func (c *collector) addRun(r run) error {
	if r.n >= longRun && c.grid == nil {
		c.long = append(c.long, r)
		c.raw.Charge(2 * wordBytes)
		return c.reserve(float64(r.n/64 + 2))
	}
	for w := range r.words {
		if err := c.add(w); err != nil {
			return err
		}
	}
	return nil
}

func (r run) words(yield func(board.Word) bool) {
	for x, end := r.x, r.x+r.n; x < end; x = x&^63 + 64 {
		n := min(end-x, 64)
		if !yield(board.Word{X: x &^ 63, Y: r.y, Bits: (1<<n - 1) << (x & 63)}) {
			return
		}
	}
}

func (c *collector) grow() error {
	size := min(max(2*cap(c.chunk), smallestChunk), largestChunk)
	if err := c.reserve(float64(size)); err != nil || c.grid != nil {
		return err
	}
	c.raw.Charge(int64(size) * wordBytes)
	c.full = append(c.full, c.chunk)
	c.chunk = make([]board.Word, 0, size)
	return nil
}

// reserve checks that there is memory for more words, and moves to a grid when
// that is due.
func (c *collector) reserve(words float64) error {
	c.words += words
	list := c.words * wordBytes
	// The chunks are copied once at the end.
	err := memory.Check("the list of live cells", 2*list, c.opts.MaxMemory)
	if !c.board.Bounded() {
		return err
	}
	// An early move leaves little garbage behind.
	grid := math.Ceil(float64(c.board.Width)/64) * 8 * float64(c.board.Height)
	if list < grid/4 && err == nil {
		return nil
	}
	if memory.CheckGrid(c.board.Width, c.board.Height, c.opts.MaxMemory) != nil {
		return err
	}
	c.grid, err = bitgrid.New(int(c.board.Width), int(c.board.Height))
	if err != nil {
		return err
	}
	for w := range c.all {
		c.grid.Row(int(w.Y))[w.X>>6] |= w.Bits
	}
	c.full = nil
	c.chunk = nil
	c.long = nil
	return nil
}

// all yields the words of the list.
func (c *collector) all(yield func(board.Word) bool) {
	for _, chunk := range append(c.full, c.chunk) {
		for _, w := range chunk {
			if !yield(w) {
				return
			}
		}
	}
	for _, r := range c.long {
		for w := range r.words {
			if !yield(w) {
				return
			}
		}
	}
}

// empty reports whether nothing has been collected.
func (c *collector) empty() bool { return c.words == 0 && c.grid == nil }

// cells returns what has been collected.
func (c *collector) cells() board.Cells {
	if c.grid != nil {
		return c.grid
	}
	if words, ok := c.inOrder(); ok {
		return board.NewList(words)
	}
	n := 0
	top, bottom := board.Limit, -board.Limit
	for w := range c.all {
		n++
		top, bottom = min(top, w.Y), max(bottom, w.Y)
	}
	return board.NewList(c.sort(n, top, bottom))
}

// inOrder joins the chunks, if they are the whole list and came in reading order.
func (c *collector) inOrder() (words []board.Word, ok bool) {
	if len(c.long) > 0 {
		return nil, false
	}
	chunks := append(c.full, c.chunk) //nolint:gocritic // c.full is as it was
	n, previous := 0, board.Word{Y: -board.Limit}
	for _, chunk := range chunks {
		for _, w := range chunk {
			if w.Y < previous.Y || w.Y == previous.Y && w.X < previous.X {
				return nil, false
			}
			previous = w
		}
		n += len(chunk)
	}
	words = make([]board.Word, 0, n)
	for _, chunk := range chunks {
		words = append(words, chunk...)
	}
	return words, true
}

// sort returns the n words, which lie in rows top to bottom, in reading order.
// It deals them into bands of rows first. For scattered cells that leaves a
// handful to each band, and the time is linear.
func (c *collector) sort(n int, top, bottom int64) []board.Word {
	shift := max(bits.Len64(uint64(bottom-top))-bits.Len(uint(n/8)), 0)
	next := make([]int, (bottom-top)>>shift+2) // where each band's next word goes
	for w := range c.all {
		next[(w.Y-top)>>shift+1]++
	}
	for i := 1; i < len(next); i++ {
		next[i] += next[i-1]
	}
	words := make([]board.Word, n)
	for w := range c.all {
		band := (w.Y - top) >> shift
		words[next[band]] = w
		next[band]++
	}
	start := 0
	for _, end := range next {
		slices.SortFunc(words[start:end], readingOrder)
		start = end
	}
	return words
}

func readingOrder(a, b board.Word) int {
	if a.Y != b.Y {
		return cmp.Compare(a.Y, b.Y)
	}
	return cmp.Compare(a.X, b.X)
}
