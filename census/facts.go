package census

import (
	"context"
	"iter"
	"slices"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/cellset"
	"github.com/life-torus/life-torus/internal/cells/shape"
	"github.com/life-torus/life-torus/internal/format/apgcode"
	"github.com/life-torus/life-torus/internal/format/names"
	"github.com/life-torus/life-torus/pattern"
	"github.com/life-torus/life-torus/rule"
)

// This file finds the facts about an object that take a look at every generation.

// The greatest products of period and population that are worth that look: cell by cell,
// and by an engine's counts. A generation of few cells still takes as long as one of leastCost.
const (
	maxListed   = 1 << 22
	maxMeasured = 1 << 25
	leastCost   = 1 << 9
)

// briefPeriod is worth that look in a quadtree of any size whose cells can be counted.
const briefPeriod = 16

// measure fills them in.
func (r *run) measure(ctx context.Context, id *Identity, p *pattern.Pattern) error {
	cells := population(p.Cells)
	briefTree := cellset.IsTree(p.Cells) && id.Period <= briefPeriod && cells < board.Limit/(16*briefPeriod)
	if cells == 0 || max(cells, leastCost) > maxMeasured/id.Period && !briefTree {
		return nil
	}
	w, err := life.New(p, r.forSingleSteps(p.Cells))
	if err != nil {
		return err
	}
	defer w.Close()
	id.MinPopulation = cells
	changes := int64(0)
	for range id.Period {
		n := population(w.Cells())
		id.MinPopulation = min(id.MinPopulation, n)
		id.MaxPopulation = max(id.MaxPopulation, n)
		id.Bounds = id.Bounds.Union(w.Cells().Bounds())
		births, deaths, err := w.Turnover(ctx)
		if err != nil {
			return err
		}
		changes += births.Int64() + deaths.Int64()
	}
	id.Heat = float64(changes) / float64(id.Period)
	if id.MaxPopulation <= min(maxListed/id.Period, maxSplit) && apgcode.Fits(id.Bounds) {
		return r.examine(ctx, id, p)
	}
	return nil
}

// examine fills in what takes a list of every generation's cells.
func (r *run) examine(ctx context.Context, id *Identity, p *pattern.Pattern) error {
	stepper, first := r.splitter.Stepper(), shapeOf(p.Cells)
	orbit := shape.Orbit{Period: id.Period, DX: id.DX, DY: id.DY}
	phases, err := r.phasesOf(ctx, p, first, id.Period)
	if err != nil {
		return err
	}
	id.Apgcode = apgcode.OfPhases(stepper, func(yield func(int64, shape.Shape) bool) {
		phases(func(age int64, cells shape.Shape) bool { return yield(p.Generation+age, cells) })
	}, p.Generation, orbit)
	id.Name = names.Of(id.Apgcode)
	id.Mod = modOf(stepper, first, phases, id.Period)
	if stepper.Isotropic() {
		id.Symmetry = first.Symmetry()
	}
	if stepper.Isotropic() && !p.Rule.HasB0() && p.Rule.Range() == 1 {
		least, most := rulesOf(p.Rule, phases)
		id.MinRule, id.MaxRule = least.String(), most.String()
	}
	if id.Period > 1 && !orbit.Moves() {
		active, rotor, strict := rotorOf(first, phases, id.Period)
		id.Volatility = float64(rotor) / float64(active)
		id.StrictVolatility = float64(strict) / float64(active)
		id.Temperature = id.Heat / float64(active)
	}
	return nil
}

// phases are the generations of one period, by age. Each is valid until the next.
type phases = iter.Seq2[int64, shape.Shape]

// phasesOf steps p, whose cells are first, at each use. A longer range takes an engine,
// and those phases are kept.
func (r *run) phasesOf(ctx context.Context, p *pattern.Pattern, first shape.Shape, period int64) (phases, error) {
	generations := r.splitter.Stepper().Generations(first, p.Generation)
	if p.Rule.Range() > 1 {
		w, err := life.New(p, r.opts)
		if err != nil {
			return nil, err
		}
		defer w.Close()
		kept := []shape.Shape{first}
		for range period - 1 {
			if err := w.Step(ctx, 1); err != nil {
				return nil, err
			}
			kept = append(kept, shapeOf(w.Cells()))
		}
		generations = func(yield func(int64, shape.Shape) bool) {
			slices.All(kept)(func(age int, cells shape.Shape) bool { return yield(p.Generation+int64(age), cells) })
		}
	}
	return func(yield func(int64, shape.Shape) bool) {
		for g, cells := range generations {
			if age := g - p.Generation; age == period || !yield(age, cells) {
				return
			}
		}
	}, nil
}

// modOf returns the first age at which an object is itself again, in any orientation.
func modOf(stepper *shape.Stepper, first shape.Shape, all phases, period int64) int64 {
	var images []shape.Shape
	beat := stepper.Beat()
	for age, cells := range all {
		if age > period/2 {
			break
		}
		if age == 0 || period%age != 0 || age%beat != 0 || len(cells) != len(first) {
			continue
		}
		if images == nil {
			images = stepper.Images(first)
		}
		if slices.ContainsFunc(images, cells.Is) {
			return age
		}
	}
	return period
}

// rulesOf returns the isotropic rules with the fewest and the most births and survivals
// that agree with r on every neighbourhood in the phases.
func rulesOf(r rule.Rule, all phases) (least, most rule.Rule) {
	seen := [rule.Neighbourhoods]bool{true} // empty space
	for _, cells := range all {
		for _, neighbourhood := range cells.Neighbourhoods() {
			seen[neighbourhood] = true
		}
	}
	shape.AddTurned(&seen)
	least = rule.FromFunc(func(cells int) bool { return seen[cells] && r.Apply(cells) })
	most = rule.FromFunc(func(cells int) bool { return !seen[cells] || r.Apply(cells) })
	return least, most
}

// rotorOf counts an oscillator's cells: those that are ever alive, those of them that
// change, and those that have its full period.
func rotorOf(first shape.Shape, all phases, period int64) (active, rotor, strict int) {
	changes := map[shape.Cell][]int32{} // the ages at which each cell has just changed
	note := func(before, after shape.Shape, age int64) {
		for c := range before.Changes(after) {
			changes[c] = append(changes[c], int32(age))
		}
	}
	last := slices.Clone(first)
	for age, cells := range all {
		note(last, cells, age)
		last = append(last[:0], cells...)
	}
	note(last, first, period)

	active = len(first)
	for c, ages := range changes {
		if !first.Has(c) {
			active++
		}
		if !repeatsWithin(ages, int32(period)) {
			strict++
		}
	}
	return active, len(changes), strict
}

// repeatsWithin reports whether a cell that changes at those ages has a shorter period.
func repeatsWithin(ages []int32, period int32) bool {
	for n := 2; n <= len(ages)/2; n += 2 { // the changes in that period: a birth for each death
		shorter := ages[n] - ages[0]
		if int64(shorter)*int64(len(ages)) != int64(period)*int64(n) {
			continue
		}
		if slices.EqualFunc(ages[:len(ages)-n], ages[n:], func(a, b int32) bool { return b-a == shorter }) {
			return true
		}
	}
	return false
}
