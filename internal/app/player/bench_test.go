package player

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	life "github.com/life-torus/life-torus"
)

// BenchmarkWatchedSoup plays a 16384x16384 soup at full speed to a watcher of all of
// it that costs nothing itself, and compares the speed with that of one long step.
func BenchmarkWatchedSoup(b *testing.B) {
	soup, err := life.Soup(16384, 16384, 0.5, 1)
	require.NoError(b, err)
	p, w := play(b, Options{Pattern: soup}, fixed{soup.Board.Rect(), 4})
	require.NoError(b, p.Do(b.Context(), FullSpeed))
	require.NoError(b, p.Do(b.Context(), Play{}))
	var last *Frame
	for b.Loop() {
		w.Ask()
		last = <-w.Frames
	}
	watched := b.Elapsed()
	require.NoError(b, p.Do(b.Context(), Pause{}))

	world, err := life.New(soup, life.Options{Engine: last.Engine})
	require.NoError(b, err)
	began := time.Now()
	require.NoError(b, world.Step(b.Context(), last.Generation))
	b.ReportMetric(100*time.Since(began).Seconds()/watched.Seconds(), "%speed")
	b.ReportMetric(float64(b.N)/watched.Seconds(), "frames/s")
}
