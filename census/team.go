package census

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/engines"
	"github.com/life-torus/life-torus/internal/kernel"
	"github.com/life-torus/life-torus/internal/study/soups"
	"github.com/life-torus/life-torus/internal/sys/memory"
	"github.com/life-torus/life-torus/internal/sys/pool"
)

// team is the workers of a search.
type team struct {
	search   Search
	symmetry *soups.Symmetry
	kernel   kernel.Kernel
	world    life.Options // for one worker's soup
	workers  []*worker    // each made by its own goroutine
	done     *atomic.Int64

	_     [pool.CacheLine]byte
	taken atomic.Int64 // soups of the shard
	_     [pool.CacheLine]byte
}

// workerBytes is a worker's tiles, remembered shapes and one soup on an engine.
const workerBytes = soups.Bytes + 48<<20

func newTeam(s Search, symmetry *soups.Symmetry, opts SearchOptions) (*team, error) {
	world := opts.World
	switch {
	case world.Chance.Random():
		return nil, errChance
	case world.Engine != "" && world.Engine != engines.Auto && world.Engine != engines.Sparse:
		return nil, fmt.Errorf("%w: a search cannot run on the %s engine", errors.ErrUnsupported, world.Engine)
	case world.Workers < 0:
		return nil, fmt.Errorf("%w: %d workers", board.ErrRange, world.Workers)
	}
	k, err := kernel.Select(world.Kernel)
	if err != nil {
		return nil, err
	}
	limit := memory.Limit(world.MaxMemory)
	workers := int64(cmp.Or(world.Workers, int(min(int64(pool.CPUs()), limit/workerBytes))))
	workers = max(1, min(workers, (s.Count()+chunk-1)/chunk))
	if err := memory.Check("the search's workers", float64(workers*workerBytes), limit); err != nil {
		return nil, err
	}
	return &team{
		search: s, symmetry: symmetry, kernel: k,
		world:   life.Options{Engine: engines.Sparse, Kernel: world.Kernel, Workers: 1, MaxMemory: limit / workers},
		workers: make([]*worker, workers),
		done:    cmp.Or(opts.Done, new(atomic.Int64)),
	}, nil
}

// each calls work on every worker at once.
func (t *team) each(work func(*worker) error) error {
	errs := make([]error, len(t.workers))
	pool.Run(len(t.workers), func(i int) {
		if t.workers[i] == nil {
			t.workers[i] = newWorker(t)
		}
		errs[i] = work(t.workers[i])
	})
	return cmp.Or(errs...)
}

// extend returns haul with a stage's soups added.
func (t *team) extend(ctx context.Context, haul Haul, length time.Duration) (*Haul, error) {
	taking, stopTaking := context.WithTimeout(ctx, length)
	defer stopTaking()
	working, stopWorking := context.WithCancel(context.WithoutCancel(ctx))
	defer stopWorking()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(grace, stopWorking) })()

	t.taken.Store(haul.Search.Count())
	if err := t.each(func(w *worker) error { return w.search(working, taking.Done(), haul.record()) }); err != nil {
		return nil, err
	}
	counts := tallyOf(haul.Objects)
	var candidates []Lifespan
	for _, w := range t.workers {
		counts.addAll(w.counts)
		candidates = append(candidates, w.candidates...)
	}
	haul.Objects = counts.objects()
	haul.Search.Soups = t.search.Soups
	if taken := t.taken.Load(); taken < t.search.Count() {
		haul.Search.Soups = taken * t.search.Shards
	}
	haul.Longest = slices.Clone(haul.Longest)
	return &haul, t.rank(working, &haul, candidates)
}

// rank finds which candidates belong among haul's longest. Their lifespans are upper
// bounds, and exact ones take a second run, so it starts with the most promising.
func (t *team) rank(ctx context.Context, haul *Haul, candidates []Lifespan) error {
	slices.SortFunc(candidates, compareLifespans)
	var mu sync.Mutex
	next := func() (candidate Lifespan, ok bool) {
		mu.Lock()
		defer mu.Unlock()
		if len(candidates) == 0 || !haul.ranks(candidates[0]) {
			return Lifespan{}, false
		}
		candidate, candidates = candidates[0], candidates[1:]
		return candidate, true
	}
	return t.each(func(w *worker) (err error) {
		for candidate, ok := next(); ok; candidate, ok = next() {
			if candidate.Generations, err = w.lifespan(ctx, candidate); err != nil {
				return err
			}
			mu.Lock()
			haul.addLongest(candidate)
			mu.Unlock()
		}
		return nil
	})
}
