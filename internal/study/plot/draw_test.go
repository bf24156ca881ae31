package plot

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"gonum.org/v1/plot/plotter"
)

func TestALineInPiecesHasEverySegmentOnce(t *testing.T) {
	for _, n := range []int{2, 128, 129, 130, 1000} {
		whole := make(plotter.XYs, n)
		for i := range whole {
			whole[i].X = float64(i)
		}
		joined := plotter.XYs{whole[0]}
		for _, part := range inPieces(&plotter.Line{XYs: whole}) {
			xys := part.(*plotter.Line).XYs
			assert.Equal(t, joined[len(joined)-1], xys[0])
			joined = append(joined, xys[1:]...)
		}
		assert.Equal(t, whole, joined)
	}
}
