package plot

import (
	"fmt"
	"slices"
	"strings"

	"github.com/life-torus/life-torus/internal/study/stats"
)

// ensemble draws means and their standard errors, pooling the runs of all files.
type ensemble struct {
	x      string
	ys     []string
	groups ordered[combination, [2]trace] // one for each of ys

	seen                   map[soupID]bool
	runs, capped, repeated int
}

type combination struct {
	rule                   string
	width, height, density float64
}

type soupID struct {
	group     *[2]trace
	run, seed float64
}

// maxSeen bounds the memory spent on noticing that files overlap.
const maxSeen = 1 << 18

// trace is a mean, and what it was at geometrically spaced numbers of runs.
type trace struct {
	mean    stats.Mean
	earlier []point
}

func (t *trace) add(y float64) {
	if n := t.mean.Count; n >= 2 && n&(n-1) == 0 {
		t.earlier = append(t.earlier, t.at(float64(n)))
	}
	t.mean.Add(y)
}

func (t *trace) at(x float64) point { return point{x, t.mean.Value, t.mean.StandardError()} }

var axisLabels = map[string]string{
	"initial_density": "initial density", "width": "width (cells)", "height": "height (cells)", "cells": "area (cells)",
	"rule": "rule", "run": "runs so far", "final_density": "final density", "settled_at": "settling time (generations)",
	"period": "period (generations)", "population": "final population", "generation": "generations run",
}

func newEnsemble(opts Options) collector {
	e := &ensemble{x: opts.X, ys: []string{opts.Y}, seen: map[soupID]bool{}}
	if opts.Y == "" {
		e.ys = []string{"final_density", "settled_at"}
	}
	return e
}

func (e *ensemble) read(_ string, t *table) {
	for t.next() {
		group := e.groups.at(combination{strings.ToUpper(t.word("rule")), t.number("width", count), t.number("height", count), t.number("initial_density", share)})
		id := soupID{group, t.number("run", count), t.number("seed", count)}
		if e.seen[id] {
			e.repeated++
			continue
		} else if len(e.seen) < maxSeen {
			e.seen[id] = true
		}
		e.runs++
		for i, column := range e.ys {
			switch column {
			case "final_density":
				group[i].add(t.number(column, share))
			case "population", "generation":
				group[i].add(t.number(column, count))
			default:
				if y, settled := t.optional(column, count); settled {
					group[i].add(y)
				} else {
					e.capped++
				}
			}
		}
	}
}

// chooseX returns the first thing that the combinations differ in.
func (e *ensemble) chooseX() string {
	all := e.groups.keys
	switch {
	case e.x != "":
		return e.x
	case varies(all, func(c combination) float64 { return c.density }):
		return "initial_density"
	case !varies(all, func(c combination) [2]float64 { return [2]float64{c.width, c.height} }):
		if len(all) > 1 {
			return "rule"
		}
		return "run"
	case !varies(all, func(c combination) float64 { return c.width }):
		return "height"
	case !varies(all, func(c combination) float64 { return c.height }) || e.square():
		return "width"
	}
	return "cells"
}

func (e *ensemble) square() bool {
	return !slices.ContainsFunc(e.groups.keys, func(c combination) bool { return c.width != c.height })
}

// place returns a combination's x, and its other traits, which pick its curve.
func (e *ensemble) place(c combination, column string, square bool, names *[]string) (x float64, traits [3]string) {
	traits = [3]string{c.rule, spell(c.width) + "x" + spell(c.height), "density " + spell(c.density)}
	switch column {
	case "rule":
		if !slices.Contains(*names, c.rule) {
			*names = append(*names, c.rule)
		}
		x, traits[0] = float64(slices.Index(*names, c.rule)), ""
	case "width":
		x, traits[1] = c.width, "height "+spell(c.height)
	case "height":
		x, traits[1] = c.height, "width "+spell(c.width)
	case "cells":
		x, traits[1] = c.width*c.height, ""
	case "initial_density":
		x, traits[2] = c.density, ""
	}
	if square && (column == "width" || column == "height") {
		traits[1] = "square tori"
	}
	return x, traits
}

func (e *ensemble) panels(notes *[]string) []panel {
	if e.repeated > 0 {
		*notes = append(*notes, fmt.Sprintf("rows that repeat a run are counted once: %d", e.repeated))
	}
	var panels []panel
	for i := range e.ys {
		panels = append(panels, e.panel(i))
	}
	if e.capped > 0 {
		note := fmt.Sprintf("without the %d of %d runs that hit the cap", e.capped, e.runs)
		*notes = append(*notes, e.ys[len(e.ys)-1]+" is plotted "+note)
		panels[len(panels)-1].caption += "\n" + note
	}
	return panels
}

func (e *ensemble) panel(y int) panel {
	column, square := e.chooseX(), e.square()
	p := panel{xLabel: axisLabels[column], yLabel: axisLabels[e.ys[y]] + ", mean ± s.e.", wholeX: column != "initial_density"}
	var curves ordered[[3]string, []point]
	for _, c := range e.groups.keys {
		x, traits := e.place(c, column, square, &p.names)
		points, t := curves.at(traits), &e.groups.values[c][y]
		if column == "run" {
			*points, x = append(*points, t.earlier...), float64(t.mean.Count)
		}
		if t.mean.Count > 0 {
			*points = append(*points, t.at(x))
		}
	}
	var traits [][]string
	for _, key := range curves.keys {
		traits = append(traits, key[:])
	}
	caption, names := splitTraits(traits)
	p.caption = strings.TrimSpace(caption)
	for i, key := range curves.keys {
		sortPoints(*curves.at(key))
		p.curves = append(p.curves, curve{name: names[i], points: *curves.at(key), style: measured})
	}
	return p
}
