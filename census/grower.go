package census

import (
	"context"
	"maps"
	"slices"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/cellset"
	"github.com/life-torus/life-torus/internal/cells/shape"
	"github.com/life-torus/life-torus/internal/engines/repeat"
	"github.com/life-torus/life-torus/internal/study/ash"
	"github.com/life-torus/life-torus/pattern"
)

// Seen from a gun or puffer, each period brings the same cells again, but for one more
// batch of objects at the far end, and for whatever its start left behind:
//
//	now               gun  o  o  o
//	a period later    gun  o  o  o  o
//
// The population suggests periods (see rhythm.go). A period holds if, twice running, all
// that differs is objects that live alone, and the same ones are gained. The end of a
// growing wick is no such object.

// grower is a gun or puffer.
type grower struct {
	shape.Orbit
	emits map[string]int64 // by apgcode
	// cycle is a common period of the grower and what it emits.
	cycle int64
	// working is the cells that are not small objects, in that generation.
	working    shape.Shape
	generation int64
}

var (
	smallObjects   = ash.Limits{Period: 16, Radius: 8, Effort: 1 << 22}
	emittedObjects = ash.Limits{Period: 128, Radius: 256, Effort: 1 << 22}
)

// findGrower returns what p is if it soon proves a gun or puffer, and else nil. It steps
// about as many generations as given, and stops early if they hold more than effort cells.
func (r *run) findGrower(ctx context.Context, p *pattern.Pattern, generations, effort int64) (*grower, error) {
	opts := r.forSingleSteps(p.Cells)
	w, err := life.New(p, opts)
	if err != nil {
		return nil, err
	}
	defer w.Close()
	var populations rhythm
	tried := map[int64]bool{}
	beat := r.splitter.Stepper().Beat()
	for length := int64(firstLook); ; length += length / 2 {
		for int64(len(populations)) < length && effort > 0 || w.Generation()%beat != 0 {
			n := population(w.Cells())
			if n > populationCap {
				return nil, nil
			}
			populations = append(populations, n)
			effort -= n
			if err := w.Step(ctx, 1); err != nil {
				return nil, err
			}
		}
		var trial *trial
		for _, period := range populations.periods() {
			if tried[period] || period%beat != 0 {
				continue
			}
			tried[period] = true
			if trial == nil {
				if trial, err = r.newTrial(w, opts); err != nil {
					return nil, err
				}
			}
			g, err := trial.try(ctx, period)
			if err != nil {
				return nil, err
			}
			if g != nil {
				return trial.least(ctx, g)
			}
		}
		if length >= generations || effort <= 0 {
			return nil, nil
		}
	}
}

// smokeAge is a cap that gives the smoke of a small puffer the time to settle.
const smokeAge = 1 << 13

// findSmoker is findGrower for a lower cap. It takes a puffer whose oldest smoke still burns,
// so that its population has no rhythm yet, and what it emits is not known.
func (r *run) findSmoker(ctx context.Context, w *life.World, generations int64) (*grower, error) {
	effort, stepper := 1<<22, r.splitter.Stepper()
	if population(w.Cells()) > maxSplit || w.Generation()%stepper.Beat() != 0 {
		return nil, nil
	}
	t, err := r.newTrial(w, r.forSingleSteps(w.Cells()))
	if err != nil || len(t.working) == 0 {
		return nil, err
	}
	t.smoking = true
	for age, cells := range stepper.Generations(t.cells, 0) {
		effort -= len(cells)
		if age > generations || effort < 0 {
			break
		}
		if orbit, found := t.moveTo(cells, age); found && orbit.Moves() && age%stepper.Beat() == 0 {
			return t.try(ctx, age)
		}
	}
	return nil, nil
}

// trial tests periods on one generation.
type trial struct {
	*run
	opts    life.Options
	first   *pattern.Pattern
	cells   shape.Shape
	working shape.Shape
	smoking bool // what a lap adds need not be objects
}

func (r *run) newTrial(w *life.World, opts life.Options) (*trial, error) {
	cells, err := r.list(w.Cells())
	if err != nil {
		return nil, err
	}
	// Objects of one cluster go first, so that the effort spent on the rest cannot cost them.
	_, working := r.splitter.Sift(cells, board.Rect{}, smallObjects)
	_, working = r.splitter.Sift(working, board.Everywhere(), smallObjects)
	return &trial{run: r, opts: opts, first: w.View(), cells: cells, working: working}, nil
}

// least divides what it can out of g's period.
func (t *trial) least(ctx context.Context, g *grower) (*grower, error) {
	common := repeat.GCD(g.Period/t.splitter.Stepper().Beat(), repeat.GCD(abs(g.DX), abs(g.DY)))
	for _, count := range g.emits {
		common = repeat.GCD(common, count)
	}
	for _, prime := range primeFactors(common) {
		shorter, err := t.try(ctx, g.Period/prime)
		if err != nil {
			return nil, err
		}
		if shorter != nil {
			g = shorter
		}
	}
	return g, nil
}

// try returns the grower of that period, or nil.
func (t *trial) try(ctx context.Context, period int64) (*grower, error) {
	if len(t.working) == 0 {
		return nil, nil
	}
	w, err := life.New(t.first, t.opts)
	if err != nil {
		return nil, err
	}
	defer w.Close()
	lap := func() (shape.Shape, error) {
		if err := w.Step(ctx, period); err != nil {
			return nil, err
		}
		return t.list(w.Cells())
	}
	second, err := lap()
	if err != nil {
		return nil, err
	}
	orbit, found := t.moveTo(second, period)
	if !found {
		return nil, nil
	}
	if t.smoking {
		third, err := lap()
		if err != nil || !t.onlyAdds(t.cells, second, orbit) || !holds(third, t.working, 2*orbit.DX, 2*orbit.DY) {
			return nil, err
		}
		return &grower{Orbit: orbit, working: t.working, generation: t.first.Generation}, nil
	}
	emits, cycle := t.gain(t.cells, second, orbit, 1)
	if emits == nil {
		return nil, nil
	}
	third, err := lap()
	if err != nil {
		return nil, err
	}
	if again, _ := t.gain(second, third, orbit, 2); !maps.Equal(emits, again) {
		return nil, nil
	}
	return &grower{orbit, emits, cycle, t.working, t.first.Generation}, nil
}

// moveTo returns the shortest move that puts the working part among cells, a period later.
func (t *trial) moveTo(cells shape.Shape, period int64) (best shape.Orbit, found bool) {
	least := period + 1
	for _, c := range cells {
		dx, dy := c.X-t.working[0].X, c.Y-t.working[0].Y
		if distance := max(abs(dx), abs(dy)); distance < least && holds(cells, t.working, dx, dy) {
			best, least = shape.Orbit{Period: period, DX: dx, DY: dy}, distance
		}
	}
	return best, least <= period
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

// gain returns the objects that a lap adds, with their common period and the orbit's. It
// returns nil if there are none, or if anything else has changed.
func (t *trial) gain(before, after shape.Shape, orbit shape.Orbit, laps int64) (emits map[string]int64, cycle int64) {
	gone, added := unlikeIslands(before.AppendMoved(nil, orbit.DX, orbit.DY), after)
	working := shape.Shape(t.working.AppendMoved(nil, laps*orbit.DX, laps*orbit.DY)).Bounds()
	home := t.start.Cells.Bounds() // what is still inside a gun may yet be used or eaten
	emits, periods := map[string]int64{}, map[string]int64{}
	for sign, cells := range map[int64]shape.Shape{-1: gone, 1: added} {
		groups, restless := t.splitter.Sift(cells, board.Everywhere(), emittedObjects)
		if len(restless) > 0 {
			return nil, 0
		}
		if sign < 0 && !areBystanders(groups, len(before)-len(gone)) {
			return nil, 0
		}
		for _, g := range groups {
			inside := !orbit.Moves() && !g.Box().Intersect(home).Empty()
			inTheWay := orbit.Moves() && !g.Moves() && ash.Approaches(working, orbit, g)
			if inside || inTheWay {
				return nil, 0
			}
			for _, object := range t.splitter.Objects(g.Form) {
				code := t.splitter.Code(object.Form)
				emits[code] += sign
				periods[code] = object.Period
			}
		}
	}
	maps.DeleteFunc(emits, func(_ string, count int64) bool { return count == 0 })
	cycle = orbit.Period
	for code, count := range emits {
		if count < 0 {
			return nil, 0
		}
		cycle *= periods[code] / repeat.GCD(cycle, periods[code])
	}
	if len(emits) == 0 {
		return nil, 0
	}
	return emits, cycle
}

// areBystanders reports whether the groups that did not come again can be what a start left
// behind. If ships among them outweigh the cells that did, they are the grower itself, and
// its working part was only a reaction that it has in several places.
func areBystanders(groups []ash.Group, repeated int) bool {
	flying := 0
	for _, g := range groups {
		if g.Moves() {
			flying += len(g.Phases[0])
		}
	}
	return flying <= repeated
}

// onlyAdds reports whether a lap adds cells, and changes nothing but small objects.
func (t *trial) onlyAdds(before, after shape.Shape, orbit shape.Orbit) bool {
	gone, added := unlikeIslands(before.AppendMoved(nil, orbit.DX, orbit.DY), after)
	_, restless := t.splitter.Sift(gone, board.Everywhere(), smallObjects)
	return len(restless) == 0 && len(added) > 2*len(gone) // more than a change of phase
}

// unlikeIslands returns the cells of a and of b that touch, however indirectly, one that
// the other lacks.
func unlikeIslands(a, b shape.Shape) (ofA, ofB shape.Shape) {
	unmatched := func(ours, theirs []shape.Shape) shape.Shape {
		var cells []shape.Cell
		for _, island := range ours {
			for len(theirs) > 0 && shape.Compare(theirs[0][0], island[0]) < 0 {
				theirs = theirs[1:]
			}
			if len(theirs) == 0 || !slices.Equal(theirs[0], island) {
				cells = append(cells, island...)
			}
		}
		return shape.Sorted(cells)
	}
	islandsA, islandsB := ash.Islands(a, board.Board{}), ash.Islands(b, board.Board{})
	return unmatched(islandsA, islandsB), unmatched(islandsB, islandsA)
}

// identityOf runs the pattern again, to see since when g's working part has been there.
func (r *run) identityOf(ctx context.Context, g *grower) (*Identity, error) {
	w, err := life.New(r.start, r.opts)
	if err != nil {
		return nil, err
	}
	defer w.Close()
	working := g.working
	if atHome := shape.Of(working.Cells(), r.start.Cells.Bounds()); !g.Moves() && len(atHome) > 0 {
		working = atHome // without the large ships that a gun has fired
	}
	since, part := r.start.Generation, working.Bounds()
	for laps := (g.generation - since) / g.Period; laps > 0; laps-- {
		if err := stepTo(ctx, w, g.generation-laps*g.Period); err != nil {
			return nil, err
		}
		dx, dy := -laps*g.DX, -laps*g.DY
		there := cellset.Moved(part, dx, dy)
		if !holds(shape.Of(w.Cells(), there), working, dx, dy) {
			since = w.Generation() + g.Period
		}
	}
	kind := Gun
	if g.Moves() {
		kind = Puffer
	}
	id := r.periodic(kind, since, g.Orbit)
	counts := tally{}
	for code, count := range g.emits {
		counts.add(code, count)
	}
	if len(counts) > 0 {
		id.Emits = counts.objects()
	}
	return id, nil
}
