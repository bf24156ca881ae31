package circuit

import "math/bits"

// A goal is matched by a signal at hand, or by one gate on two of them.

// score is how a signal stands to a goal.
type score struct {
	literal literal
	on, off int    // the cases of each kind in which it is set
	hash    uint64 // of those cases; the hash of a ^ b is that of a ^ that of b
}

func (s *search) score(cases *table, g *goal) (sc score) {
	for i, word := range cases[:s.words] {
		on, off := word&g.on[i], word&g.off[i]
		sc.on += bits.OnesCount64(on)
		sc.off += bits.OnesCount64(off)
		sc.hash = bits.RotateLeft64(sc.hash, 11) ^ (on | off)
	}
	return sc
}

// measure scores the signals at hand, and returns the scores of the goal's two halves.
func (s *search) measure(g *goal) (on, off score) {
	s.scores = s.scores[:0]
	for i := range s.signals {
		if i < len(s.start.wires) || i >= len(s.signals)-s.reuse {
			sc := s.score(&s.signals[i].cases, g)
			sc.literal = literal(2 * i)
			s.scores = append(s.scores, sc)
		}
	}
	s.work += len(s.scores) * (s.words + 4)
	return s.score(&g.on, g), s.score(&g.off, g)
}

// inverse returns the score of sc's literal, inverted.
func (sc score) inverse(on, off score) score {
	return score{sc.literal.not(), on.on - sc.on, off.off - sc.off, sc.hash ^ on.hash ^ off.hash}
}

func (s *search) atHand(on, off score) (literal, bool) {
	for _, sc := range s.scores {
		switch {
		case sc.on == on.on && sc.off == 0:
			return sc.literal, true
		case sc.on == 0 && sc.off == off.off:
			return sc.literal.not(), true
		}
	}
	return 0, false
}

// oneAnd looks for two literals that are set throughout one half of the goal, and
// never both in the other.
func (s *search) oneAnd(g *goal, on, off score) (literal, bool) {
	aroundOn, aroundOff := s.aroundOn[:0], s.aroundOff[:0]
	for _, plain := range s.scores {
		for _, sc := range [...]score{plain, plain.inverse(on, off)} {
			if sc.on == on.on && sc.off < off.off {
				aroundOn = append(aroundOn, overlap{sc.literal, sc.off})
			}
			if sc.off == off.off && sc.on < on.on {
				aroundOff = append(aroundOff, overlap{sc.literal, sc.on})
			}
		}
	}
	s.aroundOn, s.aroundOff = aroundOn, aroundOff
	if a, b, found := s.disjointIn(aroundOn, &g.off, off.off); found {
		return s.and(a, b), true
	}
	if a, b, found := s.disjointIn(aroundOff, &g.on, on.on); found {
		return s.and(a, b).not(), true
	}
	return 0, false
}

// overlap is in how many of some cases a literal is set.
type overlap struct {
	literal literal
	cases   int
}

// disjointIn finds two literals that are not both set in any of those cases.
func (s *search) disjointIn(list []overlap, cases *table, total int) (a, b literal, found bool) {
	s.work += len(list) * len(list) / 4
	for i, first := range list {
		for _, second := range list[:i] {
			if first.cases+second.cases > total {
				continue
			}
			a, b, word := first.literal, second.literal, 0
			for word < s.words && s.word(a, word)&s.word(b, word)&cases[word] == 0 {
				word++
			}
			if word == s.words {
				return a, b, true
			}
		}
	}
	return 0, 0, false
}

// oneXor finds the partner of each signal by its hash. It may overlook a few.
func (s *search) oneXor(g *goal, on, off score) (literal, bool) {
	var buckets [1 << 10]int16 // an index into scores
	bucket := func(hash uint64) *int16 { return &buckets[hash*0x9e3779b97f4a7c15>>(64-10)] }
	for i, first := range s.scores {
		for _, want := range [...]uint64{first.hash ^ on.hash, first.hash ^ off.hash} {
			second := &s.scores[*bucket(want)]
			if second.hash != want {
				continue
			}
			l := s.xor(first.literal, second.literal)
			switch sc := s.score(&s.signals[l.signal()].cases, g); {
			case sc.on == on.on && sc.off == 0:
				return l, true
			case sc.on == 0 && sc.off == off.off:
				return l.not(), true
			}
			s.signals = s.signals[:l.signal()]
		}
		*bucket(first.hash) = int16(i)
	}
	return 0, false
}
