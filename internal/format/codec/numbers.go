package codec

import (
	"bufio"
	"bytes"
	"fmt"
	"math/bits"
	"strconv"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/format/text"
)

// This file is for the formats that give each live cell as numbers.

// nextRecord passes blank lines, '#' comments and a spreadsheet's empty rows, and
// reports whether any line is left.
func (s *source) nextRecord() bool {
	for {
		switch next, ok := s.SkipSpace(); next {
		case '#':
			if line, _ := s.PeekLine(); startsSheetError(line) {
				return true
			}
			s.SkipLine()
		case ',', ';':
			if line, whole := s.PeekLine(); !whole || !only(line, separators) {
				return true
			}
			s.SkipLine()
		default:
			return ok
		}
	}
}

// pair reads a line of two integers, with blanks, a comma or a semicolon between them.
func (s *source) pair(first, second string) (a, b int64, err error) {
	buf := s.Peek(1)
	if a, b, size := plainPair(buf, '\n'); size > 0 {
		s.Skip(size - 1)
		s.SkipLine()
		return a, b, nil
	}
	if a, err = s.field(first); err != nil {
		return 0, 0, err
	}
	s.skipSeparator()
	if b, err = s.field(second); err != nil {
		return 0, 0, err
	}
	for s.skipSeparator() { // a spreadsheet's empty columns
	}
	if next, _ := s.SkipBlanks(); next != '\n' && next != '#' {
		return 0, 0, s.ErrorHere("expected only %s and %s on the line, but %s follows", first, second, s.Word())
	}
	s.SkipLine()
	return a, b, nil
}

// plainPair is the fast path for two integers with a comma, a blank or both between
// them, and that byte after them. size includes the byte, and is 0 for anything else.
func plainPair(buf []byte, end byte) (a, b int64, size int) {
	a, first, inRange := text.ParseInt(buf)
	size = first
	if size < len(buf) && buf[size] == ',' {
		size++
	}
	if size < len(buf) && buf[size] == ' ' {
		size++
	}
	if !inRange || first == 0 || size == first {
		return 0, 0, 0
	}
	b, second, inRange := text.ParseInt(buf[size:])
	size += second
	if !inRange || second == 0 || size == len(buf) || buf[size] != end {
		return 0, 0, 0
	}
	return a, b, size + 1
}

// field reads an integer, also in the forms that spreadsheets and NumPy save.
func (s *source) field(what string) (int64, error) {
	if buf := s.Peek(1); len(buf) > 0 {
		n, size, inRange := text.ParseInt(buf)
		if inRange && size > 0 && size < len(buf) && (buf[size] == ' ' || buf[size] == '\n') {
			s.Skip(size)
			return n, nil
		}
	}
	const longest = 40
	buf := s.Peek(longest)
	if end := bytes.IndexAny(buf[:min(len(buf), longest)], separators+"#\n"); end > 0 {
		if n, ok := parseWhole(buf[:end]); ok {
			s.Skip(end)
			return n, nil
		}
	}
	return s.Int(what)
}

// parseWhole reads 12, "12", 12.0 or 1.200e+01. It turns down 1.000, which is a
// thousand in much of the world, and 1.23E+06, whose last digits were rounded away.
func parseWhole(field []byte) (n int64, ok bool) {
	if len(field) > 2 && field[0] == '"' && field[len(field)-1] == '"' {
		field = field[1 : len(field)-1]
	}
	var exponent int64
	e := bytes.IndexAny(field, "eE")
	if e >= 0 {
		if exponent, ok = parseAll(field[e+1:]); !ok {
			return 0, false
		}
		field = field[:e]
	}
	whole, fraction, _ := bytes.Cut(field, []byte("."))
	mayBeThousands := e < 0 && len(fraction) == 3
	if exponent < 0 || exponent > int64(len(fraction)) || !only(fraction[exponent:], "0") || mayBeThousands {
		return 0, false
	}
	return parseAll(append(whole[:len(whole):len(whole)], fraction[:exponent]...))
}

func parseAll(field []byte) (n int64, ok bool) {
	n, size, inRange := text.ParseInt(field)
	return n, inRange && size > 0 && size == len(field)
}

// skipSeparator passes blanks and at most one comma or semicolon, and reports
// whether there was one.
func (s *source) skipSeparator() bool {
	if next, _ := s.SkipBlanks(); next != ',' && next != ';' {
		return false
	}
	s.Skip(1)
	s.SkipBlanks()
	return true
}

// writeEach writes what spell appends for each live cell, in reading order.
func writeEach(w *bufio.Writer, cells board.Cells, spell func(out []byte, x, y int64) []byte) error {
	var out []byte
	for batch := range cells.Words(board.Everywhere()) {
		for _, word := range batch {
			out = out[:0]
			for rest := word.Bits; rest != 0; rest &= rest - 1 {
				out = spell(out, word.X+int64(bits.TrailingZeros64(rest)), word.Y)
			}
			if _, err := w.Write(out); err != nil {
				return err
			}
		}
	}
	return nil
}

func appendPair(out []byte, a, b int64) []byte {
	out = append(strconv.AppendInt(out, a, 10), ' ')
	return append(strconv.AppendInt(out, b, 10), '\n')
}

// parseInt reads all of field as an integer below board.Limit in magnitude.
func parseInt(field, what string) (int64, error) {
	n, size, inRange := text.ParseInt([]byte(field))
	if !inRange {
		return 0, fmt.Errorf("%w: %s is too large for %s, which must be below 2^62 in magnitude",
			board.ErrRange, text.Quote([]byte(field)), what)
	}
	if size == 0 || size < len(field) {
		return 0, fmt.Errorf("expected an integer for %s, found %s", what, text.Quote([]byte(field)))
	}
	return n, nil
}

// swapIf turns x and y into the order that a file has them in, or back.
func swapIf[T any](swap bool, a, b T) (T, T) {
	if swap {
		return b, a
	}
	return a, b
}
