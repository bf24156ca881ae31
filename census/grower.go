package census

import (
	"context"
	"slices"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/shape"
	"github.com/life-torus/life-torus/internal/study/ash"
)

// A gun or puffer is told by its working part: the cells that are not small objects.
// That part and all around it must come again twice, cell for cell, while the
// population grows.

const (
	growerMargin = 8       // how far around the working part cells are compared
	growerEffort = 1 << 23 // live cells to step in search of the period
)

// asGrower returns the Identity of a pattern that is now a gun or puffer, else nil.
func (r *run) asGrower(ctx context.Context, w *life.World) (*Identity, error) {
	now := w.Generation()
	stepper := r.splitter.Stepper()
	if population(w.Cells()) > maxSplit {
		return nil, nil
	}
	cells := shapeOf(w.Cells())
	if now%stepper.Beat() != 0 {
		cells = stepper.Step(nil, cells, now)
		now++
	}
	small := ash.Limits{Period: 16, Radius: growerMargin, Effort: growerEffort}
	_, working := r.splitter.Sift(cells, board.Everywhere(), small)
	if len(working) == 0 {
		return nil, nil
	}

	effort := growerEffort
	for g, next := range stepper.Generations(cells, now) {
		age := g - now
		effort -= len(next)
		if effort < 0 || age > now-r.start.Generation || ctx.Err() != nil {
			break
		}
		if age == 0 || age%stepper.Beat() != 0 {
			continue
		}
		for _, c := range next {
			orbit := shape.Orbit{Period: age, DX: c.X - working[0].X, DY: c.Y - working[0].Y}
			if max(orbit.DX, -orbit.DX, orbit.DY, -orbit.DY) > age || !holds(next, working, orbit.DX, orbit.DY) {
				continue
			}
			if r.grows(cells, next, now, working.Bounds(), orbit) {
				return r.grower(ctx, working, now, orbit)
			}
			effort -= len(next)
		}
	}
	return nil, ctx.Err()
}

// holds reports whether cells include part, moved by (dx,dy).
func holds(cells, part shape.Shape, dx, dy int64) bool {
	for _, c := range slices.Backward(part) {
		if !cells.Has(shape.Cell{X: c.X + dx, Y: c.Y + dy}) {
			return false
		}
	}
	return true
}

// grows reports whether all around the working part is the same in first, which is
// of the generation now, in second, a period later, and in the period after that;
// and whether the population has risen.
func (r *run) grows(first, second shape.Shape, now int64, working board.Rect, orbit shape.Orbit) bool {
	if !orbit.Moves() {
		// A part of a gun may have a shorter period than the whole.
		working = working.Union(r.start.Cells.Bounds())
	}
	window := ash.Grown(working, growerMargin)
	view := func(cells shape.Shape, laps int64) shape.Shape {
		moved := cells.AppendMoved(nil, -laps*orbit.DX, -laps*orbit.DY)
		return slices.DeleteFunc(moved, func(c shape.Cell) bool { return !window.Contains(c.X, c.Y) })
	}
	want := view(first, 0)
	if !slices.Equal(want, view(second, 1)) {
		return false
	}
	third := second
	for age := range orbit.Period {
		third = r.splitter.Stepper().Step(nil, third, now+age)
	}
	return len(third) > len(first) && slices.Equal(want, view(third, 2))
}

// grower returns the Identity of a gun or puffer, whose working part is that of the
// generation now. It runs the pattern again, to see since when that has been there.
func (r *run) grower(ctx context.Context, working shape.Shape, now int64, orbit shape.Orbit) (*Identity, error) {
	w, err := life.New(r.start, r.opts)
	if err != nil {
		return nil, err
	}
	defer w.Close()
	since, part := r.start.Generation, working.Bounds()
	for laps := (now - since) / orbit.Period; laps > 0; laps-- {
		if err := stepTo(ctx, w, now-laps*orbit.Period); err != nil {
			return nil, err
		}
		dx, dy := -laps*orbit.DX, -laps*orbit.DY
		there := board.Rect{MinX: part.MinX + dx, MinY: part.MinY + dy, MaxX: part.MaxX + dx, MaxY: part.MaxY + dy}
		if !holds(shape.Of(w.Cells(), there), working, dx, dy) {
			since = w.Generation() + orbit.Period
		}
	}
	if orbit.Moves() {
		return periodic(Puffer, since, orbit), nil
	}
	return periodic(Gun, since, orbit), nil
}
