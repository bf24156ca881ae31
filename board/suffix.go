package board

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// Suffix returns what Golly appends to a rule to name b, such as ":T80,25" or
// ":K30*+1,20". It is empty for the infinite board.
func (b Board) Suffix() string {
	var letter, marks string
	switch b.Kind {
	case Torus, ShiftedTorus, Tube:
		letter = "T"
	case Plane, Strip:
		letter = "P"
	case CrossSurface:
		letter = "C"
	case Klein:
		letter, marks = "K", "*"
	case Sphere:
		return fmt.Sprintf(":S%d", b.Width)
	default:
		return ""
	}
	if b.Shift != 0 {
		marks += fmt.Sprintf("%+d", b.Shift)
	}
	if b.Vertical {
		return fmt.Sprintf(":%s%d,%d%s", letter, b.Width, b.Height, marks)
	}
	return fmt.Sprintf(":%s%d%s,%d", letter, b.Width, marks, b.Height)
}

// ParseSuffix reads the suffix of a rule as Golly does, with or without its colon.
// Like Golly it drops what has no effect: ":T0,0" is the infinite board, and
// ":T10+0,8" a torus. The error for an unknown letter wraps errors.ErrUnsupported.
func ParseSuffix(suffix string) (Board, error) {
	suffix = strings.TrimSpace(strings.TrimPrefix(suffix, ":"))
	if suffix == "" {
		return Board{}, nil
	}
	letter := strings.ToUpper(suffix[:1])
	if !strings.ContainsAny(letter, "TPKCS") {
		return Board{}, fmt.Errorf("%w: a board's suffix starts with T, P, K, C or S", errors.ErrUnsupported)
	}
	acrossText, downText, _ := strings.Cut(suffix[1:], ",")
	across, err := parseEdges(acrossText)
	if err != nil {
		return Board{}, err
	}
	down := edges{length: across.length}
	if downText != "" {
		if down, err = parseEdges(downText); err != nil {
			return Board{}, err
		}
	}
	b, err := glue(letter, across, down)
	if err != nil {
		return Board{}, err
	}
	if err := b.Validate(); err != nil {
		return Board{}, err
	}
	return b, nil
}

// edges is what a suffix says of a pair of opposite edges.
type edges struct {
	length  int64
	twisted bool
	shift   int64 // less than length in magnitude
}

// parseEdges reads a length, then perhaps a star, then perhaps a signed shift.
func parseEdges(text string) (edges, error) {
	var e edges
	text = strings.TrimSpace(text)
	e.length, text = leadingNumber(text)
	text, e.twisted = strings.CutPrefix(text, "*")
	if text == "" {
		return e, nil
	}
	shift, rest := leadingNumber(text[1:])
	switch {
	case rest != "" || text[0] != '+' && text[0] != '-':
		return e, errors.New("want a size such as 30,20; a side may end in * for a twist, then +N or -N for a shift")
	case e.length == 0:
		return e, errors.New("an endless edge cannot be shifted")
	case shift >= Limit:
		return e, fmt.Errorf("%w: a shift must be below 2^62", ErrRange)
	case text[0] == '-':
		shift = -shift
	}
	e.shift = shift % e.length
	return e, nil
}

// leadingNumber returns the number that starts text, and what follows it. The
// number is 0 if there is none, and past Limit if it is huge.
func leadingNumber(text string) (n int64, rest string) {
	rest = strings.TrimLeft(text, "0123456789")
	n, _ = strconv.ParseInt(text[:len(text)-len(rest)], 10, 64)
	return n, rest
}

// glue returns the board that a suffix's parts describe, which may not be valid.
func glue(letter string, across, down edges) (Board, error) {
	b := Board{Width: across.length, Height: down.length, Shift: across.shift + down.shift}
	shifted := across.shift != 0 || down.shift != 0
	switch {
	case across.shift != 0 && down.shift != 0:
		return b, errors.New("only one pair of edges can be shifted")
	case letter == "K":
		return glueKlein(b, across, down)
	case across.twisted || down.twisted:
		return b, errors.New("only a Klein bottle (:K) takes a * for a twist")
	case shifted && letter != "T":
		return b, errors.New("only a torus (:T) or a Klein bottle (:K) can be shifted")
	case shifted && (b.Width == 0 || b.Height == 0):
		return b, errors.New("an endless board cannot be shifted")
	case shifted:
		b.Kind = ShiftedTorus
		b.Vertical = down.shift != 0
	case letter == "C":
		b.Kind = CrossSurface
	case letter == "S":
		b.Kind = Sphere
	case b.Width == 0 && b.Height == 0:
		b.Kind = Infinite
	case letter == "T" && (b.Width == 0 || b.Height == 0):
		b.Kind = Tube
	case letter == "T":
		b.Kind = Torus
	case b.Width == 0 || b.Height == 0:
		b.Kind = Strip
	default:
		b.Kind = Plane
	}
	return b, nil
}

func glueKlein(b Board, across, down edges) (Board, error) {
	switch {
	case across.twisted && down.twisted:
		return b, errors.New("a Klein bottle has one twisted pair of edges; with two it is a cross-surface (:C)")
	case across.shift != 0 && !across.twisted, down.shift != 0 && !down.twisted:
		return b, errors.New("a Klein bottle can only be shifted along its twisted edges, as in :K30*+1,20")
	}
	b.Kind = Klein
	b.Vertical = !across.twisted
	// Golly takes any shift for 1 on edges of even length, and for 0 on the others.
	if b.Shift != 0 {
		b.Shift = 1 - b.shiftedEdge()%2
	}
	return b, nil
}
