package batch

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/soup"
	"github.com/life-torus/life-torus/internal/kernel"
	"github.com/life-torus/life-torus/internal/testkit/reference"
	"github.com/life-torus/life-torus/internal/testkit/settletest"
	"github.com/life-torus/life-torus/rule"

	_ "github.com/life-torus/life-torus/internal/kernel/emulator" // for AVX-512
)

type Size struct{ Width, Height int }

type outcome struct{ generation, population, period int64 }

func soupOf(tb testing.TB, size Size, density float64, seed uint64) *soup.Soup {
	s, err := soup.New(size.Width, size.Height, density, seed)
	require.NoError(tb, err)
	return s
}

func referenceOutcome(cells board.Cells, size Size, r rule.Rule, limit int64) outcome {
	torus := board.Board{Kind: board.Torus, Width: int64(size.Width), Height: int64(size.Height)}
	end := settletest.Run(reference.Of(cells), torus, r, limit)
	return outcome{end.Generation, int64(len(end.Cells)), end.Period}
}

// runBatch returns the outcomes of the soups with seeds from 0, but for those
// that the batch gave up on.
func runBatch(tb testing.TB, k kernel.Kernel, size Size, r rule.Rule, limit int64, runs uint64) map[uint64]outcome {
	outcomes := map[uint64]outcome{}
	var seeds [kernel.MaxLanes]uint64
	b := New(Config{Kernel: k, Cap: limit, Finish: func(lane int, o Outcome, ok bool) {
		if ok {
			outcomes[seeds[lane]] = outcome{o.Generation, o.Population, o.Period}
		}
	}})
	b.Reshape(size.Width, size.Height, r)
	for seed := uint64(0); seed < runs || b.busy > 0; {
		if seed < runs && b.busy < len(b.lanes) {
			seeds[b.Add(soupOf(tb, size, 0.4, seed))] = seed
			seed++
		} else {
			b.Advance()
		}
	}
	return outcomes
}

func TestBatchAgreesWithAReferenceThatRemembersEveryBoard(t *testing.T) {
	const runs = 12
	for _, k := range kernel.Available() {
		shapes := uint64(100)
		if testing.Short() || !k.Native() {
			shapes = 15
		}
		for seed := range shapes {
			random := rand.New(rand.NewPCG(seed, uint64(k)))
			size := Size{1 + random.IntN(12), 1 + random.IntN(12)}
			limit := random.Int64N(1 << random.IntN(10))
			var r rule.Rule
			if seed%3 == 0 {
				r = rule.New(uint16(random.Uint32()), uint16(random.Uint32()))
			}
			if seed%5 == 0 {
				size = Size{[]int{63, 64, 65, 127, 128, 129, 200}[random.IntN(7)], 1 + random.IntN(7)}
				limit %= 80
			}
			outcomes := runBatch(t, k, size, r, limit, runs)
			for run := range uint64(runs) {
				want := referenceOutcome(soupOf(t, size, 0.4, run), size, r, limit)
				require.Equal(t, want, outcomes[run], "%s, %v, %s, cap %d, seed %d", k, size, r, limit, run)
			}
		}
	}
}

// A batch that gave up often would still be right, but many times slower.
func TestBatchRarelyGivesUp(t *testing.T) {
	k, err := kernel.Select("")
	require.NoError(t, err)
	runs := uint64(2000)
	if testing.Short() {
		runs = 100
	}
	require.Equal(t, int(runs), len(runBatch(t, k, Size{64, 64}, rule.Rule{}, 1e6, runs)))
}

func BenchmarkBatch(b *testing.B) {
	for _, k := range kernel.Available() {
		for _, size := range []Size{{16, 16}, {64, 64}, {256, 256}} {
			if !k.Native() {
				continue
			}
			b.Run(fmt.Sprintf("%s/%dx%d", k, size.Width, size.Height), func(b *testing.B) {
				var generations int64
				for _, o := range runBatch(b, k, size, rule.Rule{}, 1e6, uint64(b.N)) {
					generations += o.generation
				}
				b.ReportMetric(float64(generations)/b.Elapsed().Seconds()/1e6, "Mgen/s")
			})
		}
	}
}
