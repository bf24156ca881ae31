package viewer

import (
	"context"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/gdamore/tcell/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/testkit/reference"
	"github.com/life-torus/life-torus/pattern"
)

// play runs a player with no screen until the test ends.
func play(tb testing.TB, opts Options) *player {
	p, err := newPlayer(opts)
	require.NoError(tb, err)
	p.camera.x.pixels, p.camera.y.pixels = 200, 100
	p.fit(true)
	ended := make(chan error)
	go func() { ended <- p.run(tb.Context()) }()
	tb.Cleanup(func() { assert.NoError(tb, <-ended) })
	return p
}

func (p *player) frameWhere(wanted func(f *frame) bool) *frame {
	for {
		if f := <-p.frames; wanted(f) {
			return f
		}
	}
}

func TestTheLastGenerationPausesWithANotice(t *testing.T) {
	blinker := reference.Draw(0, 0, "OOO").Cells()
	p := play(t, Options{Pattern: &pattern.Pattern{Cells: blinker, Generation: board.Limit - 3}, Play: true})
	f := p.frameWhere(func(f *frame) bool { return f.mode == paused })
	assert.Equal(t, board.Limit-1, f.generation)
	assert.Contains(t, f.notice, "out of range")

	p.orders.send(func(p *player) { p.seek(5) })
	f = p.frameWhere(func(next *frame) bool { return next.notice != f.notice })
	assert.Equal(t, "this pattern starts at generation 4611686018427387901", f.notice)
}

func TestAPausedSketchIsMadeExact(t *testing.T) {
	soup, err := life.Soup(8192, 8192, 0.5, 1)
	require.NoError(t, err)
	p := play(t, Options{Pattern: soup})
	f := p.frameWhere(func(f *frame) bool { return f.exact })
	assert.Equal(t, soup.Cells.Population(), f.population)
}

func TestALargeDenseBoardSkipsAheadOnALongSeek(t *testing.T) {
	empty, err := life.Soup(8192, 8192, 0, 1)
	require.NoError(t, err)
	p := play(t, Options{Pattern: empty})
	p.orders.send(func(p *player) { p.seek(1e15) })
	f := p.frameWhere(func(f *frame) bool { return f.generation == 1e15 })
	assert.Zero(t, f.population.Sign())
}

func TestAPanicInThePlayerFinishesTheScreen(t *testing.T) {
	screen := tcell.NewSimulationScreen("")
	require.NoError(t, screen.Init())
	p, err := newPlayer(Options{Pattern: new(pattern.Pattern)})
	require.NoError(t, err)
	p.orders.send(func(*player) { panic("boom") })
	assert.ErrorContains(t, show(t.Context(), screen, p), "internal error: boom")
	width, _ := screen.Size()
	assert.Zero(t, width)
}

func TestACancelledSaveLeavesNoFile(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	path := filepath.Join(t.TempDir(), "a.rle")
	_, err := write(ctx, path, &pattern.Pattern{Cells: new(board.List)}, "")
	assert.ErrorIs(t, err, context.Canceled)
	assert.NoFileExists(t, path)
}

// BenchmarkKey times a key's answer while a 16384x16384 soup plays at full speed.
func BenchmarkKey(b *testing.B) {
	soup, err := life.Soup(16384, 16384, 0.5, 1)
	require.NoError(b, err)
	p := play(b, Options{Pattern: soup, Play: true})
	p.orders.send(func(p *player) { p.obey('m') })
	var waits []float64
	for i := 0; b.Loop(); i++ {
		zoom := (<-p.frames).zoom
		time.Sleep(time.Duration(i*7%50) * time.Millisecond) // anywhere in a step
		pressed := time.Now()
		p.orders.send(func(p *player) { p.obey(rune("io"[i%2])) })
		p.frameWhere(func(f *frame) bool { return f.zoom != zoom })
		waits = append(waits, time.Since(pressed).Seconds()*1000)
	}
	slices.Sort(waits)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(waits[len(waits)/2], "median-ms")
	b.ReportMetric(waits[len(waits)-1], "worst-ms")
}
