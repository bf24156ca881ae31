package codec

import (
	"bufio"
	"cmp"
	"fmt"
	"slices"

	"github.com/life-torus/life-torus/board"
)

// A list file is the board's width and height, and then the row and column of
// each live cell:
//
//	5 4
//	0 3
//	2 1
var listCodec = &Codec{
	Name: "list", read: readList, write: writeList, tooLarge: tooLargeForList,
	kind: board.Plane, cropped: true,
}

func readList(s *source) (*Pattern, error) {
	s.SkipBlanks()
	width, height, err := s.pair("the width", "the height")
	if err != nil {
		return nil, err
	}
	b := board.Board{Kind: board.Plane, Width: width, Height: height}
	if err := b.Validate(); err != nil {
		return nil, doubt(s.Errorf("a list starts with its board's width and height: %w", err), asCoordinates(0)...)
	}
	live := s.collect(b)
	var lines, largest int64
	for s.moreRecords() {
		y, x, err := s.pair("a row", "a column")
		if err != nil {
			return nil, err
		}
		if !b.Rect().Contains(x, y) {
			// Unless the caller says that this is a list, its first line may be a cell.
			if fits, err := s.admit(live, board.Cell(x, y).Bounds()); !fits || s.opts.Format == "" {
				return nil, cmp.Or(err, s.outsideList(b, x, y))
			}
		}
		if err := live.AddCell(x, y); err != nil {
			return nil, err
		}
		lines++
		largest = max(largest, x, y)
	}
	hasSizeLine := width == 2 && lines == height || height == 2 && lines == width
	isFirstRow := width == 1 && height == 1 && lines > 0
	if largest <= 1 && (hasSizeLine || isFirstRow) {
		s.noteDoubt("it is read as a list of cells",
			Reading{If: "its lines are the rows of a board two cells wide", Format: "matrix"})
	}
	if slices.ContainsFunc(s.comments, isCommentedNames) {
		s.noteDoubt("its first numbers are read as the board's size", asCoordinates(0)...)
	}
	return &Pattern{Cells: live.Cells(), Board: b}, nil
}

// isCommentedNames reports whether c is "# x y", as numpy.savetxt writes a header.
func isCommentedNames(c comment) bool {
	names := trim([]byte(c.text[1:]))
	_, _, _, ok := columnNames(names)
	return ok && countFields(names, separatorOf(names)) == 2
}

func (s *source) outsideList(b board.Board, x, y int64) error {
	tooSmall := Reading{If: "the first line is a size that does not matter", Format: "list"}
	if !s.replacesSize() {
		tooSmall.Board = offBoard.Board
	}
	return doubt(s.Errorf("the cell in row %d, column %d is outside the board, which the first line makes %dx%d",
		y, x, b.Width, b.Height), append(asCoordinates(0), tooSmall)...)
}

func tooLargeForList(p *Pattern) string {
	if r := frame(p); max(r.Width(), r.Height()) >= board.Limit {
		return fmt.Sprintf("it spans %dx%d cells, and a board must be below 2^62 a side", r.Width(), r.Height())
	}
	return tooManyNumbers(p)
}

func writeList(w *bufio.Writer, p *Pattern) error {
	r := frame(p)
	w.Write(appendPair(nil, r.Width(), r.Height()))
	return writeEach(w, p.Cells, func(out []byte, x, y int64) []byte { return appendPair(out, y-r.MinY, x-r.MinX) })
}
