package player

import (
	"context"
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/soup"
	"github.com/life-torus/life-torus/internal/testkit/property"
	"github.com/life-torus/life-torus/internal/testkit/reference"
	"github.com/life-torus/life-torus/pattern"
	"github.com/life-torus/life-torus/rule"
)

// state is a board, as the reference sees it.
type state struct {
	live       reference.Set
	rule       rule.Rule
	generation int64
}

// model is a history that keeps every board whole.
type model struct {
	board   board.Board
	now     state
	befores []state // each change
	afters  []state // the start, and then each change
	starts  []int   // for each of afters, the index of its start
	applied int
}

func (m *model) change(after state, start bool) {
	if !start && maps.Equal(after.live, m.now.live) {
		return
	}
	m.befores = append(m.befores[:m.applied], m.now)
	m.applied++
	m.afters = append(m.afters[:m.applied], after)
	m.starts = append(m.starts[:m.applied], m.starts[m.applied-1])
	if start {
		m.starts[m.applied] = m.applied
	}
	m.now = after
}

func (m *model) first() int64 { return m.afters[m.starts[m.applied]].generation }

func (m *model) goTo(generation int64) {
	for m.afters[m.applied].generation > generation {
		m.applied--
	}
	from := m.afters[m.applied]
	live := reference.Step(from.live, m.board, from.rule, int(generation-from.generation))
	m.now = state{live, from.rule, generation}
}

// edit kills the cells in r, and then adds others. It reports whether they fit.
func (m *model) edit(r board.Rect, added []reference.Point) bool {
	after := m.now
	after.live = maps.Clone(m.now.live)
	maps.DeleteFunc(after.live, func(c reference.Point, _ bool) bool { return r.Contains(c.X, c.Y) })
	for _, c := range added {
		if m.board.Kind == board.Torus {
			c = reference.Point{X: c.X % m.board.Width, Y: c.Y % m.board.Height}
		}
		if !m.board.Rect().Contains(c.X, c.Y) {
			return false
		}
		after.live[c] = true
	}
	m.change(after, false)
	return true
}

// turned returns where m takes the live cells.
func turned(live reference.Set, m Move) (cells []reference.Point) {
	for c := range live {
		if !m.Rect.Contains(c.X, c.Y) {
			continue
		}
		x, y, width, height := c.X-m.Rect.MinX, c.Y-m.Rect.MinY, m.Rect.Width(), m.Rect.Height()
		if m.Turn.Mirror {
			x = width - 1 - x
		}
		for range m.Turn.Quarters & 3 {
			x, y, width, height = height-1-y, x, height, width
		}
		cells = append(cells, reference.Point{X: m.To.X + x, Y: m.To.Y + y})
	}
	return cells
}

// obeyAll carries out a command, and the seek that it starts.
func obeyAll(p *Player, c Command) error {
	err := c.apply(p)
	for p.mode == Seeking {
		p.seek(p.ctx)
	}
	return err
}

func TestHistoryAgreesWithOneThatKeepsEverything(t *testing.T) {
	const side = 20
	torus := board.Board{Kind: board.Torus, Width: side, Height: side}
	plane := board.Board{Kind: board.Plane, Width: side, Height: side}
	highLife, err := rule.Parse("B36/S23")
	require.NoError(t, err)
	glider := reference.Draw(0, 0, ".O.", "..O", "OOO")
	type setting struct {
		board  board.Board
		engine string
	}
	settings := []setting{{torus, "tiles"}, {plane, "sparse"}, {torus, ""}, {engine: "hashlife"}, {}}

	property.Check(t, func(t *rapid.T) {
		s := rapid.SampledFrom(settings).Draw(t, "setting")
		first := &pattern.Pattern{Cells: glider.Cells(), Board: s.board, Generation: 3}
		p, err := New(Options{Pattern: first, Engine: life.Options{Engine: s.engine}})
		require.NoError(t, err)
		defer func() { p.history.world.Close() }()
		p.ctx = t.Context()
		m := &model{board: s.board, now: state{live: glider, generation: 3}, starts: []int{0}}
		m.afters = []state{m.now}

		cell := func() Cell {
			return Cell{rapid.Int64Range(0, side-1).Draw(t, "x"), rapid.Int64Range(0, side-1).Draw(t, "y")}
		}
		rect := func() board.Rect {
			a, b := cell(), cell()
			return board.Cell(a.X, a.Y).Bounds().Union(board.Cell(b.X, b.Y).Bounds())
		}
		expect := func(succeeds bool, c Command) {
			err := obeyAll(p, c)
			require.Equal(t, succeeds, err == nil, "%#v: %v", c, err)
		}
		t.Repeat(map[string]func(*rapid.T){
			"seek": func(t *rapid.T) {
				by := rapid.Int64Range(-8, 8).Draw(t, "by")
				possible := m.now.generation+by >= m.first()
				if possible {
					m.goTo(m.now.generation + by)
				}
				expect(possible, Seek{Generation: by, Relative: true})
			},
			"restart": func(*rapid.T) {
				m.goTo(m.first())
				expect(true, Restart{})
			},
			"copy": func(*rapid.T) { p.history.takeCopy(p.ctx) },
			"undo": func(*rapid.T) {
				expect(m.applied > 0, Undo{})
				if m.applied > 0 {
					m.applied--
					m.now = m.befores[m.applied]
				}
			},
			"redo": func(*rapid.T) {
				expect(m.applied < len(m.befores), Redo{})
				if m.applied < len(m.befores) {
					m.applied++
					m.now = m.afters[m.applied]
				}
			},
			"draw": func(*rapid.T) {
				c := cell()
				expect(m.edit(board.Rect{}, []reference.Point{{X: c.X, Y: c.Y}}), Draw{Cells: []Cell{c}, Alive: true})
			},
			"clear": func(*rapid.T) {
				r := rect()
				expect(m.edit(r, nil), Clear(r))
			},
			"scatter": func(t *rapid.T) {
				r := rect()
				cells, err := soup.New(int(r.Width()), int(r.Height()), 0.4, 7)
				require.NoError(t, err)
				added := turned(reference.Of(cells), Move{Rect: torus.Rect(), To: Cell{r.MinX, r.MinY}})
				expect(m.edit(r, added), Scatter{r, 0.4, 7})
			},
			"paste": func(*rapid.T) {
				to := cell()
				added := turned(glider, Move{Rect: torus.Rect(), To: to})
				expect(m.edit(board.Rect{}, added), Paste{glider.Cells(), to})
			},
			"move": func(t *rapid.T) {
				turn := Turn{rapid.Bool().Draw(t, "mirror"), rapid.IntRange(-1, 3).Draw(t, "quarters")}
				move := Move{rect(), turn, cell()}
				expect(m.edit(move.Rect, turned(m.now.live, move)), move)
			},
			"open": func(*rapid.T) {
				m.change(m.afters[0], true)
				expect(true, Open{first})
			},
			"rule": func(*rapid.T) {
				if m.now.rule != highLife {
					m.change(state{m.now.live, highLife, m.now.generation}, true)
				}
				expect(true, Configure{highLife, s.board})
			},
			"": func(t *rapid.T) {
				view := p.history.world.View()
				require.Equal(t, m.now, state{reference.Of(view.Cells), view.Rule, view.Generation})
			},
		})
	})
}

func stillPlayer(t *testing.T, first *pattern.Pattern) *Player {
	p, err := New(Options{Pattern: first})
	require.NoError(t, err)
	p.ctx = t.Context()
	return p
}

func TestAStrokeIsUndoneAsOne(t *testing.T) {
	block := reference.Draw(0, 0, "OO", "OO")
	p := stillPlayer(t, new(pattern.Pattern))
	for _, c := range []Command{
		Paste{Cells: block.Cells()},
		Draw{Cells: []Cell{{0, 0}}, Alive: true}, // it changes nothing
		Draw{Cells: []Cell{{9, 0}, {10, 0}, {11, 0}}, Alive: true, Continues: true},
		Step{},
		Draw{Cells: []Cell{{20, 0}}, Alive: true, Continues: true},
		Undo{},
	} {
		require.NoError(t, obeyAll(p, c))
	}
	assert.Equal(t, block, reference.Of(p.history.world.Cells()))
	assert.Equal(t, moment{1, 0}, p.history.now())
	require.NoError(t, obeyAll(p, Redo{}))
	assert.EqualValues(t, 8, p.history.world.Cells().Population().Int64())
}

func TestAnEditWithoutEffectLeavesNothingToUndo(t *testing.T) {
	square := board.Rect{MaxX: 2, MaxY: 2}
	block := reference.Draw(0, 0, "OO", "OO").Cells()
	for _, c := range []Command{
		Scatter{Rect: square, Density: 1},
		Move{Rect: square},
		Move{Rect: square, Turn: Turn{Quarters: 1}},
		Paste{Cells: block},
		Clear{MinX: 5, MaxX: 9, MaxY: 9},
	} {
		p := stillPlayer(t, &pattern.Pattern{Cells: block})
		require.NoError(t, obeyAll(p, c))
		assert.ErrorContains(t, obeyAll(p, Undo{}), "nothing to undo", "%#v", c)
	}
}

func TestAFrameDuringARedoLeavesNoWrongPopulation(t *testing.T) {
	p := stillPlayer(t, new(pattern.Pattern))
	population := func() int64 { return p.status(p.history.world.View(), thorough).Population.Int64() }
	require.NoError(t, obeyAll(p, Flip{}))
	require.NoError(t, obeyAll(p, Undo{}))

	outOfTime, cancel := context.WithCancel(t.Context())
	cancel()
	p.ctx = outOfTime
	require.NoError(t, Redo{}.apply(p))
	require.EqualValues(t, 0, population())
	for p.mode == Seeking {
		p.seek(t.Context())
	}
	assert.EqualValues(t, 1, population())
}

func TestTheHistoryKeepsToItsBudget(t *testing.T) {
	const side, budget = 64, 10_000
	first, err := life.Soup(side, side, 0.5, 1)
	require.NoError(t, err)
	p := stillPlayer(t, first)
	h := p.history
	h.budget = budget
	var before []reference.Set
	for i := range 200 {
		require.NoError(t, obeyAll(p, Step{}))
		if i%2 == 0 && i < 100 {
			h.takeCopy(p.ctx)
		}
		before = append(before, reference.Of(h.world.Cells()))
		require.NoError(t, obeyAll(p, Scatter{board.Rect{MaxX: 16, MaxY: 16}, 0.5, uint64(i)}))
		require.LessOrEqual(t, h.copiesBytes(), int64(budget))
		require.LessOrEqual(t, h.logBytes()-h.log[h.applied-1].bytes, int64(budget))
	}
	require.NotEmpty(t, h.log)
	for _, want := range slices.Backward(before[len(before)-len(h.log):]) {
		require.NoError(t, obeyAll(p, Undo{}))
		require.Equal(t, want, reference.Of(h.world.Cells()))
	}
	assert.ErrorContains(t, obeyAll(p, Undo{}), "nothing to undo")
}
