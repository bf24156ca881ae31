package auto

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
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

	moveSeconds float64 // between the dense and sparse engines
	// flattery is how many times too quick the sparse engine is measured, or 0.
	flattery float64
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
	"a small torus on a slow kernel": {
		generations: 1e6, start: engines.ByArea, area: leastSparseArea / 2, population: decays(6e4, 4e3),
		awake: decays(10, 0.001), dense: constant(2e-5), sparse: decays(4e-4, 1e-7),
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
	// Its start, and the seconds that HashLife has worked since.
	from, worked float64
}

func (s *simulation) offers(kind engines.Cost) bool {
	return []func(float64) float64{s.dense, s.sparse, s.leaps}[kind] != nil
}

// A new steady engine is slow for a while: its pages are new, and all of its tiles awake.
const coldGenerations, coldSlowdown = 16, 1

func (s *simulation) awakeOn(e *simulated) float64 {
	if e.kind == engines.ByArea || e.from == 0 {
		return 1
	}
	return min(1, s.awake(e.generation))
}

func (s *simulation) run(e *simulated, n int64, limit timeLimit) (int64, error) {
	if e.kind != engines.ByNovelty {
		cost := []func(float64) float64{s.dense, s.sparse}[e.kind]
		s.steadySlices++
		s.now += s.noise() * (2e-7 + steadySeconds(cost, e.generation, float64(n)))
		if cold := min(float64(n), e.from+coldGenerations-e.generation); cold > 0 && s.awake != nil {
			s.now += coldSlowdown * cold * cost(e.generation) / s.awakeOn(e)
		}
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

func (s *simulation) takeSample() { s.now += s.noise() * 2 * s.dense(0) }

func (s *simulation) awakeShare() float64 {
	s.takeSample()
	return min(1, s.noise()*s.awake(s.current.generation))
}

func (s *simulation) measure(kind engines.Cost, _ int64) costs {
	s.now += 1e-3
	at := s.current.generation
	if kind == engines.ByArea {
		return costs{s.moveSeconds, s.noise() * s.dense(at)}
	}
	return costs{s.moveSeconds / 2, s.noise() * s.sparse(at) / s.awake(at) / cmp.Or(s.flattery, 1)}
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
	s.now += s.noise() * s.moveSeconds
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
		area: w.area, lap: float64(board.Limit), ash: ash{fastestDense: w.area / 1e13},
	}
	p.begin(w.start)
	if w.start == engines.ByNovelty {
		p.startOnTree()
	}
	for left, slices := w.generations, 0; left > 0; slices++ {
		require.Less(t, slices, 100_000, "it makes no headway")
		done, err := p.advance(t.Context(), goal{asked: w.generations, left: left, toLook: left, toLap: left})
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

// bestSchedule returns the seconds of a run that moves to the sparse engine at the best
// time, or never.
func (w workload) bestSchedule() float64 {
	n := float64(w.generations)
	best := n * w.dense(0)
	for at := 10.0; at < n; at *= 1.05 {
		move := w.moveSeconds + coldSlowdown*coldGenerations*w.sparse(at)/w.awake(at)
		best = min(best, at*w.dense(0)+move+steadySeconds(w.sparse, at, n-at))
	}
	return best
}

func TestTheMoveToAshSuitsAnyMachine(t *testing.T) {
	shares := map[string]func(float64) float64{
		"a soup":       func(g float64) float64 { return min(1, 0.001+math.Pow(800/(g+1), 1.5)*math.Exp(-g/4000)) },
		"steady":       constant(0.1),
		"nearly still": constant(0.01),
	}
	for name, awake := range shares {
		for _, dense := range []float64{1e-4, 1e-3} {
			for _, handicap := range []float64{2, 6, 20} { // of an awake cell on the sparse engine
				for _, move := range []float64{100, 1000} { // in dense generations
					for _, flattery := range []float64{0.7, 2.5} {
						w := workload{
							start: engines.ByArea, area: 1 << 28, population: constant(1), awake: awake,
							dense: constant(dense), moveSeconds: move * dense, flattery: flattery,
							sparse: func(g float64) float64 { return handicap * dense * awake(g) },
						}
						about := fmt.Sprint(name, " ", dense, handicap, move, flattery)
						requireNearTheBestSchedule(t, w, about)
					}
				}
			}
		}
	}
}

func requireNearTheBestSchedule(t *testing.T, w workload, about string) {
	for _, w.generations = range []int64{1000, 30_000, 1_000_000} {
		best, allowed := w.bestSchedule(), 1.5
		if w.generations <= 1000 {
			allowed = 2.5 // one move that the measurement got wrong is most of such a run
		}
		for seed := range uint64(1) {
			s := simulate(t, w, noisy(seed), func(now float64) float64 { return now })
			assert.Less(t, s.now, allowed*best+0.05, "%s, %d generations, seed %d", about, w.generations, seed)
		}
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
