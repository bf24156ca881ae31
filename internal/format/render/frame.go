package render

import (
	"context"
	"fmt"
	"iter"

	"github.com/life-torus/life-torus/board"
)

const (
	maxSide   = 65535   // the most that a GIF can record
	maxPixels = 1 << 28 // 16384 x 16384; few programs open more

	enlargeTo    = 800 // the longer side that a small board grows towards
	largestCell  = 32
	largestPNG   = 2048 // the longest side that is chosen unasked
	largestGIF   = 1024
	smallestSide = 8 // cells across the picture of an infinite board with no life
)

// Frame is the part of a board that a picture shows, and at what scale.
type Frame struct {
	Region board.Rect
	Scale  Scale
}

// Size returns the picture's size in pixels.
func (f Frame) Size() (width, height int) {
	columns, rows := Blocks(f.Region, f.Scale.Shift)
	return int(columns) * f.Scale.Pixels, int(rows) * f.Scale.Pixels
}

// FollowsCells reports whether Frame's result depends on where the live cells
// are. If not, Frame can be asked before a run, with an empty rectangle.
func (o Options) FollowsCells(b board.Board) bool { return !b.Bounded() && o.Crop.Empty() }

// Frame chooses what a picture shows: the crop, else the whole of a bounded
// board, else live, the rectangle that the cells keep within.
func (o Options) Frame(format Format, b board.Board, live board.Rect) (Frame, error) {
	region := o.Crop
	switch {
	case !region.In(b.Rect()):
		return Frame{}, fmt.Errorf("the crop %d,%d,%dx%d reaches outside the board (%s), whose top-left cell is 0,0",
			region.MinX, region.MinY, region.Width(), region.Height(), b)
	case !region.Empty():
	case b.Bounded():
		region = b.Rect()
	case live.Empty():
		region = board.Rect{MaxX: smallestSide, MaxY: smallestSide}
	case o.Scale.Pixels == 0:
		region = withMargin(live)
	default:
		region = live
	}
	at := func(s Scale) Frame {
		if o.FollowsCells(b) {
			return Frame{aligned(region, s.Shift), s}
		}
		return Frame{region, s}
	}
	largest := int64(largestPNG)
	if format == GIF {
		largest = largestGIF
	}
	cell := min(max(enlargeTo/max(region.Width(), region.Height()), 1), largestCell)
	chosen := at(Scale{Pixels: int(cell)})
	for !chosen.within(largest) {
		chosen = at(Scale{1, chosen.Scale.Shift + 1})
	}
	if o.Scale.Pixels == 0 {
		return chosen, nil
	}
	if asked := at(o.Scale); asked.within(maxSide) {
		return asked, nil
	}
	return Frame{}, fmt.Errorf("%dx%d cells at scale %s make too large a picture (the limits are %d pixels a side and %d million in all); try --scale %s, or --crop",
		region.Width(), region.Height(), o.Scale, maxSide, maxPixels/1_000_000, chosen.Scale)
}

// within reports whether the picture has at most side pixels a side, and maxPixels in all.
func (f Frame) within(side int64) bool {
	columns, rows := Blocks(f.Region, f.Scale.Shift)
	if max(columns, rows) > side/int64(f.Scale.Pixels) {
		return false
	}
	width, height := f.Size()
	return int64(width)*int64(height) <= maxPixels
}

// withMargin keeps the outermost cells off the picture's edge.
func withMargin(r board.Rect) board.Rect {
	m := max(r.Width(), r.Height())/50 + 2
	return board.Rect{MinX: r.MinX - m, MinY: r.MinY - m, MaxX: r.MaxX + m, MaxY: r.MaxY + m}.Intersect(board.Everywhere())
}

// aligned rounds r out to multiples of 2^shift, so that blocks are a quadtree's nodes.
func aligned(r board.Rect, shift uint) board.Rect {
	low := int64(1)<<shift - 1
	return board.Rect{MinX: r.MinX &^ low, MinY: r.MinY &^ low, MaxX: (r.MaxX + low) &^ low, MaxY: (r.MaxY + low) &^ low}
}

// World is what Rehearse needs of a life.World.
type World interface {
	Step(ctx context.Context, n int64) error
	Generation() int64
	Cells() board.Cells
}

// Rehearse steps w to each of the generations, which ascend, and returns the
// least rectangle that holds the live cells at its start and at all of them.
//
// An animation's frame is fixed before its first image is written, and only
// running a pattern tells where it will go. So the run is made twice, the first
// time on a World that is then thrown away. That usually costs less than drawing.
func Rehearse(ctx context.Context, w World, generations iter.Seq[int64]) (board.Rect, error) {
	reach := w.Cells().Bounds()
	for g := range generations {
		if err := w.Step(ctx, g-w.Generation()); err != nil {
			return reach, err
		}
		reach = reach.Union(w.Cells().Bounds())
	}
	return reach, nil
}
