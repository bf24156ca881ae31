// Package picture draws patterns as PNG pictures and GIF animations.
//
// A picture is a frame, which says what cells are shown at what scale, above an
// optional caption. It is shaded a band of rows at a time while it is encoded,
// so memory grows neither with its height nor with the length of an animation,
// and a quadtree is drawn without being expanded.
//
// Under a rule with more than two states, each has the colour that Golly gives it.
//
// A picture is at most 65,535 pixels a side and 2^28 pixels in all.
package picture

import (
	"errors"
	"fmt"
	"io"
	"math/bits"
	"strconv"
	"strings"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/cellset"
	"github.com/life-torus/life-torus/pattern"
)

// Options say how to draw. The zero value shows all of a bounded board, or the
// live cells of the infinite one, light on dark, at a size that suits a screen.
type Options struct {
	Scale Scale
	Crop  board.Rect // the cells to draw; empty for all
	Grid  bool       // draw lines between cells, which must be at least 4 pixels a side
	Label bool       // write the generation under the cells
	Light bool       // draw dark on white, for print
	// FPS is how many frames a second a GIF plays: at most MaxFPS, or 0 for DefaultFPS.
	FPS float64
}

// Check returns an error if no pattern on b could be drawn with o. It lets a
// program refuse before a long run instead of after it.
func (o Options) Check(b board.Board) error {
	_, err := o.frame(b, board.Rect{}, largestPNG)
	return err
}

// Scale draws each block of 2^Shift cells a side as Pixels pixels a side,
// shaded by its density. The zero value asks for a scale to be chosen.
type Scale struct {
	Pixels int
	Shift  uint
}

// ParseScale reads "auto", pixels for each cell such as "4", or a fraction such as "1/16".
func ParseScale(text string) (Scale, error) {
	number, fraction := strings.CutPrefix(text, "1/")
	n, err := strconv.ParseUint(number, 10, 63)
	switch {
	case text == "auto":
		return Scale{}, nil
	case err != nil || n == 0:
		return Scale{}, errors.New("want the pixels for each cell, such as 4, or a fraction such as 1/16")
	case fraction && n&(n-1) != 0:
		below := uint64(1) << (bits.Len64(n) - 1)
		return Scale{}, fmt.Errorf("a picture shrinks by powers of two: try 1/%d", below)
	case fraction:
		return Scale{Pixels: 1, Shift: uint(bits.TrailingZeros64(n))}, nil
	case n > maxSide:
		return Scale{}, fmt.Errorf("a picture is at most %d pixels a side", maxSide)
	}
	return Scale{Pixels: int(n)}, nil
}

// String returns what ParseScale reads, if either Pixels is at most 1 or Shift is 0.
func (s Scale) String() string {
	switch {
	case s.Pixels == 0:
		return "auto"
	case s.Shift > 0:
		return fmt.Sprintf("%d/%d", s.Pixels, int64(1)<<s.Shift)
	}
	return strconv.Itoa(s.Pixels)
}

// WritePNG draws p as a PNG.
func WritePNG(w io.Writer, p *pattern.Pattern, opts Options) error {
	f, err := opts.frame(p.Board, opts.live(p), largestPNG)
	if err != nil {
		return err
	}
	c := newCanvas(f, opts, p.Rule)
	if err := c.show(p); err != nil {
		return err
	}
	return c.writePNG(w)
}

// live returns the bounds of p's cells if the frame depends on them. Finding
// them may take a pass over the board.
func (o Options) live(p *pattern.Pattern) board.Rect {
	if !o.followsCells(p.Board) {
		return board.Rect{}
	}
	return cellset.Extent(cellsOf(p))
}

func cellsOf(p *pattern.Pattern) board.Cells {
	if p.Cells == nil {
		return new(board.List)
	}
	return p.Cells
}
