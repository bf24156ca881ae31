package automaton_test

import (
	"errors"
	"image/color"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/rules/automaton"
	"github.com/life-torus/life-torus/internal/rules/names"
	"github.com/life-torus/life-torus/internal/rules/table"
	"github.com/life-torus/life-torus/internal/testkit/enginetest"
	"github.com/life-torus/life-torus/internal/testkit/property"
	"github.com/life-torus/life-torus/internal/testkit/reference"
	"github.com/life-torus/life-torus/internal/testkit/testenv"
	"github.com/life-torus/life-torus/rule"
)

func mustParse(tb testing.TB, spelling string) rule.Rule {
	tb.Helper()
	r, err := rule.Parse(spelling)
	require.NoError(tb, err)
	return r
}

func requireTreeAgrees(t require.TestingT, r rule.Rule, soup reference.States, side int64) {
	tree := automaton.Of(r).Tree()
	got := reference.States{}
	for y := range side {
		for x := range side {
			at := func(dx, dy int64) uint8 {
				return soup[reference.Point{X: (x + dx + side) % side, Y: (y + dy + side) % side}]
			}
			state := tree.Next(at(-1, -1), at(0, -1), at(1, -1), at(-1, 0), at(0, 0), at(1, 0), at(-1, 1), at(0, 1), at(1, 1))
			if state != 0 {
				got[reference.Point{X: x, Y: y}] = state
			}
		}
	}
	want := reference.StepStates(soup, board.Board{Kind: board.Torus, Width: side, Height: side}, r, 0, 1)
	require.True(t, maps.Equal(want, got), "%s %.2000s", r, automaton.Of(r).Text)
}

func TestTreesAgreeWithTheReference(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		r := enginetest.DrawRule(t, true)
		if rapid.IntRange(0, 4).Draw(t, "more states") < 4 {
			r = enginetest.DrawStatesRule(t, true)
		}
		requireTreeAgrees(t, r, enginetest.DrawStates(t, board.Rect{MaxX: 20, MaxY: 20}, r.States()), 20)
	})
}

// In a soup of all 26 states, few cells are born of only one or two.
func TestSuperAgreesWhereFewStatesMeet(t *testing.T) {
	r := mustParse(t, "B1345/S23Super")
	random := rand.New(rand.NewPCG(1, 0))
	for seed := range uint64(1500) {
		palette := random.Perm(r.States())
		soup := enginetest.ScatterStates(board.Rect{MaxX: 6, MaxY: 6}, 5, 0.8, seed)
		for p, state := range soup {
			soup[p] = uint8(max(1, palette[state]))
		}
		requireTreeAgrees(t, r, soup, 6)
	}
}

// FuzzFile compares a compiled table or tree with a plain reading of its lines, and its
// symmetries with those of the same reading.
func FuzzFile(f *testing.F) {
	for seed := range uint64(6) {
		f.Add(enginetest.RandomTable(rand.New(rand.NewPCG(seed, 0)), true), seed)
	}
	f.Add(names.WireWorld, uint64(0))
	f.Add("@RULE T\n@TREE\nnum_states=3\nnum_neighbors=4\nnum_nodes=7\n"+
		"1 0 1 2\n1 2 0 0\n2 0 1 0\n2 1 1 0\n3 2 3 3\n4 4 4 4\n5 5 5 5\n", uint64(0))
	f.Fuzz(func(t *testing.T, text string, seed uint64) {
		r, err := rule.Parse(text)
		if err != nil || automaton.KindOf(r) != automaton.Table {
			return
		}
		a := automaton.Of(r)
		if file, _ := table.Parse(a.Text); file.Table == nil && !plainTree.MatchString(a.Text) {
			return // the reference reads a tree only as programs write it
		}
		const side = 6
		states := min(r.States(), 2+int(seed%8)) // few, so that rows match
		soup := enginetest.ScatterStates(board.Rect{MaxX: side, MaxY: side}, states, 0.6, seed)
		requireTreeAgrees(t, r, soup, side)
		if r.Transpose() == r {
			torus := board.Board{Kind: board.Torus, Width: side, Height: side}
			require.Equal(t, transposed(reference.StepStates(soup, torus, r, 0, 1)),
				reference.StepStates(transposed(soup), torus, r, 0, 1))
		}
	})
}

var plainTree = regexp.MustCompile(`^@RULE \w+\n@TREE\n(num_\w+=\d+\n)+[\d \n]+$`)

func transposed(states reference.States) reference.States {
	turned := reference.States{}
	for p, state := range states {
		turned[reference.Point{X: p.Y, Y: p.X}] = state
	}
	return turned
}

func TestTreesAreMinimal(t *testing.T) {
	life := automaton.Of(rule.Rule{}).Tree()
	require.Equal(t, 32, (len(life.Nodes)+len(life.Results))/2) // as in Golly's Life.rule
	require.False(t, automaton.Of(mustParse(t, "1/1/3V")).Tree().Corners)
}

func gollysRules(tb testing.TB) map[string]string {
	paths, err := filepath.Glob(testenv.Golly(tb, "Rules", "*.rule"))
	require.NoError(tb, err)
	require.NotEmpty(tb, paths)
	texts := map[string]string{}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		require.NoError(tb, err)
		if _, err := table.Parse(table.Clean(string(text))); !errors.Is(err, table.ErrNoTransitions) {
			texts[filepath.Base(path)] = string(text)
		}
	}
	return texts
}

func TestGollysRulesCompile(t *testing.T) {
	for name, text := range gollysRules(t) {
		t.Run(name, func(t *testing.T) {
			r := mustParse(t, text)
			requireTreeAgrees(t, r, enginetest.ScatterStates(board.Rect{MaxX: 12, MaxY: 12}, r.States(), 0.4, 1), 12)
			for _, builtIn := range []string{"WireWorld", "StarWars", "BriansBrain", "Life"} {
				if name == builtIn+".rule" {
					require.Equal(t, automaton.Of(mustParse(t, builtIn)).Tree(), automaton.Of(r).Tree())
				}
			}
		})
	}
}

func BenchmarkCompile(b *testing.B) {
	texts := gollysRules(b)
	texts["LifeSuper"], texts["WireWorld"], texts["Life"] = "LifeSuper", "WireWorld", "B3/S23"
	for name, text := range texts {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				tree := automaton.Of(mustParse(b, text)).Tree()
				b.ReportMetric(float64(len(tree.Nodes)+len(tree.Results)), "entries")
			}
		})
	}
}

func TestColorsAndLiveStates(t *testing.T) {
	brain := automaton.Of(mustParse(t, "StarWars"))
	require.Equal(t, []color.RGBA{{48, 48, 48, 255}, {255, 0, 0, 255}, {255, 128, 0, 255}, {255, 255, 0, 255}}, brain.Colors())
	painted := mustParse(t, "@RULE Painted\n@COLORS\n0 0 0 0 0 200 blue\n2 1 2 3 nearly black\n9 9 9 9\n"+
		"@TABLE\nn_states:4\nneighborhood:Moore\nsymmetries:none")
	require.Equal(t, []color.RGBA{{48, 48, 48, 255}, {0, 0, 0, 255}, {1, 2, 3, 255}, {0, 0, 200, 255}}, automaton.Of(painted).Colors())
	require.True(t, brain.Live(2))
	require.False(t, automaton.Of(mustParse(t, "History")).Live(2))
}

func TestRefusals(t *testing.T) {
	require.NoError(t, automaton.RequirePlain(mustParse(t, "HighLife"), "a census"))
	require.ErrorContains(t, automaton.RequirePlain(mustParse(t, "StarWars"), "a census"), `"345/2/4" has 4`)
	require.ErrorIs(t, automaton.RequirePlain(mustParse(t, "Bosco"), "a census"), errors.ErrUnsupported)
	restless := mustParse(t, "@RULE Restless\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n0002\n0102")
	require.NoError(t, automaton.Check(restless, true))
	require.ErrorIs(t, automaton.Check(restless, false), errors.ErrUnsupported)
	require.ErrorIs(t, automaton.Check(restless.FlipX(), true), errors.ErrUnsupported)
}
