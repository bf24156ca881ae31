package picture

import (
	"image"
	"strconv"

	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"
)

// A caption's measures, in the font's pixels.
const (
	captionHeight    = 21
	captionMargin    = 5
	letterWidth      = 7
	narrowestCaption = 2*captionMargin + 19*letterWidth // any generation fits
)

// captionZoom returns how many pixels a side each of the font's takes.
func captionZoom(pictureWidth int) int {
	const widthPerZoom = 512
	if pictureWidth < 2*narrowestCaption {
		return 1
	}
	return max(pictureWidth/widthPerZoom, 2)
}

// caption is a line of text under the cells.
type caption struct {
	zoom   int
	width  int     // in the font's pixels
	pixels []uint8 // palette indices, row by row
	next   int     // where the next letter goes
}

func newCaption(pictureWidth int) *caption {
	zoom := captionZoom(pictureWidth)
	width := (pictureWidth + zoom - 1) / zoom
	return &caption{zoom: zoom, width: width, pixels: make([]uint8, width*captionHeight)}
}

func (c *caption) erase() {
	clear(c.pixels)
	c.next = captionMargin
}

// fits reports whether there is room for text.
func (c *caption) fits(text string) bool {
	return c.next+len(text)*letterWidth+captionMargin <= c.width
}

// write adds ASCII text, which must fit.
func (c *caption) write(text string, ink uint8) {
	face := basicfont.Face7x13
	top := (captionHeight - face.Height) / 2
	for _, letter := range text {
		_, mask, origin, _, _ := face.Glyph(fixed.Point26_6{}, letter)
		for y := range face.Height {
			for x := range face.Width {
				if opaque(mask, origin.X+x, origin.Y+y) {
					c.pixels[(top+y)*c.width+c.next+x] = ink
				}
			}
		}
		c.next += letterWidth
	}
}

func opaque(mask image.Image, x, y int) bool {
	_, _, _, alpha := mask.At(x, y).RGBA()
	return alpha > 0
}

// writeGeneration adds as much of a label as there is room for.
func (c *caption) writeGeneration(generation int64, ink uint8) {
	number := strconv.FormatInt(generation, 10)
	for _, text := range []string{"generation " + number, number} {
		if c.fits(text) {
			c.write(text, ink)
			return
		}
	}
}

// row fills line with row y of the enlarged caption.
func (c *caption) row(y int, line []uint8) {
	source := c.pixels[y/c.zoom*c.width:]
	for x := range line {
		line[x] = source[x/c.zoom]
	}
}
