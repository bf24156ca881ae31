package flagval

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/life-torus/life-torus/board"
)

// Size is a width and a height, each from 1 to below 2^62.
type Size struct{ Width, Height int64 }

// String returns the spelling that ParseSize takes.
func (s Size) String() string { return fmt.Sprintf("%dx%d", s.Width, s.Height) }

// ParseSize parses WIDTHxHEIGHT, each spelled as for Count.
func ParseSize(text string) (Size, error) {
	w, h, ok := strings.Cut(strings.ReplaceAll(strings.ToLower(text), "×", "x"), "x")
	if !ok {
		return Size{}, errors.New("want WIDTHxHEIGHT, such as 1024x768")
	}
	width, err := Positive(w)
	if err != nil {
		return Size{}, fmt.Errorf("the width: %w", err)
	}
	height, err := Positive(h)
	if err != nil {
		return Size{}, fmt.Errorf("the height: %w", err)
	}
	return Size{width, height}, nil
}

// Board is board.Parse, with each side spelled as for Count.
func Board(text string) (board.Board, error) {
	named, options, hasOptions := strings.Cut(text, ",")
	kind, size, sized := strings.Cut(named, ":")
	if !sized {
		return board.Parse(text)
	}
	sides := strings.Split(strings.ReplaceAll(strings.ToLower(size), "×", "x"), "x")
	for i, side := range sides {
		n, err := Count(side)
		if errors.Is(err, errTooLarge) {
			return board.Board{}, fmt.Errorf("a side: %w", err)
		}
		if err == nil {
			sides[i] = strconv.FormatInt(n, 10)
		}
	}
	plain := kind + ":" + strings.Join(sides, "x")
	if hasOptions {
		plain += "," + options
	}
	return board.Parse(plain)
}

// Point parses X,Y.
func Point(text string) (x, y int64, err error) {
	first, second, ok := strings.Cut(text, ",")
	if !ok || strings.Contains(second, ",") {
		return 0, 0, errors.New("want two numbers, such as 10,-20")
	}
	if x, err = coordinate(first); err != nil {
		return 0, 0, fmt.Errorf("x: %w", err)
	}
	if y, err = coordinate(second); err != nil {
		return 0, 0, fmt.Errorf("y: %w", err)
	}
	return x, y, nil
}

// Region parses X,Y,WxH: a rectangle's top-left cell and its size.
func Region(text string) (board.Rect, error) {
	fields := strings.Split(text, ",")
	if len(fields) != 3 {
		return board.Rect{}, errors.New("want X,Y,WxH: the top-left cell and a size, such as -20,0,80x25")
	}
	x, y, err := Point(fields[0] + "," + fields[1])
	if err != nil {
		return board.Rect{}, err
	}
	size, err := ParseSize(fields[2])
	if err != nil {
		return board.Rect{}, err
	}
	r := board.Rect{MinX: x, MinY: y, MaxX: x + size.Width, MaxY: y + size.Height}
	if !r.In(board.Everywhere()) {
		return board.Rect{}, errors.New("it reaches past 2^62")
	}
	return r, nil
}

func coordinate(text string) (int64, error) {
	magnitude, negative := strings.CutPrefix(text, "-")
	n, err := Count(magnitude)
	if negative {
		n = -n
	}
	return n, err
}
