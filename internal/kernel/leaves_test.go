package kernel_test

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/kernel"
	"github.com/life-torus/life-torus/internal/testkit/enginetest"
	"github.com/life-torus/life-torus/internal/testkit/reference"
)

func TestStepLeavesFollowsTheReference(t *testing.T) {
	eachKernel(t, func(t *rapid.T, k kernel.Kernel) {
		r, generation := enginetest.DrawRule(t, true), rapid.Int64Range(0, 1).Draw(t, "generation")
		job := &kernel.Leaves{
			Count:       rapid.IntRange(1, kernel.MaxLanes).Draw(t, "count"),
			Generations: rapid.IntRange(1, 8).Draw(t, "generations"),
			Program:     drawWay(t, kernel.CompileUnbounded(r, generation)),
		}
		squares := make([]reference.Set, job.Count)
		for lane := range squares {
			squares[lane] = enginetest.DrawSoup(t, board.Rect{MaxX: 32, MaxY: 32})
			for p := range squares[lane] {
				job.In[p.Y/16*2+p.X/16][p.Y%16/4][lane] |= 1 << (p.Y%4*16 + p.X%16)
			}
		}
		k.StepLeaves(job)
		for lane, start := range squares {
			want := reference.StepFrom(start, board.Board{}, r, generation, job.Generations)
			for i := range int64(256) {
				x, y := i%16, i/16
				if job.Out[y/4][lane]>>(y%4*16+x)&1 != 0 != want[reference.Point{X: x + 8, Y: y + 8}] {
					t.Fatalf("lane %d is wrong at (%d,%d)", lane, x, y)
				}
			}
		}
	})
}

func BenchmarkStepLeaves(b *testing.B) {
	for _, k := range kernel.Available() {
		for name, p := range benchmarkPrograms(b) {
			if !k.Native() {
				continue
			}
			b.Run(k.String()+"/"+name, func(b *testing.B) {
				job := &kernel.Leaves{Count: kernel.MaxLanes, Generations: 8, Program: p}
				k.StepLeaves(job) // which makes the routine
				for b.Loop() {
					k.StepLeaves(job)
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*job.Count), "ns/square")
			})
		}
	}
}
