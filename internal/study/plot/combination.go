package plot

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/life-torus/life-torus/rule"
)

// combination is what the runs of one sample have in common.
type combination struct {
	rule, board                           string
	width, height, update, noise, density float64
	// cap is 0 unless a run is known to have met it.
	cap float64
}

// combinations reads the combination of each row of an ensemble or its series.
type combinations struct {
	rules map[string]string // the usual spelling, by that in the file
}

func (r *combinations) read(t *table) combination {
	c := combination{
		rule: r.spell(t), board: "torus", update: 1,
		width: t.number("width", count), height: t.number("height", count), density: t.number("initial_density", share),
	}
	if t.has("board") {
		c.board = strings.ToLower(t.word("board"))
	}
	if t.has("update") {
		c.update = t.number("update", share)
	}
	if t.has("noise") {
		c.noise = t.number("noise", share)
	}
	return c
}

func (r *combinations) spell(t *table) string {
	if name, known := r.rules[t.field("rule")]; known {
		return name
	}
	name := t.word("rule")
	if parsed, err := rule.Parse(t.field("rule")); err == nil {
		name = parsed.String()
	}
	if r.rules == nil {
		r.rules = map[string]string{}
	}
	r.rules[strings.Clone(t.field("rule"))] = name
	return name
}

func (c combination) random() bool { return c.update < 1 || c.noise > 0 }

func sortedCombinations[V any](m map[combination]V) []combination {
	return slices.SortedFunc(maps.Keys(m), func(a, b combination) int {
		return cmp.Or(
			cmp.Compare(a.rule, b.rule),
			cmp.Compare(a.board, b.board),
			slices.Compare(a.numbers(), b.numbers()),
		)
	})
}

func (c combination) numbers() []float64 {
	return []float64{c.width, c.height, c.update, c.noise, c.density, c.cap}
}

// The places of a combination's traits.
const (
	ruleTrait = iota
	sizeTrait
	boardTrait
	densityTrait
	updateTrait
	noiseTrait
	capTrait
	traitCount
)

// mentioned says which of the traits that usually go without saying do not, since
// some combination departs from the usual.
type mentioned struct{ board, update, noise, cap, random bool }

func mentionedAmong(all []combination) (m mentioned) {
	for _, c := range all {
		m.board = m.board || c.board != "torus"
		m.update = m.update || c.update != 1
		m.noise = m.noise || c.noise != 0
		m.cap = m.cap || c.cap != 0
		m.random = m.random || c.random()
	}
	return m
}

// traits describes c, for a caption or legend.
func (c combination) traits(m mentioned) []string {
	traits := make([]string, traitCount)
	traits[ruleTrait] = label(c.rule)
	traits[sizeTrait] = spell(c.width) + "x" + spell(c.height)
	traits[densityTrait] = "density " + spell(c.density)
	if m.board {
		traits[boardTrait] = c.board
	}
	if m.update {
		traits[updateTrait] = "update " + spell(c.update)
	}
	if m.noise {
		traits[noiseTrait] = "noise " + spell(c.noise)
	}
	switch {
	case c.cap > 0 && m.random:
		traits[capTrait] = spell(c.cap) + " generations"
	case c.cap > 0:
		traits[capTrait] = "cap " + spell(c.cap)
	case m.cap:
		traits[capTrait] = "no run capped"
	}
	return traits
}

var combinationColumns = []string{"rule", "width", "height", "initial_density", "board", "update", "noise"}

func (c combination) fields() []string {
	return []string{c.rule, spell(c.width), spell(c.height), spell(c.density), c.board, spell(c.update), spell(c.noise)}
}
