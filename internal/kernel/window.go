package kernel

import (
	"math/bits"
	"sync"
)

const (
	// SquareSide is the side of a Square, in cells.
	SquareSide = 24
	// WindowHalo is how far a Window reaches past the Square in its middle, and so
	// for how many generations that middle stays right.
	WindowHalo = 4
)

// Square is 24x24 cells. Each row is kept as two overlapping halves of 16 cells,
// which are what the windows to the east and west take of it:
//
//	bit       0 ....... 15   16 ...... 31
//	column    8 ....... 23    0 ...... 15
//
// They lie where those windows want them, so a window's row is the low half of
// one square's and the high half of the next one's.
type Square [SquareSide]uint32

// Row returns row y, with cell x at bit x.
func (s *Square) Row(y int) uint32 { return s[y]>>16 | s[y]<<16>>8 }

// SetRow sets row y to the low 24 bits of cells.
func (s *Square) SetRow(y int, cells uint32) { s[y] = cells>>8&0xffff | cells<<16 }

// Empty reports whether no cell is alive.
func (s *Square) Empty() bool { return *s == Square{} }

// Population returns the number of live cells.
func (s *Square) Population() (n int) {
	const once = 0xffffff00_ffffff00
	for y := 0; y < len(s); y += 4 {
		upper := uint64(s[y]) | uint64(s[y+1])<<32
		lower := uint64(s[y+2]) | uint64(s[y+3])<<32
		n += bits.OnesCount64(upper&once) + bits.OnesCount64(lower&once)
	}
	return n
}

// Sides says something of a square's east and west halves: 1 for yes, 0 for no.
type Sides struct{ East, West uint16 }

// Replace sets s to with, and returns the sides on which its first 16 rows have
// changed, and those for its last 16.
func (s *Square) Replace(with *Square) (north, south Sides) {
	var thirds [3]uint32
	for y := range 8 {
		thirds[0] |= s[y] ^ with[y]
		thirds[1] |= s[y+8] ^ with[y+8]
		thirds[2] |= s[y+16] ^ with[y+16]
	}
	*s = *with
	sides := func(differ uint32) Sides {
		return Sides{uint16((differ&0xffff + 0xffff) >> 16), uint16((differ>>16 + 0xffff) >> 16)}
	}
	return sides(thirds[0] | thirds[1]), sides(thirds[1] | thirds[2])
}

// Window is 32x32 cells for plain Go to step: cell (x,y) is bit x of row y. The
// rows' high halves can hold a second window, 32 cells to the right.
//
// Nothing is masked after a shift. What comes in at the sides is wrong, but moves
// inward by just a cell each generation.
type Window [SquareSide + 2*WindowHalo]uint64

// Join adds, at column x, the cells around the point where four squares meet.
// Each gives the 16x16 that are nearest to that point.
func (w *Window) Join(x uint, nw, ne, sw, se *Square) {
	for y := range 16 {
		w[y] |= uint64(nw[y+8]&0xffff|ne[y+8]&^0xffff) << (x % 64)
		w[y+16] |= uint64(sw[y]&0xffff|se[y]&^0xffff) << (x % 64)
	}
}

// Middle returns the square in the middle of the window at column x.
func (w *Window) Middle(x uint) (s Square) {
	for y := range s {
		s.SetRow(y, uint32(w[y+WindowHalo]>>((x+WindowHalo)%64)))
	}
	return s
}

// Step advances w, which has been stepped done times before, by a generation.
// p is the Program of its first generation.
func (w *Window) Step(done int, p *Program) {
	rows := w[done : len(w)-done]
	if p != nil {
		Generic.interpretRows(p.After(int64(done)), rows, 1)
		return
	}
	a, b := addBeside(rows[0]), addBeside(rows[1])
	for y := 3; y < len(rows); y += 2 {
		c, d := addBeside(rows[y-1]), addBeside(rows[y])
		rows[y-2], rows[y-1] = lifePair(a, b, c, d, rows[y-2], rows[y-1])
		a, b = c, d
	}
}

// windowStrip is a Window cut across into a strip for each lane.
type windowStrip struct {
	job       Strip
	cells, to [len(Window{}) + 3*MaxLanes]uint64
	hash      [MaxLanes]uint64
}

var windowStrips = sync.Pool{New: func() any {
	s := new(windowStrip)
	s.job = Strip{Left: s.cells[:], Cells: s.cells[:], Right: s.cells[:], To: s.to[:], Hash: &s.hash}
	for lane := range MaxLanes {
		s.job.LeftEdge[lane], s.job.Edge[lane], s.job.Keep[lane] = 63, 63, ^uint64(0)
	}
	return s
}}

// StepWindow is Window.Step, but runs a rule other than Life on its generated code,
// which is several times as fast.
func (k Kernel) StepWindow(w *Window, done int, p *Program) {
	if p == nil || k == Generic {
		w.Step(done, p)
		return
	}
	s := windowStrips.Get().(*windowStrip)
	defer windowStrips.Put(s)
	lanes := k.Lanes()
	rows := len(w) / lanes
	for lane := range lanes {
		for y := range rows + 2 {
			s.cells[y*lanes+lane] = w[uint(lane*rows+y-1)%uint(len(w))]
		}
	}
	s.job.Rows, s.job.Program = rows, p.After(int64(done))
	k.StepStrip(&s.job)
	for lane := range lanes {
		for y := range rows {
			w[lane*rows+y] = s.to[(y+1)*lanes+lane]
		}
	}
}

// addBeside returns the sum of each cell and the two beside it. Whether a cell
// differs from its west neighbour, shifted, is whether it does from its east one.
func addBeside(cells uint64) sum {
	west := cells << 1
	unlikeWest := west ^ cells
	unlikeEast := unlikeWest >> 1
	return sum{west ^ unlikeEast, cells ^ unlikeWest&unlikeEast}
}
