// Package contents is what a file holds, whatever its format: a Pattern, and the Style
// in which it was spelled. A reader notes the Style as a string in Pattern.Layout, so
// that the result can be written the same way.
package contents

import (
	"fmt"
	"slices"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/cellset"
	"github.com/life-torus/life-torus/rule"
)

// Pattern is the one definition of pattern.Pattern, which documents it and adds the
// public methods.
type Pattern struct {
	Cells      board.Cells
	Board      board.Board
	Rule       rule.Rule
	Generation int64

	Name     string
	Author   string
	Comments []string

	Layout string
}

// Validate returns an error if no file could give p's board and generation.
func (p *Pattern) Validate() error {
	if p.Generation < 0 || p.Generation >= board.Limit {
		return fmt.Errorf("%w: generation %d is not from 0 to below 2^62", board.ErrRange, p.Generation)
	}
	return p.Board.Validate()
}

// DropMarks puts p under the two-state rule beneath its History or Super rule, and reports
// whether it has. It does not if that would change which cells live, as a boundary does.
func (p *Pattern) DropMarks() bool {
	if !cellset.MarksAreInert(p.Rule, p.Cells) {
		return false
	}
	if p.Cells != nil {
		p.Cells = cellset.Plane(p.Cells, 0)
	}
	p.Rule = p.Rule.Base()
	return true
}

// StepsMarks reports whether an engine can keep the marks of a History or Super rule on p's board.
func (p *Pattern) StepsMarks(byChance bool) bool {
	twisted := []board.Kind{board.ShiftedTorus, board.Klein, board.CrossSurface, board.Sphere}
	return !byChance && !slices.Contains(twisted, p.Board.Kind)
}

// FitMarks drops the marks that no engine can step, and returns what to tell the user of
// that, or "" if p is as it was.
func (p *Pattern) FitMarks(byChance bool) (note string) {
	marked := p.Rule
	if p.StepsMarks(byChance) || !p.DropMarks() {
		return ""
	}
	return fmt.Sprintf("the marks of %s are dropped: only live cells are stepped on a twisted or "+
		"shifted board, or by chance", marked)
}
