package plot

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
)

// meanSeries draws an ensemble's mean density against time, pooling its shards.
type meanSeries struct {
	combinations
	logX  bool
	parts map[combination]map[soups]meanCurve

	order   []combination
	curves  []meanCurve
	stopped int // rows that not all the files reach
}

// soups says which runs a series is the mean of.
type soups struct {
	seed          string // which may have more digits than a float holds
	shard, shards float64
}

func (s soups) overlap(other soups) bool {
	return s.seed == other.seed && (s.shards != other.shards || s.shard == other.shard)
}

// meanCurve holds a mean for each generation.
type meanCurve map[float64]runningMean

type runningMean struct{ runs, mean, standardError float64 }

func newMeanSeries(opts Options) collector {
	return &meanSeries{logX: opts.LogX, parts: map[combination]map[soups]meanCurve{}}
}

func (s *meanSeries) read(_ string, t *table) {
	type key struct {
		combination
		soups
	}
	inFile := map[key]meanCurve{}
	for t.next() {
		k := key{s.combinations.read(t), soups{t.word("seed"), t.number("shard", count), t.number("shards", count)}}
		generation := t.number("generation", count)
		standardError, _ := t.optional("standard_error", share)
		m := runningMean{t.number("runs", count), t.number("mean_density", share), standardError}
		if m.runs == 0 {
			t.fail("runs must be at least 1")
		}
		if earlier, again := inFile[k][generation]; inFile[k] == nil || again && earlier != m {
			inFile[k] = meanCurve{}
			s.addPart(t, k.combination, k.soups, inFile[k])
		}
		inFile[k][generation] = m
	}
}

func (s *meanSeries) addPart(t *table, c combination, of soups, curve meanCurve) {
	if s.parts[c] == nil {
		s.parts[c] = map[soups]meanCurve{}
	}
	for other := range s.parts[c] {
		if of.overlap(other) {
			t.fail("this series has runs in common with an earlier one, so they cannot be pooled; " +
				"plot the larger alone, or make them with different seeds")
		}
	}
	s.parts[c][of] = curve
}

// poolMeans returns the mean of all the runs behind some means.
func poolMeans(parts []runningMean) (all runningMean) {
	slices.SortFunc(parts, func(a, b runningMean) int {
		return cmp.Or(
			cmp.Compare(a.mean, b.mean),
			cmp.Compare(a.runs, b.runs),
			cmp.Compare(a.standardError, b.standardError),
		)
	})
	if len(parts) == 1 {
		return parts[0]
	}
	for _, m := range parts {
		all.runs += m.runs
		all.mean += m.runs * m.mean
	}
	all.mean /= all.runs
	var squares float64 // of the runs' differences from the mean of all
	for _, m := range parts {
		within := m.standardError * m.standardError * m.runs * (m.runs - 1)
		squares += within + m.runs*(m.mean-all.mean)*(m.mean-all.mean)
	}
	all.standardError = math.Sqrt(squares / all.runs / (all.runs - 1))
	return all
}

// poolCurves keeps the generations that all parts have.
func (s *meanSeries) poolCurves(parts map[soups]meanCurve) meanCurve {
	generations := map[float64][]runningMean{}
	for _, part := range parts {
		for generation, m := range part {
			generations[generation] = append(generations[generation], m)
		}
	}
	all := meanCurve{}
	for generation, means := range generations {
		if len(means) == len(parts) {
			all[generation] = poolMeans(means)
		} else {
			s.stopped++
		}
	}
	return all
}

func (s *meanSeries) panels(notes *[]string) []panel {
	s.order = sortedCombinations(s.parts)
	var all curves[[]point]
	m := mentionedAmong(s.order)
	for _, c := range s.order {
		pooled := s.poolCurves(s.parts[c])
		s.curves = append(s.curves, pooled)
		var points []point
		for generation, mean := range pooled {
			points = append(points, point{generation, mean.mean, mean.standardError})
		}
		*all.at(c.traits(m)...) = thin(points, s.logX)
	}
	if s.stopped > 0 {
		*notes = append(*notes, fmt.Sprintf("generations that only some of the files have are left out: %d", s.stopped))
	}
	p := panel{xLabel: "generation", yLabel: "density, mean ± s.e.", wholeX: true, fromZero: true}
	p.addCurves(all, banded)
	return []panel{p}
}

func (s *meanSeries) pooled() [][]string {
	rows := [][]string{
		slices.Concat(combinationColumns, []string{"generation", "runs", "mean_density", "standard_error"}),
	}
	for i, c := range s.order {
		for _, generation := range slices.Sorted(maps.Keys(s.curves[i])) {
			m := s.curves[i][generation]
			numbers := []string{spell(generation), spell(m.runs), spell(m.mean), spellIf(m.runs > 1, m.standardError)}
			rows = append(rows, append(c.fields(), numbers...))
		}
	}
	return rows
}
