package rule

import (
	"fmt"
	"strings"

	"github.com/life-torus/life-torus/internal/rules/automaton"
)

// String returns r's canonical spelling. For two states on 3x3 cells, it is in the first
// notation that can express r, of "B36/S23", "B13/S012V", "B2/S34H", "B2-a/S12",
// "W30" and "MAP...". Others are spelled like "345/2/4", "LifeHistory",
// "R5,C0,M1,S34..58,B34..45,NM" and "R2,C0,S4-7,9,B4". A rule table gives its name.
func (r Rule) String() string {
	if r.isPlain() {
		return r.plainString()
	}
	a, base := automaton.Of(r), r.Base()
	switch a.Kind {
	case automaton.Generations:
		if h, ok := base.halves(anyNeighbours); ok {
			return fmt.Sprintf("%s/%s/%d%s", h.survival, h.birth, a.States, h.suffix)
		}
		return fmt.Sprintf("%s/%d", base.mapString(mapShapesWithStates, anyNeighbours), a.States)
	case automaton.History:
		return base.markedString(a.Neighbours) + "History"
	case automaton.Super:
		return base.markedString(a.Neighbours) + "Super"
	case automaton.Table:
		return a.Name
	case automaton.Ranged:
		return a.Text
	}
	return "the mirror image of a table or of a hexagonal rule with marks"
}

func (r Rule) plainString() string {
	if r.IsLife() { // finding its spelling would take longer than writing a small pattern
		return "B3/S23"
	}
	if h, ok := r.halves(anyNeighbours); ok {
		return h.String()
	}
	if number, ok := r.wolframNumber(); ok {
		return fmt.Sprint("W", number)
	}
	return r.mapString(mapShapes, anyNeighbours)
}

// markedString spells the base of a History or Super rule. The notation must be one
// for those neighbours, since it also says how far a boundary cell reaches.
func (r Rule) markedString(neighbours int) string {
	if r.IsLife() {
		return "Life"
	}
	if h, ok := r.halves(neighbours); ok {
		return h.String()
	}
	return r.mapString(mapShapesWithStates, neighbours)
}

// anyNeighbours allows a notation for whichever neighbours suit a rule.
const anyNeighbours = 0

// halves are the conditions of a rule, and the letter of its neighbourhood.
type halves struct{ birth, survival, suffix string }

func (h halves) String() string { return "B" + h.birth + "/S" + h.survival + h.suffix }

// halves spells a two-state rule by counts, or else by counts and letters, if it can.
func (r Rule) halves(neighbours int) (halves, bool) {
	allowed := func(these int) bool { return neighbours == anyNeighbours || neighbours == these }
	for _, notation := range []struct {
		neighbours int
		suffix     string
	}{{moore, ""}, {vonNeumann, "V"}, {hexagonal, "H"}} {
		birth, survival := r.counts(notation.neighbours)
		if allowed(notation.neighbours) && r == totalistic(notation.neighbours, birth, survival) {
			return halves{digitsOf(birth), digitsOf(survival), notation.suffix}, true
		}
	}
	if allowed(moore) && r.IsIsotropic() {
		return halves{hensel.spell(r, 0), hensel.spell(r, centre), ""}, true
	}
	return halves{}, false
}

func digitsOf(mask uint16) string {
	var digits strings.Builder
	for count := range byte(9) {
		if mask>>count&1 != 0 {
			digits.WriteByte('0' + count)
		}
	}
	return digits.String()
}
