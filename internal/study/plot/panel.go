package plot

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// panel is a pair of axes and what they show.
type panel struct {
	caption        string // what all curves have in common
	xLabel, yLabel string
	names          []string // if set, x is an index into it
	logX, logY     bool
	wholeX         bool // x counts something
	fromZero       bool // a linear y axis starts at 0
	curves         []curve
}

type curve struct {
	name   string
	points []point
	style  style
}

type style uint8

const (
	plain    style = iota
	measured       // with markers and error bars
	ideal          // dashed, in the colour of the curve before it
)

type point struct{ x, y, err float64 }

// prune drops the points that a log axis cannot show, and counts them. It also
// drops empty curves.
func (p *panel) prune() (hidden int) {
	for i := range p.curves {
		c := &p.curves[i]
		hidden += len(c.points)
		c.points = slices.DeleteFunc(c.points, func(q point) bool { return (p.logX && q.x <= 0) || (p.logY && q.y <= 0) })
		hidden -= len(c.points)
	}
	p.curves = slices.DeleteFunc(p.curves, func(c curve) bool { return len(c.points) == 0 })
	return hidden
}

func sortPoints(points []point) {
	slices.SortStableFunc(points, func(a, b point) int { return cmp.Compare(a.x, b.x) })
}

// splitTraits takes the traits of each curve, in the same order for all. Those
// that differ name the curves, and the rest make the caption.
func splitTraits(traits [][]string) (caption string, names []string) {
	if len(traits) == 0 {
		return "", nil
	}
	join := func(list, item string) string { return strings.Trim(list+", "+item, ", ") }
	names = make([]string, len(traits))
	for i, trait := range traits[0] {
		if !slices.ContainsFunc(traits, func(other []string) bool { return other[i] != trait }) {
			caption = join(caption, trait)
			continue
		}
		for c := range traits {
			names[c] = join(names[c], traits[c][i])
		}
	}
	return caption, names
}

func spell(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }

// ordered is a map that remembers the order in which its keys first came.
type ordered[K comparable, V any] struct {
	keys   []K
	values map[K]*V
}

func (o *ordered[K, V]) at(key K) *V {
	if o.values[key] == nil {
		if o.values == nil {
			o.values = map[K]*V{}
		}
		o.keys, o.values[key] = append(o.keys, key), new(V)
	}
	return o.values[key]
}

// varies reports whether the keys differ in some respect.
func varies[K any, T comparable](keys []K, respect func(K) T) bool {
	return slices.ContainsFunc(keys, func(k K) bool { return respect(k) != respect(keys[0]) })
}
