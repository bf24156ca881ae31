package player

import (
	"errors"
	"fmt"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/cellset"
	"github.com/life-torus/life-torus/internal/format/contents"
	"github.com/life-torus/life-torus/pattern"
	"github.com/life-torus/life-torus/rule"
)

// The commands that make a new start, which Restart then returns to.
type (
	// Open replaces the board with a pattern, which the player takes over, and pauses.
	Open struct{ Pattern *pattern.Pattern }
	// Empty opens a pattern with no cells, on the same board and under the same rule.
	Empty struct{}
	// Configure changes the rule, and moves the cells to a board. They keep their
	// coordinates if they can, and are otherwise centred. A rule with two states drops marks.
	Configure struct {
		Rule  rule.Rule
		Board board.Board
	}
)

func (o Open) apply(p *Player) error {
	p.pause()
	p.history.opened++
	notice := FitMarks(o.Pattern, p.history.opts)
	c := startOf(o.Pattern, p.history.opened)
	c.wipes = true
	return p.restart(c, selection{}, notice)
}

// FitMarks drops p's marks if its World would, so that fronts show the rule that runs. It
// returns what to tell the user of that.
func FitMarks(p *pattern.Pattern, opts life.Options) (notice error) {
	if note := (*contents.Pattern)(p).FitMarks(opts.Chance.Random()); note != "" {
		return errors.New(note)
	}
	return nil
}

func (Empty) apply(p *Player) error {
	about := p.history.last().start.about
	return Open{&pattern.Pattern{Cells: noCells, Board: about.Board, Rule: about.Rule}}.apply(p)
}

func (c Configure) apply(p *Player) error {
	h := p.history
	if about := h.at.start.about; c.Board == about.Board && c.Rule == about.Rule {
		return nil
	}
	present, err := h.world.Copy()
	if err != nil {
		return err
	}
	hasMarks := len(cellset.UsedPlanes(present.Cells)) > 1
	present.Rule = c.Rule
	if present.Cells, err = cellset.Under(c.Rule, present.Cells); err != nil {
		return fmt.Errorf("%w; erase those cells, or clear the board", err)
	}
	placed, err := place(present, c.Board)
	if err != nil {
		return err
	}
	opened, selected := h.at.start.opened, selection{box: p.selection.box}
	if placed.Board != present.Board {
		h.opened++
		opened, selected = h.opened, selection{}
	}
	notice := FitMarks(placed, h.opts)
	start := startOf(placed, opened)
	start.wipes = hasMarks && placed.Rule.States() == 2
	start.unsaved.Store(h.at.unsaved.Load())
	return p.restart(start, selected, notice)
}

// place is pattern.Place, but centres cells that would lie outside a smaller board.
func place(p *pattern.Pattern, b board.Board) (*pattern.Pattern, error) {
	if placed, err := pattern.Place(p, b); err == nil {
		return placed, nil
	}
	// An object that a seam cuts is whole again half a lap away.
	const largestToShift = 1 << 24 // bytes
	live := cellset.Extent(p.Cells)
	across, down := Wraps(p.Board)
	var dx, dy int64
	if across && live.Width() > p.Board.Width/2 {
		dx = p.Board.Width / 2
	}
	if down && live.Height() > p.Board.Height/2 {
		dy = p.Board.Height / 2
	}
	loose := *p
	if (dx != 0 || dy != 0) && bytesOf(p.Cells) <= largestToShift {
		if moved, err := p.Shift(dx, dy); err == nil && area(cellset.Extent(moved.Cells)) < area(live) {
			loose = *moved
		}
	}
	loose.Board = board.Board{}
	return pattern.Place(&loose, b)
}

func area(r board.Rect) float64 { return float64(r.Width()) * float64(r.Height()) }

func (p *Player) restart(c *change, next selection, notice error) error {
	h := p.history
	c.selectionBefore = p.selection
	c.selectionAfter = next
	if err := h.restart(p.commandCtx, c, h.momentAt(p.goal)); err != nil {
		return err
	}
	p.selection = next
	p.failure = notice
	p.setGoal(c.generation)
	p.pace.stride = 1
	h.trim()
	return nil
}
