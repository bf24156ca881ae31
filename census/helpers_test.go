package census_test

import (
	"cmp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/census"
	"github.com/life-torus/life-torus/pattern"
)

// read takes the body of an RLE, or what pattern.Open does.
func read(t *testing.T, text string) *pattern.Pattern {
	t.Helper()
	p, _, err := pattern.Open(text, pattern.ReadOptions{})
	if body, rule, isRLE := strings.Cut(text, "!"); isRLE {
		header := "x = 0, y = 0, rule = " + cmp.Or(rule, "B3/S23") + "\n"
		p, _, err = pattern.Read(strings.NewReader(header+body+"!"), pattern.ReadOptions{})
	}
	require.NoError(t, err)
	return p
}

// with returns p and another pattern, moved by (dx,dy).
func with(t *testing.T, p *pattern.Pattern, text string, dx, dy int64) *pattern.Pattern {
	t.Helper()
	q, err := read(t, text).Shift(dx, dy)
	require.NoError(t, err)
	p, err = p.Combine(q, board.Or)
	require.NoError(t, err)
	return p
}

func take(t *testing.T, p *pattern.Pattern) *census.Census {
	t.Helper()
	c, err := census.Take(t.Context(), p, census.Options{})
	require.NoError(t, err)
	return c
}

type counts = map[string]int64

func countsOf(objects []census.Object) counts {
	all := counts{}
	for _, o := range objects {
		all[o.Apgcode] = o.Count
	}
	return all
}

const (
	block, blinker, glider, beehive = "xs4_33", "xp2_7", "xq4_153", "xs6_696"
	pulsar                          = "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401"

	rPentomino   = "b2o$2o$bo!"
	southEast    = "bo$2bo$3o!" // gliders
	northWest    = "3o$o$bo!"
	gosperGun    = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!"
	switchEngine = "6bo$4bob2o$4bobo$4bo$2bo$obo!" // Paul Callahan's ten cells, which lay blocks
)
