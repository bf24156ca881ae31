package census

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/life-torus/life-torus/internal/cells/shape"
	"github.com/life-torus/life-torus/internal/format/apgcode"
	"github.com/life-torus/life-torus/rule"
)

// A name under any other spelling of its object would never be given.
func TestNamedApgcodesAreCanonical(t *testing.T) {
	for _, known := range names {
		cells, err := apgcode.Decode(known.apgcode)
		require.NoError(t, err)
		code, err := apgcode.Of(cells.Cells(), rule.Rule{}, 0)
		require.NoError(t, err)
		assert.Equal(t, known.apgcode, code, known.name)
	}
}

func TestSpeeds(t *testing.T) {
	for want, orbit := range map[string]shape.Orbit{
		"(2,1)c/6 oblique":   {Period: 6, DX: -1, DY: 2},
		"(23,5)c/79 oblique": {Period: 158, DX: 10, DY: -46},
		"31c/240 orthogonal": {Period: 240, DY: -31},
		"c/12 diagonal":      {Period: 96, DX: -8, DY: 8},
	} {
		id := periodic(Spaceship, 0, orbit)
		assert.Equal(t, want, id.Speed+" "+id.Direction)
	}
}
