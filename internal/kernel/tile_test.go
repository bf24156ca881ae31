package kernel_test

import (
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/kernel"
	"github.com/life-torus/life-torus/internal/sys/memory"
	"github.com/life-torus/life-torus/internal/testkit/enginetest"
	"github.com/life-torus/life-torus/internal/testkit/property"
	"github.com/life-torus/life-torus/internal/testkit/reference"
	"github.com/life-torus/life-torus/rule"
)

func eachKernel(t *testing.T, holds func(t *rapid.T, k kernel.Kernel)) {
	for _, k := range kernel.Available() {
		t.Run(k.String(), property.Subtest(func(t *rapid.T) { holds(t, k) }))
	}
}

func drawWords(t *rapid.T, n int) []uint64 {
	random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
	words := make([]uint64, n)
	for i := range words {
		words[i] = random.Uint64()
	}
	return words
}

func TestStepFollowsTheReference(t *testing.T) { kernel.EachLifeCircuit(t, stepFollowsTheReference) }

func stepFollowsTheReference(t *testing.T) {
	eachKernel(t, func(t *rapid.T, k kernel.Kernel) {
		rows, columns := 2*rapid.IntRange(1, 7).Draw(t, "rows"), 2*rapid.IntRange(1, 4).Draw(t, "columns")
		lanes := k.Lanes()
		r := enginetest.DrawRule(t, true)
		before := drawWords(t, (rows+2)*columns*lanes)
		after := slices.Clone(before)
		k.Step(&kernel.Tile{Cells: after, Rows: rows, Columns: columns, Program: drawWay(t, kernel.Compile(r))})
		require.Equal(t, before[rows*columns*lanes:], after[rows*columns*lanes:], "the last two rows are only read")

		b := board.Board{Kind: board.Plane, Width: int64(64 * columns), Height: int64(rows + 2)}
		for lane := range lanes {
			alive := func(words []uint64, x, y int64) bool {
				return words[(int(y)*columns+int(x)%columns)*lanes+lane]>>(int(x)/columns)&1 != 0
			}
			start := reference.Set{}
			for i := range b.Width * b.Height {
				if p := (reference.Point{X: i % b.Width, Y: i / b.Width}); alive(before, p.X, p.Y) {
					start[p] = true
				}
			}
			want := reference.Step(start, b, r, 1)
			for y := range int64(rows) {
				for x := range b.Width - 1 {
					if alive(after, x, y) != want[reference.Point{X: x + 1, Y: y + 1}] {
						t.Fatalf("lane %d is wrong at (%d,%d)", lane, x, y)
					}
				}
			}
		}
	})
}

// The circuits share work within a 2x2 block, so its 2^16 surroundings are every case.
func TestLifeInEveryNeighbourhood(t *testing.T) { kernel.EachLifeCircuit(t, lifeInEveryNeighbourhood) }

func lifeInEveryNeighbourhood(t *testing.T) {
	for _, k := range kernel.Available() {
		lanes := k.Lanes()
		for first := 0; first < 1<<16; first += 64 * lanes {
			cells := make([]uint64, 16*lanes)
			for i := range 64 * lanes {
				for cell := range 16 {
					cells[cell*lanes+i/64] |= uint64((first+i)>>cell&1) << (i % 64)
				}
			}
			k.Step(&kernel.Tile{Cells: cells, Rows: 2, Columns: 4})
			for i := range 64 * lanes {
				for _, corner := range []int{0, 1, 4, 5} {
					around := uint(first+i) >> corner
					want := rule.Rule{}.Next(around>>5&1 != 0, bits.OnesCount(around&0x757))
					if got := cells[corner*lanes+i/64]>>(i%64)&1 != 0; got != want {
						t.Fatalf("%s is wrong for cell %d of %016b", k, corner, first+i)
					}
				}
			}
		}
	}
}

func TestSplice(t *testing.T) {
	eachKernel(t, func(t *rapid.T, k kernel.Kernel) {
		job := kernel.Splice{
			Rows: rapid.IntRange(1, 5).Draw(t, "rows"), Columns: rapid.IntRange(1, 7).Draw(t, "columns"), Stride: 7,
			Keep: rapid.Uint64().Draw(t, "keep"), Shift: rapid.IntRange(0, 64).Draw(t, "shift"),
		}
		job.To, job.From = drawWords(t, 42*k.Lanes()), drawWords(t, 42*k.Lanes())
		want := slices.Clone(job.To)
		for i := range want {
			if v := i / k.Lanes(); v/job.Stride < job.Rows && v%job.Stride < job.Columns {
				want[i] = want[i]&job.Keep | job.From[i]<<job.Shift
			}
		}
		k.Splice(&job)
		require.Equal(t, want, job.To)
	})
}

func TestCount(t *testing.T) {
	eachKernel(t, func(t *rapid.T, k kernel.Kernel) {
		job := kernel.Count{
			Rows:    rapid.IntRange(1, 5).Draw(t, "rows"),
			Columns: rapid.IntRange(1, 32).Draw(t, "columns"), Stride: 32,
			Mask: ^rapid.Uint64().Draw(t, "mask"), Cells: drawWords(t, 6*32*k.Lanes()),
		}
		if rapid.Bool().Draw(t, "full") {
			job.Cells = slices.Repeat([]uint64{^uint64(0)}, len(job.Cells))
		}
		var want [kernel.MaxLanes]int64
		for i, word := range job.Cells {
			if v := i / k.Lanes(); v/job.Stride < job.Rows && v%job.Stride < job.Columns {
				want[i%k.Lanes()] += int64(bits.OnesCount64(word & job.Mask))
			}
		}
		k.Count(&job)
		require.Equal(t, want, job.Lanes)
	})
}

func TestAutoIsTheFastestNativeKernel(t *testing.T) {
	available := kernel.Available()
	got, err := kernel.Select("auto")
	require.NoError(t, err)
	require.Equal(t, available[slices.IndexFunc(available, kernel.Kernel.Native)], got)
}

// BenchmarkStep is the inner loop alone, on a tile that stays in the first-level cache.
func BenchmarkStep(b *testing.B) {
	for _, k := range kernel.Available() {
		for name, p := range benchmarkPrograms(b) {
			if !k.Native() {
				continue
			}
			b.Run(k.String()+"/"+name, func(b *testing.B) {
				const columns = 22
				rows := 24 << 10 / (8 * k.Lanes() * columns) &^ 1
				words := (rows + 2) * k.Lanes()
				job := kernel.Tile{Cells: memory.Words(words * columns), Rows: rows, Columns: columns, Program: p}
				k.Step(&job) // which makes the routine
				for b.Loop() {
					k.Step(&job)
				}
				b.ReportMetric(float64(b.N*rows*columns*k.Lanes()*64)/float64(b.Elapsed().Nanoseconds()), "Gcell/s")
			})
		}
	}
}
