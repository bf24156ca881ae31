package infinite_test

import (
	"flag"
	"log"
	"testing"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/engine"
	"github.com/life-torus/life-torus/infinite"
	"github.com/life-torus/life-torus/internal/testkit/enginetest"
)

// TestMain keeps the many property tests quick. -rapid.checks asks for more.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.checks", "30"); err != nil {
		log.Fatal(err)
	}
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
