package kernel_test

import (
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/life-torus/life-torus/internal/kernel"
	"github.com/life-torus/life-torus/internal/testkit/enginetest"
)

// Package ensemble holds whole tori, on every kernel, to the reference.
func TestStripAgreesWithPlainGo(t *testing.T) {
	eachKernel(t, func(t *rapid.T, k kernel.Kernel) {
		rows, lanes := rapid.IntRange(1, 9).Draw(t, "rows"), k.Lanes()
		words := (rows + 3) * lanes
		job := kernel.Strip{
			Left: drawWords(t, words), Cells: drawWords(t, words), Right: drawWords(t, words),
			To: make([]uint64, words), Rows: rows, Program: drawWay(t, kernel.Compile(enginetest.DrawRule(t, true))),
			Hash: new([kernel.MaxLanes]uint64),
		}
		leftEdge, edge := rapid.Uint64Range(0, 63).Draw(t, "left edge"), rapid.Uint64Range(0, 63).Draw(t, "edge")
		for lane := range lanes {
			job.LeftEdge[lane], job.Edge[lane], job.Keep[lane], job.Hash[lane] = leftEdge, edge, 2<<edge-1, uint64(lane)
		}
		k.StepStrip(&job)
		for lane := range lanes {
			only := func(vectors []uint64) (words []uint64) {
				for i := lane; i < len(vectors); i += lanes {
					words = append(words, vectors[i])
				}
				return words
			}
			plain := job
			plain.Left, plain.Cells, plain.Right = only(job.Left), only(job.Cells), only(job.Right)
			plain.To = make([]uint64, rows+3)
			plain.Hash = &[kernel.MaxLanes]uint64{uint64(lane)}
			kernel.Generic.StepStrip(&plain)
			require.Equal(t, plain.To, only(job.To))
			require.Equal(t, plain.Hash[0], job.Hash[lane])
		}
	})
}
