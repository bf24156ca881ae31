package plot

import (
	"math"
	"slices"
)

// A histogram has about the square root of its largest sample in bins, within these bounds.
const leastBins, mostBins = 5, 60

// histogram is how a column is distributed in each combination, over the same bins.
type histogram struct {
	column string
	order  []combination
	// Bin i is from edges[i] up to edges[i+1].
	edges  []float64
	counts [][]float64 // by combination and bin
}

func (e *ensemble) histogram() histogram {
	h := histogram{column: e.opts.Histogram, order: e.order}
	var samples [][]float64
	largest, least, most := 0, math.Inf(1), 0.0
	for _, c := range e.order {
		values := valuesOf(e.samples[c], h.column)
		samples = append(samples, values)
		largest = max(largest, len(values))
		for _, value := range values {
			least = min(least, value)
			most = max(most, value)
		}
	}
	if largest == 0 {
		return h
	}
	bins := min(max(leastBins, math.Sqrt(float64(largest))), mostBins)
	h.edges = binEdges(least, most, bins, h.column != "final_density", e.opts.LogX)
	for _, values := range samples {
		counts := make([]float64, len(h.edges)-1)
		for _, value := range values {
			bin, onEdge := slices.BinarySearch(h.edges, value)
			if !onEdge {
				bin--
			}
			counts[bin]++
		}
		h.counts = append(h.counts, counts)
	}
	return h
}

// binEdges returns those of about that many bins, which hold all from least to most.
// The edges between whole numbers are whole, so that equal bins hold equally many.
func binEdges(least, most, bins float64, whole, logarithmic bool) []float64 {
	const finest = 1e-9
	width := max((most-least)/bins, finest*most, finest)
	if whole {
		width = math.Ceil(width)
	}
	factor := math.Pow(max(2, most/max(least, width/bins)), 1/bins)
	edges := []float64{least}
	for edge := least; edge <= most; edges = append(edges, edge) {
		switch {
		case !logarithmic:
			edge += width
		case edge == 0:
			edge = width / bins
		default:
			edge *= factor
		}
		if whole {
			edge = math.Ceil(edge)
		}
	}
	return edges
}

// panel shows probability densities, so that bins of unequal width and samples of
// unequal size can be compared.
func (h histogram) panel() panel {
	p := panel{xLabel: axisLabels[h.column], yLabel: "probability density", fromZero: true}
	var all curves[[]point]
	m := mentionedAmong(h.order)
	for i, counts := range h.counts {
		points, total := all.at(h.order[i].traits(m)...), 0.0
		for _, count := range counts {
			total += count
		}
		for bin, count := range counts {
			from, to := h.edges[bin], h.edges[bin+1]
			if total > 0 {
				density := count / total / (to - from)
				*points = append(*points, point{x: from, y: density}, point{x: to, y: density})
			}
		}
	}
	p.addCurves(all, stepped)
	return p
}

func (h histogram) rows() [][]string {
	rows := [][]string{
		slices.Concat(combinationColumns, []string{"cap", h.column + "_from", h.column + "_below", "runs"}),
	}
	for i, counts := range h.counts {
		c := h.order[i]
		for bin, count := range counts {
			rows = append(rows,
				append(c.fields(), spellIf(c.cap > 0, c.cap), spell(h.edges[bin]), spell(h.edges[bin+1]), spell(count)))
		}
	}
	return rows
}
