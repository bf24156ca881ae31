package cli

import (
	"fmt"
	"math/big"
	"strings"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/dense"
	"github.com/life-torus/life-torus/pattern"
)

// shownCells is how many differing cells are named.
const shownCells = 5

// comparison is what diff says of one B.
type comparison struct {
	File      string          `json:"file"`
	Equal     bool            `json:"equal"`
	Differing *big.Int        `json:"differing"` // nil after an error
	First     []differingCell `json:"first,omitempty"`
	Error     string          `json:"error,omitempty"`

	remark string // on the boards' sizes, or the cells' position
}

type differingCell struct {
	X        int64 `json:"x"`
	Y        int64 `json:"y"`
	AliveInB bool  `json:"alive_in_b"`
}

func compare(a, b *pattern.Pattern) (comparison, error) {
	difference, err := a.Diff(b)
	if err != nil {
		return comparison{}, err
	}
	result := comparison{Equal: difference.None(), Differing: difference.Cells.Population()}
	for x, y := range board.Points(difference.Cells, board.Everywhere()) {
		result.First = append(result.First, differingCell{x, y, dense.Get(b.Cells, x, y)})
		if len(result.First) == shownCells {
			break
		}
	}
	if difference.Sizes {
		result.remark = fmt.Sprintf("its board is %s, not %s", b.Board, a.Board)
	} else if !result.Equal {
		result.remark = describeMove(a, b)
	}
	return result, nil
}

// alignWith returns b's cells without a board, with their top-left corner at that of a's.
func alignWith(a, b *pattern.Pattern) (*pattern.Pattern, error) {
	to, from := a.Cells.Bounds(), b.Cells.Bounds()
	return (&pattern.Pattern{Cells: b.Cells}).Shift(to.MinX-from.MinX, to.MinY-from.MinY)
}

// describeMove says so if b is a in another place, as after a format without a position.
func describeMove(a, b *pattern.Pattern) string {
	to, from := b.Cells.Bounds(), a.Cells.Bounds()
	if to.Width() != from.Width() || to.Height() != from.Height() || to == from {
		return ""
	}
	aligned, err := alignWith(a, b)
	if err != nil || !aligned.Equal(&pattern.Pattern{Cells: a.Cells}) {
		return ""
	}
	return fmt.Sprintf("the same shape, moved by (%d,%d), which --ignore-position accepts",
		to.MinX-from.MinX, to.MinY-from.MinY)
}

func (c comparison) inWords() string {
	switch {
	case c.Error != "":
		return "could not be compared"
	case c.Equal:
		return "same"
	}
	var parts, cells []string
	if c.remark != "" {
		parts = append(parts, c.remark)
	}
	for _, cell := range c.First {
		state := "alive"
		if cell.AliveInB {
			state = "dead"
		}
		cells = append(cells, fmt.Sprintf("(%d,%d) should be %s", cell.X, cell.Y, state))
	}
	if c.Differing.Cmp(big.NewInt(shownCells)) > 0 {
		cells = append(cells, "...")
	}
	if len(cells) == 1 {
		parts = append(parts, "1 cell differs: (x,y) = "+cells[0])
	} else if len(cells) > 1 {
		parts = append(parts, fmt.Sprintf("%s cells differ: (x,y) = %s", c.Differing, strings.Join(cells, ", ")))
	}
	return strings.Join(parts, "; ")
}
