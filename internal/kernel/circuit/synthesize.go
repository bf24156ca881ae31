package circuit

import (
	"cmp"
	"slices"

	"github.com/life-torus/life-torus/rule"
)

// budget is the work that a start is worth, in words of tables read: under a
// millisecond. Counting work instead of time makes the circuit repeatable.
const budget = 50_000

// synthesize searches greedily from each start that suits r, and then spends the
// budget on the most promising.
func synthesize(r rule.Rule) Circuit {
	type attempt struct {
		search  *search
		circuit Circuit
		cost    int
	}
	try := func(s *search, effort int) attempt {
		c := s.run(effort)
		return attempt{s, c.pruned(), s.start.cost(c)}
	}
	byCost := func(a, b attempt) int { return cmp.Compare(a.cost, b.cost) }

	var attempts []attempt
	want := tableOf(r.Apply)
	counting, anyRule := starts(r.IsIsotropic())
	for _, group := range [][]start{counting, anyRule} {
		for _, from := range group {
			if s, suits := newSearch(from, want); suits {
				attempts = append(attempts, try(s, 1))
			}
		}
		if len(attempts) > 0 {
			break
		}
	}
	slices.SortStableFunc(attempts, byCost)
	for _, greedy := range attempts[:min(4, len(attempts))] {
		if effort := budget / greedy.search.work; effort > 1 {
			attempts = append(attempts, try(greedy.search, effort))
		}
	}
	return slices.MinFunc(attempts, byCost).circuit
}

// cost returns the time that two rows take, in gates, by a circuit that began as s.
func (s start) cost(c Circuit) int {
	used := make([]bool, int(Inputs)+len(c.Gates))
	used[c.Output] = true
	total := 0
	for i, g := range slices.Backward(c.Gates) {
		if !used[int(Inputs)+i] {
			continue
		}
		for _, w := range g.In {
			used[w] = true
		}
		total += 2
		if i < s.shared {
			total--
		}
	}
	for f, gates := range [Features]int{FlankLo: 1, FlankHi: 1, SumLo: 1, SumHi: 2} {
		if used[Input(Above, Feature(f))] || used[Input(Middle, Feature(f))] || used[Input(Below, Feature(f))] {
			total += 2 * gates
		}
	}
	if s.crowded {
		total += total / 2
	}
	return total
}
