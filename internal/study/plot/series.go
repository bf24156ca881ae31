package plot

import (
	"cmp"
	"math"
	"slices"
)

// series draws a column of each file against the generation.
type series struct {
	opts Options
	// populations stand in for the default column on the infinite board.
	chosen, populations []curve
	infinite            bool // some row has no density
}

func newSeries(opts Options) collector { return &series{opts: opts} }

// columns is how finely a long series is kept: more than a picture can show.
const columns = 2000

func (s *series) read(file string, t *table) {
	column, parse := cmp.Or(s.opts.Y, "density"), count
	if column == "density" || column == "activity" {
		parse = share
	}
	if !t.has(column) {
		t.failHeader("it has no column %s; record the series again, with its activity", column)
	}
	var chosen, populations []point
	for t.next() {
		generation := t.number("generation", count)
		populations = append(populations, point{x: generation, y: t.number("population", count)})
		if y, ok := t.optional(column, parse); ok {
			chosen = append(chosen, point{x: generation, y: y})
		}
		if missing(t.field("density")) {
			s.infinite = true
			if s.opts.Y == "density" || s.opts.Y == "activity" {
				t.fail("the row has no %s, as on the infinite board; plot its population", column)
			}
		}
		if len(populations) > 32*columns {
			chosen = thin(chosen, s.opts.LogX)
			populations = thin(populations, s.opts.LogX)
		}
	}
	s.chosen = append(s.chosen, curve{name: label(file), points: thin(chosen, s.opts.LogX)})
	s.populations = append(s.populations, curve{name: label(file), points: thin(populations, s.opts.LogX)})
}

// thin sorts points, and keeps the lowest and highest in each column of the
// picture, so that no spike is lost.
func thin(points []point, logX bool) []point {
	sortPoints(points)
	if len(points) <= 2*columns {
		return points
	}
	place := func(p point) float64 {
		if logX {
			return math.Log1p(p.x)
		}
		return p.x
	}
	last := points[len(points)-1]
	width := (place(last) - place(points[0])) / columns
	kept := []point{points[0]}
	for rest := points[1 : len(points)-1]; len(rest) > 0; {
		low, high, n := 0, 0, 1
		for ; n < len(rest) && place(rest[n])-place(rest[0]) <= width; n++ {
			if rest[n].y < rest[low].y {
				low = n
			} else if rest[n].y > rest[high].y {
				high = n
			}
		}
		kept = append(kept, rest[min(low, high)], rest[max(low, high)])
		rest = rest[n:]
	}
	return slices.Compact(append(kept, last))
}

func (s *series) panels(*[]string) []panel {
	p := panel{xLabel: "generation", yLabel: cmp.Or(s.opts.Y, "density"), wholeX: true, fromZero: true}
	p.curves = s.chosen
	if s.opts.Y == "" && s.infinite {
		p.yLabel = "population"
		p.curves = s.populations
	}
	slices.SortStableFunc(p.curves, func(a, b curve) int { return cmp.Compare(a.name, b.name) })
	if len(p.curves) == 1 {
		p.caption = p.curves[0].name
		p.curves[0].name = ""
	}
	return []panel{p}
}

func (s *series) pooled() [][]string { return nil }
