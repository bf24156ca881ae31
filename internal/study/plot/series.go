package plot

import (
	"math"
	"slices"
)

// series draws each file's density or population against the generation.
type series struct {
	opts                   Options
	densities, populations []curve
	infinite               bool // some row has no density
}

func newSeries(opts Options) collector { return &series{opts: opts} }

// columns is how finely a long series is kept: more than a picture can show.
const columns = 2000

func (s *series) read(file string, t *table) {
	var densities, populations []point
	for t.next() {
		generation := t.number("generation", count)
		populations = append(populations, point{x: generation, y: t.number("population", count)})
		if density, ok := t.optional("density", share); ok {
			densities = append(densities, point{x: generation, y: density})
		} else if s.infinite = true; s.opts.Y == "density" {
			t.fail("the row has no density, as on the infinite board; plot --y population")
		}
		if len(populations) > 32*columns {
			densities, populations = s.thin(densities), s.thin(populations)
		}
	}
	s.densities = append(s.densities, curve{name: label(file), points: s.thin(densities)})
	s.populations = append(s.populations, curve{name: label(file), points: s.thin(populations)})
}

// thin sorts points, and keeps the lowest and highest in each column of the
// picture, so that no spike is lost.
func (s *series) thin(points []point) []point {
	sortPoints(points)
	if len(points) <= 2*columns {
		return points
	}
	place := func(p point) float64 {
		if s.opts.LogX {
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
		kept, rest = append(kept, rest[min(low, high)], rest[max(low, high)]), rest[n:]
	}
	return slices.Compact(append(kept, last))
}

func (s *series) panels(*[]string) []panel {
	p := panel{xLabel: "generation", yLabel: "density", wholeX: true, fromZero: true, curves: s.densities}
	if s.opts.Y == "population" || s.infinite {
		p.yLabel, p.curves = "population", s.populations
	}
	if len(p.curves) == 1 {
		p.caption, p.curves[0].name = p.curves[0].name, ""
	}
	return []panel{p}
}
