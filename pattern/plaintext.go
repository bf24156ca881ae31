package pattern

import (
	"bufio"
	"fmt"
	"strings"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/format/raster"
	"github.com/life-torus/life-torus/internal/format/text"
)

// A cells file, which LifeWiki calls plaintext, is comments and then rows of any
// length. An empty line is an empty row:
//
//	!Name: Blinker
//	.O
//	.O
//	.O
var plaintextCodec = codec{
	format: Plaintext, extensions: []string{".cells"},
	read: readPlaintext, write: writePlaintext, tooLarge: tooWide, cropped: true,
}

var plaintextLetters = text.Alphabet{Dead: '.', Alive: 'O'}

func readPlaintext(s *source) (*Pattern, error) {
	p := new(Pattern)
	for _, c := range s.comments {
		if note, ok := strings.CutPrefix(c.text, "!"); ok {
			p.addNote(note)
		}
	}
	rows := picture{collector: s.collect(board.Board{})}
	for y := s.blanksLast; ; {
		switch next, ok := s.SkipBlanks(); {
		case !ok:
			p.Cells = rows.cells()
			return p, nil
		case next == '!':
			c, err := s.readComment()
			if err != nil {
				return nil, err
			}
			p.addNote(c.text[1:])
		default:
			if err := rows.read(0, y); err != nil {
				return nil, err
			}
			y++
		}
	}
}

// picture collects rows of '.' and 'O' or '*'.
type picture struct {
	*collector
	excused int64 // bytes of rows that do not count as gzip's expansion
}

// read reads a row whose first cell is (x,y).
func (p *picture) read(x, y int64) error {
	var words [64]uint64
	for buf := p.Peek(1); len(buf) > 0; buf = p.Peek(1) {
		cells := 64 * plaintextLetters.Pack(words[:], buf)
		// Wide rows are mostly dead, and honestly compress a thousandfold.
		if p.excused += int64(cells); p.excused < 1<<30 {
			p.raw.Expect(int64(cells))
		}
		if cells == 0 {
			if words[0], cells = packLoosely(buf); cells == 0 {
				break
			}
		}
		if int64(cells) > board.Limit-x || y >= board.Limit {
			return p.ErrorHere("%w: the row passes coordinate 2^62", board.ErrRange)
		}
		for i, word := range words[:(cells+63)/64] {
			if err := p.addBits(x+64*int64(i), y, word); err != nil {
				return err
			}
		}
		p.Skip(cells)
		x += int64(cells)
	}
	if !p.atLineEnd() {
		return p.ErrorHere("stray character %s: a row holds only . (dead) and O or * (alive), with no blanks between them", p.Char())
	}
	p.SkipLine()
	return nil
}

// packLoosely packs up to 64 cells, in any of their spellings.
func packLoosely(buf []byte) (word uint64, cells int) {
	for _, c := range buf[:min(len(buf), 64)] {
		if c == 'O' || c == '*' || c == 'o' {
			word |= 1 << cells
		} else if c != '.' {
			break
		}
		cells++
	}
	return word, cells
}

// addBits adds 64 cells from any x.
func (p *picture) addBits(x, y int64, word uint64) error {
	for i, part := range [2]uint64{word << (x & 63), word >> (64 - x&63)} {
		if part == 0 {
			continue
		}
		if err := p.add(board.Word{X: x&^63 + 64*int64(i), Y: y, Bits: part}); err != nil {
			return fmt.Errorf("line %d: %w", p.LineNumber(), err)
		}
	}
	return nil
}

func writePlaintext(w *bufio.Writer, p *Pattern) error {
	writeNotes(w, p, "!")
	return raster.Write(w, p.Cells, frame(p), raster.Letters(plaintextLetters, "\n"))
}
