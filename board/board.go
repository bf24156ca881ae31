// Package board is the vocabulary that formats and engines share: the kinds of
// board, rectangles, and sets of live cells that are read in bulk and by region.
//
// x is the column and grows rightward; y is the row and grows downward.
//
// The boards are Golly's. They differ only in what lies just beyond their edges,
// and [Board.Wrap] is the one place that says what does.
package board

import (
	"errors"
	"fmt"
)

// Limit bounds everything that is counted: coordinates, board sizes and
// generations stay below it in magnitude.
const Limit int64 = 1 << 62

var (
	// ErrRange is wrapped by errors about a coordinate or generation that would reach Limit.
	ErrRange = errors.New("out of range")
	// ErrMemory is wrapped by errors about cells that do not fit in the memory allowed.
	ErrMemory = errors.New("not enough memory")
)

// Kind says what happens at a board's edges.
type Kind uint8

// The kinds of board.
const (
	Infinite     Kind = iota // no edges
	Torus                    // left meets right and top meets bottom
	Plane                    // every cell outside the rectangle is dead in every generation
	ShiftedTorus             // a torus with one pair of edges slid along each other
	Klein                    // a Klein bottle: a torus with one pair of edges twisted
	CrossSurface             // a torus with both pairs of edges twisted
	Sphere                   // a square whose top meets its left, and whose right meets its bottom
	Tube                     // endless one way, and its two edges meet
	Strip                    // endless one way, and every cell beyond its two edges is dead
)

var kindNames = [...]string{
	Infinite:     "infinite",
	Torus:        "torus",
	Plane:        "plane",
	ShiftedTorus: "shifted-torus",
	Klein:        "klein-bottle",
	CrossSurface: "cross-surface",
	Sphere:       "sphere",
	Tube:         "tube",
	Strip:        "strip",
}

// String returns the name that Parse takes, such as "torus" or "klein-bottle".
func (k Kind) String() string {
	if int(k) < len(kindNames) {
		return kindNames[k]
	}
	return fmt.Sprintf("kind %d", uint8(k))
}

// Board is the space that cells live in. The zero value is the infinite board.
//
// An axis with a size counts from 0, so a bounded board has (0,0) at its top-left
// corner. An endless axis has every coordinate below Limit in magnitude.
type Board struct {
	Kind Kind
	// Width and Height are 0 where the board is endless: both on the infinite
	// board, and one on a Tube or Strip.
	Width, Height int64
	// Shift is how far a cell moves to the right as it leaves a ShiftedTorus
	// through the bottom. It is not 0, and smaller in magnitude than that edge.
	// On a Klein bottle it is 0, or 1 if the twisted edges have an even length.
	Shift int64
	// Vertical puts the twist or shift on the left and right edges, instead of
	// the top and bottom. A cell that leaves to the right then moves down by Shift.
	Vertical bool
}

// Bounded reports whether b has a width and a height, and so finitely many cells.
// A Tube or Strip has not, but is not the infinite board either.
func (b Board) Bounded() bool { return b.Kind != Infinite && b.Kind != Tube && b.Kind != Strip }

// Rect returns the rectangle of all of b's cells. Along an endless axis it reaches
// as far as Everywhere does.
func (b Board) Rect() Rect {
	if b.Bounded() {
		return Rect{MaxX: b.Width, MaxY: b.Height}
	}
	r := Everywhere()
	if b.Width != 0 {
		r.MinX, r.MaxX = 0, b.Width
	}
	if b.Height != 0 {
		r.MinY, r.MaxY = 0, b.Height
	}
	return r
}

// Validate returns an error unless b's size, shift and twist suit its kind.
func (b Board) Validate() error {
	if err := b.validateSize(); err != nil {
		return err
	}
	return b.validateShift()
}

func (b Board) validateSize() error {
	switch {
	case int(b.Kind) >= len(kindNames):
		return fmt.Errorf("unknown board %s", b.Kind)
	case b.Kind == Infinite && (b.Width != 0 || b.Height != 0):
		return errors.New("the infinite board has no size")
	case b.Bounded() && (b.Width < 1 || b.Height < 1):
		return fmt.Errorf("a %s must be at least 1x1, not %dx%d", b.Kind, b.Width, b.Height)
	case b.Width >= Limit || b.Height >= Limit:
		return fmt.Errorf("%w: a %s must be below 2^62 cells a side, not %dx%d",
			ErrRange, b.Kind, b.Width, b.Height)
	case b.Kind == Sphere && b.Width != b.Height:
		return fmt.Errorf("a sphere must be square, not %dx%d", b.Width, b.Height)
	case b.Kind != Tube && b.Kind != Strip:
		return nil
	case min(b.Width, b.Height) != 0 || max(b.Width, b.Height) == 0:
		return fmt.Errorf("a %s has one endless side and one with a size, as in %[1]s:infx20", b.Kind)
	}
	return nil
}

func (b Board) validateShift() error {
	length := b.shiftedEdge()
	switch b.Kind {
	case ShiftedTorus:
		if b.Shift == 0 || b.Shift <= -length || b.Shift >= length {
			return fmt.Errorf("the shift of a %s must not be 0, and must be less than its edge of %d cells; it is %d",
				b.Kind, length, b.Shift)
		}
	case Klein:
		if b.Shift != 0 && (b.Shift != 1 || length%2 != 0) {
			return fmt.Errorf("a %s can only be shifted by 1, along twisted edges of even length; not by %d along %d",
				b.Kind, b.Shift, length)
		}
	default:
		if b.Shift != 0 || b.Vertical {
			return fmt.Errorf("only a %s or a %s takes a shift or a choice of edges", ShiftedTorus, Klein)
		}
	}
	return nil
}

// shiftedEdge returns the length of the edges that Vertical selects.
func (b Board) shiftedEdge() int64 {
	if b.Vertical {
		return b.Height
	}
	return b.Width
}
