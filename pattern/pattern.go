// Package pattern reads and writes Life patterns: live cells with their rule
// and board. Input is recognised by its content.
package pattern

import (
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/rule"
)

// Pattern is one generation of a board, with what a file says about it.
type Pattern struct {
	Cells      board.Cells
	Board      board.Board
	Rule       rule.Rule
	Generation int64

	Name     string
	Author   string
	Comments []string

	// Layout is how the file was spelled, for Write to do likewise.
	Layout Layout
}
