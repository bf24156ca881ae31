package census_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/census"
)

func BenchmarkSearch(b *testing.B) {
	search := census.Search{Seed: "bench", Soups: 30_000}
	for b.Loop() {
		_, err := search.Run(b.Context(), census.SearchOptions{World: life.Options{Workers: 1}})
		require.NoError(b, err)
	}
	b.ReportMetric(float64(search.Soups)*float64(b.N)/b.Elapsed().Seconds(), "soups/s")
}
