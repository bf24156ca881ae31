package tiles

import (
	"github.com/life-torus/life-torus/internal/cells/dense"
)

// columns holds some adjacent columns of a torus as lines of bits, on their way in or
// out. Each band has its own words in each, so that tiles can fill theirs at once.
type columns struct {
	*torus
	bandWords int
	words     []uint64
}

// squareSide is the rows that the kernel transposes at once, and half of a word's bits.
const squareSide = 32

func newColumns(t *torus, count int) *columns {
	c := &columns{torus: t, bandWords: dense.Stride(t.layout.ownRows)}
	c.words = make([]uint64, count*t.layout.bands()*c.bandWords)
	return c
}

// band returns a band's part of column i.
func (c *columns) band(i, band int) []uint64 {
	return c.words[(band*len(c.words)/c.layout.bands())+i*c.bandWords:][:c.bandWords]
}

// gather fills a tile's part of the columns, from column i on, with the torus's
// columns in s. Those may wrap around it.
func (c *columns) gather(tile int, s dense.Span, i int) { c.transfer(tile, s, i, false) }

// scatter is the reverse of gather.
func (c *columns) scatter(tile int, s dense.Span, i int) { c.transfer(tile, s, i, true) }

func (c *columns) transfer(tile int, s dense.Span, i int, toTorus bool) {
	group, first, end := c.layout.tile(tile)
	scratch := c.borrowConverter()
	for done := 0; done < s.Cells; {
		p := c.pieceOf(s, done)
		if first <= p.strip && p.strip < end {
			for row := 0; row < c.layout.ownRows; row += squareSide {
				c.transferRows(scratch, group, row, p, i+done, toTorus)
			}
		}
		done += p.n
	}
	scratch.home.Put(scratch)
}

// transferRows moves a piece's cells in squareSide rows of a block. The piece's first
// cell is in column i.
func (c *columns) transferRows(scratch *converter, group, row int, p piece, i int, toTorus bool) {
	l := &c.layout
	rows := min(squareSide, l.ownRows-row)
	laneWords := len(c.words) / l.bands()
	for offset := range min(p.n, l.words) {
		word, bit := (p.column+offset)%l.words, (p.column+offset)/l.words
		stored := c.block(group, p.strip, row)[word*l.lanes:]
		c.kernel.CopyVectors(scratch.Woven[:], 1, stored, l.words, rows)
		c.kernel.Transpose(scratch.Weave)
		for column := i + offset; column < i+p.n; column += l.words {
			turned := scratch.Woven[bit%squareSide*l.lanes:][:l.lanes]
			half := bit / squareSide * squareSide
			lines := c.words[group*l.lanes*laneWords+column*c.bandWords+row/64:]
			for lane := range turned {
				if toTorus {
					copyHalf(&turned[lane], half, lines[lane*laneWords], row%64)
				} else {
					copyHalf(&lines[lane*laneWords], row%64, turned[lane], half)
				}
			}
			bit++
		}
		if toTorus {
			c.kernel.Transpose(scratch.Weave)
			c.kernel.CopyVectors(stored, l.words, scratch.Woven[:], 1, rows)
		}
	}
}

// copyHalf copies half a word, from and to a bit that is 0 or 32.
func copyHalf(to *uint64, toBit int, from uint64, fromBit int) {
	const half = 1<<squareSide - 1
	*to = *to&^(half<<(toBit&63)) | from>>(fromBit&63)&half<<(toBit&63)
}

// eachBandRun calls do with each n rows, from y down, that lie in one band from a row on.
func (c *columns) eachBandRun(do func(y, band, row, n int)) {
	for y := 0; y < c.layout.height; {
		band, row := c.locate(y)
		n := min(c.layout.height-y, c.layout.bandHeight(band)-row)
		do(y, band, row, n)
		y += n
	}
}

// read fills line with column i, from the torus's row 0 down.
func (c *columns) read(i int, line []uint64) {
	clear(line)
	c.eachBandRun(func(y, band, row, n int) { dense.OrBits(line, y, c.band(i, band), row, n) })
}

// write is the reverse of read.
func (c *columns) write(i int, line []uint64) {
	for band := range c.layout.bands() {
		clear(c.band(i, band))
	}
	c.eachBandRun(func(y, band, row, n int) { dense.OrBits(c.band(i, band), row, line, y, n) })
}
