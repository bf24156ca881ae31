package plot

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/life-torus/life-torus/internal/study/stats"
)

// bench draws speed against workers, beside what perfect scaling would give.
type bench struct {
	y       string
	timings map[setup][]float64

	order  []setup
	points map[setup]point
}

// setup is what the timings of one point have in common.
type setup struct {
	scaling, size, kernel string
	generations           float64 // 0 if the file does not say
	// mpi says that the curve adds processes. Two workers in one process are not the
	// same as one in each of two.
	mpi                bool
	processes, workers float64
}

var benchLabels = map[string]string{
	"gcells_per_second": "billions of cells per second", "seconds": "seconds",
	"speedup": "speed-up", "efficiency": "efficiency", "waiting": "share of time spent waiting",
}

func newBench(opts Options) collector {
	return &bench{y: cmp.Or(opts.Y, "gcells_per_second"), timings: map[setup][]float64{}, points: map[setup]point{}}
}

// relative reports whether y is measured against a curve's first point.
func (b *bench) relative() bool { return b.y == "speedup" || b.y == "efficiency" }

func (b *bench) read(_ string, t *table) {
	column := b.y
	if b.relative() {
		column = "gcells_per_second"
	}
	if !t.has(column) {
		t.failHeader("it has no column %s; run the benchmark again", column)
	}
	timings := map[setup][]float64{}
	underMPI := map[float64]bool{} // the counts of workers that were run in several processes
	for t.next() {
		word := func(column string) string { return strings.ToLower(t.word(column)) }
		s := setup{
			scaling: word("scaling"), size: word("size"), kernel: word("kernel"),
			processes: t.number("processes", count), workers: t.number("workers", count),
		}
		s.generations, _ = t.optional("generations", count)
		if s.processes == 0 || s.workers == 0 {
			t.fail("processes and workers must be at least 1")
		}
		underMPI[s.workers] = underMPI[s.workers] || s.processes > 1
		if y, ok := t.optional(column, amount); ok {
			timings[s] = append(timings[s], y)
		} else if column != "waiting" { // which not every benchmark can tell
			t.fail("the row has no %s", column)
		}
	}
	for s, ys := range timings {
		s.mpi = underMPI[s.workers]
		b.timings[s] = append(b.timings[s], ys...)
	}
}

func (s setup) traits(anyMPI bool) []string {
	traits := []string{s.scaling + " scaling", s.size, s.kernel, "", ""}
	if s.generations > 0 {
		traits[3] = spell(s.generations) + " generations"
	}
	if s.mpi {
		traits[4] = "MPI, " + spell(s.workers) + " per process"
	} else if anyMPI {
		traits[4] = "one process"
	}
	return traits
}

func compareSetups(a, b setup) int {
	return cmp.Or(
		cmp.Compare(a.processes*a.workers, b.processes*b.workers), cmp.Compare(len(a.size), len(b.size)),
		slices.Compare(a.traits(true), b.traits(true)), cmp.Compare(a.workers, b.workers))
}

func (b *bench) panels(*[]string) []panel {
	b.order = slices.SortedFunc(maps.Keys(b.timings), compareSetups)
	anyMPI := slices.ContainsFunc(b.order, func(s setup) bool { return s.mpi })
	var all curves[[]setup]
	for _, s := range b.order {
		setups := all.at(s.traits(anyMPI)...)
		*setups = append(*setups, s)
	}

	p := panel{xLabel: "workers", yLabel: benchLabels[b.y], wholeX: true, fromZero: true}
	if anyMPI {
		p.xLabel = "workers in all processes"
	}
	caption, names := splitTraits(all.traits)
	p.caption = caption
	for i, setups := range all.items {
		var points []point
		for _, s := range setups {
			b.points[s] = b.pointOf(s, setups[0])
			points = append(points, b.points[s])
		}
		p.curves = append(p.curves, curve{name: cmp.Or(names[i], "measured"), points: points, style: measured})
		if b.y != "waiting" {
			p.curves = append(p.curves,
				curve{name: "ideal", points: b.ideal(points, setups[0].scaling == "weak"), style: ideal})
		}
	}
	return []panel{p}
}

func (b *bench) meanOf(s setup) (mean stats.Mean) {
	for _, y := range slices.Sorted(slices.Values(b.timings[s])) {
		mean.Add(y)
	}
	return mean
}

// pointOf returns s's point on a curve that starts with first.
func (b *bench) pointOf(s, first setup) point {
	mean, x, unit := b.meanOf(s), s.processes*s.workers, 1.0
	if base := b.meanOf(first).Value; b.relative() && base > 0 {
		unit = base
	}
	if b.y == "efficiency" {
		unit *= x / (first.processes * first.workers)
	}
	return point{x, mean.Value / unit, mean.StandardError() / unit}
}

// ideal scales the first of points perfectly, as far as the last.
func (b *bench) ideal(points []point, weak bool) []point {
	const steps = 64 // enough to look smooth on any axes
	first, last := points[0], points[len(points)-1]
	line := make([]point, steps+1)
	for i := range line {
		x := first.x * math.Pow(last.x/first.x, float64(i)/steps)
		switch {
		case b.y == "efficiency", b.y == "seconds" && weak:
			line[i] = point{x: x, y: first.y}
		case b.y == "seconds":
			line[i] = point{x: x, y: first.y * first.x / x}
		default:
			line[i] = point{x: x, y: first.y * x / first.x}
		}
	}
	return line
}

func (b *bench) pooled() [][]string {
	rows := [][]string{
		{"scaling", "size", "kernel", "generations", "processes", "workers", "repeats", b.y, b.y + "_standard_error"},
	}
	for _, s := range b.order {
		repeats, q := len(b.timings[s]), b.points[s]
		rows = append(rows, []string{
			s.scaling, s.size, s.kernel, spellIf(s.generations > 0, s.generations),
			spell(s.processes), spell(s.workers), spell(float64(repeats)), spell(q.y), spellIf(repeats > 1, q.err),
		})
	}
	return rows
}
