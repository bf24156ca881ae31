package infinite

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/cellset"
	"github.com/life-torus/life-torus/internal/kernel"
)

const (
	// isolation is how far from an island's first cell there must be no cell of
	// anything else. It keeps the windows of loaded tiles clear of its box.
	isolation = side + 2*halo + 2*boxSide
	// islandCells is the mean population of a tile up to which islands are likely.
	islandCells = 8
	// mostShapes bounds the time and memory spent on histories.
	mostShapes = 1 << 12
)

// fewestIslands is the number of loaded tiles from which it pays to look for
// islands. Tests lower it.
var fewestIslands = 1024

// survey finds the islands among cells that are being loaded, and puts the rest in
// tiles. It holds three bands of words, and looks at the middle one.
type survey struct {
	e      *Engine
	bands  [3][]surveyed // each by X
	last   int64         // the number of the last band
	shapes map[box]uint32
	rest   []board.Word
}

type surveyed struct {
	board.Word
	unclaimed uint64 // the cells that are in no island
}

// loadScattered loads cells with room for that many islands.
func (e *Engine) loadScattered(cells board.Cells, room int) error {
	e.islands = islands{list: make([]island, 0, room), histories: make([]history, 1)}
	e.otherBytes = int64(room) * islandBytes
	e.reserve(spareTiles, regionsOver(0, 1), 0)
	s := survey{e: e, last: -board.Limit >> bandShift, shapes: map[box]uint32{}}
	for words := range cells.Words(board.Everywhere()) {
		for _, w := range words {
			s.moveTo(w.Y >> bandShift)
			s.bands[2] = append(s.bands[2], surveyed{w, w.Bits})
		}
		if err := s.loadRest(); err != nil {
			return err
		}
	}
	s.moveTo(s.last + int64(len(s.bands)))
	return s.loadRest()
}

func (s *survey) loadRest() error {
	rest := s.rest
	s.rest = s.rest[:0]
	return s.e.addWords(rest)
}

// moveTo makes that band the last of the three.
func (s *survey) moveTo(band int64) {
	for range min(band-s.last, int64(len(s.bands))) {
		slices.SortFunc(s.bands[2], func(a, b surveyed) int { return cmp.Compare(a.X, b.X) })
		s.findIslands()
		for _, w := range s.bands[0] {
			if w.unclaimed != 0 {
				s.rest = append(s.rest, board.Word{X: w.X, Y: w.Y, Bits: w.unclaimed})
			}
		}
		s.bands = [3][]surveyed{s.bands[1], s.bands[2], s.bands[0][:0]}
	}
	s.last = band
}

// findIslands tries the cells of the middle band.
func (s *survey) findIslands() {
	ahead := s.bands
	for i := range s.bands[1] {
		w := &s.bands[1][i]
		var near [3][]surveyed // the words within one of w, across
		for band, words := range ahead {
			for len(words) > 0 && words[0].X < w.X-64 {
				words = words[1:]
			}
			n := 0
			for n < len(words) && words[n].X <= w.X+64 {
				n++
			}
			ahead[band], near[band] = words, words[:n]
		}
		for more := true; more && w.unclaimed != 0; {
			more = s.claim(w, &near)
		}
	}
}

// claim makes an island of the cells around the first that anchor has unclaimed, and
// reports whether it could.
func (s *survey) claim(anchor *surveyed, near *[3][]surveyed) bool {
	all := &s.e.islands
	x := anchor.X + int64(bits.TrailingZeros64(anchor.unclaimed))
	around := cellset.Grown(board.Rect{MinX: x, MinY: anchor.Y, MaxX: x + 1, MaxY: anchor.Y + 1}, isolation)
	if !around.In(s.e.board.Rect()) || len(all.list) == cap(all.list) {
		return false
	}
	var bounds board.Rect
	for _, words := range near {
		for _, w := range words {
			bounds = bounds.Union(w.Clip(around).Bounds())
			if bounds.Width() > boxSide || bounds.Height() > boxSide {
				return false
			}
		}
	}
	left, top := bounds.MinX-(boxSide-bounds.Width())/2, bounds.MinY-(boxSide-bounds.Height())/2
	var shape box
	for _, words := range near {
		for _, w := range words {
			for rest := w.Clip(around).Bits; rest != 0; rest &= rest - 1 {
				shape |= 1 << (boxSide*(w.Y-top) + w.X + int64(bits.TrailingZeros64(rest)) - left)
			}
		}
	}
	found := island{place{anchor.X, anchor.Y}, s.historyOf(shape), int8(left - anchor.X), int8(top - anchor.Y)}
	if found.history == 0 {
		return false
	}
	for _, words := range near {
		for i := range words {
			words[i].unclaimed &^= words[i].Clip(around).Bits
		}
	}
	all.list = append(all.list, found)
	all.tally(found, 1)
	return true
}

// historyOf returns the number of a shape's history, or 0 if it cannot be an island.
func (s *survey) historyOf(shape box) uint32 {
	number, known := s.shapes[shape]
	if known || len(s.shapes) == mostShapes {
		return number
	}
	if h, ok := follow(shape, s.e.program); ok {
		all := &s.e.islands
		number = uint32(len(all.histories))
		all.histories = append(all.histories, h)
	}
	s.shapes[shape] = number
	return number
}

// follow returns a shape's history, and whether it stays in its box and ends in a cycle.
func follow(shape box, program *kernel.Program) (h history, ok bool) {
	const margin = 8 // between the box and the window's edge
	inWindow := func(cells box) (w kernel.Window) {
		for y := range int64(boxSide) {
			w[margin+y] = cells.row(y) << margin
		}
		return w
	}
	for phase := range h {
		h[phase] = shape
		w := inWindow(shape)
		w.Step(0, program.After(int64(phase)))
		shape = 0
		for y := range boxSide {
			shape |= box(uint8(w[margin+y]>>margin)) << (boxSide * y)
		}
		if w != inWindow(shape) {
			return h, false
		}
	}
	return h, shape == h[period]
}
