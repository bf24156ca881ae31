package auto

import (
	"context"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/engines"
)

// workload describes a run by what each engine would take for it.
type workload struct {
	generations int64
	start       engines.Cost
	area        float64
	population  func(generation float64) float64
	awake       func(generation float64) float64
	// dense and sparse give the seconds for one generation; nil if it cannot run.
	dense, sparse func(generation float64) float64
	// leaps gives the seconds in which a new HashLife gets that far ahead.
	leaps func(generations float64) float64
}

func constant(value float64) func(float64) float64 { return func(float64) float64 { return value } }

// learns is HashLife on a pattern whose whole future it knows after that many seconds,
// and of which it shows next to nothing until then.
func learns(seconds float64) func(float64) float64 {
	return func(n float64) float64 { return seconds * min(1, n/64) }
}

func plods(cost float64) func(float64) float64 { return func(n float64) float64 { return cost * n } }

func decays(from, to float64) func(float64) float64 {
	const generations = 2000
	return func(g float64) float64 { return to + (from-to)/math.Sqrt(1+g/20)*math.Exp(-g/generations) }
}

var workloads = map[string]workload{
	"a gun": {
		generations: 1e12,
		start:       engines.ByActivity,
		population:  constant(50),
		sparse:      constant(1e-7),
		leaps:       learns(0.003),
	},
	"many blinkers": {
		generations: 1e9,
		start:       engines.ByActivity,
		population:  constant(3e5),
		sparse:      constant(1e-5),
		leaps:       learns(0.4),
	},
	"a slow learner": {
		generations: 1e6,
		start:       engines.ByActivity,
		population:  constant(1e5),
		sparse:      constant(1e-4),
		leaps:       learns(5),
	},
	"endless chaos": {
		generations: 1e5,
		start:       engines.ByActivity,
		population:  constant(1e5),
		sparse:      constant(1e-4),
		leaps:       plods(5e-3),
	},
	"a near thing": {
		generations: 1e5,
		start:       engines.ByActivity,
		population:  constant(1e5),
		sparse:      constant(1e-4),
		leaps:       plods(1.3e-4),
	},
	"a steady winner": {
		generations: 1e5,
		start:       engines.ByActivity,
		population:  constant(1e5),
		sparse:      constant(1e-4),
		leaps:       plods(2e-5),
	},
	"a short tree run": {
		generations: 1024,
		start:       engines.ByNovelty,
		population:  constant(3.6e6),
		sparse:      constant(8e-3),
		leaps:       learns(0.9),
	},
	"a sleeping tree": {
		generations: 1 << 26,
		start:       engines.ByNovelty,
		population:  constant(1.2e6),
		sparse:      constant(1e-6),
		leaps:       learns(8),
	},
	"a burning soup": {
		generations: 1e5, start: engines.ByActivity,
		population: decays(1e6, 1e5), sparse: decays(1e-3, 5e-6), leaps: plods(1e-2),
	},
	"a torus turning to ash": {
		generations: 1e6, start: engines.ByArea, area: 1 << 24, population: decays(8e6, 5e5),
		awake: decays(10, 0.001), dense: constant(1e-4), sparse: decays(4e-3, 1e-6),
	},
	"a torus filling up": {
		generations: 1e5, start: engines.ByActivity, area: 1 << 24, population: constant(100), awake: constant(1),
		dense: constant(1e-4), sparse: func(g float64) float64 { return min(1e-3, 1e-8+1e-10*g*g) },
	},
}

// alone returns the seconds that the best engine takes by itself.
func (w workload) alone() float64 {
	best, n := math.Inf(1), float64(w.generations)
	for _, cost := range []func(float64) float64{w.dense, w.sparse} {
		if cost != nil {
			best = min(best, steadySeconds(cost, 0, n)+w.loadSeconds(0, w.start == engines.ByNovelty))
		}
	}
	if w.leaps != nil {
		best = min(best, w.leaps(n))
	}
	return best
}

func (w workload) loadSeconds(generation float64, fromTree bool) float64 {
	if fromTree {
		return 4e-7 * w.population(generation)
	}
	return 1e-8 * w.population(generation)
}

func steadySeconds(cost func(float64) float64, from, n float64) (seconds float64) {
	for end := from + n; from < end; {
		part := min(end-from, 1+from/50)
		seconds += part * cost(from+part/2)
		from += part
	}
	return seconds
}

// simulation is a host whose engines only pass time on a clock of its own.
type simulation struct {
	workload
	noise          func() float64 // a factor on every duration
	now            float64
	current, rival simulated
	moves          int
	steadySlices   int
}

type simulated struct {
	kind       engines.Cost
	generation float64
	// HashLife's start, and the seconds that it has worked since.
	from, worked float64
}

func (s *simulation) offers(kind engines.Cost) bool {
	return []func(float64) float64{s.dense, s.sparse, s.leaps}[kind] != nil
}

func (s *simulation) run(e *simulated, n int64, limit timeLimit) (int64, error) {
	if e.kind != engines.ByNovelty {
		cost := []func(float64) float64{s.dense, s.sparse}[e.kind]
		s.steadySlices++
		s.now += s.noise() * (2e-7 + steadySeconds(cost, e.generation, float64(n)))
		e.generation += float64(n)
		return n, nil
	}
	noise, ahead := s.noise(), e.generation-e.from
	done, seconds := n, limit.seconds
	for done > 0 && (s.leaps(ahead+float64(done))-e.worked)*noise > seconds {
		done = done * 3 / 4
		if !limit.showProgress {
			done = 0
		}
	}
	e.generation += float64(done)
	if done < n {
		e.worked += seconds / noise
		s.now += seconds
		return done, errTimeUp
	}
	work := max(1e-6, s.leaps(ahead+float64(n))-e.worked)
	e.worked += work
	s.now += work * noise
	return n, nil
}

func (s *simulation) step(_ context.Context, n int64, limit timeLimit) (int64, error) {
	return s.run(&s.current, n, limit)
}

func (s *simulation) stepWatchingAsh(context.Context) (int64, float64, error) {
	done, err := s.run(&s.current, ashPeriod, timeLimit{})
	return done, min(1, s.awake(s.current.generation)), err
}

func (s *simulation) population() float64 { return s.workload.population(s.current.generation) }
func (s *simulation) memory() int64       { return int64(30 * s.population()) }
func (s *simulation) limitCache(float64)  {}

func (s *simulation) openRival(kind engines.Cost) bool {
	if !s.offers(kind) {
		return false
	}
	at := s.current.generation
	s.now += s.noise() * s.loadSeconds(at, s.current.kind == engines.ByNovelty)
	s.rival = simulated{kind: kind, generation: at, from: at}
	return true
}

func (s *simulation) stepRival(_ context.Context, n int64) (int64, error) {
	return s.run(&s.rival, n, timeLimit{})
}

func (s *simulation) dropRival() {}

func (s *simulation) adoptRival() {
	s.current = s.rival
	s.moves++
}

func simulate(t *testing.T, w workload, noise func() float64, read func(now float64) float64) *simulation {
	s := &simulation{workload: w, noise: noise, current: simulated{kind: w.start}}
	p := policy{
		host: s, clock: func() float64 { return read(s.now) },
		area: w.area, lap: float64(board.Limit), ash: newAsh(w.area / 1e11),
	}
	p.begin(w.start)
	if w.start == engines.ByNovelty {
		p.startOnTree()
	}
	for left, slices := w.generations, 0; left > 0; slices++ {
		require.Less(t, slices, 100_000, "it makes no headway")
		done, err := p.advance(t.Context(), goal{left: left, toLook: left, toLap: left})
		require.NoError(t, err)
		left -= done
	}
	require.InDelta(t, float64(w.generations), s.current.generation, 0.5)
	return s
}

// noisy returns factors that average a little over 1, with now and then a long stall.
func noisy(seed uint64) func() float64 {
	random := rand.New(rand.NewPCG(seed, 0))
	return func() float64 {
		if random.IntN(100) == 0 {
			return 1.3
		}
		return 0.85 + 0.3*random.Float64()
	}
}

func TestThePolicyStaysNearTheBestEngine(t *testing.T) {
	for name, w := range workloads {
		t.Run(name, func(t *testing.T) {
			for seed := range uint64(50) {
				s := simulate(t, w, noisy(seed), func(now float64) float64 { return now })
				require.Less(t, s.now, 1.5*w.alone()+0.05, "seed %d", seed)
				require.Less(t, s.moves, 16, "seed %d", seed)
			}
		})
	}
}

// Some systems' clocks tick only 64 times a second, and a process may be stopped for a while.
func TestThePolicyEndsWhateverTheClockDoes(t *testing.T) {
	for name, w := range workloads {
		t.Run(name, func(t *testing.T) {
			for seed := range uint64(20) {
				random, stopped := rand.New(rand.NewPCG(seed, 1)), 0.0
				s := simulate(t, w, noisy(seed), func(now float64) float64 {
					if random.IntN(200) == 0 {
						stopped += 0.1
					}
					return math.Floor(64*(now+stopped)) / 64
				})
				require.Less(t, s.now, 3*w.alone()+1, "seed %d", seed)
			}
		})
	}
}

func TestOnlyAHopelessRunOfASmallPatternSkipsTheSparseEngine(t *testing.T) {
	shortGun := workloads["a gun"]
	shortGun.generations = 1e6
	exact := func(now float64) float64 { return now }
	require.Zero(t, simulate(t, workloads["a gun"], noisy(1), exact).steadySlices)
	require.Positive(t, simulate(t, shortGun, noisy(1), exact).steadySlices)
	require.Positive(t, simulate(t, workloads["many blinkers"], noisy(1), exact).steadySlices)
}
