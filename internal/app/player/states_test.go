package player

import (
	"errors"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/cellset"
	"github.com/life-torus/life-torus/internal/format/flagval"
	"github.com/life-torus/life-torus/internal/testkit/reference"
	"github.com/life-torus/life-torus/pattern"
	"github.com/life-torus/life-torus/rule"
)

func named(t *testing.T, name string) rule.Rule {
	r, err := rule.Parse(name)
	require.NoError(t, err)
	return r
}

func statesOf(cells board.Cells) reference.States {
	states := reference.States{}
	for x, y := range board.Points(cellset.Occupied(cells), board.Everywhere()) {
		states[reference.Point{X: x, Y: y}] = cellset.StateAt(cells, x, y)
	}
	return states
}

// drawn returns the cells of rows of digits.
func drawn(left, top int64, rows ...string) reference.States {
	states := reference.States{}
	for y, row := range rows {
		for x, digit := range []byte(row) {
			if digit != '.' {
				states[reference.Point{X: left + int64(x), Y: top + int64(y)}] = digit - '0'
			}
		}
	}
	return states
}

func drawing(states reference.States) (commands []Command) {
	for c, state := range states {
		commands = append(commands, Draw{Cells: []Cell{{c.X, c.Y}}, State: state, Stroke: 1})
	}
	return commands
}

func TestStatesSurviveEveryEditAndItsUndoing(t *testing.T) {
	for _, name := range []string{"LifeHistory", "StarWars", "WireWorld"} {
		for _, b := range []board.Board{{}, {Kind: board.Torus, Width: 12, Height: 12}} {
			r := named(t, name)
			p := stillPlayer(t, &pattern.Pattern{Rule: r, Board: b})
			var boards []reference.States
			expect := func(want reference.States, commands ...Command) {
				t.Helper()
				finish(t, p, commands...)
				require.NoError(t, p.failure)
				require.Equal(t, want, statesOf(p.history.world.Cells()), "%s on %s", name, b)
				boards = append(boards, want)
			}
			first := drawn(1, 1, "213.3", "2...2")
			expect(first, drawing(first)...)
			expect(drawn(1, 1, "..213", "..2.2"), Select{MinX: 1, MinY: 1, MaxX: 4, MaxY: 3}, Move{DX: 2})
			expect(drawn(1, 1, "...213", "...22"), Move{DX: 1})
			expect(drawn(1, 1, "....3312", "....2..2"), Move{Turn: Turn{Mirror: true}, DX: 2})
			var clip board.Cells
			expect(drawn(1, 1, "....3", "....2"), Cut(func(v View) error {
				selected, err := v.Selected()
				clip = selected.Cells
				return err
			}))
			expect(drawn(1, 1, "..312", "....2"), Paste{clip, Cell{3, 1}})
			expect(drawn(1, 1, "..332", "....2"), Flip{Cell{4, 1}, 3})
			last := drawn(1, 1, "..332")
			expect(last, Flip{Cell{5, 2}, 2})
			edits := len(boards)

			expect(reference.StepStates(last, b, r, 0, 3), Seek{Generation: 3})
			expect(last, Restart{})
			for _, want := range slices.Backward(slices.Clone(boards[:edits-1])) {
				expect(want, Undo{})
			}
			expect(last, append([]Command{Step{}, Restart{}}, slices.Repeat([]Command{Redo{}}, edits-1)...)...)
			assert.ErrorIs(t, Flip{State: 200}.apply(p), errors.ErrUnsupported)
		}
	}
}

func TestAChangeOfRuleLosesNoState(t *testing.T) {
	t.Chdir(t.TempDir())
	p := stillPlayer(t, &pattern.Pattern{Rule: named(t, "LifeHistory")})
	marked := drawn(0, 0, "1234")
	finish(t, p, drawing(marked)...)
	assert.ErrorContains(t, Configure{Rule: named(t, "StarWars")}.apply(p), "a cell is in state 4")
	finish(t, p, Configure{Rule: named(t, "LifeSuper")})
	assert.Equal(t, marked, statesOf(p.history.world.Cells()))
	finish(t, p, Configure{})
	assert.Equal(t, drawn(0, 0, "1.1"), statesOf(p.history.world.Cells()))

	require.NoError(t, p.Rescue(func(string) {}))
	files, err := os.ReadDir(".")
	require.NoError(t, err)
	var rescued []reference.States
	for _, file := range files {
		saved, err := life.Load(file.Name())
		require.NoError(t, err)
		assert.Contains(t, file.Name(), ".rle")
		rescued = append(rescued, statesOf(saved.Cells))
	}
	assert.ElementsMatch(t, []reference.States{marked, drawn(0, 0, "1.1")}, rescued)
}

func TestAShipIsFoundAmongMarks(t *testing.T) {
	seen := board.Rect{MinX: -20, MinY: -20, MaxX: 40, MaxY: 40}
	p, w := play(t, Options{Pattern: &pattern.Pattern{Cells: glider.Cells(), Rule: named(t, "LifeHistory")}}, fixed{rect: seen})
	require.NoError(t, p.Do(t.Context(), Seek{Generation: 20}))
	f := w.frameWhere(func(f *Frame) bool { return f.Generation == 20 })
	shown := reference.States{}
	for i, state := range f.Patches[0].Levels {
		if state != 0 {
			shown[reference.Point{X: seen.MinX + int64(i)%seen.Width(), Y: seen.MinY + int64(i)/seen.Width()}] = state
		}
	}
	assert.Equal(t, reference.StepStates(glider.States(), board.Board{}, f.Start.Rule, 0, 20), shown)
	ship, err := p.FindShip(t.Context(), seen, Cell{})
	require.NoError(t, err)
	assert.Equal(t, "glider", ship.Name)
}

func TestMarksThatCannotBeSteppedAreDroppedAndTold(t *testing.T) {
	history := named(t, "LifeHistory")
	klein, err := flagval.Board("klein:12x12")
	require.NoError(t, err)
	p := stillPlayer(t, &pattern.Pattern{Rule: history})
	marked := drawn(0, 0, "1234")
	finish(t, p, drawing(marked)...)
	for _, c := range []Command{Configure{history, klein}, Open{&pattern.Pattern{Rule: history, Board: klein}}} {
		finish(t, p, c)
		status := p.status(p.view(), thorough)
		assert.Equal(t, rule.Rule{}, status.Start.Rule)
		assert.ErrorContains(t, status.Failure, "the marks of LifeHistory are dropped")
		finish(t, p, Undo{})
		assert.Equal(t, marked, statesOf(p.history.world.Cells()))
	}
}
