package codec

import (
	"bufio"
	"bytes"
	"strconv"
	"strings"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/format/text"
)

// A pairs file is the x and y of each live cell, as programming languages print
// them: any number to a line, in a list or not. The board is infinite.
//
//	(1, 2)     [(1, 2), (2, 2)]
//	(2, 2)
var pairsCodec = &Codec{Name: "pairs", read: readPairs, write: writePairs, tooLarge: tooManyNumbers}

// noPairs stands for an empty pattern.
const noPairs = "()"

// startsPairs reports whether line starts with a pair in parentheses, and is no
// title such as "(1, 2) is the centre".
func startsPairs(line []byte) bool {
	const enough = 200
	line = bytes.TrimLeft(line[:min(len(line), enough)], "[{"+text.Blanks)
	inner, ok := bytes.CutPrefix(line, []byte("("))
	inner, _, _ = bytes.Cut(inner, []byte("#"))
	return ok && only(inner, digits+separators+"+-.()[]{}") &&
		(string(line) == noPairs || bytes.ContainsAny(bytes.TrimRight(inner, separators), separators))
}

// isDamagedPair reports whether a title is such as "(NaN, 2)" or "cells: (1, 2)".
func isDamagedPair(title []byte) bool {
	title = bytes.TrimLeft(bytes.TrimSuffix(title, []byte(",")), "[{")
	last := bytes.LastIndexByte(title, '(')
	return last >= 0 && bytes.HasSuffix(title, []byte(")")) && bytes.ContainsAny(title[last:], digits) &&
		(title[0] == '(' || startsPairs(title[last:]))
}

func readPairs(s *source) (*Pattern, error) {
	if isDamagedPair(s.titleAbove()) {
		return nil, s.doubtTitle()
	}
	live := s.collect(board.Board{})
	var numbers []int64
	depth := 0
	for c, ok := s.SkipSpace(); ok; c, ok = s.SkipSpace() {
		if c == '(' && len(numbers) == 0 {
			if x, y, size := plainPair(s.Arrived()[1:], ')'); size > 0 {
				s.Skip(1 + size)
				if err := live.AddCell(x, y); err != nil {
					return nil, err
				}
				continue
			}
		}
		switch {
		case c == ',' || c == ';':
		case c == '#' && !startsSheetError(s.Peek(len("#VALUE!"))):
			s.SkipLine()
			continue
		case depth == 0 && s.skipTrailer():
			continue
		case strings.IndexByte("([{", c) >= 0 && len(numbers) == 0:
			depth++
		case strings.IndexByte(")]}", c) >= 0 && depth > 0 && len(numbers) != 1:
			depth--
			if len(numbers) == 2 {
				if err := live.AddCell(numbers[0], numbers[1]); err != nil {
					return nil, err
				}
			}
			numbers = numbers[:0]
		case depth > 0 && len(numbers) < 2:
			n, err := s.coordinate()
			if err != nil {
				return nil, err
			}
			numbers = append(numbers, n)
			continue
		default:
			return nil, s.ErrorHere("expected pairs such as (3, 4), but found %s", s.Word())
		}
		s.Skip(1)
	}
	if depth > 0 {
		return nil, s.Errorf("the pairs are cut short: a bracket is not closed")
	}
	return &Pattern{Cells: live.Cells()}, nil
}

// coordinate reads an integer that a bracket may end.
func (s *source) coordinate() (int64, error) {
	const longest = 40
	buf := s.Peek(longest)
	buf = buf[:min(len(buf), longest)]
	if end := bytes.IndexAny(buf, separators+")]}#\n"); end >= 0 {
		buf = buf[:end]
	}
	n, ok := parseWhole(buf)
	if !ok {
		_, err := parseInt(string(buf), "each of x and y")
		return 0, s.ErrorHere("%w", err)
	}
	s.Skip(len(buf))
	return n, nil
}

func writePairs(w *bufio.Writer, p *Pattern) error {
	if p.Cells.Bounds().Empty() {
		w.WriteString(noPairs + "\n")
	}
	return writeEach(w, p.Cells, func(out []byte, x, y int64) []byte {
		out = strconv.AppendInt(append(out, '('), x, 10)
		out = strconv.AppendInt(append(out, ", "...), y, 10)
		return append(out, ")\n"...)
	})
}
