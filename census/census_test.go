package census_test

import (
	"context"
	"errors"
	"maps"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/census"
	"github.com/life-torus/life-torus/internal/testkit/reference"
	"github.com/life-torus/life-torus/pattern"
	"github.com/life-torus/life-torus/rule"
)

func TestPublishedCensuses(t *testing.T) {
	for _, c := range []struct {
		pattern              string
		lifespan, population int64 // 0 where it depends on the phase
		objects              counts
	}{
		{rPentomino, 1103, 116, counts{
			block: 8, glider: 6, beehive: 4, blinker: 4, "xs5_253": 1, "xs7_2596": 1, "xs6_356": 1,
		}},
		{"ob2o$3o$bo!", 148, 28, counts{block: 3, glider: 2, "xs6_356": 1}},
		{"bo$3bo$2o2b3o!", 5206, 633, counts{
			blinker: 41, block: 34, beehive: 30, glider: 13, "xs5_253": 8, "xs7_2596": 5, "xs6_356": 3,
			"xs6_25a4": 2, "xs8_6996": 2, "xs8_69ic": 1,
		}},
		{"6bo$2o$bo3b3o!", 130, 0, counts{}},
		{"3o$bo!", 9, 12, counts{blinker: 4}},
		{"2ob2o$2ob2o!", 0, 8, counts{block: 2}},
		{"xs12_g8o653z11", 0, 12, counts{"xs12_g8o653z11": 1}},
		{"xs12_raar", 0, 12, counts{"xs12_raar": 1}},
		{pulsar, 0, 0, counts{pulsar: 1}},
		{"xq4_027deee6z4eqscc6", 0, 0, counts{"xq4_027deee6z4eqscc6": 1}},
		{"xp46_66w33y133w66zzzx3547x7453zzy033", 0, 0, counts{"xp46_66w33y133w66zzzx3547x7453zzy033": 1}},
	} {
		p := read(t, c.pattern)
		got := take(t, p)
		assert.True(t, got.Settled, c.pattern)
		assert.Equal(t, c.lifespan, got.Generation, c.pattern)
		assert.Equal(t, c.objects, countsOf(got.Objects), c.pattern)
		if c.lifespan < 200 {
			want := reference.Step(reference.Of(p.Cells), p.Board, p.Rule, int(c.lifespan))
			assert.Equal(t, want, reference.Of(got.Ash.Cells), c.pattern)
		}
		if c.population > 0 {
			assert.Equal(t, c.population, got.Population, c.pattern)
		}
	}
}

func TestShipsThatWillCollideAreNotCounted(t *testing.T) {
	const apart = 10_000
	near := with(t, read(t, southEast), northWest, 8, 8)
	want, got := take(t, near), take(t, with(t, read(t, southEast), northWest, 8+apart, 8+apart))
	require.NotContains(t, countsOf(want.Objects), glider)
	assert.Equal(t, want.Objects, got.Objects)
	assert.Equal(t, want.Generation+2*apart, got.Generation)

	missing := take(t, with(t, read(t, southEast), northWest, apart, apart+30))
	assert.Equal(t, counts{glider: 2}, countsOf(missing.Objects))
	assert.Zero(t, missing.Generation)
}

// The ship touches the oscillator's spark, and both go on as before. They are ash only
// from when the reference steps them together as it does apart.
func TestLifespanOfAShipThatGrazesAnOscillator(t *testing.T) {
	step := func(s reference.Set) reference.Set { return reference.Step(s, board.Board{}, rule.Rule{}, 1) }
	for ship, oscillator := range map[string]string{
		"9b2o$8b3o$8b2obo$9b3o$10bo!": "19$b2o$o2bo$obobo$bob3o$3bo$3b2o$3b2o!",
		"b2o$3o$2obo$b3o$2bo!":        "14$8b2o$10bo$7bo$7bo3bo$7bo3b4o$9bo!",
	} {
		p := with(t, read(t, ship), oscillator, 0, 0)
		both := reference.Of(p.Cells)
		flying, staying := reference.Of(read(t, ship).Cells), reference.Of(read(t, oscillator).Cells)
		lifespan := int64(0)
		for generation := int64(1); generation <= 100; generation++ {
			both, flying, staying = step(both), step(flying), step(staying)
			apart := maps.Clone(staying)
			maps.Copy(apart, flying)
			if !maps.Equal(apart, both) {
				lifespan = generation + 1
			}
		}
		require.Positive(t, lifespan)
		assert.Equal(t, lifespan, take(t, p).Generation)
	}
}

func TestEndlessGrowth(t *testing.T) {
	for text, want := range map[string]string{
		gosperGun:          "yl30",
		switchEngine:       "yl144",
		"3o$obo$b2o!B23/S": "zz_EXPLOSIVE",
	} {
		c, err := census.Take(t.Context(), read(t, text), census.Options{Generations: 3000})
		require.NoError(t, err)
		assert.False(t, c.Settled)
		assert.Equal(t, want, c.Growth)
		assert.Empty(t, c.Objects)
	}
	c, err := census.Take(t.Context(), read(t, rPentomino), census.Options{Generations: 1000})
	require.NoError(t, err)
	assert.Equal(t, []any{false, int64(1000), "PATHOLOGICAL"}, []any{c.Settled, c.Generation, c.Growth})
}

func TestRemainsLackTheShips(t *testing.T) {
	c := take(t, read(t, rPentomino))
	assert.EqualValues(t, 116-6*5, c.Remains.Cells.Population().Int64())
	for x, y := range board.Points(c.Remains.Cells, board.Everywhere()) {
		assert.True(t, reference.Of(c.Ash.Cells)[reference.Point{X: x, Y: y}])
	}
}

func TestObjectsLieAcrossATorusAnywhere(t *testing.T) {
	p := with(t, with(t, read(t, pulsar), "2ob2o$2ob2o!", 20, 0), "xs12_g8o653z11", 20, 8)
	p.Board = board.Board{Kind: board.Torus, Width: 31, Height: 19}
	for shift := range int64(31) {
		moved, err := p.Shift(shift, shift)
		require.NoError(t, err)
		c := take(t, moved)
		assert.Equal(t, counts{pulsar: 1, block: 2, "xs12_g8o653z11": 1}, countsOf(c.Objects))
		assert.Zero(t, c.Unnamed)
	}
}

// A lightweight spaceship flies through the seams, and is one in every generation.
func TestAShipCrossesTwistedEdges(t *testing.T) {
	for _, suffix := range []string{"K12*,13", "K12,13*", "T12+3,13", "C16,13", "S24"} {
		p := read(t, "5$4bo2bo$3bo$3bo3bo$3b4o!B3/S23:"+suffix)
		w, err := life.New(p, life.Options{})
		require.NoError(t, err)
		for range 30 {
			require.NoError(t, w.Step(t.Context(), 1))
			c := take(t, w.Pattern())
			require.Equal(t, counts{"xq4_6frc": 1}, countsOf(c.Objects), "%s, %d", suffix, w.Generation())
			require.Zero(t, c.Unnamed)
		}
	}
}

// At this corner of a sphere a cell is its own three neighbours, as if in a block.
func TestACellThatLeansOnItselfIsUnnamed(t *testing.T) {
	c := take(t, read(t, "o!B3/S23:S9"))
	assert.Empty(t, c.Objects)
	assert.EqualValues(t, 1, c.Unnamed)
}

func TestBoundedBoards(t *testing.T) {
	c := take(t, read(t, southEast+"B3/S23:T9,8"))
	assert.Equal(t, counts{glider: 1}, countsOf(c.Objects))

	stripes := take(t, read(t, "6o2$6o!B3/S23:T6,4"))
	assert.Empty(t, stripes.Objects)
	assert.EqualValues(t, 12, stripes.Unnamed)

	for seed, name := range []string{
		"torus:150x150", "torus:150x150", "torus:150x150,shift=7", "torus:150x150,shift=-70,vertical",
		"klein:150x150", "klein:150x150,shift=1,vertical", "cross-surface:150x150", "sphere:150x150",
	} {
		soup, err := life.Soup(150, 150, 0.4, uint64(seed))
		require.NoError(t, err)
		soup.Board, err = board.Parse(name)
		require.NoError(t, err)
		c := take(t, soup)
		require.True(t, c.Settled)
		if soup.Board.Kind != board.Sphere { // whose corners hold some
			assert.Zero(t, c.Unnamed, name)
		}
		// Each object's cells are counted in whichever phase its apgcode has.
		least, most := c.Unnamed, c.Unnamed
		for _, o := range c.Objects {
			id := identify(t, read(t, o.Apgcode))
			least, most = least+o.Count*id.MinPopulation, most+o.Count*id.MaxPopulation
		}
		assert.True(t, least <= c.Population && c.Population <= most)
	}
}

func TestRefusals(t *testing.T) {
	for _, text := range []string{"o!B2/S34H:K8*,8", "o!B0/S:T8,8", "o!B3/S23:T0,8"} {
		_, err := census.Take(t.Context(), read(t, text), census.Options{})
		assert.ErrorIs(t, err, errors.ErrUnsupported, text)
	}
	_, err := census.Take(t.Context(), read(t, block), census.Options{Generations: -1})
	assert.ErrorIs(t, err, board.ErrRange)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = census.Take(ctx, read(t, rPentomino), census.Options{})
	assert.ErrorIs(t, err, context.Canceled)
	assert.True(t, take(t, new(pattern.Pattern)).Settled)
}
