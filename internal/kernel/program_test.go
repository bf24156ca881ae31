package kernel_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/life-torus/life-torus/internal/kernel"
	"github.com/life-torus/life-torus/rule"
)

// drawWay draws whether p runs as generated code or is interpreted.
func drawWay(t *rapid.T, p *kernel.Program) *kernel.Program {
	if rapid.IntRange(0, 2).Draw(t, "interpreted") == 2 {
		return p.Interpreted()
	}
	return p
}

func mustParse(tb testing.TB, spelling string) rule.Rule {
	tb.Helper()
	r, err := rule.Parse(spelling)
	require.NoError(tb, err)
	return r
}

func randomRule(seed uint64, density float64) rule.Rule {
	random := rand.New(rand.NewPCG(seed, 0))
	return rule.FromFunc(func(int) bool { return random.Float64() < density })
}

// A routine that cannot be made, or fails its check, would only be slow elsewhere.
func TestEveryRuleGetsItsRoutines(t *testing.T) {
	spellings := []string{
		"B/S", "B/S012345678", "B012345678/S012345678", "B0/S", "B03/S23", "B2/S34H", "B2/S013V", "W30",
	}
	if !testing.Short() {
		spellings = append(spellings, rule.Names()[1:]...)
	}
	var rules []rule.Rule
	for _, spelling := range spellings {
		rules = append(rules, mustParse(t, spelling))
	}
	for cell := range 9 { // a circuit without gates
		rules = append(rules, rule.FromFunc(func(cells int) bool { return cells>>cell&1 != 0 }))
	}
	for seed, density := range []float64{0.01, 0.1, 0.5, 0.9} {
		rules = append(rules, randomRule(uint64(seed), density))
	}
	for _, k := range kernel.Available() {
		for _, r := range rules {
			for _, p := range []*kernel.Program{kernel.Compile(r), kernel.CompileUnbounded(r, 1)} {
				if k != kernel.Generic && p != nil {
					require.NoError(t, p.Generate(k), "%s on %s", r, k)
				}
			}
		}
	}
}

// benchmarkPrograms returns Life and a rule of each kind.
func benchmarkPrograms(b *testing.B) map[string]*kernel.Program {
	programs := map[string]*kernel.Program{"table": kernel.Compile(randomRule(1, 0.5))}
	for _, name := range []string{"Life", "HighLife", "DayAndNight", "B2S34H", "B2S013V", "tlife"} {
		programs[name] = kernel.Compile(mustParse(b, name))
	}
	programs["interpreted"] = programs["HighLife"].Interpreted()
	return programs
}

// BenchmarkGenerate makes a circuit and a routine, as an engine does for a new rule.
func BenchmarkGenerate(b *testing.B) {
	k, err := kernel.Select("auto")
	require.NoError(b, err)
	for name, draw := range map[string]func(seed uint64) rule.Rule{
		"Life-like": func(seed uint64) rule.Rule { return rule.New(uint16(seed*77), uint16(seed*77>>9)) },
		"table":     func(seed uint64) rule.Rule { return randomRule(seed, 0.5) },
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for seed := uint64(1); b.Loop(); seed++ {
				require.NoError(b, kernel.Uncached(draw(seed)).GenerateTile(k))
			}
		})
	}
}
