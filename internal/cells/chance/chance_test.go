package chance

import (
	"math"
	"math/bits"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/life-torus/life-torus/internal/cells/soup"
	"github.com/life-torus/life-torus/internal/kernel"
	_ "github.com/life-torus/life-torus/internal/kernel/emulator"
	"github.com/life-torus/life-torus/internal/testkit/property"
)

// befalls is the definition of one bit of a mask.
func (e *Event) befalls(generation, place uint64, word, bit int) bool {
	key := soup.Mix(soup.Mix(e.key+generation*soup.Golden) + place*soup.Golden)
	set := e.full
	a, b, c := key, soup.Mix(key+soup.Golden), soup.Mix(key-soup.Golden)
	for i := range (word + 1) * len(e.digits) {
		random := a + b
		a, b, c = b^b>>11, 9*c, bits.RotateLeft64(c, 24)+random
		if i/len(e.digits) == word && random>>bit&1 == 0 {
			set = e.digits[i%len(e.digits)]
		}
	}
	for n, state := 0, key; key < e.tails[n]; n++ {
		state *= hitMultiplier
		hit, _ := bits.Mul64(state&^0x7ff, uint64(64*e.words))
		set = set != (int(hit) == 64*word+bit)
	}
	return set
}

func TestEveryKernelFollowsTheDefinition(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		k := rapid.SampledFrom(kernel.Available()).Draw(t, "kernel")
		words, rows, lanes := 2*rapid.IntRange(1, 4).Draw(t, "half of words"),
			2*rapid.IntRange(1, 2).Draw(t, "half of rows"), k.Lanes()
		p := rapid.SampledFrom([]float64{0.1, 0.003, 0.5, 0.37, 0.499, 0.9999, 1}).Draw(t, "p")
		e := NewEvent(Skip, p, rapid.Uint64().Draw(t, "seed"), words)
		generation := rapid.Int64Min(0).Draw(t, "generation")
		places := rapid.SliceOfN(rapid.Uint64(), rows*lanes, rows*lanes).Draw(t, "places")
		for i, got := range NewSampler(e, k, rows).Masks(generation, places) {
			var want uint64
			for bit := range 64 {
				if e.befalls(uint64(generation), places[i/(words*lanes)*lanes+i%lanes], i/lanes%words, bit) {
					want |= 1 << bit
				}
			}
			require.Equal(t, want, got)
		}
	})
}

func TestPrecision(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		p := math.Ldexp(rapid.Float64Range(0.5, 1).Draw(t, "fraction"), -rapid.IntRange(0, 70).Draw(t, "exponent"))
		if rapid.Bool().Draw(t, "complement") {
			p = 1 - p
		}
		e := NewEvent(Noise, p, 1, 2*rapid.IntRange(1, 15).Draw(t, "half of words"))
		var drawn, flipped float64
		if e.full {
			drawn = 1
		}
		for _, digit := range e.digits {
			drawn /= 2
			if digit {
				drawn += 0.5
			}
		}
		// Hit n+1 happens with probability tails[n], and may flip a given bit either way.
		share := 1 / float64(64*e.words)
		for n, tail := range e.tails {
			flipped += math.Ldexp(float64(tail), -64) * math.Pow(1-2*share, float64(n)) * share
		}
		require.InDelta(t, p, drawn+(1-2*drawn)*flipped, max(1e-12*p, 1e-19))
	})
}

const sampleWords, sampleRows, sampleGenerations = 6, 200, 100

func sample(kind Kind, p float64, seed uint64) (masks []uint64) {
	places := make([]uint64, sampleRows)
	for i := range places {
		places[i] = uint64(i)
	}
	sampler := NewSampler(NewEvent(kind, p, seed, sampleWords), kernel.Generic, sampleRows)
	for generation := range int64(sampleGenerations) {
		masks = append(masks, sampler.Masks(generation, places)...)
	}
	return masks
}

// requireUncorrelated compares the bits of a with those of b, turned by some places.
func requireUncorrelated(t *testing.T, a, b []uint64, turn int, what string, p float64) {
	var both, inA, inB float64
	for i := range min(len(a), len(b)) {
		both += float64(bits.OnesCount64(a[i] & bits.RotateLeft64(b[i], turn)))
		inA += float64(bits.OnesCount64(a[i]))
		inB += float64(bits.OnesCount64(b[i]))
	}
	n := 64 * float64(min(len(a), len(b)))
	require.InDelta(t, p*n, inA, 4.5*math.Sqrt(n*p*(1-p)), "the bits at %v", p)
	correlation := (both*n - inA*inB) / math.Sqrt(inA*(n-inA)*inB*(n-inB))
	require.InDelta(t, 0, correlation, 4.5/math.Sqrt(n), "%s at %v, turned by %d", what, p, turn)
}

func TestBitsAreUncorrelatedInSpaceAndTime(t *testing.T) {
	const row, generation = sampleWords, sampleWords * sampleRows
	for _, p := range []float64{0.5, 0.1, 0.01, 0.93} {
		masks := sample(Skip, p, 1)
		cells, err := soup.New(64*sampleWords, sampleRows*sampleGenerations, 0.5, 1)
		require.NoError(t, err)
		sameSeed := make([]uint64, len(masks))
		for y := range len(masks) / row {
			cells.ReadRow(y, sameSeed[y*row:][:row])
		}
		others := map[string][]uint64{
			"the next word": masks[1:], "the word after": masks[2:], "the next row": masks[row:],
			"a diagonal": masks[row+1:], "the next generation": masks[generation:],
			"a row and a generation on": masks[generation+row:], "the generation after": masks[2*generation:],
			"the noise": sample(Noise, p, 1), "the next seed": sample(Skip, p, 2), "the soup": sameSeed,
		}
		for what, other := range others {
			for _, turn := range []int{0, 1, -1} {
				requireUncorrelated(t, masks, other, turn, what, p)
			}
		}
		for turn := 1; turn < 32; turn++ {
			requireUncorrelated(t, masks, masks, turn, "the same word", p)
		}
	}
}

// Pairs miss what a mask's total shows: a count of hits with the wrong spread.
func TestAMasksPopulationIsBinomial(t *testing.T) {
	for _, p := range []float64{0.001, 0.01, 0.1} {
		const n = 64 * sampleWords
		var squares, masks float64
		for mask := range slices.Chunk(sample(Noise, p, 5), sampleWords) {
			excess := -n * p
			for _, word := range mask {
				excess += float64(bits.OnesCount64(word))
			}
			squares += excess * excess
			masks++
		}
		require.InEpsilon(t, n*p*(1-p), squares/masks, 0.06)
	}
}
