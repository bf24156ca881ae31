package circuit

import (
	"github.com/life-torus/life-torus/internal/rules/automaton"
	"github.com/life-torus/life-torus/rule"
)

// Package automaton describes the states of History and Super.

func isOdd(cell state) term { return cell[0] }

// anyIn returns whether the centre or one of its neighbours is in one of some states.
func (n *neighbourhood) anyIn(neighbours int, states ...int) term {
	return n.anyOf(neighbours, func(cell state) term { return n.in(cell, states...) })
}

// history returns the next state under a History rule.
func (n *neighbourhood) history(base rule.Rule, neighbours int) state {
	const boundary = automaton.Boundary
	old := n.centre
	barred := n.and(n.anyIn(neighbours, boundary), n.in(old, 1, 3, 5, boundary))
	alive := n.andNot(n.lives(base, isOdd), barred)
	marked := n.in(old, 3, 4)
	return state{
		alive,
		n.choose(alive, marked, n.in(old, 1, 2, boundary)),
		n.choose(marked, alive.not(), old[2]),
	}
}

// UncolouredPlanes is how many of Super's planes its states below 8 need. The rest are
// for colours and labels, and for the dead state of the second mark.
const UncolouredPlanes = 3

// OfUncoloured is OfStates for a Super rule, where no input is set beyond UncolouredPlanes.
func OfUncoloured(r rule.Rule) Logic {
	a := automaton.Of(r)
	n := newNeighbourhood(a.States, false)
	for _, cell := range n.cells {
		for plane := UncolouredPlanes; plane < len(cell); plane++ {
			cell[plane] = never
		}
	}
	return n.finish(n.super(r.Base(), a.Neighbours)...)
}

// super returns the next state under a Super rule.
func (n *neighbourhood) super(base rule.Rule, neighbours int) (next state) {
	old := n.centre
	near := func(states ...int) term { return n.anyIn(neighbours, states...) }
	bounded := near(automaton.Boundary)
	lives := n.lives(base, isOdd)
	touched := n.anyOf(neighbours, func(cell state) term { return n.or(isOdd(cell), n.in(cell, 14)) })

	// Each case overrides those before it.
	next = old
	next = n.become(next, n.in(old, 14), 0)
	next = n.become(next, n.and(n.in(old, 16), touched), 14)
	next = n.become(next, n.and(n.in(old, 18), near(22)), 22)
	next = n.become(next, n.and(n.in(old, 20, 24), near(18)), 18)
	next = n.become(next, n.and(n.in(old, 24), touched), 18)
	next = n.become(next, n.and(n.in(old, 22), near(20)), 20)

	born := n.andNot(n.andNot(lives, isOdd(old)), n.in(old, automaton.Boundary))
	next = n.chooseState(born, n.offspring(neighbours), next)
	next = n.become(next, n.and(born, n.in(old, 4)), 3)
	next = n.become(next, n.and(born, n.in(old, 8)), 7)

	dies := n.andNot(isOdd(old), n.andNot(lives, bounded))
	trails := map[int]int{1: 2, 3: 4, 5: 4, 7: 8, 9: 10, 11: 12}
	var trail state
	for plane := range old {
		// Only an odd state dies, so the lowest bit need not be looked at.
		trail = append(trail, n.has(old[1:], n.states/2, func(half int) bool { return trails[2*half+1]>>plane&1 == 1 }))
	}
	next = n.chooseState(dies, trail, next)

	fragile := n.has(old, n.states, func(s int) bool { return s == 7 || s == 8 || s >= 13 })
	return n.become(next, n.and(bounded, fragile), 0)
}

// offspring returns the state of a cell that is born, with no mark, under a Super rule.
func (n *neighbourhood) offspring(neighbours int) state {
	coloured := func(cell state) term { return n.and(isOdd(cell), n.or(cell[3], cell[4])) }
	// A parent in state 1 or 5 has the effect of one in 3 and one in 7.
	uncolouredBut := func(mark int) term {
		return n.anyOf(neighbours, func(cell state) term {
			return n.andNot(n.xor(isOdd(cell), coloured(cell)), n.in(cell[1:UncolouredPlanes], mark/2))
		})
	}
	like3, like7 := uncolouredBut(7), uncolouredBut(3)
	// 9 and 11 are the colours that leave a trail.
	trailing := n.anyOf(neighbours, func(cell state) term { return n.andNot(coloured(cell), n.or(cell[2], cell[4])) })

	// The parents have one colour, unless some have a bit that others lack.
	colour, several := state{always}, never
	for plane := 1; plane < len(n.centre); plane++ {
		set := n.anyOf(neighbours, func(cell state) term { return n.and(coloured(cell), cell[plane]) })
		unset := n.anyOf(neighbours, func(cell state) term { return n.andNot(coloured(cell), cell[plane]) })
		colour = append(colour, set)
		several = n.or(several, n.and(set, unset))
	}
	anyColour := n.or(colour[3], colour[4])
	clash := n.or(several, n.choose(trailing, like3, like7))

	next := state{always, never, never, never, never}
	next = n.become(next, n.andNot(n.or(like7, anyColour), n.or(like3, trailing)), 13)
	return n.chooseState(n.andNot(anyColour, clash), colour, next)
}

// chooseState is choose for each plane.
func (n *neighbourhood) chooseState(mask term, a, b state) (chosen state) {
	for plane := range a {
		chosen = append(chosen, n.choose(mask, a[plane], b[plane]))
	}
	return chosen
}

// become returns old, but for the cells under mask, which get that state.
func (n *neighbourhood) become(old state, mask term, to int) state {
	constant := make(state, len(old))
	for plane := range constant {
		constant[plane] = term{never.wire, to>>plane&1 == 1}
	}
	return n.chooseState(mask, constant, old)
}
