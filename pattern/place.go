package pattern

import (
	"fmt"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/cellset"
)

// Place returns p on board b, sharing p's cells. A bounded board without a size
// takes that of p's board.
//
// Along an axis that was endless and now has a size, the bounding box is centred.
// Along any other the cells keep their coordinates. A pattern that does not fit
// is an error.
func Place(p *Pattern, b board.Board) (*Pattern, error) {
	if lacksSize(b) {
		if !p.Board.Bounded() {
			return nil, fmt.Errorf("the pattern is on the %s board, so a %s for it needs a size, such as %[2]s:100x100",
				p.Board.Kind, b.Kind)
		}
		b.Width, b.Height = p.Board.Width, p.Board.Height
	}
	if err := b.Validate(); err != nil {
		return nil, err
	}
	placed := *p
	placed.Board = b
	if p.Board.Rect().In(b.Rect()) {
		return &placed, nil
	}
	var r board.Rect
	if p.Cells != nil {
		r = p.Cells.Bounds()
	} else if p.Board.Bounded() {
		r = p.Board.Rect()
	}
	if r.Empty() {
		return &placed, nil
	}
	dx, fitsAcross := placeAlong(r.MinX, r.MaxX, p.Board.Width, b.Width)
	dy, fitsDown := placeAlong(r.MinY, r.MaxY, p.Board.Height, b.Height)
	switch {
	case fitsAcross && fitsDown:
		placed.Cells = cellset.Shifted(p.Cells, dx, dy)
		return &placed, nil
	case p.Board.Bounded():
		return nil, fmt.Errorf("the pattern does not fit on %s: it needs %dx%d cells from the top-left corner",
			b, r.MaxX, r.MaxY)
	}
	return nil, fmt.Errorf("the pattern does not fit on %s: it is %dx%d cells", b, r.Width(), r.Height())
}

func lacksSize(b board.Board) bool { return b.Bounded() && b.Width == 0 && b.Height == 0 }

// placeAlong returns how far the cells from low to high move when their axis
// changes its size, which is 0 if it is endless.
func placeAlong(low, high, oldSize, newSize int64) (shift int64, fits bool) {
	switch {
	case newSize == 0:
		return 0, true
	case oldSize == 0:
		return (newSize-(high-low))/2 - low, high-low <= newSize
	}
	return 0, high <= newSize
}

// override applies the caller's rule and board to a file's pattern. If strayed, that
// has cells outside the file's own board, and is placed as if it had no board.
func (o ReadOptions) override(p *Pattern, strayed bool) (*Pattern, error) {
	if o.Rule != nil {
		p.Rule = *o.Rule
	}
	if o.Board == nil {
		return p, nil
	}
	if strayed {
		p.Board = board.Board{}
		if o.Board.Validate() == nil && p.Cells.Bounds().In(o.Board.Rect()) {
			p.Board = *o.Board
		}
	}
	return Place(p, *o.Board)
}

// checkInside returns an error if p has cells outside its board, and may not.
func (s *source) checkInside(p *Pattern) error {
	if p.Board.Kind == board.Infinite || p.Cells.Bounds().In(p.Board.Rect()) || s.mayStray() {
		return nil
	}
	return fmt.Errorf("the pattern has live cells outside its board (%s); --board gives it another", p.Board)
}

// mayStray reports whether cells may lie outside the file's board, because the
// caller is going to replace it, size and all. It is asked when one does.
func (s *source) mayStray() bool {
	s.strayed = s.opts.Board != nil && !lacksSize(*s.opts.Board)
	return s.strayed
}
