package series

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/life-torus/life-torus/board"
)

func TestLogarithmicRowsReachAnyEnd(t *testing.T) {
	const last = board.Limit - 1
	rows := slices.Collect(Logarithmic.Between(0, last))
	assert.Equal(t, last, rows[len(rows)-1])
	for i := 8; i < len(rows)-1; i++ {
		assert.InDelta(t, 1.26, float64(rows[i])/float64(rows[i-1]), 0.08, "at %d", rows[i])
	}
	assert.Equal(t, []int64{last - 1, last}, slices.Collect(Every(last-1).Between(0, last)))
}

func TestCountIncludesBothEnds(t *testing.T) {
	assert.EqualValues(t, 1, Every(3).Count(0))
	assert.EqualValues(t, 4, Every(3).Count(9))
	assert.EqualValues(t, 5, Every(3).Count(10))
	assert.EqualValues(t, 10, Logarithmic.Count(11)) // 0 to 6, 8, 10 and 11
}
