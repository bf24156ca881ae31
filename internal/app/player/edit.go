package player

import (
	"errors"
	"fmt"
	"slices"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/pattern"
	"github.com/life-torus/life-torus/rule"
)

// Cell is a place on the board.
type Cell struct{ X, Y int64 }

// The commands that change cells. They leave a playing board playing.
type (
	// Draw makes cells alive or dead. It passes over those outside the board.
	Draw struct {
		Cells []Cell
		Alive bool
		// Continues says that the last Draw was of the same stroke, which is undone as one.
		Continues bool
	}
	// Flip inverts one cell.
	Flip Cell
	// Clear kills the cells in a rectangle.
	Clear board.Rect
	// Scatter replaces the cells in a rectangle with a soup.
	Scatter struct {
		Rect    board.Rect
		Density float64
		Seed    uint64
	}
	// Paste adds a pattern's live cells, with the top-left corner of their bounds at To.
	Paste struct {
		Cells board.Cells
		To    Cell
	}
	// Move lifts the cells in a rectangle, turns it, and adds them with its top-left corner at To.
	Move struct {
		Rect board.Rect
		Turn Turn
		To   Cell
	}
)

// The commands that make a new start, which Restart then returns to.
type (
	// Open replaces the board with a pattern, which the player keeps, and pauses.
	Open struct{ Pattern *pattern.Pattern }
	// Empty opens a pattern with no cells, on the same board and under the same rule.
	Empty struct{}
	// Configure changes the rule, and moves the cells to a board as pattern.Place does.
	Configure struct {
		Rule  rule.Rule
		Board board.Board
	}
)

var errReturning = errors.New("the board is on its way to another generation; wait, or pause it")

// edit inverts sets of cells, as one change.
func (p *Player) edit(joined bool, flips ...board.Cells) error {
	if p.returning {
		return errReturning
	}
	flips = slices.DeleteFunc(flips, func(c board.Cells) bool { return c.Bounds().Empty() })
	if len(flips) == 0 {
		return nil
	}
	if err := p.history.edit(flips, joined); err != nil {
		return err
	}
	p.goal.changes = p.history.applied // a seek goes on from the edited board
	p.revision.Add(1)
	p.counter.forget()
	return nil
}

func (d Draw) apply(p *Player) error {
	world := p.history.world
	whole := world.View().Board.Rect()
	// An edit costs the rectangle around it, so cells that lie apart are flipped apart.
	const square = 256
	squares := map[Cell][]board.Word{}
	for _, c := range d.Cells {
		if whole.Contains(c.X, c.Y) && world.Get(c.X, c.Y) != d.Alive {
			corner := Cell{c.X &^ (square - 1), c.Y &^ (square - 1)}
			squares[corner] = append(squares[corner], board.Cell(c.X, c.Y))
		}
	}
	var flips []board.Cells
	for _, words := range squares {
		flips = append(flips, board.NewList(words))
	}
	// A stroke may not have changed anything until now.
	if !d.Continues {
		p.strokeFrom = p.Revision()
	}
	return p.edit(p.Revision() > p.strokeFrom, flips...)
}

func (f Flip) apply(p *Player) error {
	return Draw{Cells: []Cell{Cell(f)}, Alive: !p.history.world.Get(f.X, f.Y)}.apply(p)
}

// Lift returns a lasting copy of view's cells in r, where they are, on the infinite board.
func Lift(view *pattern.Pattern, r board.Rect) (*pattern.Pattern, error) {
	loose := &pattern.Pattern{Cells: view.Cells, Rule: view.Rule, Generation: view.Generation}
	return loose.Crop(r.Intersect(view.Board.Rect()))
}

func (c Clear) apply(p *Player) error {
	old, err := Lift(p.history.world.View(), board.Rect(c))
	if err != nil {
		return err
	}
	return p.edit(false, old.Cells)
}

func (s Scatter) apply(p *Player) error {
	const mostCells = 1 << 28
	view := p.history.world.View()
	r := s.Rect.Intersect(view.Board.Rect())
	if r.Empty() {
		return nil
	}
	if r.Width() > mostCells/r.Height() {
		return fmt.Errorf("a random fill covers at most 2^28 cells, not %dx%d; make a soup instead",
			r.Width(), r.Height())
	}
	soup, err := life.Soup(int(r.Width()), int(r.Height()), s.Density, s.Seed)
	if err != nil {
		return err
	}
	old, err := Lift(view, r)
	if err != nil {
		return err
	}
	return p.replace(old, soup.Cells, Cell{r.MinX, r.MinY})
}

func (c Paste) apply(p *Player) error {
	r := c.Cells.Bounds()
	return p.replace(new(pattern.Pattern), c.Cells, Cell{c.To.X - r.MinX, c.To.Y - r.MinY})
}

func (m Move) apply(p *Player) error {
	view := p.history.world.View()
	r := m.Rect.Intersect(view.Board.Rect())
	old, err := Lift(view, r)
	if err != nil || old.Cells.Bounds().Empty() {
		return err
	}
	turned, err := m.Turn.within(old, r)
	if err != nil {
		return err
	}
	return p.replace(old, turned.Cells, m.To)
}

// replace kills old, which are live cells of the board, and adds cells moved by offset.
// It flips only what differs, so that an edit without effect leaves nothing to undo.
func (p *Player) replace(old *pattern.Pattern, cells board.Cells, offset Cell) error {
	view := p.history.world.View()
	parts, err := land(cells, offset.X, offset.Y, view.Board)
	if err != nil {
		return err
	}
	deaths := old
	var flips []board.Cells
	for _, part := range parts {
		under, err := Lift(view, part.Cells.Bounds())
		if err != nil {
			return err
		}
		births, err := part.Combine(under, board.AndNot)
		if err != nil {
			return err
		}
		flips = append(flips, births.Cells)
		deaths, err = deaths.Combine(part, board.AndNot)
		if err != nil {
			return err
		}
	}
	return p.edit(false, append(flips, deaths.Cells)...)
}

func (o Open) apply(p *Player) error {
	if err := p.restartFrom(o.Pattern, true); err != nil {
		return err
	}
	p.pause()
	p.MarkSaved(p.Revision())
	return nil
}

func (Empty) apply(p *Player) error {
	view := p.history.world.View()
	return Open{&pattern.Pattern{Cells: new(board.List), Board: view.Board, Rule: view.Rule}}.apply(p)
}

func (c Configure) apply(p *Player) error {
	h := p.history
	present, err := h.lastingCopy()
	if err != nil {
		return err
	}
	placed, err := pattern.Place(present, c.Board)
	if err != nil {
		return err
	}
	if placed.Board == present.Board && c.Rule == present.Rule {
		return nil
	}
	fresh := placed.Board != present.Board
	placed.Rule = c.Rule
	return p.restartFrom(placed, fresh)
}

func (p *Player) restartFrom(start *pattern.Pattern, fresh bool) error {
	if p.returning {
		return errReturning
	}
	if err := p.history.restartFrom(start, fresh); err != nil {
		return err
	}
	if p.mode == Seeking {
		p.pause()
	}
	p.pace.stride = 1
	p.revision.Add(1)
	p.counter.forget()
	return nil
}
