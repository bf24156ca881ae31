package hashlife

import (
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/life-torus/life-torus/engine"
	"github.com/life-torus/life-torus/internal/testkit/enginetest"
	"github.com/life-torus/life-torus/internal/testkit/testenv"
	"github.com/life-torus/life-torus/pattern"
)

func load(tb testing.TB, path string) *pattern.Pattern {
	file, err := os.Open(path)
	require.NoError(tb, err)
	defer func() { require.NoError(tb, file.Close()) }()
	p, _, err := pattern.Read(file, pattern.ReadOptions{})
	require.NoError(tb, err)
	return p
}

func BenchmarkLeap(b *testing.B) {
	for _, w := range []struct {
		name  string
		power int
	}{{"otca_1", 24}, {"pi", 28}, {"0hd-demonoid-p438852", 16}, {"gemini", 16}, {"waterbear", 10}} {
		b.Run(w.name, func(b *testing.B) {
			p := load(b, testenv.Corpus(b, "macrocell", w.name+".mc.gz"))
			for b.Loop() {
				e, err := New(p.Cells, engine.Config{})
				require.NoError(b, err)
				enginetest.Advance(b, e, 1<<w.power)
				b.ReportMetric(float64(e.Memory()>>20), "MiB")
			}
		})
	}
}
