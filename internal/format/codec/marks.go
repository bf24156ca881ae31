package codec

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/format/collect"
	"github.com/life-torus/life-torus/internal/format/contents"
	"github.com/life-torus/life-torus/internal/format/text"
)

// A marks file is a picture in whatever marks its author liked, packed or spaced:
//
//	.#.     *     3 3      -X-
//	..#      *    . @ .    --X
//	###    ***    . . @    XXX
//	              @ @ @
//
// It is a torus if it has a size, or the marks of a grid. Otherwise the board is infinite.
var marksCodec = &Codec{
	Name: "marks", read: readMarks, write: writeMarks, tooLarge: tooLargeInStyle("marks"), cropped: true,
}

type marksReader struct {
	*source
	live *collect.Collector
	size size
	survey
	spaced bool
	// even says that each row must be as wide as the first. Blank lines are then no rows.
	even bool
	// blanksAreDead says that a blank has stood for a cell.
	blanksAreDead bool

	y, filled   int64 // the rows so far, and up to the last with a mark
	spelled     int64 // the rows up to the last with any character
	width       int64 // up to the last mark of any row
	longestLine int64 // in characters, blanks and all
}

func readMarks(s *source) (*Pattern, error) {
	c := s.clues(aheadBytes)
	r := &marksReader{source: s, live: s.collect(board.Board{}), size: c.size()}
	r.survey = c.surveyBelow(r.size)
	r.spaced = r.survey.spaced(r.size, c.width)
	isGrid := r.dead == '-' && r.inGridMarks()
	r.even = isGrid || r.dead != 0 && !r.ragged && r.size.lines > 0 && r.size.has(int64(r.marks))
	title := s.titleAbove()
	if isMostly(title, deadMarks+liveMarks) && !only(title, "-_") ||
		r.size.lines == 0 && s.titleHoldsMarks(string([]rune{cmp.Or(r.dead, '.'), cmp.Or(r.alive, '#')})) {
		return nil, s.doubtTitle()
	}
	if r.dead == 'o' {
		s.note("o is taken for a dead cell, and * for a live one")
	}
	if err := r.doubtComments(); err != nil {
		return nil, err
	}
	s.skipSize(r.size)
	if err := r.readRows(); err != nil {
		return nil, err
	}
	if r.filled == 0 && r.size.lines == 0 {
		return nil, errors.New("the picture has no rows")
	}
	if r.spaced && r.dead == 0 && (r.size.lines == 0 || int64(r.longest) < max(r.size.first, r.size.second)) {
		s.note("its marks keep to every other column, so they are taken to be spaced; if not, write . for dead cells")
	}
	return r.pattern()
}

// doubtComments returns an error if a comment may have been meant as a row of '#'.
func (r *marksReader) doubtComments() error {
	for _, c := range r.comments {
		if r.size.lines == 0 && r.alive == '#' && c.text[0] == '#' && isMostly([]byte(c.text), "#"+deadMarks) {
			return doubt(c.fault("could be a comment or a row with a mistake"),
				Reading{If: "it is a comment", Skip: int(c.line)})
		}
	}
	return nil
}

func (r *marksReader) readRows() error {
	// A blank line among rows that are all as wide is padding, and not a row.
	padded := r.even || r.dead != 0 && !r.ragged && r.rows > 1 && r.size.lines == 0
	if padded {
		r.blanksAbove = 0
	}
	var blanks gaps
	for len(r.Peek(1)) > 0 && !r.skipTrailer() {
		line, err := r.readRow()
		if err != nil {
			return err
		}
		r.expectWideRow(len(line))
		row := trim(line)
		if r.dead == 0 && len(line) > 0 && !bytes.HasPrefix(row, []byte("!")) {
			r.longestLine = max(r.longestLine, int64(utf8.RuneCount(line)))
			r.spelled = r.y + 1
		}
		switch {
		case len(row) == 0 && padded:
			blanks.blank()
			continue
		case len(row) == 0:
			r.y++
			continue
		case row[0] == '!':
			continue
		}
		if _, isSize := parseSize(row); isSize && r.size.lines > 0 && r.filled > 0 {
			r.noteSecondPattern()
			break
		}
		blanks.row()
		if err := r.readCells(line); err != nil {
			return err
		}
	}
	if r.size.lines == 0 {
		r.noteGaps(blanks)
	}
	return nil
}

func (r *marksReader) readCells(line []byte) error {
	cells, err := r.readWords(line) // so far
	if err != nil {
		return r.Errorf("%w", err)
	}
	column := cells // in characters
	for _, c := range string(bytes.TrimRight(line[cells:], text.Blanks)) {
		column++
		if r.isPadding(c, cells) {
			continue
		}
		cells++
		if r.dead == 0 {
			r.blanksAreDead = r.blanksAreDead || r.cellsUpTo(column) != cells
			cells = r.cellsUpTo(column)
		}
		if r.dead == 0 && !r.blanksAreDead && strings.ContainsRune(deadMarks, c) {
			r.dead = c // the rows that were surveyed are all alive
		}
		if r.dead != 0 && c == r.dead {
			continue
		}
		if err := r.checkLiveMark(c, column); err != nil {
			return fmt.Errorf("line %d, column %d: %w", r.LineNumber(), column, err)
		}
		if err := r.live.AddCell(cells-1, r.y); err != nil {
			return r.Errorf("%w", err)
		}
	}
	if r.even && r.filled > 0 && cells != r.width {
		return r.Errorf("the row has %d cells, but the first has %d", cells, r.width)
	}
	r.width = max(r.width, cells)
	r.y++
	r.filled = r.y
	return nil
}

// readWords is the fast path. It reads the start of a packed row 64 cells at a time, and
// returns how many.
func (r *marksReader) readWords(line []byte) (cells int64, err error) {
	if r.spaced || min(r.dead, r.alive) == 0 || max(r.dead, r.alive) >= utf8.RuneSelf || r.dead%2 == r.alive%2 {
		return 0, nil
	}
	letters := text.Alphabet{Dead: byte(r.dead), Alive: byte(r.alive)}
	var word [1]uint64
	for ; err == nil && letters.Pack(word[:], line[cells:]) == 1; cells += 64 {
		err = r.live.AddBits(cells, r.y, word[0])
	}
	return cells, err
}

// isPadding reports whether c is a blank that may stand after that many cells of a row.
func (r *marksReader) isPadding(c rune, cells int64) bool {
	if r.dead == 0 {
		return c == ' '
	}
	return c < utf8.RuneSelf && text.IsBlank(byte(c)) && (r.spaced || cells == 0)
}

// cellsUpTo returns how many cells reach to a column, where blanks may be cells.
func (r *marksReader) cellsUpTo(column int64) int64 {
	if r.spaced {
		return (column + 1) / 2
	}
	return column
}

func (r *marksReader) checkLiveMark(c rune, column int64) error {
	if c == r.alive && c != 0 && r.dead != 0 {
		return nil
	}
	if r.alive == 0 && strings.ContainsRune(liveMarks, c) {
		r.alive = c
	}
	switch {
	case c == '\t' && r.dead == 0:
		return errors.New("a tab could stand for any number of dead cells; use blanks or . for them")
	case r.alive == 0 || !sameMark(c, r.alive):
		return fmt.Errorf("stray character %q: this picture has %q for dead cells and %q for live ones",
			c, cmp.Or(r.dead, ' '), cmp.Or(r.alive, '#'))
	case r.dead == 0 && r.spaced && r.parities&(1<<((column-1)%2)) == 0:
		return errors.New("the marks above this one keep to every other column; write . for dead cells")
	}
	return nil
}

func (r *marksReader) pattern() (*Pattern, error) {
	spelling := contents.UsualStyle("marks")
	spelling.Dead = string(cmp.Or(r.dead, ' '))
	spelling.Alive = string(cmp.Or(r.alive, '#'))
	if r.dead == '-' && r.alive == 0 {
		spelling.Alive = "X"
	}
	if r.spaced {
		spelling.Separator = " "
	}
	p := &Pattern{Cells: r.live.Cells()}
	switch {
	case r.size.lines > 0:
		var err error
		p.Board, spelling.Size, err = r.orient()
		if err := r.checkSize(p.Board, err); err != nil {
			return nil, err
		}
	case impliesTorus(spelling):
		p.Board = board.Board{Kind: board.Torus, Width: r.width, Height: r.filled}
	default:
		r.fitPicture(p, r.lineWidth(), r.filled, r.y, r.blanksAbove)
	}
	p.Layout = spelling.String()
	return p, nil
}

// lineWidth returns the width of the picture with any dead blanks at the ends of its rows.
func (r *marksReader) lineWidth() int64 {
	if r.dead == 0 {
		return r.cellsUpTo(r.longestLine)
	}
	return r.width
}

// checkSize takes what orient returned. One of the two numbers may be no side at all, but
// the steps to run, so it returns an error or makes a note if the rows do not fill the board.
func (r *marksReader) checkSize(b board.Board, err error) error {
	width := r.lineWidth()
	switch {
	case r.dead == 0 && r.endsBlank && r.size.has(width) && b.Width != width:
		drawn := board.Board{Kind: board.Torus, Width: width, Height: r.spelled}
		return doubt(fmt.Errorf("the picture has %d rows of %d cells, but its size is %s", r.spelled, width, r.size),
			Reading{If: "the picture is the whole board", Skip: r.header.lines, Board: &drawn})
	case err != nil:
		return r.doubtHeader(err)
	case width < b.Width || r.y < b.Height || r.dead != 0 && r.ragged:
		r.note("its rows are filled out with dead cells to a board %d wide and %d high", b.Width, b.Height)
	}
	return nil
}

// orient decides which number of the size is the width, by the strictest of these
// tests that the rows pass. Unless they are even, dead cells may be left out at the ends of
// rows, and so may the last rows.
func (r *marksReader) orient() (board.Board, string, error) {
	for _, fits := range []func(width, height int64) bool{
		func(w, h int64) bool { return r.dead == 0 && r.y == h && r.longestLine == w && !r.spaced },
		func(w, h int64) bool { return r.dead == 0 && r.y == h && (r.longestLine+1)/2 == w && r.spaced },
		func(w, h int64) bool { return r.width == w && r.filled <= h && h <= r.y },
		func(w, h int64) bool { return !r.even && r.width <= w && r.filled <= h && h <= r.y },
		func(w, h int64) bool { return !r.even && r.width <= w && r.filled <= h },
	} {
		switch b, spelling, count := r.size.orient(fits); {
		case count == 1, count == 2 && r.size.lines == 2 && r.dead != 0: // rows first, as in a grid
			return b, spelling, nil
		case count == 2:
			return b, "", fmt.Errorf(
				"the size is %s, and the rows do not show which is the width; write each row in full", r.size)
		}
	}
	return board.Board{}, "", fmt.Errorf("the picture has %d rows of %d cells, but its size is %s",
		r.filled, r.width, r.size)
}

// marksKind returns the kind of board that p has once it has been through Marks.
func marksKind(p *Pattern) board.Kind {
	if p.Board.Bounded() || impliesTorus(contents.ParseStyle(p.Layout, "marks")) {
		return board.Torus
	}
	return board.Infinite
}

// impliesTorus reports whether a picture in that style needs no size to be a torus.
func impliesTorus(s contents.Style) bool { return s.Dead == "-" && strings.EqualFold(s.Alive, "X") }
