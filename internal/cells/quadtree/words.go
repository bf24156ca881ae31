package quadtree

import (
	"iter"

	"github.com/life-torus/life-torus/board"
)

const (
	batchWords = 512
	// longestStrip bounds the memory of Words: a tree of a few nodes can have
	// 2^58 leaves side by side.
	longestStrip = 1 << 14
)

// Words implements board.Cells. It cuts the tree into horizontal strips, and
// halves those that hold anything until they are one leaf high.
func (t *Tree) Words(r board.Rect) iter.Seq[[]board.Word] {
	return func(yield func([]board.Word) bool) {
		if r.Empty() {
			return
		}
		s := scanner{store: t.store, region: r, yield: yield}
		q := t.quarters()
		for _, half := range [2][]square{q[:2], q[2:]} {
			if !s.scan(half, half[0].level, half[0].y) {
				return
			}
		}
		if len(s.batch) > 0 {
			yield(s.batch)
		}
	}
}

// scanner is the state of one call of Words.
type scanner struct {
	store  *Store
	region board.Rect
	yield  func([]board.Word) bool
	batch  []board.Word
	strips [MaxLevel][]square // a buffer for each level
	// barren is the large nodes in which the current search has found nothing,
	// which it may meet 2^50 times more. found counts what it has found.
	barren map[ID]bool
	found  int
}

// scan yields the 2^level rows from y, which run through squares. Like all the
// scanner's methods it returns false to stop.
func (s *scanner) scan(squares []square, level int, y int64) bool {
	if y >= s.region.MaxY || y+1<<level <= s.region.MinY {
		return true
	}
	// A strip too long to list is found again from the larger squares each time.
	strip := s.strips[level][:0]
	s.barren = nil
	listed := s.visit(squares, level, y, func(q square) bool {
		s.found++
		strip = append(strip, q)
		return len(strip) < longestStrip
	})
	s.strips[level] = strip
	if listed {
		squares = strip
	}
	switch {
	case len(squares) == 0:
		return true
	case level > LeafLevel:
		return s.scan(squares, level-1, y) && s.scan(squares, level-1, y+1<<(level-1))
	}
	for row := max(y, s.region.MinY); row < min(y+leafSide, s.region.MaxY); row++ {
		s.barren = nil
		if !s.visit(squares, level, y, func(q square) bool { return s.addRow(q, row) }) {
			return false
		}
	}
	return true
}

// visit calls do, from left to right, for the live squares of that level and top
// row that lie within squares and meet the region's columns.
func (s *scanner) visit(squares []square, level int, y int64, do func(square) bool) bool {
	for _, q := range squares {
		switch {
		case q.id == 0 || q.x >= s.region.MaxX || q.x+1<<q.level <= s.region.MinX:
		case q.level == level:
			if !do(q) {
				return false
			}
		case !s.open(q, level, y, do):
			return false
		}
	}
	return true
}

// open is visit for the kids of q.
func (s *scanner) open(q square, level int, y int64, do func(square) bool) bool {
	const smallLevels = 6 // above the strip's, up to which a search is quicker than a look-up
	large := q.level > level+smallLevels && q.x >= s.region.MinX && q.x+1<<q.level <= s.region.MaxX
	if large && s.barren[q.id] {
		return true
	}
	kids := &s.store.Branch(q.id).Kids
	west := int((y-q.y)>>(q.level-1)) * SW // the place of the first kid that row y runs through
	pair := [2]square{q.quarter(west, kids[west]), q.quarter(west+1, kids[west+1])}
	before := s.found
	more := s.visit(pair[:], level, y, do)
	if large && s.found == before {
		if s.barren == nil {
			s.barren = map[ID]bool{}
		}
		s.barren[q.id] = true
	}
	return more
}

// addRow adds row y of a leaf, which may straddle two words.
func (s *scanner) addRow(q square, y int64) bool {
	row := s.store.Leaf(q.id).row(int(y - q.y))
	if row == 0 {
		return true
	}
	s.found++
	x, shift := q.x&^63, q.x&63
	return s.add(board.Word{X: x, Y: y, Bits: row << shift}) &&
		(shift <= 64-leafSide || s.add(board.Word{X: x + 64, Y: y, Bits: row >> (64 - shift)}))
}

func (s *scanner) add(w board.Word) bool {
	if w = w.Clip(s.region); w.Bits == 0 {
		return true
	}
	if n := len(s.batch); n > 0 && s.batch[n-1].X == w.X && s.batch[n-1].Y == w.Y {
		s.batch[n-1].Bits |= w.Bits
		return true
	}
	if len(s.batch) == batchWords {
		if !s.yield(s.batch) {
			return false
		}
		s.batch = s.batch[:0]
	}
	s.batch = append(s.batch, w)
	return true
}
