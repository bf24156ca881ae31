package census_test

import (
	"context"
	"iter"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/census"
	"github.com/life-torus/life-torus/pattern"
	"github.com/life-torus/life-torus/rule"
)

func soupsOf(t *testing.T, s census.Search) (patterns []*pattern.Pattern) {
	for i := range s.Soups {
		p, err := s.Soup(i)
		require.NoError(t, err)
		patterns = append(patterns, p)
	}
	return patterns
}

// twoBlocks is too wide for the search's own stepper.
func twoBlocks() *pattern.Pattern {
	words := []board.Word{{Bits: 3}, {Y: 1, Bits: 3}, {X: 6400, Bits: 3}, {X: 6400, Y: 1, Bits: 1}}
	return &pattern.Pattern{Cells: board.NewList(words)}
}

func TestEachPatternGetsItsOwnAnswer(t *testing.T) {
	patterns := slices.Concat(
		[]*pattern.Pattern{{}, twoBlocks()},
		soupsOf(t, census.Search{Seed: "each", Soups: 30}),
		soupsOf(t, census.Search{Seed: "each", Soups: 2, Rule: rule.New(1<<3|1<<6, 1<<2|1<<3)}),
	)
	for _, name := range []string{"gosper-gun", "glider"} {
		p, err := life.Load(name)
		require.NoError(t, err)
		patterns = append(patterns, p)
	}
	opts := census.Options{Generations: 600, World: life.Options{Workers: 2}}
	var want, taken, counted [][]census.Object
	objectsOf := func(c *census.Census) []census.Object {
		if !c.Settled {
			return []census.Object{{Apgcode: c.Growth, Count: 1}}
		}
		return c.Objects
	}
	for _, p := range patterns {
		c, err := census.Take(t.Context(), p, opts)
		require.NoError(t, err)
		want = append(want, objectsOf(c))
	}
	for c, err := range census.TakeEach(t.Context(), slices.Values(patterns), opts) {
		require.NoError(t, err)
		taken = append(taken, objectsOf(c))
	}
	for objects, err := range census.CountEach(t.Context(), slices.Values(patterns), opts) {
		require.NoError(t, err)
		counted = append(counted, objects)
	}
	assert.Equal(t, want, taken)
	assert.Equal(t, want, counted)

	var kinds []census.Kind
	for id, err := range census.IdentifyEach(t.Context(), slices.Values(patterns[len(patterns)-2:]), opts) {
		require.NoError(t, err)
		kinds = append(kinds, id.Kind)
	}
	assert.Equal(t, []census.Kind{census.Gun, census.Spaceship}, kinds)
}

func TestBoardsTakenTogetherGetWhatTakeGives(t *testing.T) {
	var boards []*pattern.Pattern
	for i := range 160 {
		p, err := life.Soup(20, 20, 0.4, uint64(i))
		require.NoError(t, err)
		p.Board.Kind = []board.Kind{board.Torus, board.Plane, board.Klein, board.Sphere}[i/10%4]
		boards = append(boards, p)
	}
	boards[155].Cells = twoBlocks().Cells // off its board
	opts := census.Options{Generations: 200, List: true, World: life.Options{Workers: 2}}
	i := 0
	for got, err := range census.TakeEach(t.Context(), slices.Values(boards), opts) {
		want, refusal := census.Take(t.Context(), boards[i], opts)
		if refusal != nil {
			assert.EqualError(t, err, "pattern 155: "+refusal.Error())
			continue
		}
		require.NoError(t, err)
		assert.True(t, want.Ash.Equal(got.Ash), i)
		want.Ash.Cells, got.Ash.Cells = nil, nil
		assert.Equal(t, want, got, i)
		i++
	}
	assert.Equal(t, 155, i)
}

func TestCountEachStopsAtABadPattern(t *testing.T) {
	patterns := soupsOf(t, census.Search{Seed: "bad", Soups: 20})
	patterns[13].Board = board.Board{Kind: board.Tube, Width: 100}
	var errs []error
	for _, err := range census.CountEach(t.Context(), slices.Values(patterns), census.Options{}) {
		errs = append(errs, err)
	}
	require.Len(t, errs, 14)
	assert.ErrorContains(t, errs[13], "pattern 13: ")

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, err := range census.CountEach(ctx, slices.Values(patterns), census.Options{}) {
		assert.ErrorIs(t, err, context.Canceled)
	}
}

func TestManyPatternsRefuseALongerRange(t *testing.T) {
	patterns := soupsOf(t, census.Search{Soups: 1})
	var err error
	patterns[0].Rule, err = rule.Parse("R2,C0,S2-3,B3")
	require.NoError(t, err)
	_, err = census.SearchPatterns(t.Context(), slices.Values(patterns), census.SearchOptions{})
	assert.ErrorContains(t, err, "pattern 0: unsupported operation: a search takes only rules of range 1")
	next, stop := iter.Pull2(census.CountEach(t.Context(), slices.Values(patterns), census.Options{}))
	defer stop()
	_, err, _ = next()
	assert.ErrorContains(t, err, "pattern 0: unsupported operation: a census takes only rules of range 1")
}

func TestSearchPatternsDropsMarks(t *testing.T) {
	p, _, err := pattern.Read(strings.NewReader("x = 3, y = 2, rule = LifeHistory\n2A$ACB!"), pattern.ReadOptions{})
	require.NoError(t, err)
	got, err := census.SearchPatterns(t.Context(), slices.Values([]*pattern.Pattern{p}), census.SearchOptions{})
	require.NoError(t, err)
	assert.Equal(t, []census.Object{{Apgcode: "xs4_33", Name: "block", Count: 1, Samples: []int64{0}}}, got.Objects)
}

func TestSearchPatternsFindsWhatTheSearchOfThemDoes(t *testing.T) {
	s := census.Search{Seed: "given", Symmetry: "C2_4", Soups: 60}
	want, err := s.Run(t.Context(), census.SearchOptions{})
	require.NoError(t, err)
	opts := census.SearchOptions{Path: filepath.Join(t.TempDir(), "haul.csv")}
	got, err := census.SearchPatterns(t.Context(), slices.Values(soupsOf(t, s)), opts)
	require.NoError(t, err)
	assert.Equal(t, want.Objects, got.Objects)
	assert.Equal(t, want.Longest, got.Longest)
	saved, err := census.LoadHaul(opts.Path)
	require.NoError(t, err)
	assert.Equal(t, got, saved)
	_, err = census.SearchPatterns(t.Context(), slices.Values(soupsOf(t, s)), opts)
	assert.ErrorContains(t, err, "cannot be continued")

	got, err = census.SearchPatterns(t.Context(), slices.Values([]*pattern.Pattern{{}, twoBlocks()}), census.SearchOptions{})
	require.NoError(t, err)
	assert.Equal(t, []census.Object{{Apgcode: "xs4_33", Name: "block", Count: 2, Samples: []int64{1}}}, got.Objects)
	assert.Equal(t, []census.Lifespan{{Soup: 1, Generations: 1}, {Soup: 0}}, got.Longest)
}
