package infinite_test

import (
	"testing"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/engine"
	"github.com/life-torus/life-torus/infinite"
	"github.com/life-torus/life-torus/internal/testkit/enginetest"
	"github.com/life-torus/life-torus/internal/testkit/property"
)

// TestMain keeps the many property tests quick.
func TestMain(m *testing.M) {
	property.SetDefaultChecks(30)
	m.Run()
}

func TestConformance(t *testing.T) {
	enginetest.Run(t, enginetest.Subject{
		New: func(cells board.Cells, config engine.Config) (engine.Engine, error) {
			return infinite.New(cells, config)
		},
		Kinds:       enginetest.Kinds,
		UnboundedB0: true,
	})
}
