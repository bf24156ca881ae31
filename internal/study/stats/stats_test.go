package stats

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestMean(t *testing.T) {
	var m Mean
	for _, x := range []float64{2, 4, 4, 4, 5, 5, 7, 9} {
		m.Add(1e9 + x)
	}
	require.InDelta(t, 1e9+5, m.Value, 1e-6)
	require.InDelta(t, math.Sqrt(32.0/7/8), m.StandardError(), 1e-6)
}

func TestMedianEqualsThatOfSorting(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, n := range []int{1, 2, 3, 1000, 2049, 100_000} {
		for _, scale := range []float64{2, 2000, 1e9} {
			var m Median
			all := make([]int64, n)
			for i := range all {
				all[i] = int64(random.ExpFloat64() * scale)
				m.Add(all[i])
			}
			slices.Sort(all)
			got, exact := m.Value()
			require.True(t, exact)
			require.InDelta(t, float64(all[(n-1)/2]+all[n/2])/2, got, 0)
			require.LessOrEqual(t, len(m.tallies), window)
		}
	}
}

func TestMedianOfATrendSaysThatItIsInexact(t *testing.T) {
	var m Median
	for x := range int64(10 * window) {
		m.Add(x)
	}
	_, exact := m.Value()
	require.False(t, exact)
}
