package infinite_test

import (
	"fmt"
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/engine"
	"github.com/life-torus/life-torus/internal/cells/soup"
	"github.com/life-torus/life-torus/internal/testkit/enginetest"
	"github.com/life-torus/life-torus/internal/testkit/testenv"
	"github.com/life-torus/life-torus/pattern"
)

func newSoup(tb testing.TB, side int) board.Cells {
	s, err := soup.New(side, side, 0.5, 1)
	require.NoError(tb, err)
	return s
}

func readPattern(tb testing.TB, name string) board.Cells {
	file, err := os.Open(testenv.Corpus(tb, "bench", name+".rle"))
	require.NoError(tb, err)
	defer func() { require.NoError(tb, file.Close()) }()
	p, _, err := pattern.Read(file, pattern.ReadOptions{Name: name})
	require.NoError(tb, err)
	return p.Cells
}

func BenchmarkPatterns(b *testing.B) {
	for _, c := range []struct {
		name        string
		generations int
	}{{"lidka", 100_000}, {"breeder", 8000}, {"QGC1", 3000}, {"spiral", 20_000}, {"soup", 10_000}} {
		for _, workers := range []int{1, 0} {
			b.Run(fmt.Sprintf("%s/workers=%d", c.name, workers), func(b *testing.B) {
				cells := newSoup(b, 1024)
				if c.name != "soup" {
					cells = readPattern(b, c.name)
				}
				for b.Loop() {
					enginetest.Advance(b, start(b, cells, engine.Config{Workers: workers}), c.generations)
				}
			})
		}
	}
}
