package shape

import (
	"math"

	"github.com/life-torus/life-torus/rule"
)

// Stepper steps shapes on the infinite board. Under a rule with B0 their cells are
// those that differ from the background. It is safe for concurrent use.
type Stepper struct {
	tables       [2][rule.Neighbourhoods]bool // for even and odd generations
	orientations []Orientation
}

// NewStepper returns the Stepper for a rule.
func NewStepper(r rule.Rule) *Stepper {
	st := new(Stepper)
	even, odd := r.WithoutB0()
	for cells := range rule.Neighbourhoods {
		st.tables[0][cells] = even.Apply(cells)
		st.tables[1][cells] = odd.Apply(cells)
	}
	for o := range Orientation(orientations) {
		if st.unchangedBy(o) {
			st.orientations = append(st.orientations, o)
		}
	}
	return st
}

// Neighbour returns the bit of a rule's neighbourhood for the cell at (dx,dy) from
// its middle.
func Neighbour(dx, dy int64) int { return 1 << (4 - 3*dy - dx) }

func (st *Stepper) unchangedBy(o Orientation) bool {
	var turned [rule.Neighbourhoods]int
	for dy := int64(1); dy >= -1; dy-- {
		for dx := int64(1); dx >= -1; dx-- {
			bit, to := Neighbour(dx, dy), o.Apply(Cell{dx, dy})
			for lower := range bit {
				turned[bit|lower] = turned[lower] | Neighbour(to.X, to.Y)
			}
		}
	}
	for cells, alive := range st.tables[0] {
		if st.tables[0][turned[cells]] != alive {
			return false
		}
	}
	return true
}

// Orientations returns those in which every pattern behaves as it does unturned.
func (st *Stepper) Orientations() []Orientation { return st.orientations }

// Beat returns the number that divides every period: 2 if the background blinks,
// and otherwise 1.
func (st *Stepper) Beat() int64 {
	if st.tables[0] != st.tables[1] {
		return 2
	}
	return 1
}

// Apply returns the next state of a cell with that neighbourhood in that generation.
func (st *Stepper) Apply(neighbourhood int, generation int64) bool {
	return st.tables[generation&1][neighbourhood]
}

// Step appends to next the generation that follows s.
func (st *Stepper) Step(next, s Shape, generation int64) Shape {
	table := &st.tables[generation&1]
	var above, level, below Shape
	for y := int64(0); ; y++ {
		above, level = level, below
		if len(above)+len(level) == 0 {
			if len(s) == 0 {
				return next
			}
			y = s[0].Y - 1
		}
		n := 0
		for n < len(s) && s[n].Y == y+1 {
			n++
		}
		below, s = s[:n], s[n:]
		next = stepRow(next, y, table, [3]Shape{below, level, above})
	}
}

// stepRow appends the next generation of row y. It slides a neighbourhood eastward
// over the rows below, at and above y, and jumps the gaps.
func stepRow(next Shape, y int64, table *[rule.Neighbourhoods]bool, rows [3]Shape) Shape {
	const notEast = 0b110_110_110
	for cells, x := 0, int64(0); ; x++ {
		cells = cells << 1 & notEast
		if cells == 0 {
			x = math.MaxInt64
			for i := range rows {
				if len(rows[i]) > 0 {
					x = min(x, rows[i][0].X-1)
				}
			}
			if x == math.MaxInt64 {
				return next
			}
		}
		for i := range rows {
			if row := rows[i]; len(row) > 0 && row[0].X == x+1 {
				cells |= 1 << (3 * i)
				rows[i] = row[1:]
			}
		}
		if table[cells] {
			next = append(next, Cell{x, y})
		}
	}
}
