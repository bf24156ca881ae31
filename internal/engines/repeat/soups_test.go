package repeat_test

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/internal/engines/repeat"
)

// Soups that last thousands of generations reach the wide spacings, the kept
// board and the bisection. Stepping on from the answer checks it by its definition.
func TestLongSoups(t *testing.T) {
	for seed := range seeds(100) {
		first, err := life.Soup(128, 128+int(seed%2), 0.4, seed)
		require.NoError(t, err)
		s, err := repeat.New(runOf(first, repeat.NoCap, life.Options{Workers: 1}))
		require.NoError(t, err)
		if seed%4 == 0 {
			s.TreatAsLarge()
		}
		for to := int64(0); !s.Done(); to += 500 {
			require.NoError(t, s.Advance(t.Context(), to))
		}
		got, settled := s.Result()
		require.True(t, settled)
		if seed%4 != 0 {
			require.LessOrEqual(t, s.Stepped(), 4*(got.SettledAt+got.Period), "seed %d", seed)
		}

		w, err := life.New(first, life.Options{Engine: "tiles", Workers: 1})
		require.NoError(t, err)
		hashAt := func(generation int64) string {
			require.NoError(t, w.Step(t.Context(), generation-w.Generation()))
			return w.Hash()
		}
		before, at := hashAt(got.SettledAt-1), hashAt(got.SettledAt)
		for part := int64(1); part < got.Period; part++ {
			if got.Period%part == 0 {
				require.NotEqual(t, at, hashAt(got.SettledAt+part), "seed %d", seed)
			}
		}
		require.NotEqual(t, before, hashAt(got.SettledAt-1+got.Period), "seed %d", seed)
		require.Equal(t, at, hashAt(got.SettledAt+got.Period), "seed %d", seed)
	}
}

// BenchmarkSearch reports what the search adds to each generation that it steps
// on a 4096x4096 soup, and how many it steps for each one reported.
func BenchmarkSearch(b *testing.B) {
	for name, limit := range map[string]int64{"cap=1000": 1000, "cap=5000": 5000, "settled": repeat.NoCap} {
		b.Run(name, func(b *testing.B) {
			first, err := life.Soup(4096, 4096, 0.5, 1)
			require.NoError(b, err)
			opts := life.Options{Engine: "tiles"}
			searching, plain := time.Duration(math.MaxInt64), time.Duration(math.MaxInt64)
			var s *repeat.Search
			for b.Loop() {
				s, err = repeat.New(runOf(first, limit, opts))
				require.NoError(b, err)
				start := time.Now()
				require.NoError(b, s.Advance(b.Context(), limit))
				searching = min(searching, time.Since(start))

				w, err := life.New(first, opts)
				require.NoError(b, err)
				start = time.Now()
				require.NoError(b, w.Step(b.Context(), s.Stepped()))
				plain = min(plain, time.Since(start))
			}
			b.ReportMetric(searching.Seconds()/plain.Seconds(), "time/plain")
			b.ReportMetric(float64(s.Stepped())/float64(s.World().Generation()), "stepped/reported")
		})
	}
}
