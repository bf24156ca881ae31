package codec

import (
	"bufio"
	"bytes"
	"errors"
	"slices"
	"strings"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/format/collect"
	"github.com/life-torus/life-torus/internal/format/raster"
	"github.com/life-torus/life-torus/internal/format/text"
)

// A cells file, which LifeWiki calls plaintext, is comments and then rows of any
// length. An empty line is an empty row. David Bell's dbLife is the same, with counts:
//
//	!Name: Glider     !Glider
//	.O                .O
//	..O               2.O
//	OOO               3O
var plaintextCodec = &Codec{
	Name: "cells", Extensions: []string{".cells"},
	read: readPlaintext, write: writePlaintext, tooLarge: tooWide, cropped: true,
}

var plaintextLetters = text.Alphabet{Dead: '.', Alive: 'O'}

func readPlaintext(s *source) (*Pattern, error) {
	if s.titleHoldsMarks(".O*o") {
		return nil, s.doubtTitle()
	}
	p := new(Pattern)
	for _, c := range s.comments {
		if note, ok := strings.CutPrefix(c.text, "!"); ok {
			addMetadata(p, note)
		}
	}
	rows := dotRows{source: s, live: s.collect(board.Board{})}
	rows.counted = slices.ContainsFunc(s.comments, func(c comment) bool { return isBang(c.text) })
	lastIndent, indented := -1, false // -1 is before the first row
	var y, filled, above int64        // filled is y after the last row that is not blank
	if s.belowBang {
		y = s.blanksAbove
	} else {
		above = s.blanksAbove
	}
	for len(s.Peek(1)) > 0 && !s.skipTrailer() {
		indent := s.skipIndent()
		next, _ := s.SkipBlanks()
		if next == '!' {
			if err := rows.readRemark(p, lastIndent >= 0); err != nil {
				return nil, err
			}
			continue
		}
		if next != '\n' {
			indented = indented || lastIndent >= 0 && indent != lastIndent
			lastIndent = indent
			filled = y + 1
		}
		if err := rows.read(0, y); err != nil {
			return nil, err
		}
		y++
	}
	p.Cells = rows.live.Cells()
	if indented && p.Cells.Population().Int64() == rows.spelled {
		return nil, doubt(errors.New("the rows have no . and are unevenly indented"),
			Reading{If: "blanks are dead cells", Format: "marks"})
	}
	s.fitPicture(p, rows.width, filled, y, above)
	return p, nil
}

// skipIndent passes the blanks that start a line, and counts them.
func (s *source) skipIndent() (n int) {
	for buf := s.Peek(1); len(buf) > 0 && text.IsBlank(buf[0]); buf = s.Peek(1) {
		s.Skip(1)
		n++
	}
	return n
}

// dotRows collects rows of '.' and 'O' or '*'.
type dotRows struct {
	*source
	live    *collect.Collector
	counted bool  // whether a count may repeat a cell, as in dbLife
	spelled int64 // cells, dead or alive
	width   int64 // of the longest row
	rare    byte  // o or *, once either has been seen
}

// readRemark reads a '!' comment.
func (p *dotRows) readRemark(into *Pattern, belowRows bool) error {
	c, err := p.readComment()
	if err != nil {
		return err
	}
	if belowRows && into.Name != "" && strings.HasPrefix(c.text, "!Name:") {
		p.note("a second pattern starts on line %d; its rows are put below the first's", c.line)
	}
	addMetadata(into, c.text[1:])
	return nil
}

// read reads a row whose first cell is (x,y).
func (p *dotRows) read(x, y int64) error {
	for {
		read := p.readCells
		if next := p.Peek(1); p.counted && len(next) > 0 && text.IsDigit(next[0]) {
			read = p.readRun
		}
		cells, err := read(x, y)
		if err != nil {
			return err
		}
		if cells == 0 {
			break
		}
		x += cells
		p.spelled += cells
	}
	p.width = max(p.width, x)
	if !p.atLineEnd() {
		err := p.ErrorHere("stray character %s: a row holds only . (dead) and one mark, O or * (alive), "+
			"with no blanks between them", p.Char())
		if rest, _ := p.PeekLine(); isMarks(rest) && !only(rest, ".o*") {
			return doubt(err, Reading{If: "it is a picture in other marks", Format: "marks"})
		}
		return err
	}
	p.SkipLine()
	return nil
}

// readCells reads some cells from (x,y) on, and returns how many.
func (p *dotRows) readCells(x, y int64) (int64, error) {
	var words [64]uint64
	buf := p.Peek(64) // so that the words stay aligned where a read has ended among them
	cells := 64 * plaintextLetters.Pack(words[:], buf)
	p.expectWideRow(cells)
	if cells == 0 {
		words[0], cells = p.packLoosely(buf)
	}
	if err := p.checkRange(x, y, int64(cells)); err != nil {
		return 0, err
	}
	for i, word := range words[:(cells+63)/64] {
		if word == 0 {
			continue
		}
		if err := p.live.AddBits(x+64*int64(i), y, word); err != nil {
			return 0, p.Errorf("%w", err)
		}
	}
	p.Skip(cells)
	return int64(cells), nil
}

// readRun reads a count and its cell. A 0 or 1 is likelier a mistyped cell than a count.
func (p *dotRows) readRun(x, y int64) (int64, error) {
	const longest = 20
	buf := p.Peek(longest + 1)
	n, size, inRange := text.ParseInt(buf[:min(len(buf), longest)])
	if !inRange || n < 2 || buf[0] == '0' || size == len(buf) || buf[size] != '.' && buf[size] != 'O' {
		return 0, nil
	}
	if err := p.checkRange(x, y, n); err != nil {
		return 0, err
	}
	if buf[size] == 'O' {
		if err := p.live.AddRun(collect.Run{X: x, Y: y, N: n}, 1); err != nil {
			return 0, p.Errorf("%w", err)
		}
	}
	p.Skip(size + 1)
	return n, nil
}

func (p *dotRows) checkRange(x, y, cells int64) error {
	if cells > 0 && (cells > board.Limit-x || y >= board.Limit) {
		return p.ErrorHere("%w: the row passes coordinate 2^62", board.ErrRange)
	}
	return nil
}

// packLoosely packs up to 64 cells, in any of their spellings. It takes only the first
// of o and * that the file has, since with both one must be dead.
func (p *dotRows) packLoosely(buf []byte) (word uint64, cells int) {
	for _, c := range buf[:min(len(buf), 64)] {
		if c != '.' && c != 'O' {
			if c != '*' && c != 'o' || p.rare != 0 && p.rare != c {
				break
			}
			p.rare = c
		}
		word |= uint64(min(c^'.', 1)) << cells
		cells++
	}
	return word, cells
}

func writePlaintext(w *bufio.Writer, p *Pattern) error {
	writeMetadata(w, p, "!")
	return raster.Write(w, p.Cells, frame(p), raster.Letters(plaintextLetters, "\n"))
}

func isBang(comment string) bool { return comment[0] == '!' }

// isCountedRow reports whether line is a row of dbLife, such as "2.3O".
func isCountedRow(line []byte) bool {
	return only(line, digits+".O") && bytes.Contains(line, []byte("O"))
}
