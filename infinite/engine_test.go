package infinite_test

import (
	"testing"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/engine"
	"github.com/life-torus/life-torus/infinite"
	"github.com/life-torus/life-torus/internal/testkit/enginetest"
)

func TestConformance(t *testing.T) {
	enginetest.Run(t, enginetest.Subject{
		New: func(cells board.Cells, config engine.Config) (engine.Engine, error) {
			return infinite.New(cells, config)
		},
		Kinds:       enginetest.Kinds,
		UnboundedB0: true,
	})
}
