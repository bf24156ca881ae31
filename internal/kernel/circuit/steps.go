package circuit

import (
	"math"
	"slices"

	"github.com/life-torus/life-torus/rule"
)

type stepKind int

const (
	mask        stepKind = iota
	maskInverse          // mask, on the inverse of the goal
	toggle
	split
)

type step struct {
	kind  stepKind
	x     literal
	gates float64 // an estimate of all that the goal then takes
}

// steps returns the most promising steps towards the goal that was last measured.
func (s *search) steps(on, off, most int) []step {
	best := make([]step, 0, most+1)
	consider := func(kind stepKind, x literal, gates float64) {
		place := len(best)
		for place > 0 && gates < best[place-1].gates {
			place--
		}
		if place < most {
			best = slices.Insert(best, place, step{kind, x, gates})
			best = best[:min(most, len(best))]
		}
	}
	whole := estimate(on, off)
	for i, sc := range s.scores {
		x := sc.literal
		set, unset := estimate(sc.on, sc.off), estimate(on-sc.on, off-sc.off)
		switch inside := sc.on + sc.off; {
		case inside == 0 || inside == on+off:
			continue
		case sc.on == on:
			consider(mask, x, 1+set)
		case sc.on == 0:
			consider(mask, x.not(), 1+unset)
		case sc.off == off:
			consider(maskInverse, x, 1+set)
		case sc.off == 0:
			consider(maskInverse, x.not(), 1+unset)
		case i < len(s.start.wires):
			gates := splitGates + set + unset
			consider(split, x, gates)
			consider(split, x.not(), gates)
		}
		// Only a toggle that leaves less is sure to lead anywhere.
		if toggled := estimate(on-sc.on+sc.off, off-sc.off+sc.on); toggled < whole {
			consider(toggle, x, 1+toggled)
		}
	}
	return best
}

// These were tuned on named and on random rules, which are not sensitive to them.
const (
	splitGates  = 1.5
	gatesPerBit = 0.3
)

// estimate guesses the gates that a goal takes from the information in it.
func estimate(on, off int) float64 {
	return gatesPerBit * (nLogN[on+off] - (nLogN[on] + nLogN[off]))
}

var nLogN = func() (w [rule.Neighbourhoods + 1]float64) {
	for n := 1; n < len(w); n++ {
		w[n] = float64(n) * math.Log2(float64(n))
	}
	return w
}()

func (s *search) take(st step, g goal, effort, limit int) (literal, bool) {
	switch st.kind {
	case mask:
		return s.masked(st.x, g, effort, limit)
	case maskInverse:
		l, ok := s.masked(st.x, g.not(), effort, limit)
		return l.not(), ok
	case toggle:
		rest, ok := s.solve(s.toggled(g, st.x), effort, limit-1)
		return s.xor(st.x, rest), ok
	}
	first, ok := s.solve(s.within(g, st.x.not()), effort, limit-2)
	if !ok {
		return 0, false
	}
	rest, ok := s.masked(st.x, s.toggled(g, first), effort, limit-1)
	return s.xor(first, rest), ok
}

// masked meets a goal that is clear wherever x is.
func (s *search) masked(x literal, g goal, effort, limit int) (literal, bool) {
	rest, ok := s.solve(s.within(g, x), effort, limit-1)
	return s.and(x, rest), ok
}

// within returns the part of g in which x is set.
func (s *search) within(g goal, x literal) goal {
	var part goal
	for i := range s.words {
		part.on[i] = g.on[i] & s.word(x, i)
		part.off[i] = g.off[i] & s.word(x, i)
	}
	return part
}

// toggled returns g, inverted where x is set.
func (s *search) toggled(g goal, x literal) goal {
	var other goal
	for i := range s.words {
		moved := (g.on[i] | g.off[i]) & s.word(x, i)
		other.on[i] = g.on[i] ^ moved
		other.off[i] = g.off[i] ^ moved
	}
	return other
}
