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
	banded         // with a band of one standard error
	stepped        // a histogram's outline, in pairs of points
	ideal          // dashed, in the colour of the curve before it
)

type point struct{ x, y, err float64 }

// prune drops the points that a log axis cannot show, and counts them. It also
// drops empty curves.
func (p *panel) prune() (hidden int) {
	for i := range p.curves {
		c := &p.curves[i]
		had := len(c.points)
		c.points = slices.DeleteFunc(c.points,
			func(q point) bool { return (p.logX && q.x <= 0) || (p.logY && q.y <= 0) })
		if c.style != stepped { // whose empty bins show as gaps
			hidden += had - len(c.points)
		}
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

func spellIf(known bool, x float64) string {
	if known {
		return spell(x)
	}
	return ""
}

// curves gathers items under the traits of their curve, in order of arrival.
type curves[T any] struct {
	numbers map[string]int
	traits  [][]string
	items   []T
}

// at returns the item of the curve with those traits, which is new the first time.
func (c *curves[T]) at(traits ...string) *T {
	if c.numbers == nil {
		c.numbers = map[string]int{}
	}
	key := strings.Join(traits, "\n")
	i, known := c.numbers[key]
	if !known {
		i = len(c.traits)
		c.numbers[key] = i
		c.traits = append(c.traits, traits)
		c.items = append(c.items, *new(T))
	}
	return &c.items[i]
}

// addCurves gives p those curves, named by the traits in which they differ.
func (p *panel) addCurves(c curves[[]point], s style) {
	caption, names := splitTraits(c.traits)
	p.caption = caption
	for i, points := range c.items {
		sortPoints(points)
		p.curves = append(p.curves, curve{name: names[i], points: points, style: s})
	}
}

// varies reports whether the keys differ in some respect.
func varies[K any, T comparable](keys []K, respect func(K) T) bool {
	return slices.ContainsFunc(keys, func(k K) bool { return respect(k) != respect(keys[0]) })
}
