package cli

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/census"
)

func TestIdentifyGivesUpWhenTheTimeIsUp(t *testing.T) {
	p, err := life.Load("r-pentomino") // whose gliders leave in several directions
	require.NoError(t, err)
	p.Generation = 7
	opts := census.Options{Generations: 1 << 60}
	opts.World.Engine = "sparse" // which will never get that far
	id, inTime, err := identifyWithin(t.Context(), time.Nanosecond, p, opts)
	require.NoError(t, err)
	assert.False(t, inTime)
	assert.Equal(t, census.Unknown, id.Kind)
	assert.GreaterOrEqual(t, id.Generation, p.Generation)
}
