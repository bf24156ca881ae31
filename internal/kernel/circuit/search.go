package circuit

import (
	"math"
	"slices"

	"github.com/life-torus/life-torus/rule"
)

// The search looks for a signal that is set in some cases and clear in others. If
// no signal at hand will do, nor one gate on two of them, it takes a step that
// leaves smaller goals of the same kind:
//
//	mask    goal = x & rest            where x is set wherever the goal is
//	toggle  goal = x ^ rest
//	split   goal = first ^ (x & rest)  where first is right wherever x is clear
//
// Cases that a step settles no longer matter to the rest, so the last goals are mostly
// met by what is at hand: the start's wires, and the latest gates.

// A literal is a signal's index times two, plus one if it is inverted. Inverting
// is free, since And, AndNot and Or between them absorb it.
type literal int

func (l literal) not() literal   { return l ^ 1 }
func (l literal) inverted() bool { return l&1 != 0 }
func (l literal) signal() int    { return int(l / 2) }

// signal is a wire of the start or, after those, a gate on two signals.
type signal struct {
	cases table
	op    Op
	a, b  int
}

// goal is the cases in which a literal has to be set, and those in which it has to be clear.
type goal struct{ on, off table }

func (g goal) not() goal { return goal{g.off, g.on} }

type search struct {
	start   start
	goal    goal
	signals []signal
	reuse   int // how many of the latest gates are at hand
	words   int // of each table that are in use
	work    int

	// Scratch, for the goal that was last measured.
	scores              []score
	aroundOn, aroundOff []overlap
}

// newSearch reports whether the wires of from tell enough to give want. Its cases
// are the groups of neighbourhoods that those wires tell apart.
func newSearch(from start, want table) (s *search, suits bool) {
	s = &search{start: from, signals: make([]signal, len(from.wires))}
	// Reusing more would save gates, but lose more time than that: on long chains of
	// gates that wait for each other, and on results that wait outside the registers.
	if len(from.Gates) > 0 {
		s.reuse = 8
	}
	tables := from.tables()
	results := map[uint64]uint64{}
	for n := range rule.Neighbourhoods {
		var key uint64
		for i, w := range from.wires {
			key |= tables[w].bit(n) << i
		}
		if result, seen := results[key]; seen {
			if result != want.bit(n) {
				return nil, false
			}
			continue
		}
		word, bit := len(results)/64, len(results)%64
		results[key] = want.bit(n)
		for i := range s.signals {
			s.signals[i].cases[word] |= key >> i & 1 << bit
		}
		s.goal.on[word] |= want.bit(n) << bit
		s.goal.off[word] |= (1 - want.bit(n)) << bit
		s.words = word + 1
	}
	return s, true
}

// run returns a circuit, for about effort times the work of the greediest search.
func (s *search) run(effort int) Circuit {
	wires := slices.Clone(s.start.wires)
	s.signals = s.signals[:len(wires)]
	output, _ := s.solve(s.goal, effort, math.MaxInt)
	c := Circuit{Gates: slices.Clone(s.start.Gates)}
	for _, gate := range s.signals[len(wires):] {
		wires = append(wires, c.add(gate.op, wires[gate.a], wires[gate.b]))
	}
	c.Output = wires[output.signal()]
	if output.inverted() {
		c.Output = c.add(Xor, c.Output, Ones)
	}
	return c
}

// solve meets a goal, unless that takes the signals past limit.
func (s *search) solve(g goal, effort, limit int) (result literal, ok bool) {
	if len(s.signals) > limit {
		return 0, false
	}
	on, off := s.measure(&g)
	if l, found := s.atHand(on, off); found {
		return l, true
	}
	if len(s.signals)+1 > limit {
		return 0, false
	}
	if l, found := s.oneAnd(&g, on, off); found {
		return l, true
	}
	if l, found := s.oneXor(&g, on, off); found {
		return l, true
	}
	if len(s.signals)+2 > limit {
		return 0, false
	}
	steps := s.steps(on.on, off.off, int(math.Ceil(math.Sqrt(float64(effort)))))
	before := len(s.signals)
	var best []signal
	for _, step := range steps {
		if l, solved := s.take(step, g, max(1, effort/len(steps)), limit); solved {
			result, ok = l, true
			best = append(best[:0], s.signals[before:]...)
			limit = len(s.signals) - 1
		}
		s.signals = s.signals[:before]
	}
	s.signals = append(s.signals, best...)
	return result, ok
}

func (s *search) word(l literal, i int) uint64 { return s.signals[l.signal()].cases[i] ^ -uint64(l&1) }

func (s *search) and(a, b literal) literal {
	switch {
	case a == b:
		return a
	case a.inverted() && b.inverted():
		return s.gate(Or, a, b).not()
	case a.inverted():
		return s.gate(AndNot, b, a)
	case b.inverted():
		return s.gate(AndNot, a, b)
	}
	return s.gate(And, a, b)
}

func (s *search) xor(a, b literal) literal { return s.gate(Xor, a, b) ^ (a^b)&1 }

// gate adds a gate on the signals of a and b, whether or not they are inverted.
func (s *search) gate(op Op, a, b literal) literal {
	made := signal{op: op, a: a.signal(), b: b.signal()}
	for i := range s.words {
		x, y := s.signals[made.a].cases[i], s.signals[made.b].cases[i]
		switch op {
		case And:
			made.cases[i] = x & y
		case AndNot:
			made.cases[i] = x &^ y
		case Or:
			made.cases[i] = x | y
		default:
			made.cases[i] = x ^ y
		}
	}
	s.signals = append(s.signals, made)
	return literal(2 * (len(s.signals) - 1))
}
