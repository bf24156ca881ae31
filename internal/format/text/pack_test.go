package text

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestPackingStopsAtTheWordWithAStrayByte(t *testing.T) {
	const words = 3
	random := rand.New(rand.NewPCG(1, 2))
	for _, letters := range [][2]byte{{0, 1}, {'-', 'X'}, {0, 255}} {
		for stray := range 64*words + 1 {
			src, want := make([]byte, 64*words+1), make([]uint64, words+1)
			for i := range src {
				cell := random.IntN(2)
				src[i] = letters[cell]
				want[i/64] |= uint64(cell) << (i % 64)
			}
			src[stray] = 7
			for _, pack := range []func([]uint64, []byte, uint64, uint64) int{pack, packGeneric} {
				got := make([]uint64, words)
				done := pack(got, src, uint64(letters[0])*eachByte, uint64(letters[1])*eachByte)
				require.Equal(t, want[:stray/64], got[:done])
			}
		}
	}
}
