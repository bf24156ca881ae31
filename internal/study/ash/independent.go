package ash

import (
	"slices"

	"github.com/life-torus/life-torus/internal/cells/cellset"
	"github.com/life-torus/life-torus/internal/cells/shape"
	"github.com/life-torus/life-torus/internal/engines/repeat"
)

// Oscillators of periods 62 and 1022 that lie side by side come again together only
// after 31,682 generations. This file keeps them apart, so that nothing is stepped that far.

const (
	// Two periods up to shortPeriod have a common one that is quick to step through.
	shortPeriod = 16
	// A common period above longPeriod is worth the work here.
	longPeriod = shortPeriod * shortPeriod
	// maxCombinations bounds the work for one cell.
	maxCombinations = 1 << 12
)

// calmByEnvelope is calm for a piece whose nearest neighbours may be another oscillator's.
// It watches all that is around for a while, and takes in what the live cells link it to.
func (sp *Splitter) calmByEnvelope(i int) bool {
	const radius = 64
	near := slices.Clone(sp.columns.overlapping(sp.pieces, cellset.Grown(sp.pieces[i].box, radius)))
	var envelope shape.Shape
	effort := sp.limits.Effort / 16
	for age, cells := range sp.stepper.Generations(sp.cellsOf(near), 0) {
		envelope = append(envelope, cells...)
		if age == longPeriod || int64(len(envelope)) > effort {
			break
		}
	}
	sp.limits.Effort -= int64(len(envelope))
	envelope = shape.Sorted(envelope)
	for distance := int64(contact); distance > 0; distance-- {
		sets := new(clusters).link(envelope, distance)
		setOf := func(j int32) int32 {
			at, _ := slices.BinarySearchFunc(envelope, sp.pieces[j].cells[0], shape.Compare)
			return sets.find(int32(at))
		}
		linked := slices.DeleteFunc(slices.Clone(near), func(j int32) bool { return setOf(j) != setOf(int32(i)) })
		if len(linked) > 1 && len(linked) < len(near) && sp.takeIn(i, linked) {
			return true
		}
	}
	return false
}

// partIndependent undoes each set of oscillators that has a long common period, and whose
// members do not affect each other.
func (sp *Splitter) partIndependent(sets sets) {
	members := map[int32][]int32{}
	for i := range int32(len(sets)) {
		if first := sets.find(i); first != i {
			members[first] = append(members[first], i)
		}
	}
	for first, others := range members {
		groups := []Group{sp.pieces[first].group()}
		for _, i := range others {
			groups = append(groups, sp.pieces[i].group())
		}
		if !groups[0].Moves() && hasLongCommonPeriod(groups) && sp.independent(groups) {
			for _, i := range others {
				sets[i] = i
			}
		}
	}
}

// hasLongCommonPeriod reports whether it is far longer than any of the groups' own.
func hasLongCommonPeriod(groups []Group) bool {
	longest, common := int64(1), int64(1)
	for _, g := range groups {
		longest = max(longest, g.Period)
	}
	for _, g := range groups {
		common *= g.Period / repeat.GCD(common, g.Period)
		if common > max(longPeriod, 2*longest) {
			return true
		}
	}
	return false
}

// independent reports whether groups that stay in place step together as they do alone. It
// lists what each can show to each cell between them, and tries those in every combination.
func (sp *Splitter) independent(groups []Group) bool {
	// Only phases whose ages are equal modulo inStep ever coincide.
	inStep := int64(0)
	for _, g := range groups {
		if g.Period > 1 {
			inStep = repeat.GCD(inStep, g.Period)
		}
	}
	for first := range inStep {
		shown := map[shape.Cell][][]int{} // for each group near a cell, its parts of the neighbourhood
		for _, g := range groups {
			for cell, parts := range shownBy(g, first, inStep) {
				shown[cell] = append(shown[cell], parts)
			}
		}
		for _, parts := range shown {
			if len(parts) > 1 && !sp.addUp(parts, first) {
				return false
			}
		}
	}
	return true
}

// shownBy returns the distinct neighbourhoods, the empty one among them, that g gives
// each cell in every stride-th generation from first.
func shownBy(g Group, first, stride int64) map[shape.Cell][]int {
	shown := map[shape.Cell][]int{}
	for age := first; age < first+g.Period; age += stride {
		phase, dx, dy := g.Phase(age)
		for cell, neighbourhood := range phase.Neighbourhoods() {
			cell = shape.Cell{X: cell.X + dx, Y: cell.Y + dy}
			if shown[cell] == nil {
				shown[cell] = []int{0}
			}
			if !slices.Contains(shown[cell], neighbourhood) {
				shown[cell] = append(shown[cell], neighbourhood)
			}
		}
	}
	return shown
}

// addUp reports whether any choice of one part from each group gives a live cell just
// when one of those parts alone does.
func (sp *Splitter) addUp(parts [][]int, generation int64) bool {
	type choice struct {
		cells int
		alive bool
	}
	choices := []choice{{}}
	for _, ofGroup := range parts {
		if len(choices)*len(ofGroup) > maxCombinations {
			return false
		}
		var longer []choice
		for _, c := range choices {
			for _, cells := range ofGroup {
				cells &= sp.neighbours
				alive := sp.stepper.Apply(cells, generation)
				if c.cells&cells != 0 || c.alive && alive ||
					sp.stepper.Apply(c.cells|cells, generation) != (c.alive || alive) {
					return false
				}
				longer = append(longer, choice{c.cells | cells, c.alive || alive})
			}
		}
		choices = longer
	}
	return true
}
