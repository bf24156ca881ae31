package picture

import (
	"image/color"
	"io"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/cellset"
	"github.com/life-torus/life-torus/pattern"
)

// The inks of a difference. A block that holds cells of only A and cells of only B
// has the sum of their inks.
const (
	inkBackground = iota
	inkOnlyA
	inkOnlyB
	inkEither
	inkCommon
)

// WriteDiff draws a PNG of where a and b differ, above a key: the cells of a alone
// are orange, those of b alone blue, and those of both grey. A cell that both have,
// in different states, is white, or black if opts.Light. However small the scale, every
// difference shows. A label gives a's generation.
func WriteDiff(w io.Writer, a, b *pattern.Pattern, opts Options) error {
	shown := enclosing(a.Board, b.Board)
	first := &pattern.Pattern{Cells: a.Cells, Board: shown}
	second := &pattern.Pattern{Cells: b.Cells, Board: shown}
	keyed := opts
	keyed.Label = true
	f, err := keyed.frame(shown, opts.live(first).Union(opts.live(second)), largestPNG)
	if err != nil {
		return err
	}
	ours, theirs := cellset.Comparable(cellsOf(a), cellsOf(b))
	onlyA, err := unmatched(ours, theirs)
	if err != nil {
		return err
	}
	onlyB, err := unmatched(theirs, ours)
	if err != nil {
		return err
	}
	inA := cellset.Occupied(ours)

	t := opts.theme()
	c := blankCanvas(f, t, color.Palette{
		inkBackground: t.ramp.At(0), inkOnlyA: t.onlyA, inkOnlyB: t.onlyB, inkEither: t.either,
		inkCommon: t.common,
	})
	c.inks = func(r board.Rect, dst []uint8) {
		clear(dst)
		c.eachLive(onlyA, r, func(i int) { dst[i] += inkOnlyA })
		c.eachLive(onlyB, r, func(i int) { dst[i] += inkOnlyB })
		c.eachLive(inA, r, func(i int) {
			if dst[i] == inkBackground {
				dst[i] = inkCommon
			}
		})
	}
	c.caption.erase()
	c.caption.write("A only  ", inkOnlyA)
	c.caption.write("B only  ", inkOnlyB)
	if hasStates(ours, theirs) && c.caption.fits("other state  ") {
		c.caption.write("other state  ", inkEither)
	}
	if opts.Label {
		c.caption.writeGeneration(a.Generation, c.textInk)
	}
	return c.writePNG(w)
}

// unmatched returns the cells of a that are not 0, and that b does not have in the same state.
func unmatched(a, b board.Cells) (board.Cells, error) {
	if !hasStates(a, b) {
		return cellset.Combined(a, b, board.AndNot)
	}
	differing, err := cellset.Differing(a, b)
	if err != nil {
		return nil, err
	}
	return cellset.Combined(cellset.Occupied(a), differing, board.And)
}

func hasStates(a, b board.Cells) bool { return max(len(cellset.Planes(a)), len(cellset.Planes(b))) > 1 }

// enclosing returns a board that has all the cells of a and b.
func enclosing(a, b board.Board) board.Board {
	switch {
	case a == b:
		return a
	case a.Bounded() && b.Bounded():
		return board.Board{Kind: board.Plane, Width: max(a.Width, b.Width), Height: max(a.Height, b.Height)}
	}
	return board.Board{}
}

// eachLive calls do with the index of each block of a band that has a live cell.
func (c *canvas) eachLive(cells board.Cells, r board.Rect, do func(block int)) {
	for i, fraction := range c.shade(cells, r) {
		if fraction > 0 {
			do(i)
		}
	}
}
