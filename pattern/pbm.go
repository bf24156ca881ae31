package pattern

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math/bits"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/dense"
	"github.com/life-torus/life-torus/internal/format/text"
)

// A PBM file is "P1" or "P4", the width and the height, with white space and '#'
// comments between them, and then the rows, in which 1 is alive. P1 has a digit
// to a cell. P4 has eight cells to a byte, the leftmost in its high bit, and
// starts each row on a new byte.
var pbmCodec = codec{
	format: PBM, extensions: []string{".pbm"},
	read: readPBM, write: writePBM, tooLarge: tooLargeForPBM, kind: board.Torus, cropped: true,
}

// isNetpbm tells the start of a Netpbm image from a title such as "P4 oscillator".
func isNetpbm(head []byte) bool {
	if len(head) < 2 || head[0] != 'P' || head[1] < '1' || head[1] > '7' {
		return false
	}
	rest := bytes.TrimLeft(head[2:], text.Blanks+"\r\n")
	return len(rest) == 0 || rest[0] == '#' || text.IsDigit(rest[0]) && len(rest) < len(head)-2
}

// atRawPBM reports whether the input is P4, which must not be read as text.
func (s *source) atRawPBM() bool {
	if !text.HasPrefix(s.raw.Reader, "P4") {
		return false
	}
	head, _ := s.raw.Peek(64)
	return isNetpbm(head)
}

func readPBM(s *source) (*Pattern, error) {
	if s.Reader == nil {
		return readRawPBM(s)
	}
	switch line, _ := s.PeekLine(); {
	case !isNetpbm(line) || line[1] == '4':
		return nil, s.Errorf("a PBM file starts with P1, or with P4 as its very first bytes, not with %s", s.Word())
	case line[1] != '1':
		return nil, unsupported("image type %s, which has greys or colours: only PBM (P1 and P4) is read", line[:2])
	}
	return readPlainPBM(s)
}

func readPlainPBM(s *source) (*Pattern, error) {
	s.SkipBlanks()
	s.Skip(len("P1"))
	var notes Pattern
	var size [2]int64
	for i, what := range [...]string{"the width", "the height"} {
		for next, _ := s.SkipSpace(); next == '#'; next, _ = s.SkipSpace() {
			c, err := s.readComment()
			if err != nil {
				return nil, err
			}
			notes.addNote(c.text[1:])
		}
		var err error
		if size[i], err = s.Int(what); err != nil {
			return nil, err
		}
	}
	p, err := s.readTorus(size[0], size[1], func(_ int, row []uint64) error { return s.plainPBMRow(row, int(size[0])) })
	if err != nil {
		return nil, err
	}
	if s.nextRecord() {
		return nil, s.ErrorHere("%s follows the %dx%d cells that the header promises", s.Char(), size[0], size[1])
	}
	p.Name, p.Author, p.Comments = notes.Name, notes.Author, notes.Comments
	return p, nil
}

func (s *source) plainPBMRow(row []uint64, width int) error {
	for x := 0; x < width; {
		s.nextRecord()
		buf, i := s.Peek(1), 0
		for ; i < len(buf) && x < width; i++ {
			if c := buf[i]; c|1 == '1' {
				row[x>>6] |= uint64(c&1) << (x & 63)
				x++
			} else if c != ' ' {
				break
			}
		}
		if s.Skip(i); i == 0 {
			return s.ErrorHere("expected a cell, 0 or 1, but found %s", s.Char())
		}
	}
	return nil
}

func readRawPBM(s *source) (*Pattern, error) {
	_, _ = s.raw.Discard(len("P4")) // atRawPBM has seen it
	header := rawPBMHeader{source: s}
	width, err := header.number("the width")
	if err != nil {
		return nil, err
	}
	height, err := header.number("the height")
	if err != nil {
		return nil, err
	}
	buf := make([]byte, 8*pieceWords)
	p, err := s.readTorus(width, height, func(y int, row []uint64) error {
		for rest, left := row, int(width+7)/8; left > 0; rest, left = rest[min(len(rest), pieceWords):], left-len(buf) {
			if _, err := io.ReadFull(s.raw, buf[:min(left, len(buf))]); err != nil {
				return fmt.Errorf("the image is cut short in row %d of the %d that its header promises", y+1, height)
			}
			for i := range min(len(rest), pieceWords) {
				rest[i] = bits.Reverse64(binary.BigEndian.Uint64(buf[8*i:]))
			}
		}
		row[len(row)-1] &= dense.LastMask(int(width))
		return nil
	})
	if err != nil {
		return nil, err
	}
	// One stray newline is harmless, unless the header's own was doubled to CRLF.
	if rest, _ := s.raw.Peek(2); len(rest) > 0 && (string(rest) != "\n" || header.last == '\r') {
		return nil, errors.New("there is more data than the header promises: a second image, or a file whose line ends were converted")
	}
	p.Name, p.Author, p.Comments = header.notes.Name, header.notes.Author, header.notes.Comments
	return p, nil
}

type rawPBMHeader struct {
	*source
	notes Pattern
	last  byte // the last byte read
}

// number reads a number and the one byte of white space that ends it.
func (h *rawPBMHeader) number(what string) (int64, error) {
	var field []byte
	for len(field) < 64 {
		c, err := h.next()
		if err != nil {
			return 0, err
		}
		if c != '\n' && c != '\r' && !text.IsBlank(c) {
			field = append(field, c)
		} else if len(field) > 0 {
			break
		}
	}
	return parseInt(string(field), what)
}

// next returns the next byte, and for a comment the line end after it.
func (h *rawPBMHeader) next() (c byte, err error) {
	var note []byte
	for {
		if h.last, err = h.raw.ReadByte(); err != nil {
			return 0, errors.New("the PBM header is cut short")
		}
		if h.kept++; h.kept > text.MaxLine {
			return 0, fmt.Errorf("the PBM header is longer than %d bytes", text.MaxLine)
		}
		if note == nil && h.last != '#' {
			return h.last, nil
		}
		if h.last == '\n' || h.last == '\r' {
			h.notes.addNote(string(note[1:]))
			return h.last, nil
		}
		note = append(note, h.last)
	}
}

// tooLargeForPBM has no limit for cells that already take a bit each.
func tooLargeForPBM(p *Pattern) string {
	if _, ok := p.Cells.(dense.Rows); ok && p.Board.Bounded() {
		return ""
	}
	return tooManyCells(p, 8*maxFileBytes)
}

func writePBM(w *bufio.Writer, p *Pattern) error {
	r := frame(p)
	w.WriteString("P4\n")
	writeNotes(w, p, "# ")
	w.Write(appendPair(nil, r.Width(), r.Height()))
	var out []byte
	for piece := range pieces(p.Cells, r) {
		out = out[:0]
		for _, word := range piece.words {
			out = binary.BigEndian.AppendUint64(out, bits.Reverse64(word))
		}
		if _, err := w.Write(out[:(piece.cells+7)/8]); err != nil {
			return err
		}
	}
	return nil
}
