package infinite_test

import (
	"fmt"
	"os"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/engine"
	"github.com/life-torus/life-torus/infinite"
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

// BenchmarkSerialShare loads and steps a million active tiles. Serial time is any in
// which no owner's task runs; its share is of that plus the time of all tasks.
func BenchmarkSerialShare(b *testing.B) {
	var clock struct {
		sync.Mutex
		running          int
		idleSince        time.Time
		serial, parallel time.Duration
	}
	infinite.KeepWorkers(b)
	infinite.AroundTasks(b, func(task func()) {
		clock.Lock()
		began := time.Now()
		if clock.running == 0 {
			clock.serial += began.Sub(clock.idleSince)
		}
		clock.running++
		clock.Unlock()
		task()
		clock.Lock()
		clock.running--
		clock.idleSince = time.Now()
		clock.parallel += clock.idleSince.Sub(began)
		clock.Unlock()
	})
	for b.Loop() {
		cells := newSoup(b, 24_500)
		clock.idleSince = time.Now()
		e := start(b, cells, engine.Config{Workers: max(2, runtime.GOMAXPROCS(0))})
		enginetest.Advance(b, e, 200)
		clock.serial += time.Since(clock.idleSince)
		b.ReportMetric(float64(e.Awake()), "active-tiles")
	}
	b.ReportMetric(100*float64(clock.serial)/float64(clock.serial+clock.parallel), "%serial")
}

// BenchmarkOneCell flips and reads a cell among the sleeping tiles of a small board
// and of a large one, which should cost the same.
func BenchmarkOneCell(b *testing.B) {
	for _, side := range []int64{100, 10_000} {
		b.Run(fmt.Sprint(side), func(b *testing.B) {
			var blocks []board.Word
			for y := int64(0); y < side; y += 20 {
				for x := int64(0); x < side; x += 64 {
					blocks = append(blocks, board.Word{X: x, Y: y, Bits: 3}, board.Word{X: x, Y: y + 1, Bits: 3})
				}
			}
			e := start(b, board.NewList(blocks), engine.Config{Workers: 1})
			enginetest.Advance(b, e, 100)
			cell := board.NewList([]board.Word{board.Cell(30, 30)})
			for b.Loop() {
				require.NoError(b, e.Edit(cell.Bounds(), cell, board.Xor))
				_ = slices.Collect(e.Cells().Words(cell.Bounds()))
				enginetest.Advance(b, e, 1)
			}
		})
	}
}
