package tiles

import (
	"github.com/life-torus/life-torus/internal/cells/dense"
)

// move is the way that a row or column goes between a torus and its rim. Each way is a bit.
type move uint8

const (
	stay move = iota
	fromTorus
	toTorus
)

// columns holds the columns around a torus's wrapping edge as lines of bits, on their
// way in or out. Each band has its own words in each, so tiles can move theirs at once.
type columns struct {
	*torus
	moves     []move // of each column; the torus's first column is the middle one
	lineWords int    // of one column in one band
	words     []uint64
}

// squareSide is the rows that the kernel transposes at once, and half of a word's bits.
const squareSide = 32

func newColumns(t *torus, moves []move) *columns {
	c := &columns{torus: t, moves: moves, lineWords: dense.Stride(t.layout.ownRows)}
	c.words = make([]uint64, t.layout.bands()*len(moves)*c.lineWords)
	return c
}

// from returns the storage from a band's part of column i on.
func (c *columns) from(band, i int) []uint64 { return c.words[(band*len(c.moves)+i)*c.lineWords:] }

// transfer makes the moves within a tile.
func (c *columns) transfer(tile int) {
	l := &c.layout
	group, first, end := l.tile(tile)
	scratch := c.borrowConverter()
	span := dense.Span{X: l.width - len(c.moves)/2, Cells: len(c.moves)}
	for done := 0; done < span.Cells; {
		p := c.pieceOf(span, done)
		if first <= p.strip && p.strip < end {
			for row := 0; row < l.ownRows; row += squareSide {
				for offset := range min(p.n, l.words) {
					rest := piece{p.strip, p.column + offset, done + offset, p.n - offset}
					c.transferWord(scratch, group, row, rest)
				}
			}
		}
		done += p.n
	}
	scratch.home.Put(scratch)
}

// transferWord makes the moves in squareSide rows of a block, for the cells of a piece that
// share a word with its first. That one is in column p.bit.
func (c *columns) transferWord(scratch *converter, group, row int, p piece) {
	l := &c.layout
	var needed move
	for i := p.bit; i < p.bit+p.n; i += l.words {
		needed |= c.moves[i]
	}
	if needed == stay {
		return
	}
	rows := min(squareSide, l.ownRows-row)
	stored := c.block(group, p.strip, row)[p.column%l.words*l.lanes:]
	c.kernel.CopyVectors(scratch.Woven[:], 1, stored, l.words, rows)
	c.kernel.Transpose(scratch.Weave)
	bandWords := len(c.moves) * c.lineWords
	for i, bit := p.bit, p.column/l.words; i < p.bit+p.n; i, bit = i+l.words, bit+1 {
		turned := scratch.Woven[bit%squareSide*l.lanes:][:l.lanes]
		lines := c.from(group*l.lanes, i)[row/64:]
		switch c.moves[i] {
		case toTorus:
			for lane := range turned {
				copyHalf(&turned[lane], bit&squareSide, lines[lane*bandWords], row&squareSide)
			}
		case fromTorus:
			for lane, word := range turned {
				copyHalf(&lines[lane*bandWords], row&squareSide, word, bit&squareSide)
			}
		}
	}
	if needed&toTorus != 0 {
		c.kernel.Transpose(scratch.Weave)
		c.kernel.CopyVectors(stored, l.words, scratch.Woven[:], 1, rows)
	}
}

// copyHalf copies half a word, from and to a bit that is 0 or 32.
func copyHalf(to *uint64, toBit int, from uint64, fromBit int) {
	const half = 1<<squareSide - 1
	*to = *to&^(half<<(toBit&63)) | from>>(fromBit&63)&half<<(toBit&63)
}

// read fills line with column i, as it was stored while row top came first.
func (c *columns) read(i, top int, line []uint64) {
	clear(line)
	c.layout.eachBandRun(top, func(y, band, row, n int) { dense.OrBits(line, y, c.from(band, i), row, n) })
}

// write is the reverse of read.
func (c *columns) write(i, top int, line []uint64) {
	for band := range c.layout.bands() {
		clear(c.from(band, i)[:c.lineWords])
	}
	c.layout.eachBandRun(top, func(y, band, row, n int) { dense.OrBits(c.from(band, i), row, line, y, n) })
}

// eachBandRun calls do with each n rows, from y down, that lie in one band from a row on,
// while row top is stored first.
func (l *layout) eachBandRun(top int, do func(y, band, row, n int)) {
	y := top
	for band := range l.bands() {
		height := l.bandHeight(band)
		n := min(height, l.height-y)
		do(y, band, 0, n)
		y += n
		if y == l.height {
			y = height - n
			do(0, band, n, y)
		}
	}
}
