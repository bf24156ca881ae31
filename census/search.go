package census

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"
	"unicode/utf8"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/shape"
	"github.com/life-torus/life-torus/internal/engines"
	"github.com/life-torus/life-torus/internal/kernel"
	"github.com/life-torus/life-torus/internal/study/soups"
	"github.com/life-torus/life-torus/internal/sys/atomicfile"
	"github.com/life-torus/life-torus/internal/sys/memory"
	"github.com/life-torus/life-torus/internal/sys/pool"
	"github.com/life-torus/life-torus/pattern"
	"github.com/life-torus/life-torus/rule"
)

// Search is a census of many soups, which are those of apgsearch: number i is made
// from the SHA-256 of Seed followed by i in decimal.
type Search struct {
	Seed     string
	Symmetry string // one of Symmetries; "" is C1
	Rule     rule.Rule
	// Soups is the first number that is not searched. They count from 0.
	Soups int64
	// If Shards is more than 1, only the numbers that leave the remainder Shard are
	// searched. Merge puts the shards together.
	Shard, Shards int64
}

// SearchOptions say how a Search runs. None changes its result.
type SearchOptions struct {
	// World has the kernel, the workers (0 is all CPUs) and the memory.
	World life.Options
	// Path, if set, is where the Haul is saved every few seconds and at the end. If it
	// holds an earlier part of the same search, the search goes on from there.
	Path string
	// Done, if set, is kept at the number of soups that have been counted.
	Done *atomic.Int64
}

// Symmetries returns the names of the kinds of soup.
func Symmetries() (names []string) {
	for _, s := range soups.Symmetries() {
		names = append(names, s.Name)
	}
	return names
}

// checked returns s with its defaults spelt out, and its symmetry.
func (s Search) checked() (Search, *soups.Symmetry, error) {
	s.Symmetry, s.Shards = cmp.Or(s.Symmetry, "C1"), cmp.Or(s.Shards, 1)
	all := soups.Symmetries()
	i := slices.IndexFunc(all, func(known soups.Symmetry) bool { return strings.EqualFold(known.Name, s.Symmetry) })
	switch {
	case i < 0:
		return s, nil, fmt.Errorf("unknown symmetry %q; choose %s", s.Symmetry, strings.Join(Symmetries(), ", "))
	case !utf8.ValidString(s.Seed):
		return s, nil, errors.New("the seed is not valid UTF-8")
	case s.Soups < 0 || s.Soups >= board.Limit:
		return s, nil, fmt.Errorf("%w: %d soups", board.ErrRange, s.Soups)
	case s.Shard < 0 || s.Shard >= s.Shards || s.Shards >= board.Limit:
		return s, nil, fmt.Errorf("%w: shard %d of %d; they count from 0", board.ErrRange, s.Shard, s.Shards)
	}
	s.Symmetry = all[i].Name
	return s, &all[i], nil
}

// Count returns how many soups s searches: Soups, or a shard's share of them.
func (s Search) Count() int64 {
	shards := max(s.Shards, 1)
	return (s.Soups - s.Shard + shards - 1) / shards
}

// Soup returns soup number i, on the infinite board.
func (s Search) Soup(i int64) (*pattern.Pattern, error) {
	s, symmetry, err := s.checked()
	if err != nil {
		return nil, err
	}
	if i < 0 {
		return nil, fmt.Errorf("%w: soup %d; they count from 0", board.ErrRange, i)
	}
	return s.soup(symmetry, i), nil
}

func (s Search) soup(symmetry *soups.Symmetry, i int64) *pattern.Pattern {
	return &pattern.Pattern{
		Cells: shape.Sorted(symmetry.AppendSoup(nil, s.Seed, i)).Cells(),
		Rule:  s.Rule,
		Name:  fmt.Sprintf("%s soup %d of the seed %q", s.Symmetry, i, s.Seed),
	}
}

// A search goes in stages, each twice as long as the last up to a limit. The workers
// share nothing in a stage but the count of soups taken, and finish all that they
// take. So after each, the haul is that of the first so many soups, and can be saved.
const (
	firstStage   = time.Second
	longestStage = 16 * time.Second
)

// Run searches the soups. A soup that never becomes ash adds its Census.Growth label
// to the Haul, and no objects. If ctx is cancelled, Run saves and returns the Haul so
// far, along with the error.
func (s Search) Run(ctx context.Context, opts SearchOptions) (*Haul, error) {
	s, symmetry, err := s.checked()
	if err != nil {
		return nil, err
	}
	t, err := newTeam(s, symmetry, opts)
	if err != nil {
		return nil, err
	}
	haul, err := resume(s, opts.Path)
	if err != nil {
		return nil, err
	}
	t.done.Store(haul.Search.Count())
	for stage := firstStage; ; stage = min(2*stage, longestStage) {
		if err := t.extend(ctx, haul, stage); err != nil {
			return nil, err
		}
		finished := haul.Search.Soups == s.Soups
		if opts.Path != "" && (finished || atomicfile.Replaceable(opts.Path)) {
			if err := haul.Save(opts.Path); err != nil {
				return haul, err
			}
		}
		if finished {
			return haul, nil
		}
		if err := ctx.Err(); err != nil {
			return haul, err
		}
	}
}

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

// extend adds a stage's soups to haul.
func (t *team) extend(ctx context.Context, haul *Haul, length time.Duration) error {
	stage, cancel := context.WithTimeout(ctx, length)
	defer cancel()
	t.taken.Store(haul.Search.Count())
	if err := t.each(func(w *worker) error { return w.search(stage.Done(), haul.record()) }); err != nil {
		return err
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
	return t.rank(haul, candidates)
}

// rank finds which candidates belong among haul's longest. Their lifespans are upper
// bounds, and exact ones take a second run, so it starts with the most promising.
func (t *team) rank(haul *Haul, candidates []Lifespan) error {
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
			if candidate.Generations, err = w.lifespan(candidate); err != nil {
				return err
			}
			mu.Lock()
			haul.addLongest(candidate)
			mu.Unlock()
		}
		return nil
	})
}
