package kernel

import (
	"math/bits"

	"github.com/life-torus/life-torus/internal/kernel/circuit"
)

// A cell can change only if one in its neighbourhood has just done so. Under most large
// tables few have, so each row is stepped in the way that suits its number of them.
type way int

const (
	byCopying way = iota
	byLookup
	byLogic
)

// followChanges steps each run of rows that the same way suits.
func (s *States) followChanges(job *Tile) {
	// About this many gates on a vector take as long as looking up the cells around a change.
	const gatesPerChange = 300
	rowWords := s.rowWords()
	above, middle := s.countChanges(job.Cells), s.countChanges(job.Cells[rowWords:])
	first, current := 0, byCopying
	for y := range job.Rows {
		below := s.countChanges(job.Cells[(y+2)*rowWords:])
		suited := byLookup
		switch changes := above + middle + below; {
		case changes == 0:
			suited = byCopying
		case s.hasLogic() && changes*gatesPerChange > 3*len(s.logic.Gates)*s.columns:
			suited = byLogic
		}
		if suited != current {
			s.stepRun(current, job.Cells[first*rowWords:], y-first, job.Ahead)
			first, current = y, suited
		}
		above, middle = middle, below
	}
	s.stepRun(current, job.Cells[first*rowWords:], job.Rows-first, job.Ahead)
}

// countChanges returns those in the first row of cells.
func (s *States) countChanges(cells []uint64) (n int) {
	words := s.columns * s.kernel.Lanes()
	changes := cells[(s.planes-1)*words:][:words]
	if allZero(changes) {
		return 0
	}
	for _, word := range changes {
		n += bits.OnesCount64(word)
	}
	return n
}

func (s *States) stepRun(by way, cells []uint64, rows int, ahead uintptr) {
	switch {
	case rows == 0:
	case by == byCopying:
		s.copier.stepByLogic(&Tile{Cells: cells, Rows: rows, Ahead: ahead})
	case by == byLookup:
		s.lookUp(cells, rows)
	default:
		s.stepByLogic(&Tile{Cells: cells, Rows: rows, Ahead: ahead})
	}
}

// copying returns what steps the rows in which nothing changes. It only moves each cell
// up and to the left.
func (s *States) copying() *States {
	c := &States{kernel: s.kernel, planes: s.planes}
	c.logic.Inputs = circuit.StateInput(s.planes, 3, 0, 0) + 1
	for plane := range s.planes {
		c.logic.Outputs = append(c.logic.Outputs, circuit.StateInput(s.planes, 1, 1, plane))
	}
	c.Prepare(s.columns)
	return c
}
