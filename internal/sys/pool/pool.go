// Package pool runs a team of workers that meet often.
package pool

import (
	"runtime"

	"golang.org/x/sync/errgroup"
)

// CPUs returns how many workers can run at once.
func CPUs() int { return runtime.GOMAXPROCS(0) }

// Run calls work(0) to work(workers-1) at once, and waits for them all. Worker 0
// runs on the calling goroutine, so a team of one costs nothing.
func Run(workers int, work func(worker int)) {
	if workers <= 1 {
		work(0)
		return
	}
	var extras errgroup.Group
	end := NewBarrier(workers)
	for worker := 1; worker < workers; worker++ {
		t := &task{work, worker, end}
		if !handOver(t) {
			extras.Go(func() error {
				work(worker)
				end.arrive()
				return nil
			})
		}
	}
	work(0)
	end.Wait()
	_ = extras.Wait() // no worker returns an error
}
