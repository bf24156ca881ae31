package plot

import (
	"cmp"
	"maps"
	"math"
	"slices"
)

// run is a row of an ensemble. settledAt and period are NaN if it met the cap.
type run struct {
	number, seed                                       float64
	generation, population, density, settledAt, period float64
}

func (r run) capped() bool { return math.IsNaN(r.period) }

// value returns a column, or NaN.
func (r run) value(column string) float64 {
	switch column {
	case "final_density":
		return r.density
	case "population":
		return r.population
	case "generation":
		return r.generation
	case "period":
		return r.period
	}
	return r.settledAt
}

// runFile is the runs of one file. Its cap shows only in the runs that met it.
type runFile struct {
	runs         map[combination][]run
	cap, longest float64
}

// runPool gathers the runs of many files, and pools only those that are alike.
type runPool struct {
	combinations
	files []runFile
}

func (p *runPool) read(_ string, t *table) {
	file := runFile{runs: map[combination][]run{}}
	for t.next() {
		c, r := p.combinations.read(t), readRun(t)
		file.runs[c] = append(file.runs[c], r)
		file.longest = max(file.longest, r.generation)
		if r.capped() {
			file.cap = cmp.Or(file.cap, r.generation)
		}
		if file.cap > 0 && (file.longest > file.cap || r.capped() && r.generation != file.cap) {
			t.fail("the file mixes runs capped at %s with runs of another cap; "+
				"plot each ensemble from a file of its own", spell(file.cap))
		}
	}
	p.files = append(p.files, file)
}

func readRun(t *table) run {
	r := run{
		number: t.number("run", count), seed: t.number("seed", count), generation: t.number("generation", count),
		population: t.number("population", count), density: t.number("final_density", share),
		settledAt: math.NaN(), period: math.NaN(),
	}
	if period, settled := t.optional("period", count); settled {
		r.period = period
		r.settledAt = t.number("settled_at", count)
	}
	return r
}

// pool returns the runs of each combination and cap in order of their number, and how
// many rows repeated another. A file in which no run met the cap goes with the least
// cap that would have made no difference to it.
func (p *runPool) pool() (samples map[combination][]run, repeated int) {
	caps := map[float64]bool{}
	for _, file := range p.files {
		caps[file.cap] = true
	}
	sortedCaps := slices.Sorted(maps.Keys(caps))
	samples = map[combination][]run{}
	for _, file := range p.files {
		if i, _ := slices.BinarySearch(sortedCaps, file.longest); i < len(sortedCaps) {
			file.cap = cmp.Or(file.cap, sortedCaps[i])
		}
		for c, runs := range file.runs {
			c.cap = file.cap
			if samples[c] == nil {
				samples[c] = runs
			} else {
				samples[c] = append(samples[c], runs...)
			}
		}
	}
	for c, runs := range samples {
		slices.SortFunc(runs, func(a, b run) int {
			return cmp.Or(cmp.Compare(a.number, b.number), cmp.Compare(a.seed, b.seed),
				cmp.Compare(a.generation, b.generation), cmp.Compare(a.density, b.density))
		})
		samples[c] = slices.CompactFunc(runs, func(a, b run) bool { return a.number == b.number && a.seed == b.seed })
		repeated += len(runs) - len(samples[c])
	}
	return samples, repeated
}

// valuesOf returns a column of the runs that have it.
func valuesOf(runs []run, column string) (values []float64) {
	for _, r := range runs {
		if value := r.value(column); !math.IsNaN(value) {
			values = append(values, value)
		}
	}
	return values
}
