package shape_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/shape"
	"github.com/life-torus/life-torus/internal/testkit/enginetest"
	"github.com/life-torus/life-torus/internal/testkit/property"
	"github.com/life-torus/life-torus/internal/testkit/reference"
	"github.com/life-torus/life-torus/rule"
)

func shapeOf(s reference.Set) shape.Shape { return shape.Of(s.Cells(), board.Everywhere()) }

func TestStepIsTheReferences(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		r, generation := enginetest.DrawRule(t, true), rapid.Int64Range(0, 1).Draw(t, "generation")
		width := rapid.Int64Range(1, 200).Draw(t, "width")
		start := enginetest.DrawSoup(t, board.Rect{MinX: -70, MinY: -3, MaxX: width - 70, MaxY: 4})
		st := shape.NewStepper(r)
		got := st.Step(nil, st.Step(nil, shapeOf(start), generation), generation+1)
		want := shapeOf(reference.StepFrom(start, board.Board{}, r, generation, 2))
		require.Equal(t, append(shape.Shape{}, want...), append(shape.Shape{}, got...))
	})
}

func TestOrientations(t *testing.T) {
	const x, y, transpose = shape.FlipX, shape.FlipY, shape.Transpose
	for name, want := range map[string][]shape.Orientation{
		"B3/S23":  {0, 1, 2, 3, 4, 5, 6, 7},
		"B2/S34H": {0, x | y, transpose, x | y | transpose},
		"W110":    {0},
		"W90":     {0, x},
	} {
		r, err := rule.Parse(name)
		require.NoError(t, err)
		assert.Equal(t, want, shape.NewStepper(r).Orientations(), name)
	}
}
