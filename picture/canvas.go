package picture

import (
	"image"
	"image/color"
	"math"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/cellset"
	"github.com/life-torus/life-torus/internal/format/render"
	"github.com/life-torus/life-torus/pattern"
	"github.com/life-torus/life-torus/rule"
)

// bandBlocks is about how many blocks a canvas holds at once.
const bandBlocks = 1 << 19

// canvas is a picture that is shaded a band at a time, as its rows are asked
// for, so its memory does not grow with its height.
type canvas struct {
	frame                   frame
	width, height           int
	cellsWidth, cellsHeight int
	palette                 color.Palette // starts with the background; an "ink" is an index into it
	lineInk, textInk        uint8
	caption                 *caption // nil if there is none
	tone                    *render.Tone
	rule                    rule.Rule // that the palette is for

	// inks sets dst to the palette index of each block of a region.
	inks func(r board.Rect, dst []uint8)
	// The picture's top-left pixel lies offset pixels into the first block of region.
	region board.Rect
	offset image.Point

	columns   int     // of blocks
	band      []uint8 // the inks of the rows of blocks from bandTop to before bandEnd
	bandTop   int
	bandEnd   int
	fractions []float32 // room to shade a band
	line      []uint8   // the pixels of the rows from lineTop to before lineEnd
	lineTop   int
	lineEnd   int
}

// newCanvas returns a canvas for cells under r.
func newCanvas(f frame, opts Options, r rule.Rule) *canvas {
	t, colours := opts.theme(), render.Palette(r, opts.Light)
	switch {
	case f.scale.Shift > 0:
	case r.States() == 2:
		colours = []color.RGBA{colours[0], colours[render.Levels-1]}
	default:
		colours = colours[:r.States()]
	}
	if r.States() > 2 && !opts.Light {
		t = themeOn(colours[0])
	}
	palette := make(color.Palette, len(colours))
	for i, colour := range colours {
		palette[i] = colour
	}
	c := blankCanvas(f, t, palette)
	c.rule = r
	if f.scale.Shift > 0 {
		c.tone = render.NewTone(f.scale.Shift)
	}
	return c
}

// blankCanvas returns a canvas whose palette starts with the colours for cells.
func blankCanvas(f frame, t *theme, cells color.Palette) *canvas {
	c := &canvas{frame: f, palette: cells}
	c.width, c.height = f.size()
	c.cellsWidth, c.cellsHeight = f.cellsSize()
	c.line = make([]uint8, c.width)
	if f.grid {
		c.lineInk = c.addColour(t.line)
	}
	if f.captioned {
		c.textInk = c.addColour(t.text)
		c.caption = newCaption(c.width)
	}
	c.moveTo(f.region, image.Point{})
	return c
}

// addColour returns a new ink, or the nearest if there are as many as there can be.
func (c *canvas) addColour(colour color.Color) uint8 {
	if len(c.palette) > math.MaxUint8 {
		return uint8(1 + c.palette[1:].Index(colour))
	}
	c.palette = append(c.palette, colour)
	return uint8(len(c.palette) - 1)
}

// moveTo makes c show region, which is the frame's size, and offset pixels more.
func (c *canvas) moveTo(region board.Rect, offset image.Point) {
	if offset.X > 0 {
		region.MaxX++
	}
	if offset.Y > 0 {
		region.MaxY++
	}
	c.region = region
	c.offset = offset
	columns, rows := render.Blocks(region, c.frame.scale.Shift)
	c.columns = int(columns)
	if blocks := int(min(rows, bandBlocks/columns) * columns); blocks != len(c.band) {
		c.band = make([]uint8, blocks)
		c.fractions = make([]float32, blocks)
	}
}

// show makes c a picture of p. Its error is about a state that c has no colour for.
func (c *canvas) show(p *pattern.Pattern) error {
	cells, err := cellset.Under(c.rule, cellsOf(p))
	if err != nil {
		return err
	}
	c.bandEnd = 0
	c.lineEnd = 0
	c.inks = c.inksOf(cells)
	if c.caption != nil {
		c.caption.erase()
		c.caption.writeGeneration(p.Generation, c.textInk)
	}
	return nil
}

func (c *canvas) inksOf(cells board.Cells) func(r board.Rect, dst []uint8) {
	if states := c.rule.States(); states > 2 {
		inker := render.NewInker(cells, states, c.frame.scale.Shift)
		return func(r board.Rect, dst []uint8) { inker.Ink(r, dst, math.Inf(1)) }
	}
	return func(r board.Rect, dst []uint8) {
		fractions := c.shade(cells, r)
		if c.tone != nil {
			c.tone.Levels(dst[:len(fractions)], fractions)
			return
		}
		for i, alive := range fractions { // each block is one cell
			dst[i] = uint8(alive)
		}
	}
}

// shade returns the live fraction of each block of a band, valid until the next call.
func (c *canvas) shade(cells board.Cells, r board.Rect) []float32 {
	columns, rows := render.Blocks(r, c.frame.scale.Shift)
	fractions := c.fractions[:columns*rows]
	render.Shade(cells, r, c.frame.scale.Shift, fractions)
	return fractions
}

// row returns the palette indices of row y, valid until the next call.
func (c *canvas) row(y int) []uint8 {
	if c.lineTop <= y && y < c.lineEnd {
		return c.line
	}
	c.lineTop, c.lineEnd = y, y+1
	side := c.frame.scale.Pixels
	block, within := (y+c.offset.Y)/side, (y+c.offset.Y)%side
	switch {
	case y >= c.cellsHeight:
		c.caption.row(y-c.cellsHeight, c.line)
		return c.line
	case c.frame.grid && within == 0:
		fill(c.line[:c.cellsWidth], c.lineInk)
	default:
		c.paint(c.blocks(block))
		c.lineEnd = min(y+side-within, c.cellsHeight)
	}
	clear(c.line[c.cellsWidth:])
	return c.line
}

// paint enlarges a row of blocks into c.line.
func (c *canvas) paint(blocks []uint8) {
	side, line := c.frame.scale.Pixels, c.line[:c.cellsWidth]
	if side == 1 {
		copy(line, blocks)
		return
	}
	for i, ink := range blocks {
		left := i*side - c.offset.X
		fill(line[max(left, 0):min(left+side, len(line))], ink)
	}
	if c.frame.grid {
		for x := (side - c.offset.X) % side; x < len(line); x += side {
			line[x] = c.lineInk
		}
	}
}

func fill(pixels []uint8, ink uint8) {
	for i := range pixels {
		pixels[i] = ink
	}
}

// blocks returns the inks of a row of blocks.
func (c *canvas) blocks(row int) []uint8 {
	if row < c.bandTop || row >= c.bandEnd {
		c.bandTop, c.bandEnd = row, row+len(c.band)/c.columns
		c.inks(render.Band(c.region, c.frame.scale.Shift, int64(c.bandTop), int64(c.bandEnd)), c.band)
	}
	return c.band[(row-c.bandTop)*c.columns:][:c.columns]
}

// paletteBytes returns the red, green and blue of each ink.
func (c *canvas) paletteBytes() (rgb []byte) {
	for _, colour := range c.palette {
		red, green, blue, _ := colour.RGBA()
		rgb = append(rgb, byte(red), byte(green), byte(blue))
	}
	return rgb
}
