package ensemble

import (
	"fmt"
	"io"
	"testing"

	"github.com/stretchr/testify/require"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/rule"
)

// Small boards show what a row costs beside its run, part of which workers cannot share.
func BenchmarkRun(b *testing.B) {
	for _, sizes := range [][]Size{{{16, 16}, {32, 32}}, {{64, 64}}} {
		b.Run(fmt.Sprint(sizes[0]), func(b *testing.B) {
			e, err := New(&Plan{
				Board: board.Board{Kind: board.Torus}, Rules: []rule.Rule{{}}, Sizes: sizes, Densities: []float64{0.5},
				Runs: int64(b.N), Cap: 1e6, Shard: Shard{Count: 1},
			}, life.Options{})
			require.NoError(b, err)
			e.Stream(io.Discard)
			require.NoError(b, e.Run(b.Context()))
		})
	}
}
