package snapshot

import (
	"context"

	"golang.org/x/sync/errgroup"

	"github.com/life-torus/life-torus/internal/sys/pool"
)

// maxWorkers is enough to keep up with a disk, and bounds the buffers' memory.
const maxWorkers = 8

// stages is one worker's way with a band. Any of them may be nil.
type stages struct {
	before  func(band int) error
	inOrder func(band int) error // runs for one band at a time, in their order
	after   func(band int) error
}

// relay takes the bands from first to before end through the stages, on workers
// that each own their buffers and pass a baton for their turn at the stream.
func relay(first, end int, newWorker func() stages) error {
	batons := make([]chan struct{}, min(end-first, pool.CPUs(), maxWorkers))
	for i := range batons {
		batons[i] = make(chan struct{}, 1)
	}
	group, ctx := errgroup.WithContext(context.Background())
	for i, baton := range batons {
		if i == 0 {
			baton <- struct{}{}
		}
		s := newWorker()
		wait := func(int) error {
			select {
			case <-baton:
				return nil
			case <-ctx.Done():
				return ctx.Err()
			}
		}
		pass := func(int) error { //nolint:unparam // it is a stage like the others
			batons[(i+1)%len(batons)] <- struct{}{}
			return nil
		}
		group.Go(func() error {
			for band := first + i; band < end; band += len(batons) {
				for _, stage := range [...]func(int) error{s.before, wait, s.inOrder, pass, s.after} {
					if stage == nil {
						continue
					}
					if err := stage(band); err != nil {
						return err
					}
				}
			}
			return nil
		})
	}
	return group.Wait()
}
