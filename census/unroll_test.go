package census

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/cellset"
	"github.com/life-torus/life-torus/internal/cells/shape"
)

func TestCopiesLieWhereWrapSays(t *testing.T) {
	for _, name := range []string{
		"torus:5x4", "torus:5x4,shift=2", "torus:5x4,shift=-3,vertical", "torus:1x1",
		"klein:5x4", "klein:6x4,shift=1", "klein:5x4,vertical", "klein:5x4,shift=1,vertical",
		"cross-surface:5x4", "sphere:5x5",
	} {
		b, err := board.Parse(name)
		require.NoError(t, err)
		border := cellset.Grown(b.Rect(), 1)
		for y := border.MinY; y < border.MaxY; y++ {
			for x := border.MinX; x < border.MaxX; x++ {
				cellX, cellY, _ := b.Wrap(x, y)
				copies := shape.Shape{{X: cellX, Y: cellY}}
				copies = shape.AppendUnion(nil, copies, unroll(copies.Cells(), b).copies)
				require.True(t, copies.Has(shape.Cell{X: x, Y: y}), "%s: (%d,%d)", name, x, y)
			}
		}
	}
}
