package infinite

import (
	"cmp"
	"iter"
	"math/bits"
	"slices"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/cellset"
)

const (
	// boxSide is the side of the box that an island never leaves.
	boxSide = 8
	// phases is the generations that describe an island: a period that may lead
	// into a cycle, and a period of that cycle.
	phases = 2 * period
	// islandBytes is what an island costs.
	islandBytes = 24
	// bandShift is the log of the height of the bands in which islands are listed.
	bandShift = 6
)

// box is boxSide x boxSide cells: (x,y) is bit boxSide*y+x.
type box uint64

func (b box) row(y int64) uint64 { return uint64(b) >> (boxSide * y) & (1<<boxSide - 1) }

// history is an island's cells in each phase.
type history [phases]box

// island is a few loaded cells, far from any others, whose whole future is known.
type island struct {
	anchor  place  // of one of its words when it was loaded
	history uint32 // 0, the empty one, once it has moved into tiles
	dx, dy  int8   // from anchor to the box
}

func (i island) box() board.Rect {
	x, y := i.anchor.x+int64(i.dx), i.anchor.y+int64(i.dy)
	return board.Rect{MinX: x, MinY: y, MaxX: x + boxSide, MaxY: y + boxSide}
}

// islands keeps scattered cells out of tiles, which would cost some twenty times the
// memory. No tile's window overlaps an island for longer than it takes to move that
// island into tiles, and that happens before the next generation is looked at.
type islands struct {
	list       []island // by band, and then by x, of their anchors
	histories  []history
	population [phases]int64
	phase      int // of the layer that holds the board
}

// after returns the phase that many generations after the layer that holds the board.
func (s *islands) after(generations int64) int {
	if generations < int64(phases-s.phase) {
		return s.phase + int(generations)
	}
	return period + (s.phase+int(generations%period))%period
}

// tally adds an island's cells to the population, or with a sign of -1 removes them.
func (s *islands) tally(i island, sign int64) {
	for phase, cells := range &s.histories[i.history] {
		s.population[phase] += sign * int64(bits.OnesCount64(uint64(cells)))
	}
}

// within yields the numbers of the islands whose boxes overlap r, in order.
func (s *islands) within(r board.Rect) iter.Seq[int] {
	return func(yield func(int) bool) {
		if len(s.list) == 0 || r.Empty() {
			return
		}
		anchors := cellset.Grown(r.Intersect(board.Everywhere()), boxSide)
		anchors.MinX -= 64
		for i := s.search(anchors.MinY>>bandShift, anchors.MinX); i < len(s.list); {
			switch anchor := s.list[i].anchor; {
			case anchor.y>>bandShift > anchors.MaxY>>bandShift:
				return
			case anchor.x < anchors.MinX:
				i = s.search(anchor.y>>bandShift, anchors.MinX)
			case anchor.x >= anchors.MaxX:
				i = s.search(anchor.y>>bandShift+1, anchors.MinX)
			default:
				if s.list[i].history != 0 && !s.list[i].box().Intersect(r).Empty() && !yield(i) {
					return
				}
				i++
			}
		}
	}
}

// search returns the number of the first island from x on in a band, or after it.
func (s *islands) search(band, x int64) int {
	i, _ := slices.BinarySearchFunc(s.list, x, func(i island, x int64) int {
		return cmp.Or(cmp.Compare(i.anchor.y>>bandShift, band), cmp.Compare(i.anchor.x, x))
	})
	return i
}

// appendWords appends an island's cells in a phase.
func (s *islands) appendWords(words []board.Word, i island, phase int) []board.Word {
	cells, r := s.histories[i.history][phase], i.box()
	x, shift := r.MinX&^63, r.MinX&63
	for y := range int64(boxSide) {
		if west := cells.row(y) << shift; west != 0 {
			words = append(words, board.Word{X: x, Y: r.MinY + y, Bits: west})
		}
		if east := cells.row(y) >> (64 - shift); east != 0 {
			words = append(words, board.Word{X: x + 64, Y: r.MinY + y, Bits: east})
		}
	}
	return words
}

// words yields the cells, in a phase, of the islands that overlap r. They come in
// reading order, but are not clipped, and two may share a position.
func (s *islands) words(r board.Rect, phase int) iter.Seq[board.Word] {
	return func(yield func(board.Word) bool) {
		if s.population[phase] == 0 {
			return
		}
		var pending []board.Word
		yieldAbove := func(y int64) bool {
			slices.SortFunc(pending, compareWords)
			n := 0
			for ; n < len(pending) && pending[n].Y < y; n++ {
				if !yield(pending[n]) {
					return false
				}
			}
			pending = slices.Delete(pending, 0, n)
			return true
		}
		top := -board.Limit // of the last island's band
		for i := range s.within(r) {
			if y := s.list[i].anchor.y >> bandShift << bandShift; y > top {
				top = y
				if !yieldAbove(top - boxSide) {
					return
				}
			}
			pending = s.appendWords(pending, s.list[i], phase)
		}
		yieldAbove(board.Limit)
	}
}

// bounds returns the least rectangle around the islands' cells in a phase.
func (s *islands) bounds(phase int) (bounds board.Rect) {
	if s.population[phase] == 0 {
		return bounds
	}
	var words []board.Word
	for _, i := range s.list {
		if i.box().In(bounds) {
			continue
		}
		words = s.appendWords(words[:0], i, phase)
		for _, w := range words {
			bounds = bounds.Union(w.Bounds())
		}
	}
	return bounds
}

// islandPhase returns the phase of the islands in the current generation.
func (e *Engine) islandPhase() int { return e.islands.after(int64(e.lead)) }

// moveIntoTiles ends the islands of those numbers, which may repeat, or after an
// error none of them.
func (e *Engine) moveIntoTiles(numbers []int) error {
	s := &e.islands
	slices.Sort(numbers)
	numbers = slices.Compact(slices.Clone(numbers))
	ps := newPieces(view{e}.shown())
	var words []board.Word
	for _, i := range numbers {
		words = s.appendWords(words[:0], s.list[i], e.islandPhase())
		ps.addWords(words)
	}
	if err := e.flip(ps.list); err != nil {
		return err
	}
	for _, i := range numbers {
		s.tally(s.list[i], -1)
		s.list[i].history = 0
	}
	return nil
}

// reachIslands moves into tiles the islands that new tiles have reached, and those
// that their own tiles then reach.
func (e *Engine) reachIslands() error {
	for {
		for _, o := range e.owners {
			e.reached = append(e.reached, o.reached...)
			o.reached = o.reached[:0]
		}
		if len(e.reached) == 0 {
			break
		}
		reached := e.reached
		e.reached = nil
		if err := e.moveIntoTiles(reached); err != nil {
			e.reached = append(e.reached, reached...)
			return err
		}
	}
	if e.islands.list != nil && e.islands.areGone(e.lead) {
		e.islands = islands{}
		e.otherBytes = 0
	}
	return nil
}

// areGone reports whether no island has a live cell, that many generations after
// the layer that holds the board. Then none ever will.
func (s *islands) areGone(lead int) bool { return s.population[s.after(int64(lead))] == 0 }
