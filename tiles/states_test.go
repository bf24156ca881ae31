package tiles

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/life-torus/life-torus/bitgrid"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/engine"
	"github.com/life-torus/life-torus/internal/cells/cellset"
	"github.com/life-torus/life-torus/internal/cells/soup"
	"github.com/life-torus/life-torus/internal/kernel"
	"github.com/life-torus/life-torus/internal/rules/automaton"
	"github.com/life-torus/life-torus/internal/testkit/enginetest"
	"github.com/life-torus/life-torus/internal/testkit/property"
	"github.com/life-torus/life-torus/internal/testkit/reference"
	"github.com/life-torus/life-torus/rule"
)

func parseRule(t require.TestingT, spelling string) rule.Rule {
	r, err := rule.Parse(spelling)
	require.NoError(t, err)
	return r
}

func bytesOf(s reference.States, b board.Board) []uint8 {
	states := make([]uint8, b.Width*b.Height)
	for p, state := range s {
		states[p.Y*b.Width+p.X] = state
	}
	return states
}

func cellsOf(s reference.States, config engine.Config) board.Cells {
	return cellset.OfStates(config.Board.Rect(), bytesOf(s, config.Board), automaton.Of(config.Rule).HasMarks())
}

// requireStates checks every way in which e shows its cells.
func requireStates(t require.TestingT, want reference.States, e *Engine, config engine.Config) {
	b := config.Board
	got := make([]uint8, b.Width*b.Height)
	cellset.ReadStates(e.Cells(), b.Rect(), got)
	require.Equal(t, bytesOf(want, b), got)
	enginetest.RequireCells(t, want.Where(automaton.Of(config.Rule).Live), cellset.Live(e.Cells()))
	for i, plane := range cellset.Planes(e.Cells()) {
		cells := want.Where(func(state uint8) bool { return state>>i&1 != 0 })
		require.Equal(t, int64(len(cells)), plane.Population().Int64())
	}
	require.Equal(t, cellset.Hash(cellsOf(want, config)), cellset.Hash(e.Cells()))
	corner := reference.Point{X: b.Width - 1, Y: b.Height - 1}
	require.Equal(t, want[corner], cellset.StateAt(e.Cells(), corner.X, corner.Y))
}

func drawStatesConfig(t *rapid.T, k kernel.Kernel, width, height int) engine.Config {
	return engine.Config{
		Board:   board.Board{Kind: rapid.SampledFrom(bounded).Draw(t, "kind"), Width: int64(width), Height: int64(height)},
		Rule:    enginetest.DrawQuickStatesRule(t),
		Kernel:  k.String(),
		Workers: rapid.IntRange(1, 16).Draw(t, "workers"),
	}
}

// followStates is follow for a rule with more states.
func followStates(t *rapid.T, e *Engine, config engine.Config) {
	want := enginetest.DrawStates(t, config.Board.Rect(), config.Rule.States())
	e.start(cellsOf(want, config), config)
	depth := min(e.torus.layout.depth, 7)
	counts := rapid.SampledFrom([]int{depth + 1, depth, depth - 1, 1})
	for _, n := range rapid.SliceOfN(counts, 1, 2).Draw(t, "steps") {
		enginetest.Advance(t, e, n)
		want = reference.StepStates(want, config.Board, config.Rule, 0, n)
		requireStates(t, want, e, config)
	}
	live := automaton.Of(config.Rule).Live
	next := reference.StepStates(want, config.Board, config.Rule, 0, 1)
	enginetest.AdvanceCountingBirths(t, e, want.Where(live), next.Where(live))
	requireStates(t, next, e, config)
}

func TestStatesInAnyLayout(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		k := rapid.SampledFrom(kernel.Available()).Draw(t, "kernel")
		e, config := drawLayout(t, k, []int{60, 1, 130}, 6, drawStatesConfig)
		followStates(t, e, config)
	})
}

// ants is a table with many gates, under which few cells change. A cell has one of
// 4 colours, and may hold an ant that faces one of 4 ways.
func ants(t require.TestingT) rule.Rule {
	const colours = 4
	ant := func(colour, facing int) int { return colours + 4*colour + facing }
	var text strings.Builder
	text.WriteString("@RULE Ants\n@TABLE\nn_states:20\nneighborhood:vonNeumann\nsymmetries:none\n")
	for _, name := range "nesw" {
		fmt.Fprintf(&text, "var %c={0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19}\n", name)
	}
	for colour := range colours {
		for facing := range 4 {
			fmt.Fprintf(&text, "%d,n,e,s,w,%d\n", ant(colour, facing), (colour+1)%colours)
			turned := (facing + 1 + colour/2*2) % 4
			around := []string{"n", "e", "s", "w"}
			around[(turned+2)%4] = fmt.Sprint(ant(colour, facing))
			for entered := range colours {
				fmt.Fprintf(&text, "%d,%s,%d\n", entered, strings.Join(around, ","), ant(entered, turned))
			}
		}
	}
	return parseRule(t, text.String())
}

// Rows are copied, looked up or stepped by gates, as ants come and go.
func TestStatesThatSeldomChange(t *testing.T) {
	r := ants(t)
	property.Check(t, func(t *rapid.T) {
		k := rapid.SampledFrom(kernel.Available()).Draw(t, "kernel")
		e, config := drawLayout(t, k, []int{60, 130, 1}, 8, func(t *rapid.T, k kernel.Kernel, width, height int) engine.Config {
			b := board.Board{Kind: rapid.SampledFrom(bounded).Draw(t, "kind"), Width: int64(width), Height: int64(height)}
			return engine.Config{Board: b, Rule: r, Kernel: k.String(), Workers: 4}
		})
		require.True(t, e.torus.states.KeepsChanges())
		if rapid.IntRange(0, 3).Draw(t, "large") == 3 {
			e.torus.states = k.NewStates(r, false)
			e.torus.layout.planes--
		}
		scatter := func() reference.States {
			density := rapid.SampledFrom([]float64{0.004, 0.03, 0.0005}).Draw(t, "density")
			return enginetest.ScatterStates(config.Board.Rect(), r.States(), density, rapid.Uint64().Draw(t, "seed"))
		}
		want := scatter()
		e.start(cellsOf(want, config), config)
		for range 2 {
			n := rapid.IntRange(1, 12).Draw(t, "generations")
			enginetest.Advance(t, e, n)
			want = reference.StepStates(want, config.Board, r, 0, n)
			requireStates(t, want, e, config)
			region, source := drawRegion(t, config.Board), scatter()
			require.NoError(t, e.Edit(region, cellsOf(source, config), board.Or))
			combineStates(want, region, source, board.Or)
		}
	})
}

func TestEditsOfStatesBetweenSteps(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		width := rapid.SampledFrom([]int{130, 1, 50, 1100}).Draw(t, "width")
		width += rapid.IntRange(0, 20).Draw(t, "wider")
		height := rapid.IntRange(1, max(2, min(30, 1500/width))).Draw(t, "height")
		config := drawStatesConfig(t, rapid.SampledFrom(kernel.Available()).Draw(t, "kernel"), width, height)

		// Cells without states are in state 1.
		start := enginetest.DrawSoup(t, config.Board.Rect())
		e, err := New(start.Cells(), config)
		require.NoError(t, err)
		want := start.States()
		for range 2 {
			source := enginetest.DrawStates(t, config.Board.Rect(), config.Rule.States())
			r, op := drawRegion(t, config.Board), board.Op(rapid.IntRange(0, int(board.AndNot)).Draw(t, "op"))
			require.NoError(t, e.Edit(r, cellsOf(source, config), op))
			combineStates(want, r, source, op)
			requireStates(t, want, e, config)

			n := rapid.IntRange(0, 2).Draw(t, "generations")
			enginetest.Advance(t, e, n)
			want = reference.StepStates(want, config.Board, config.Rule, 0, n)
			requireStates(t, want, e, config)
		}
	})
}

// combineStates edits want one cell at a time.
func combineStates(want reference.States, r board.Rect, source reference.States, op board.Op) {
	for y := r.MinY; y < r.MaxY; y++ {
		for x := r.MinX; x < r.MaxX; x++ {
			p := reference.Point{X: x, Y: y}
			state, other := want[p], source[p]
			switch {
			case op == board.Xor && state == other, op == board.And && other == 0, op == board.AndNot && other != 0:
				state = 0
			case op == board.Copy, other != 0 && (op == board.Or || op == board.Xor):
				state = other
			}
			delete(want, p)
			if state != 0 {
				want[p] = state
			}
		}
	}
}

func TestConsumedPlanesLoadWhole(t *testing.T) {
	const width, height = 70000, 200 // many pages in each batch of rows
	var soups, grids []board.Cells
	for seed := range uint64(2) {
		cells, err := soup.New(width, height, 0.5, seed)
		require.NoError(t, err)
		grid, err := bitgrid.New(width, height)
		require.NoError(t, err)
		for y := range height {
			cells.ReadRow(y, grid.Row(y))
		}
		soups, grids = append(soups, cells), append(grids, grid)
	}
	// One grid may be several planes.
	soups, grids = append(soups, soups[0]), append(grids, grids[0])
	e, err := New(cellset.OfPlanes(grids, false),
		engine.Config{Board: torusOf(width, height), Rule: parseRule(t, "23/3/8"), Workers: 4, Consume: true})
	require.NoError(t, err)
	require.True(t, cellset.Equal(cellset.OfPlanes(soups, false), e.Cells()))
}

func TestSetRowsGivesState1(t *testing.T) {
	config := engine.Config{Board: torusOf(3, 1), Rule: parseRule(t, "StarWars")}
	e, err := New(cellsOf(reference.States{{X: 0}: 3, {X: 1}: 2}, config), config)
	require.NoError(t, err)
	row := []uint64{0}
	e.ReadRows(0, row)
	require.Equal(t, uint64(0b011), row[0])
	e.SetRows(0, []uint64{0b110})
	requireStates(t, reference.States{{X: 1}: 1, {X: 2}: 1}, e, config)
}

func TestWhatStatesCannotDoIsRefused(t *testing.T) {
	config := engine.Config{Board: torusOf(8, 8), Rule: parseRule(t, "BriansBrain")}
	twisted, random := config, config
	twisted.Board.Kind = board.CrossSurface
	random.Chance.Noise = 0.1
	for cause, refused := range map[string]engine.Config{"cross-surface": twisted, "noise": random} {
		_, err := New(new(board.List), refused)
		require.ErrorIs(t, err, errors.ErrUnsupported)
		require.ErrorContains(t, err, cause)
	}

	lacking := cellsOf(reference.States{{X: 1}: 3}, config)
	_, err := New(lacking, config)
	require.ErrorContains(t, err, "state 3")
	e, err := New(new(board.List), config)
	require.NoError(t, err)
	require.ErrorContains(t, e.Edit(config.Board.Rect(), lacking, board.Copy), "state 3")
	requireStates(t, nil, e, config)
}

func TestStatesTakeTheirBitsAndATenth(t *testing.T) {
	for spelling, bits := range map[string]float64{"BriansBrain": 2, "LifeHistory": 3, "LifeSuper": 5, "2/2/256": 8} {
		for _, b := range []board.Board{torusOf(4096, 4096), torusOf(10001, 9999), torusOf(3000, 2000)} {
			for _, workers := range []int{1, 2, 8} {
				e, err := prepare(engine.Config{Board: b, Rule: parseRule(t, spelling), Workers: workers})
				require.NoError(t, err)
				require.LessOrEqual(t, float64(8*e.Memory())/float64(b.Width*b.Height), 1.1*bits, "%+v", e.torus.layout)
			}
		}
	}
}

func BenchmarkStates(b *testing.B) {
	const side = 4096
	for _, spelling := range []string{"Life", "StarWars", "BriansBrain", "LifeHistory", "LifeSuper", "2/2/25", "WireWorld"} {
		b.Run(spelling, func(b *testing.B) {
			config := engine.Config{Board: torusOf(side, side), Rule: parseRule(b, spelling), Workers: 1}
			states := make([]uint8, side*side)
			for i := range states {
				states[i] = uint8(rand.IntN(config.Rule.States()))
			}
			e, err := New(cellset.OfStates(config.Board.Rect(), states, false), config)
			require.NoError(b, err)
			b.Logf("%+v", e.torus.layout)
			generations := e.torus.layout.depth
			for b.Loop() {
				enginetest.Advance(b, e, generations)
			}
			b.ReportMetric(float64(b.N*generations*side*side)/float64(b.Elapsed().Nanoseconds()), "Gcell/s")
		})
	}
}
