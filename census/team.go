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
	"github.com/life-torus/life-torus/internal/cells/shape"
	"github.com/life-torus/life-torus/internal/engines"
	"github.com/life-torus/life-torus/internal/kernel"
	"github.com/life-torus/life-torus/internal/study/soups"
	"github.com/life-torus/life-torus/internal/sys/memory"
	"github.com/life-torus/life-torus/internal/sys/pool"
	"github.com/life-torus/life-torus/internal/sys/workfile"
	"github.com/life-torus/life-torus/pattern"
)

// team is the workers of a search.
type team struct {
	search   Search
	symmetry *soups.Symmetry    // nil if the soups are given
	given    []*pattern.Pattern // then the last soups of search
	kernel   kernel.Kernel
	world    life.Options // for one worker's soup
	workers  []*worker    // each made by its own goroutine
	done     atomic.Int64 // soups that have been counted
	file     haulFile
	unlock   func() // lets the file go

	_     [pool.CacheLine]byte
	taken atomic.Int64 // soups of the shard
	_     [pool.CacheLine]byte
}

// workerBytes is a worker's tiles, remembered shapes and one soup on an engine.
const workerBytes = soups.Bytes + 48<<20

// resources returns the kernel, the most workers and the bytes that options allow.
func resources(opts life.Options) (k kernel.Kernel, workers, limit int64, err error) {
	if opts.Workers < 0 {
		return k, 0, 0, fmt.Errorf("%w: %d workers", board.ErrRange, opts.Workers)
	}
	k, err = kernel.Select(opts.Kernel)
	limit = memory.Limit(opts.MaxMemory)
	fitting := max(1, min(int64(pool.CPUs()), limit/workerBytes))
	return k, cmp.Or(int64(opts.Workers), fitting), limit, err
}

// newTeam locks the search's file.
func newTeam(s Search, symmetry *soups.Symmetry, opts SearchOptions) (*team, error) {
	world := opts.World
	switch {
	case world.Chance.Random():
		return nil, errChance
	case world.Engine != "" && world.Engine != engines.Auto && world.Engine != engines.Sparse:
		return nil, fmt.Errorf("%w: a search cannot run on the %s engine", errors.ErrUnsupported, world.Engine)
	}
	k, workers, limit, err := resources(world)
	if err != nil {
		return nil, err
	}
	workers = max(1, min(workers, (s.Count()+chunk-1)/chunk))
	if err := memory.Check("the search's workers", float64(workers*workerBytes), limit); err != nil {
		return nil, err
	}
	unlock, err := workfile.Lock(opts.Path)
	if err != nil {
		return nil, err
	}
	return &team{
		search: s, symmetry: symmetry, kernel: k,
		world:   life.Options{Engine: engines.Sparse, Kernel: world.Kernel, Workers: 1, MaxMemory: limit / workers},
		workers: make([]*worker, workers),
		file:    haulFile{path: opts.Path, progress: world.Progress},
		unlock:  unlock,
	}, nil
}

// soup returns the soup of that number.
func (t *team) soup(number int64) *pattern.Pattern {
	if t.symmetry != nil {
		return t.search.soup(t.symmetry, number)
	}
	p := t.given[len(t.given)-int(t.search.Soups-number)]
	return &pattern.Pattern{Cells: p.Cells, Rule: p.Rule}
}

// appendSoup appends the cells of a soup, perhaps moved, if a soups.Batch can take them.
func (t *team) appendSoup(cells []shape.Cell, number int64) ([]shape.Cell, bool) {
	if t.symmetry != nil {
		return t.symmetry.AppendSoup(cells, t.search.Seed, number), true
	}
	return soups.AppendCentred(cells, t.soup(number).Cells)
}

// extend returns haul with a stage's soups added.
func (t *team) extend(ctx context.Context, haul Haul, length time.Duration) (*Haul, error) {
	taking, stopTaking := context.WithTimeout(ctx, length)
	defer stopTaking()
	working, stopWorking := context.WithCancel(context.WithoutCancel(ctx))
	defer stopWorking()
	unwatch := context.AfterFunc(ctx, func() { time.AfterFunc(grace, stopWorking) })
	defer unwatch()

	t.taken.Store(haul.Search.Count())
	longest := &ranking{longest: slices.Clone(haul.Longest)}
	errs := make([]error, len(t.workers))
	pool.Run(len(t.workers), func(i int) {
		if t.workers[i] == nil {
			t.workers[i] = newWorker(t)
		}
		errs[i] = t.workers[i].search(working, taking, haul.record())
		if errs[i] == nil {
			errs[i] = t.workers[i].rank(working, longest)
		}
	})
	if err := cmp.Or(errs...); err != nil {
		return nil, err
	}

	counts := tallyOf(haul.Objects)
	for _, w := range t.workers {
		counts.addAll(w.counts)
	}
	haul.Objects = counts.objects()
	haul.Longest = longest.longest
	haul.Search.Soups = t.search.Soups
	if taken := t.taken.Load(); taken < t.search.Count() {
		haul.Search.Soups = taken * t.search.Shards
	}
	return &haul, nil
}

// ranking is the longest-lived soups, while workers add to them.
type ranking struct {
	mu      sync.Mutex
	longest []Lifespan
}

func (r *ranking) admits(l Lifespan) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return len(r.longest) < keptLongest || compareLifespans(l, r.longest[keptLongest-1]) < 0
}

func (r *ranking) add(l Lifespan) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.longest = longestOf(append(r.longest, l))
}
