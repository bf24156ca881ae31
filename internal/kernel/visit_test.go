package kernel_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/kernel"
	"github.com/life-torus/life-torus/internal/sys/memory"
	"github.com/life-torus/life-torus/internal/testkit/enginetest"
	"github.com/life-torus/life-torus/internal/testkit/reference"
	"github.com/life-torus/life-torus/rule"
)

func newVisits(n, generations int) *kernel.Visits {
	room := n + kernel.VisitSlack
	return &kernel.Visits{
		From: make([]kernel.Square, n), To: make([]kernel.Square, n),
		List: make([]kernel.Visit, n, room), North: make([]kernel.Sides, room), South: make([]kernel.Sides, room),
		Generations: generations, Scratch: memory.Words(kernel.VisitScratch),
	}
}

// visitByReference steps a visit's four squares, side by side, and returns their middle.
func visitByReference(job *kernel.Visits, v kernel.Visit, r rule.Rule, generation int64) (middle kernel.Square) {
	cells := reference.Set{}
	for y := 8; y < 40; y++ {
		for x := 8; x < 40; x++ {
			if job.From[v.From[y/24*2+x/24]].Row(y%24)>>(x%24)&1 != 0 {
				cells[reference.Point{X: int64(x), Y: int64(y)}] = true
			}
		}
	}
	for p := range reference.StepFrom(cells, board.Board{}, r, generation, job.Generations) {
		if x, y := int(p.X-12), int(p.Y-12); 0 <= min(x, y) && max(x, y) < 24 {
			middle.SetRow(y, middle.Row(y)|1<<x)
		}
	}
	return middle
}

func TestVisitFollowsTheReference(t *testing.T) {
	eachKernel(t, func(t *rapid.T, k kernel.Kernel) {
		n, r := rapid.IntRange(1, 2*k.Lanes()+2).Draw(t, "visits"), enginetest.DrawRule(t, true)
		job := newVisits(n, rapid.IntRange(0, kernel.WindowHalo).Draw(t, "generations"))
		generation := rapid.Int64Range(0, 1).Draw(t, "generation")
		job.Program = drawWay(t, kernel.CompileUnbounded(r, generation))
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		for i := range n {
			for y := range kernel.SquareSide {
				job.From[i].SetRow(y, random.Uint32())
			}
			for corner := range 4 {
				job.List[i].From[corner] = random.Uint32N(uint32(n))
			}
			job.List[i].To = uint32(n - 1 - i)
		}
		want, north, south := make([]kernel.Square, n), make([]kernel.Sides, n), make([]kernel.Sides, n)
		for i, v := range job.List {
			want[v.To] = visitByReference(job, v, r, generation)
			// What is replaced differs in one cell, so that every cell's change must show.
			x, y, old := random.IntN(24), random.IntN(24), want[v.To]
			old.SetRow(y, old.Row(y)^1<<x)
			job.To[v.To] = old
			sides := [3]kernel.Sides{{West: 1}, {East: 1, West: 1}, {East: 1}}[x/8]
			if y < 16 {
				north[i] = sides
			}
			if y >= 8 {
				south[i] = sides
			}
		}
		from := slices.Clone(job.From)
		k.Visit(job)
		require.Equal(t, want, job.To)
		require.Equal(t, north, job.North[:n])
		require.Equal(t, south, job.South[:n])
		require.Equal(t, from, job.From)
	})
}

func BenchmarkVisit(b *testing.B) {
	for _, k := range kernel.Available() {
		for name, p := range benchmarkPrograms(b) {
			if !k.Native() {
				continue
			}
			b.Run(k.String()+"/"+name, func(b *testing.B) {
				const n = 64
				job := newVisits(n, kernel.WindowHalo)
				job.Program = p
				for i := range uint32(n) {
					job.List[i] = kernel.Visit{From: [4]uint32{i, (i + 1) % n, (i + 8) % n, (i + 9) % n}, To: i}
				}
				for b.Loop() {
					k.Visit(job)
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*n), "ns/visit")
			})
		}
	}
}
