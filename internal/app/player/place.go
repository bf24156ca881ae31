package player

import (
	"fmt"
	"math/big"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/pattern"
)

// Turn is one of the eight ways that a rectangle can lie.
type Turn struct {
	Mirror   bool // first swap left and right
	Quarters int  // then turn clockwise
}

// Of returns p turned, as pattern.Rotate places it.
func (t Turn) Of(p *pattern.Pattern) (*pattern.Pattern, error) {
	if t.Mirror {
		mirrored, err := p.FlipX()
		if err != nil {
			return nil, err
		}
		p = mirrored
	}
	return p.Rotate(t.Quarters)
}

// within returns the cells of p, which lie in r, once r has been turned and its
// top-left corner put at (0,0).
func (t Turn) within(p *pattern.Pattern, r board.Rect) (*pattern.Pattern, error) {
	live := p.Cells.Bounds()
	// The empty margins within r, clockwise from the left.
	const left, top, right, bottom = 0, 1, 2, 3
	margins := [4]int64{
		left: live.MinX - r.MinX, top: live.MinY - r.MinY,
		right: r.MaxX - live.MaxX, bottom: r.MaxY - live.MaxY,
	}
	if t.Mirror {
		margins[left], margins[right] = margins[right], margins[left]
	}
	turned, err := t.Of(p)
	if err != nil {
		return nil, err
	}
	return turned.Shift(margins[(left-t.Quarters)&3]-live.MinX, margins[(top-t.Quarters)&3]-live.MinY)
}

// Wraps reports which of b's axes carry on at the other edge, just as they left.
func Wraps(b board.Board) (across, down bool) {
	wraps := b.Kind == board.Torus || b.Kind == board.Tube
	return wraps && b.Width > 0, wraps && b.Height > 0
}

// land returns cells moved by (dx,dy) onto b, in a part for each side of a seam.
func land(cells board.Cells, dx, dy int64, b board.Board) ([]*pattern.Pattern, error) {
	moved, err := (&pattern.Pattern{Cells: cells}).Shift(dx, dy)
	if err != nil {
		return nil, err
	}
	r, whole := moved.Cells.Bounds(), b.Rect()
	if r.In(whole) {
		return []*pattern.Pattern{moved}, nil
	}
	across, down := Wraps(b)
	xs := laps(r.MinX, r.MaxX, whole.MinX, whole.MaxX, across)
	ys := laps(r.MinY, r.MaxY, whole.MinY, whole.MaxY, down)
	if xs == nil || ys == nil {
		return nil, fmt.Errorf("%dx%d cells do not fit there on the board (%s)", r.Width(), r.Height(), b)
	}
	var parts []*pattern.Pattern
	for _, y := range ys {
		for _, x := range xs {
			lap := board.Rect{
				MinX: whole.MinX + x, MinY: whole.MinY + y,
				MaxX: whole.MaxX + x, MaxY: whole.MaxY + y,
			}
			part, err := moved.Crop(lap)
			if err == nil {
				part, err = part.Shift(-x, -y)
			}
			if err != nil {
				return nil, err
			}
			parts = append(parts, part)
		}
	}
	return parts, nil
}

// laps returns the offsets of those repeats of an axis, from low to before high, that
// the coordinates from first to before end touch. It returns nil if they do not fit.
func laps(first, end, low, high int64, wraps bool) []int64 {
	if low <= first && end <= high {
		return []int64{0}
	}
	if !wraps || end-first > high {
		return nil
	}
	lap := first - (first%high+high)%high
	if end-lap <= high {
		return []int64{lap}
	}
	return []int64{lap, lap + high}
}

// Slide returns a coordinate moved along an axis from low to before high. It wraps, or
// else stops at the axis's end.
func Slide(from int64, by *big.Int, low, high int64, wraps bool) int64 {
	to := big.NewInt(from)
	to.Add(to, by)
	switch {
	case wraps:
		return to.Mod(to, big.NewInt(high)).Int64()
	case to.Cmp(big.NewInt(low)) < 0:
		return low
	case to.Cmp(big.NewInt(high)) >= 0:
		return high - 1
	}
	return to.Int64()
}
