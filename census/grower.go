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
// small objects grow in number.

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
	working, _ := r.sift(cells)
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
			grows, spent := r.grows(cells, next, now, working.Bounds(), orbit)
			if grows {
				return r.grower(ctx, working, now, orbit)
			}
			effort -= spent
			if effort < 0 {
				break
			}
		}
	}
	return nil, ctx.Err()
}

// sift returns the working part of cells, and the least population of the rest. Unlike
// the present population, that does not rise and fall with the objects' phases.
func (r *run) sift(cells shape.Shape) (working shape.Shape, rest int) {
	small := ash.Limits{Period: 16, Radius: growerMargin, Effort: growerEffort}
	groups, working := r.splitter.Sift(cells, board.Everywhere(), small)
	for _, g := range groups {
		rest += len(slices.MinFunc(g.Phases, func(a, b shape.Shape) int { return len(a) - len(b) }))
	}
	return working, rest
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
// and whether there is then more of the rest. It also returns the effort spent.
func (r *run) grows(first, second shape.Shape, now int64, working board.Rect, orbit shape.Orbit) (bool, int) {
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
		return false, len(second)
	}
	third, spent := second, 0
	for age := range orbit.Period {
		third = r.splitter.Stepper().Step(nil, third, now+age)
		spent += len(third)
	}
	if len(third) <= len(first) || !slices.Equal(want, view(third, 2)) {
		return false, spent
	}
	_, before := r.sift(first)
	_, after := r.sift(third)
	return after > before, spent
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
