package plot

import (
	"cmp"
	"math"
	"strings"

	"github.com/life-torus/life-torus/internal/study/stats"
)

// bench draws speed against workers, beside what perfect scaling would give.
type bench struct {
	y     string
	means ordered[setup, stats.Mean]
}

type setup struct {
	scaling, size, kernel string
	processes, workers    float64
}

func newBench(opts Options) collector { return &bench{y: cmp.Or(opts.Y, "gcells_per_second")} }

func (b *bench) read(_ string, t *table) {
	for t.next() {
		word := func(column string) string { return strings.ToLower(t.word(column)) }
		s := setup{word("scaling"), word("size"), word("kernel"), t.number("processes", count), t.number("workers", count)}
		if s.processes == 0 || s.workers == 0 {
			t.fail("processes and workers must be at least 1")
		}
		b.means.at(s).Add(t.number(b.y, amount))
	}
}

func (b *bench) panels(*[]string) []panel {
	p := panel{xLabel: "workers", yLabel: "billions of cells per second", wholeX: true, fromZero: true}
	if b.y == "seconds" {
		p.yLabel = "seconds"
	}
	// Two workers in one process are not the same as one in each of two.
	mixed := varies(b.means.keys, func(s setup) float64 { return s.processes }) && varies(b.means.keys, func(s setup) float64 { return s.workers })
	var curves ordered[[4]string, []point]
	for _, s := range b.means.keys {
		key := [4]string{s.scaling + " scaling", s.size, s.kernel}
		if s.processes > 1 {
			p.xLabel = "workers in all processes"
		}
		if mixed && s.processes > 1 {
			key[3] = spell(s.workers) + " per process"
		} else if mixed {
			key[3] = "one process"
		}
		mean := b.means.at(s)
		*curves.at(key) = append(*curves.at(key), point{s.processes * s.workers, mean.Value, mean.StandardError()})
	}
	var traits [][]string
	for _, key := range curves.keys {
		traits = append(traits, key[:])
	}
	var names []string
	p.caption, names = splitTraits(traits)
	for i, key := range curves.keys {
		points := *curves.at(key)
		sortPoints(points)
		p.curves = append(p.curves,
			curve{name: cmp.Or(names[i], "measured"), points: points, style: measured},
			curve{name: "ideal", points: b.ideal(points, key[0] == "weak scaling"), style: ideal})
	}
	return []panel{p}
}

// ideal scales the first of points perfectly, as far as the last.
func (b *bench) ideal(points []point, weak bool) []point {
	const steps = 64 // enough to look smooth on any axes
	first, last := points[0], points[len(points)-1]
	line := make([]point, steps+1)
	for i := range line {
		x := first.x * math.Pow(last.x/first.x, float64(i)/steps)
		switch {
		case b.y != "seconds":
			line[i] = point{x: x, y: first.y * x / first.x}
		case weak:
			line[i] = point{x: x, y: first.y}
		default:
			line[i] = point{x: x, y: first.y * first.x / x}
		}
	}
	return line
}
