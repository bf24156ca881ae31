package pool

import (
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestNoWorkerPassesABarrierEarly(t *testing.T) {
	for _, workers := range []int{1, 2, 9} {
		rounds, barrier := make([]int, workers), NewBarrier(workers)
		Run(workers, func(worker int) {
			for round := 1; round <= 200; round++ {
				rounds[worker] = round
				barrier.Wait()
				for _, reached := range rounds {
					assert.Equal(t, round, reached)
				}
				barrier.Wait()
			}
		})
	}
}

// Teams that overlap, nest and pause draw on the same hands. Each needs all of its
// workers at once to get past its barrier.
func TestTeamsShareHands(t *testing.T) {
	const rounds, outer, inner = 300, 3, 2
	var calls atomic.Int64
	Run(outer, func(int) {
		for round := range rounds {
			barrier := NewBarrier(inner)
			Run(inner, func(int) {
				barrier.Wait()
				calls.Add(1)
			})
			time.Sleep(time.Duration(round%20) * 10 * time.Microsecond)
		}
	})
	assert.EqualValues(t, rounds*outer*inner, calls.Load())
}
