package kernel_test

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/kernel"
	"github.com/life-torus/life-torus/internal/testkit/enginetest"
	"github.com/life-torus/life-torus/internal/testkit/reference"
	"github.com/life-torus/life-torus/rule"
)

func TestStepLeavesFollowsTheReference(t *testing.T) {
	eachKernel(t, func(t *rapid.T, k kernel.Kernel) {
		r, b := enginetest.DrawRule(t, false), board.Board{Kind: board.Plane, Width: 32, Height: 32}
		job := &kernel.Leaves{
			Count: rapid.IntRange(1, kernel.MaxLanes).Draw(t, "count"), Generations: rapid.IntRange(1, 8).Draw(t, "generations"), Program: kernel.Compile(r),
		}
		squares := make([]reference.Set, job.Count)
		for lane := range squares {
			squares[lane] = enginetest.DrawSoup(t, b.Rect())
			for p := range squares[lane] {
				job.In[p.Y/16*2+p.X/16][p.Y%16/4][lane] |= 1 << (p.Y%4*16 + p.X%16)
			}
		}
		k.StepLeaves(job)
		for lane, start := range squares {
			want := reference.Step(start, b, r, job.Generations)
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
		for name, r := range map[string]rule.Rule{"Life": {}, "HighLife": rule.New(1<<3|1<<6, 1<<2|1<<3)} {
			if !k.Native() {
				continue
			}
			b.Run(k.String()+"/"+name, func(b *testing.B) {
				job := &kernel.Leaves{Count: kernel.MaxLanes, Generations: 8, Program: kernel.Compile(r)}
				for b.Loop() {
					k.StepLeaves(job)
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*job.Count), "ns/square")
			})
		}
	}
}
