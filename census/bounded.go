package census

import (
	"context"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/shape"
	"github.com/life-torus/life-torus/internal/study/ash"
)

// seamMargin is how far a torus is unrolled past its edges, and so about the size
// of the largest object that is named where it lies across one.
const seamMargin = 64

// takeBounded is Take on a torus or plane.
func (r *run) takeBounded(ctx context.Context, w *life.World, end int64) (*Census, error) {
	period, err := w.Settle(ctx, end-w.Generation())
	if err != nil {
		return nil, err
	}
	if period == 0 {
		return unsettled(ctx, w, board.Limit)
	}
	first := w.Pattern()
	first.Generation -= period
	c := settledAs(first)
	cells, err := r.list(first.Cells)
	if err != nil {
		return nil, err
	}

	onBoard := first.Board.Rect()
	within := onBoard // where a whole object may lie
	if first.Board.Kind == board.Torus {
		cells = unrolled(cells, first.Board)
		within = ash.Grown(onBoard, seamMargin-2)
	}
	limits := ash.Limits{Period: min(period, 1<<8), Radius: seamMargin / 2, Effort: 1<<24 + 8*c.Population}
	groups, _ := r.splitter.Sift(cells, onBoard, limits)
	counts := tally{}
	c.Unnamed = c.Population
	for _, g := range groups {
		for _, object := range r.splitter.Objects(g.Form) {
			object.Place.X += g.Place.X
			object.Place.Y += g.Place.Y
			// Of the copies of an object, one has its first cell on the board.
			if onBoard.Contains(object.Place.X, object.Place.Y) && object.Box().In(within) {
				counts.add(r.splitter.Code(object.Form), 1)
				c.Unnamed -= int64(len(object.Phases[0]))
			}
		}
	}
	c.Objects = counts.objects()
	return c, nil
}

// unrolled returns the cells of a torus, and their copies within seamMargin of it.
func unrolled(cells shape.Shape, b board.Board) shape.Shape {
	all := make([]shape.Cell, 0, len(cells)+len(cells)/8)
	margin := ash.Grown(b.Rect(), seamMargin)
	firstCopy := func(size int64) int64 { return -(seamMargin + size - 1) / size * size }
	for dy := firstCopy(b.Height); dy < margin.MaxY; dy += b.Height {
		for rest := cells; len(rest) > 0; {
			n := 1
			for n < len(rest) && rest[n].Y == rest[0].Y {
				n++
			}
			for dx := firstCopy(b.Width); dx < margin.MaxX; dx += b.Width {
				for _, c := range rest[:n] {
					if margin.Contains(c.X+dx, c.Y+dy) {
						all = append(all, shape.Cell{X: c.X + dx, Y: c.Y + dy})
					}
				}
			}
			rest = rest[n:]
		}
	}
	return all
}
