package enginetest

import (
	"math"
	"math/bits"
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

// DrawRule draws Life half of the time, and otherwise a Life-like rule, a hexagonal
// one, an isotropic one or any table of 512 bits.
func DrawRule(t *rapid.T, allowB0 bool) rule.Rule {
	if rapid.Bool().Draw(t, "life") {
		return rule.Rule{}
	}
	// A rule is the same for all neighbourhoods of one class, and otherwise random.
	const centre, hexagon = 0b000_010_000, 0b110_101_011
	counting := func(neighbours int) func(int) int {
		return func(cells int) int { return cells&centre | bits.OnesCount(uint(cells&neighbours)) }
	}
	kinds := []struct {
		class func(cells int) int
		seeds uint64 // few where preparing a rule takes milliseconds, so that they recur
	}{
		{func(cells int) int { return cells }, 16},
		{counting(^centre), math.MaxUint64},
		{counting(hexagon), math.MaxUint64},
		{leastImage, 8},
	}
	kind := kinds[rapid.IntRange(0, len(kinds)-1).Draw(t, "kind of rule")]
	random := rand.New(rand.NewPCG(rapid.Uint64Max(kind.seeds).Draw(t, "rule seed"), 0))
	var results [rule.Neighbourhoods]bool
	for i := range results {
		results[i] = random.IntN(2) == 0
	}
	results[0] = results[0] && allowB0
	return rule.FromFunc(func(cells int) bool { return results[kind.class(cells)] })
}

// leastImage returns the least of a neighbourhood's turns and reflections.
func leastImage(cells int) int {
	least := cells
	for step := range 8 {
		image := 0
		for i := range 9 {
			to := [2]int{i%3*3 + i/3, i/3*3 + 2 - i%3}[step%2] // transposed, and then mirrored
			image |= cells >> i & 1 << to
		}
		cells = image
		least = min(least, cells)
	}
	return least
}

// DrawSoup draws a soup that fills r.
func DrawSoup(t *rapid.T, r board.Rect) reference.Set {
	density := rapid.SampledFrom([]float64{0.4, 0.5, 0.15, 0.9, 0.02}).Draw(t, "density")
	return Scatter(r, density, rapid.Uint64().Draw(t, "seed"))
}
