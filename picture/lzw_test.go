package picture

import (
	"bytes"
	"compress/lzw"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestLZWMatchesTheStandardLibrary(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, depth := range []uint{2, 6, 8} {
		e := newLZW(depth) // used again for each image, as an animation does
		check := func(length, changes int) {
			pixels := make([]uint8, length)
			for i := 1; i < length; i++ {
				if pixels[i] = pixels[i-1]; random.IntN(changes) == 0 {
					pixels[i] = uint8(random.IntN(1 << depth))
				}
			}
			var want bytes.Buffer
			w := lzw.NewWriter(&want, lzw.LSB, int(depth))
			_, err := w.Write(pixels)
			require.NoError(t, err)
			require.NoError(t, w.Close())

			e.out = nil
			e.begin()
			for row := range slices.Chunk(pixels, 1+random.IntN(100)) {
				e.write(row)
			}
			e.end()
			require.Equal(t, want.Bytes(), e.out, "%d pixels of %d bits", length, depth)
		}
		for length := 1; length < 600; length++ { // ends on each side of several changes of width
			check(length, 1)
		}
		for changes := 1; changes < 10; changes++ { // fills the dictionary many times
			check(200_000, changes)
		}
	}
}
