package hashlife

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAnArenaKeepsItsTablesApartAndStaysWithinItsLimit(t *testing.T) {
	const limit, tables = 2 * blockBytes, 40
	a := arena{limit: limit}
	random := rand.New(rand.NewPCG(1, 2))
	var held [tables][]bucket
	for range 10 * tables {
		number := random.Uint32N(tables)
		if old := held[number]; old != nil {
			require.Equal(t, number, old[0].version)
			require.Equal(t, number, old[len(old)-1].version)
			a.giveBack(old)
		}
		n := minBuckets << random.IntN(13)
		held[number] = a.take(n)
		require.Len(t, held[number], n)
		for i := range n {
			held[number][i].version = number
		}
	}
	require.Positive(t, a.blockTotal)
	require.LessOrEqual(t, a.blockTotal, int64(limit))
}
