package circuit_test

import (
	"math/bits"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/life-torus/life-torus/internal/kernel/circuit"
	"github.com/life-torus/life-torus/rule"
)

// evaluate runs a circuit on one neighbourhood, a bit at a time.
func evaluate(c circuit.Circuit, neighbourhood int) bool {
	wires := make([]int, 0, int(circuit.Inputs)+len(c.Gates))
	for _, row := range []int{neighbourhood >> 6, neighbourhood >> 3 & 7, neighbourhood & 7} {
		flanks, sum := bits.OnesCount(uint(row&5)), bits.OnesCount(uint(row))
		wires = append(wires, row>>2, row>>1&1, row&1, flanks&1, flanks>>1, sum&1, sum>>1)
	}
	wires = append(wires, 1)
	for _, g := range c.Gates {
		index := 0
		for i, w := range g.In {
			index |= wires[w] << (2 - i)
		}
		wires = append(wires, int(g.Op>>index&1))
	}
	return wires[c.Output] == 1
}

func mustParse(tb testing.TB, spelling string) rule.Rule {
	tb.Helper()
	r, err := rule.Parse(spelling)
	require.NoError(tb, err)
	return r
}

func TestCircuitsFollowTheirRules(t *testing.T) {
	var rules []rule.Rule
	for _, s := range append(rule.Names(), "B/S", "B012345678/S012345678", "B/S012345678", "B2/S34H", "B0/S4V", "W30") {
		rules = append(rules, mustParse(t, s))
	}
	random := rand.New(rand.NewPCG(1, 2))
	for _, density := range []float64{0.002, 0.02, 0.2, 0.5, 0.9, 0.998} {
		rules = append(rules, rule.FromFunc(func(int) bool { return random.Float64() < density }))
	}
	for range 50 {
		rules = append(rules, rule.New(uint16(random.Uint32()), uint16(random.Uint32())))
	}
	for _, r := range rules {
		binary := circuit.Of(r)
		for _, c := range []circuit.Circuit{binary, binary.Ternary()} {
			require.Equal(t, r, rule.FromFunc(func(n int) bool { return evaluate(c, n) }))
		}
		for _, g := range binary.Gates {
			require.Contains(t, []circuit.Op{circuit.And, circuit.AndNot, circuit.Or, circuit.Xor}, g.Op)
		}
	}
}

// The kernels' speed follows the number of gates.
func TestCircuitsAreSmall(t *testing.T) {
	for spelling, most := range map[string][2]int{
		"HighLife": {19, 9}, "DayAndNight": {22, 13}, "B2/S34H": {24, 12}, "B2/S013V": {12, 6},
		"tlife": {35, 20}, "JustFriends": {30, 17},
	} {
		c := circuit.Of(mustParse(t, spelling))
		require.LessOrEqual(t, len(c.Gates), most[0], spelling)
		require.LessOrEqual(t, len(c.Ternary().Gates), most[1], spelling)
	}
}
