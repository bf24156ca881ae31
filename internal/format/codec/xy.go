package codec

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/format/contents"
)

// An xy file is the x and y of each live cell, and a yx file its row and column. Only
// the names of the columns, which are optional, tell them from each other and from a list:
//
//	x,y    row col
//	1,2    2 1
//	2,2    2 2
var (
	xyCodec = columnOrder{}.codec("xy")
	yxCodec = columnOrder{yFirst: true}.codec("yx")
)

type columnOrder struct{ yFirst bool }

func (o columnOrder) codec(name string) *Codec {
	return &Codec{Name: name, read: o.read, write: o.write, tooLarge: tooManyNumbers}
}

// columnNames returns the first two fields of line, in the order x, y, if they name coordinates.
func columnNames(line []byte) (x, y string, order columnOrder, ok bool) {
	const enough = 40
	line = line[:min(len(line), enough)]
	names := bytes.FieldsFunc(line, func(c rune) bool { return strings.ContainsRune(separators, c) })
	if len(names) < 2 {
		return "", "", order, false
	}
	first, second := axisOf(names[0]), axisOf(names[1])
	order.yFirst = first == 'y'
	x, y = swapIf(order.yFirst, string(names[0]), string(names[1]))
	return x, y, order, first != 0 && second != 0 && first != second
}

// axisOf returns 'x' or 'y' for the name of a coordinate, or else 0.
func axisOf(name []byte) byte {
	switch strings.ToLower(string(unquote(name))) {
	case "x", "col", "column", "c":
		return 'x'
	case "y", "row", "r":
		return 'y'
	}
	return 0
}

// namedOrder returns "xy" or "yx" if the last title is the names of two such columns.
func (s *source) namedOrder() string {
	title := []byte(s.title.text)
	_, _, order, ok := columnNames(title)
	if !ok || countFields(title, separatorOf(title)) != 2 {
		return ""
	}
	first, second := swapIf(order.yFirst, "x", "y")
	return first + second
}

// namesMoreColumns reports whether the last title is such as "x,y,alive", above as many fields.
func (s *source) namesMoreColumns() bool {
	title := []byte(s.title.text)
	if _, _, _, ok := columnNames(title); !ok {
		return false
	}
	line, _ := s.PeekLine()
	columns := countFields(title, separatorOf(title))
	return columns > 2 && columns == countFields(line, separatorOf(line))
}

func (o columnOrder) read(s *source) (*Pattern, error) {
	style := contents.UsualStyle("matrix")
	line, _ := s.PeekLine()
	if s.namedOrder() != "" {
		// The format that the caller gives may overrule the names.
		x, y, named, _ := columnNames([]byte(s.title.text))
		first, second := swapIf(named.yFirst, x, y)
		style.XName, style.YName = swapIf(o.yFirst, first, second)
		if len(line) == 0 {
			line = []byte(s.title.text)
		}
	} else if len(line) == 0 {
		s.note("it lists no live cell")
	}
	line = bytes.TrimRight(cutRemark(line), separators)
	style.Separator = spellingOfSeparator(line, separatorOf(line))

	live := s.collect(board.Board{})
	room := s.givenBoard().Rect()
	first, second := swapIf(o.yFirst, "x", "y")
	for s.moreRecords() {
		a, b, err := s.pair(first, second)
		if err != nil {
			return nil, err
		}
		x, y := swapIf(o.yFirst, a, b)
		if !room.Contains(x, y) {
			return nil, doubt(s.Errorf("the cell at x=%d, y=%d is outside the board (%s), which counts from 0",
				x, y, s.givenBoard()), offBoard)
		}
		if err := live.AddCell(x, y); err != nil {
			return nil, err
		}
	}
	return &Pattern{Cells: live.Cells(), Board: s.givenBoard(), Layout: style.String()}, nil
}

func (o columnOrder) write(w *bufio.Writer, p *Pattern) error {
	style := contents.ParseStyle(p.Layout, "matrix")
	separator := cmp.Or(style.Separator, " ")
	if style.Open != "" {
		separator = " "
	}
	if style.XName != "" {
		first, second := swapIf(o.yFirst, style.XName, style.YName)
		fmt.Fprintln(w, first+separator+second)
	}
	return writeEach(w, p.Cells, func(out []byte, x, y int64) []byte {
		a, b := swapIf(o.yFirst, x, y)
		out = append(strconv.AppendInt(out, a, 10), separator...)
		return append(strconv.AppendInt(out, b, 10), '\n')
	})
}
