package picture

import (
	"fmt"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/format/render"
)

const (
	maxSide   = 65535   // the most that a GIF can record
	maxPixels = 1 << 28 // 16384 x 16384; few programs open more
	maxShift  = 62

	enlargeTo     = 800 // the longer side that a small board grows towards
	largestCell   = 32
	largestPNG    = 2048 // the longest side that is chosen unasked
	largestGIF    = 1024
	smallestSide  = 8 // cells across the picture of an infinite board with no life
	smallestRuled = 4 // pixels across a cell that has grid lines
)

// frame is the part of a board that a picture shows, and how.
type frame struct {
	region    board.Rect
	scale     Scale
	grid      bool
	captioned bool
}

// followsCells reports whether the frame depends on where the live cells are.
func (o Options) followsCells(b board.Board) bool { return !b.Bounded() && o.Crop.Empty() }

// frame chooses what a picture shows. live is the rectangle that the cells keep
// within, and largest the most pixels a side unless o gives a scale.
func (o Options) frame(b board.Board, live board.Rect, largest int64) (frame, error) {
	if o.Scale.Pixels < 0 || o.Scale.Shift > maxShift {
		return frame{}, fmt.Errorf("no scale has %d pixels and a shift of %d", o.Scale.Pixels, o.Scale.Shift)
	}
	region, err := o.region(b, live)
	if err != nil {
		return frame{}, err
	}
	at := func(s Scale) frame {
		f := frame{region: region, scale: s, grid: o.Grid, captioned: o.Label}
		if o.followsCells(b) {
			f.region = aligned(region, s.Shift)
		}
		return f
	}
	cell := min(max(enlargeTo/max(region.Width(), region.Height()), 1), largestCell)
	fitted := at(Scale{Pixels: int(cell)})
	for !fitted.cellsWithin(largest) {
		fitted = at(Scale{Pixels: 1, Shift: fitted.scale.Shift + 1})
	}
	chosen := fitted
	switch {
	case o.Scale.Pixels > 0:
		chosen = at(o.Scale)
	case o.Grid && cell < smallestRuled:
		chosen = at(Scale{Pixels: smallestRuled})
	}
	switch {
	case o.Grid && (chosen.scale.Pixels < smallestRuled || chosen.scale.Shift > 0):
		return frame{}, fmt.Errorf("grid lines need a scale of at least %d, not %s", smallestRuled, o.Scale)
	case chosen.possible():
		return chosen, nil
	case o.Grid:
		return frame{}, fmt.Errorf("%w; try a crop, or no grid lines", chosen.tooLarge())
	}
	return frame{}, fmt.Errorf("%w; try scale %s, or a crop", chosen.tooLarge(), fitted.scale)
}

// region returns the crop, else the whole of a bounded board, else live.
func (o Options) region(b board.Board, live board.Rect) (board.Rect, error) {
	switch crop := o.Crop; {
	case !crop.In(b.Rect()):
		return board.Rect{}, fmt.Errorf(
			"the crop %d,%d,%dx%d reaches outside the board (%s), whose top-left cell is 0,0",
			crop.MinX, crop.MinY, crop.Width(), crop.Height(), b)
	case !crop.Empty():
		return crop, nil
	case b.Bounded():
		return b.Rect(), nil
	case live.Empty():
		live = board.Rect{MaxX: smallestSide, MaxY: smallestSide}
	case o.Scale.Pixels == 0:
		live = withMargin(live)
	}
	// A tube or a strip shows both of its edges.
	if b.Width > 0 {
		live.MinX, live.MaxX = 0, b.Width
	}
	if b.Height > 0 {
		live.MinY, live.MaxY = 0, b.Height
	}
	return live, nil
}

// cellsSize returns the size in pixels of the part that shows cells.
func (f frame) cellsSize() (width, height int) {
	columns, rows := render.Blocks(f.region, f.scale.Shift)
	width, height = int(columns)*f.scale.Pixels, int(rows)*f.scale.Pixels
	if f.grid { // each cell has its left and top lines, and the last need closing
		return width + 1, height + 1
	}
	return width, height
}

// size returns the whole picture's size in pixels.
func (f frame) size() (width, height int) {
	width, height = f.cellsSize()
	if f.captioned {
		width = max(width, narrowestCaption)
		height += captionHeight * captionZoom(width)
	}
	return width, height
}

// cellsWithin reports whether the cells take at most side pixels a side.
func (f frame) cellsWithin(side int64) bool {
	columns, rows := render.Blocks(f.region, f.scale.Shift)
	return max(columns, rows) <= side/int64(f.scale.Pixels)
}

// possible reports whether the picture keeps to the limits.
func (f frame) possible() bool {
	if !f.cellsWithin(maxSide) {
		return false
	}
	width, height := f.size()
	return max(width, height) <= maxSide && int64(width)*int64(height) <= maxPixels
}

func (f frame) tooLarge() error {
	return fmt.Errorf("%dx%d cells at scale %s make too large a picture "+
		"(the limits are %d pixels a side and %d million in all)",
		f.region.Width(), f.region.Height(), f.scale, maxSide, maxPixels/1_000_000)
}

// withMargin keeps the outermost cells off the picture's edge.
func withMargin(r board.Rect) board.Rect {
	m := max(r.Width(), r.Height())/50 + 2
	r = board.Rect{MinX: r.MinX - m, MinY: r.MinY - m, MaxX: r.MaxX + m, MaxY: r.MaxY + m}
	return r.Intersect(board.Everywhere())
}

// aligned rounds r out to multiples of 2^shift, so that blocks are a quadtree's nodes.
func aligned(r board.Rect, shift uint) board.Rect {
	low := int64(1)<<shift - 1
	return board.Rect{
		MinX: r.MinX &^ low, MinY: r.MinY &^ low,
		MaxX: (r.MaxX + low) &^ low, MaxY: (r.MaxY + low) &^ low,
	}
}
