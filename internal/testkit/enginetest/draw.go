package enginetest

import (
	"math/rand/v2"

	"pgregory.net/rapid"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/testkit/reference"
	"github.com/life-torus/life-torus/rule"
)

// Scatter returns a seeded soup that fills r.
func Scatter(r board.Rect, density float64, seed uint64) reference.Set {
	random := rand.New(rand.NewPCG(seed, 0))
	s := reference.Set{}
	for y := r.MinY; y < r.MaxY; y++ {
		for x := r.MinX; x < r.MaxX; x++ {
			if random.Float64() < density {
				s[reference.Point{X: x, Y: y}] = true
			}
		}
	}
	return s
}

// DrawRule draws Life half of the time, and otherwise any Life-like rule.
func DrawRule(t *rapid.T, allowB0 bool) rule.Rule {
	if rapid.Bool().Draw(t, "life") {
		return rule.Rule{}
	}
	// rapid favours small numbers, which would leave the high counts untested.
	masks := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "rule seed"), 0)).Uint32()
	if !allowB0 {
		masks &^= 1
	}
	return rule.New(uint16(masks), uint16(masks>>16))
}

// DrawSoup draws a soup that fills r.
func DrawSoup(t *rapid.T, r board.Rect) reference.Set {
	density := rapid.SampledFrom([]float64{0.4, 0.5, 0.15, 0.9, 0.02}).Draw(t, "density")
	return Scatter(r, density, rapid.Uint64().Draw(t, "seed"))
}
