package dense

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/life-torus/life-torus/internal/testkit/property"
)

func TestOrBits(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		to, from, n := rapid.IntRange(0, 130).Draw(t, "to"), rapid.IntRange(0, 130).Draw(t, "from"),
			rapid.IntRange(0, 300).Draw(t, "n")
		// Neither has a word to spare.
		words := func(cells int) *rapid.Generator[[]uint64] {
			return rapid.SliceOfN(rapid.Uint64(), Stride(cells), Stride(cells))
		}
		dst, src := words(to+n).Draw(t, "dst"), words(from+n).Draw(t, "src")
		want := slices.Clone(dst)
		for i := range n {
			want[(to+i)/64] |= src[(from+i)/64] >> ((from + i) % 64) & 1 << ((to + i) % 64)
		}
		OrBits(slices.Clip(dst), to, slices.Clip(src), from, n)
		require.Equal(t, want, dst)
	})
}
