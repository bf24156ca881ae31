package collect

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/life-torus/life-torus/bitgrid"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/sys/memory"
)

// plane is the cells in whose state one bit is set.
type plane struct {
	owner *Collector
	bytes float64 // that the grid takes, or the list once it is spelled out

	// The list is in chunks, so that growing never copies it.
	full  [][]board.Word
	chunk []board.Word
	// Long runs are spelled out last, so that a few bytes that ask for too much
	// are refused before any of it is allocated.
	long []Run

	grid *bitgrid.Grid // replaces the list if not nil
}

const (
	wordBytes = 24  // of a board.Word
	longRun   = 256 // cells

	smallestChunk, largestChunk = 16, 4096 // words
)

// leaveGrid turns any grid back into a list.
func (p *plane) leaveGrid() error {
	grid := p.grid
	if grid == nil {
		return nil
	}
	p.grid = nil
	p.bytes = 0
	for batch := range grid.Words(board.Everywhere()) {
		for _, w := range batch {
			if err := p.add(w); err != nil {
				return err
			}
		}
	}
	return nil
}

func (p *plane) add(w board.Word) error {
	if last := len(p.chunk) - 1; last >= 0 && p.chunk[last].X == w.X && p.chunk[last].Y == w.Y {
		p.chunk[last].Bits |= w.Bits
		return nil
	}
	if p.grid == nil && len(p.chunk) == cap(p.chunk) {
		if err := p.grow(); err != nil {
			return err
		}
	}
	if p.grid != nil {
		p.grid.Row(int(w.Y))[w.X>>6] |= w.Bits
	} else {
		p.chunk = append(p.chunk, w)
	}
	return nil
}

func (p *plane) addRun(r Run) error {
	if r.N >= longRun && p.grid == nil {
		p.long = append(p.long, r)
		p.owner.input.Charge(2 * wordBytes)
		return p.reserve(float64(r.N/64 + 2))
	}
	for w := range r.words {
		if err := p.add(w); err != nil {
			return err
		}
	}
	return nil
}

func (r Run) words(yield func(board.Word) bool) {
	for x, end := r.X, r.X+r.N; x < end; x = x&^63 + 64 {
		n := min(end-x, 64)
		if !yield(board.Word{X: x &^ 63, Y: r.Y, Bits: (1<<n - 1) << (x & 63)}) {
			return
		}
	}
}

func (p *plane) grow() error {
	size := min(max(2*cap(p.chunk), smallestChunk), largestChunk)
	if err := p.reserve(float64(size)); err != nil || p.grid != nil {
		return err
	}
	p.owner.input.Charge(int64(size) * wordBytes)
	p.full = append(p.full, p.chunk)
	p.chunk = make([]board.Word, 0, size)
	return nil
}

// reserve checks that there is memory for more words, and moves to a grid when
// that is due.
func (p *plane) reserve(words float64) error {
	b, maxMemory := p.owner.board, p.owner.memoryFor(p)
	p.bytes += words * wordBytes
	// The chunks are copied once at the end.
	err := memory.Check("the list of live cells", 2*p.bytes, maxMemory)
	if !b.Bounded() {
		return err
	}
	// An early move leaves little garbage behind.
	gridBytes := math.Ceil(float64(b.Width)/64) * 8 * float64(b.Height)
	if p.bytes < gridBytes/4 && err == nil || memory.CheckGrid(b.Width, b.Height, maxMemory) != nil {
		return err
	}
	grid, err := bitgrid.New(int(b.Width), int(b.Height))
	if err != nil {
		return err
	}
	for w := range p.all {
		grid.Row(int(w.Y))[w.X>>6] |= w.Bits
	}
	*p = plane{owner: p.owner, bytes: gridBytes, grid: grid}
	return nil
}

// all yields the words of the list.
func (p *plane) all(yield func(board.Word) bool) {
	for _, chunk := range append(p.full, p.chunk) {
		for _, w := range chunk {
			if !yield(w) {
				return
			}
		}
	}
	for _, r := range p.long {
		for w := range r.words {
			if !yield(w) {
				return
			}
		}
	}
}

// cells returns what has been collected.
func (p *plane) cells() board.Cells {
	if p.grid != nil {
		return p.grid
	}
	if words, ok := p.inOrder(); ok {
		return board.NewList(words)
	}
	n := 0
	top, bottom := board.Limit, -board.Limit
	for w := range p.all {
		n++
		top, bottom = min(top, w.Y), max(bottom, w.Y)
	}
	return board.NewList(p.sort(n, top, bottom))
}

// inOrder joins the chunks, if they are the whole list and came in reading order.
func (p *plane) inOrder() (words []board.Word, ok bool) {
	if len(p.long) > 0 {
		return nil, false
	}
	chunks := append(p.full, p.chunk) //nolint:gocritic // p.full is as it was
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
	// Go cannot stop a goroutine within a bulk copy. A collection that the line above has
	// started would keep signalling it, and make the copy take ten times as long.
	for w := range p.all {
		words = append(words, w)
	}
	return words, true
}

// sort returns the n words, which lie in rows top to bottom, in reading order.
// It deals them into bands of rows first. For scattered cells that leaves a
// handful to each band, and the time is linear.
func (p *plane) sort(n int, top, bottom int64) []board.Word {
	shift := max(bits.Len64(uint64(bottom-top))-bits.Len(uint(n/8)), 0)
	next := make([]int, (bottom-top)>>shift+2) // where each band's next word goes
	for w := range p.all {
		next[(w.Y-top)>>shift+1]++
	}
	for i := 1; i < len(next); i++ {
		next[i] += next[i-1]
	}
	words := make([]board.Word, n)
	for w := range p.all {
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
