package render

import (
	"image"
	"image/color"
	"image/png"
	"io"

	"github.com/life-torus/life-torus/board"
)

// bandBlocks is about how many blocks a canvas holds at once.
const bandBlocks = 1 << 19

// canvas is a picture that is shaded a band at a time, as its rows are asked
// for, so its memory does not grow with its height. It is an image.PalettedImage.
type canvas struct {
	frame         Frame
	columns, rows int // of blocks
	palette       color.Palette
	tone          *Tone
	cells         board.Cells

	band     []float32 // rows of blocks from top to bottom
	top, end int
	line     []uint8 // the pixels of the row of blocks that covers rows from lineTop to lineEnd
	lineTop  int
	lineEnd  int
}

func newCanvas(f Frame) *canvas {
	columns, rows := Blocks(f.Region, f.Scale.Shift)
	c := &canvas{frame: f, columns: int(columns), rows: int(rows)}
	c.band = make([]float32, min(c.rows, bandBlocks/c.columns)*c.columns)
	c.line = make([]uint8, c.columns*f.Scale.Pixels)
	if f.Scale.Shift == 0 {
		c.palette = color.Palette{Dark.At(0), Dark.At(Levels - 1)}
		return c
	}
	c.tone = NewTone(f.Scale.Shift)
	for level := range uint8(Levels) {
		c.palette = append(c.palette, Dark.At(level))
	}
	return c
}

// show makes c a picture of cells.
func (c *canvas) show(cells board.Cells) { c.cells, c.end, c.lineEnd = cells, 0, 0 }

// row returns the palette indices of row y, valid until the next call.
func (c *canvas) row(y int) []uint8 {
	if y < c.lineTop || y >= c.lineEnd {
		c.paint(y / c.frame.Scale.Pixels)
	}
	return c.line
}

func (c *canvas) paint(row int) {
	if row < c.top || row >= c.end {
		c.shade(row)
	}
	pixels := c.frame.Scale.Pixels
	c.lineTop, c.lineEnd = row*pixels, (row+1)*pixels
	for i, fraction := range c.band[(row-c.top)*c.columns:][:c.columns] {
		index := uint8(fraction)
		if c.tone != nil {
			index = c.tone.Level(fraction)
		}
		for x := i * pixels; x < (i+1)*pixels; x++ {
			c.line[x] = index
		}
	}
}

func (c *canvas) shade(top int) {
	c.top, c.end = top, min(top+len(c.band)/c.columns, c.rows)
	shift := c.frame.Scale.Shift
	Shade(c.cells, Band(c.frame.Region, shift, int64(top), int64(c.end)), shift, c.band[:(c.end-top)*c.columns])
}

func (c *canvas) ColorModel() color.Model     { return c.palette }
func (c *canvas) ColorIndexAt(x, y int) uint8 { return c.row(y)[x] }
func (c *canvas) At(x, y int) color.Color     { return c.palette[c.ColorIndexAt(x, y)] }

func (c *canvas) Bounds() image.Rectangle {
	return image.Rect(0, 0, len(c.line), c.rows*c.frame.Scale.Pixels)
}

// WritePNG draws cells as a PNG.
func WritePNG(w io.Writer, cells board.Cells, f Frame) error {
	c := newCanvas(f)
	c.show(cells)
	return png.Encode(w, c)
}
