package codec

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/cellset"
	"github.com/life-torus/life-torus/internal/format/collect"
	"github.com/life-torus/life-torus/internal/format/text"
	"github.com/life-torus/life-torus/rule"
)

// Options say how to read a file.
type Options struct {
	// These are as in pattern.ReadOptions.
	Name        string
	Format      string
	Skip        int
	MaxMemory   int64
	Each        func(*Pattern) error
	RuleFolders []string
	// What the caller is going to replace need not be supported, and cells may lie
	// outside a board whose size it replaces.
	Rule  *rule.Rule
	Board *board.Board
}

// RowInput is an input that may be too large for one process. The rows of a grid, pbm
// or pgm file, or of a snapshot of a bounded board, go to Take in turn from the top, with
// the file's own board, and the pattern's Cells are nil. Cell x is bit x%64 of row[x/64],
// and row is valid only during the call. A snapshot may leave out empty rows.
type RowInput struct {
	io.Reader
	Take func(b board.Board, y int, row []uint64) error
}

// File is what Read finds.
type File struct {
	// Pattern has the file's own rule and board. On a bounded one, its cells count
	// from the top-left corner.
	Pattern      *Pattern
	Format       string
	OutsideBoard bool    // whether live cells lie outside that board
	Notes        []error // what the user should know, although the file could be read
}

// source is what a codec reads from.
type source struct {
	opts    Options
	takeRow func(b board.Board, y int, row []uint64) error // nil unless the input is a RowInput
	// raw is the file's bytes after decompression, for binary formats.
	raw *text.Stream
	// Reader is for text formats, and nil for the others. A codec gets it at the
	// first line that is not in the preamble.
	*text.Reader
	preamble
	header header

	scratch  []byte // for a row
	expected int64  // bytes of rows that do not count as gzip's expansion

	cellRule     rule.Rule // whose states the cells may have: see setRule
	states       int       // how many those are
	outsideBoard bool
	notes        []error
}

// Read reads a file, gzipped or not.
func Read(r io.Reader, opts Options) (File, error) {
	s := &source{opts: opts, raw: text.NewStream(r)}
	s.setRule(rule.Rule{})
	if input, ok := r.(RowInput); ok {
		s.takeRow = input.Take
	}
	file, err := s.read()
	// Where the stream failed, a codec can only tell that the file ended early.
	if err := cmp.Or(s.streamErr(), err); err != nil {
		return File{}, err
	}
	return file, nil
}

func (s *source) read() (File, error) {
	c, err := s.open()
	if err != nil {
		return File{}, err
	}
	p, err := c.read(s)
	if err != nil && (s.header.numbers > 2 || s.header.coordinates) {
		err = s.doubtHeader(err) // which can be no size
	}
	if err == nil {
		err = s.checkTitles(c, p)
	}
	if err != nil {
		return File{}, err
	}
	cleanMetadata(p)
	s.noteDroppedMarks(p)
	return File{Pattern: p, Format: c.Name, OutsideBoard: s.outsideBoard, Notes: s.notes}, s.raw.Verify()
}

// open returns the input's codec, and leaves s where that expects it.
func (s *source) open() (c *Codec, err error) {
	if s.opts.Skip < 0 {
		return nil, fmt.Errorf("cannot skip %d lines", s.opts.Skip)
	}
	if s.isImage() {
		return nil, errors.New("the input is an image, and only PBM and PGM ones are read, with a pixel for each cell")
	}
	if s.opts.Format == "" {
		c = s.recogniseBinary()
	} else if c, err = Named(s.opts.Format); err != nil {
		return nil, err
	}
	isText := c == nil || c.magic == ""
	if image := s.rawNetpbm(); image != "" && (c == nil || c.Name == image) {
		c, _ = Named(image)
		isText = false
	}
	if !isText {
		if s.opts.Skip > 0 {
			return nil, fmt.Errorf("the %s format is binary, and has no lines to skip", c.Name)
		}
		return c, nil
	}
	s.Reader = text.NewReader(s.raw.Reader)
	if err := s.skipLines(); err != nil {
		return nil, err
	}
	if line, _ := s.PeekLine(); bytes.HasPrefix(line, []byte("@RULE")) {
		return nil, errors.New("this is a rule file, not a pattern: give it as the rule of one")
	}
	if err := s.readPreamble(); err != nil {
		return nil, err
	}
	if line, _ := s.PeekLine(); len(line) > 0 && text.IsDigit(line[0]) {
		s.header = s.findHeader()
	}
	if name := s.namedOrder(); c == nil && name != "" {
		return Named(name)
	}
	if s.namesMoreColumns() {
		return nil, doubt(s.title.fault("names more columns than x and y: keep only those two, and only live cells"),
			Reading{If: "every column holds cells", Skip: int(s.title.line)})
	}
	if (c == xyCodec || c == yxCodec) && (s.title.line == 0 || s.namedOrder() != "") {
		return c, nil // which may list no cell
	}
	if err := s.missingPattern(); err != nil {
		return nil, err
	}
	if c != nil {
		return c, nil
	}
	return s.recogniseText()
}

func (s *source) skipLines() error {
	for line := range s.opts.Skip {
		if len(s.Peek(1)) == 0 {
			return fmt.Errorf("cannot skip %d lines: the input has only %d", s.opts.Skip, line)
		}
		s.SkipLine()
	}
	return nil
}

// givenBoard returns the caller's board if that has a size, and else the infinite one.
func (s *source) givenBoard() board.Board {
	if s.opts.Board == nil || s.opts.Board.Validate() != nil {
		return board.Board{}
	}
	return *s.opts.Board
}

// fitPicture gives p the caller's board if the picture is exactly that large, so that
// its cells stay put. It has rows up to its last that is not blank, and lines in all.
// Blank lines above and below it may count as rows.
func (s *source) fitPicture(p *Pattern, width, rows, lines, above int64) {
	b := s.givenBoard()
	switch {
	case !b.Bounded() || width != b.Width || b.Height < rows || b.Height > above+lines:
	case b.Height >= above+rows:
		p.Cells = cellset.Shifted(p.Cells, 0, above)
		p.Board = b
	case b.Height <= lines:
		p.Board = b
	}
}

// replacesSize reports whether the caller gives a board that does not take the file's size.
func (s *source) replacesSize() bool { return s.opts.Board != nil && s.opts.Board.Validate() == nil }

func (s *source) streamErr() error {
	if err := s.raw.Err(); err != nil || s.Reader == nil {
		return err
	}
	return s.Err()
}

// note tells the caller of something that does not stop the reading.
func (s *source) note(format string, args ...any) {
	s.notes = append(s.notes, fmt.Errorf(format, args...))
}

// noteDoubt notes how the file was read, unless the caller said so, and how else it could be.
func (s *source) noteDoubt(message string, others ...Reading) {
	if s.opts.Format == "" {
		s.notes = append(s.notes, doubt(errors.New(message), others...))
	}
}

// noteSecondPattern notes that the line last looked at starts another pattern.
func (s *source) noteSecondPattern() {
	s.note("a second pattern starts on line %d; only the first is read", s.LineNumber())
}

// checkInside returns an error if p has cells outside its board, and may not.
func (s *source) checkInside(p *Pattern) error {
	if p.Board.Kind == board.Infinite || cellset.Within(p.Cells, p.Board.Rect()) {
		return nil
	}
	if !s.replacesSize() {
		return doubt(fmt.Errorf("the pattern has live cells outside its board (%s)", p.Board), offBoard)
	}
	s.outsideBoard = true
	return nil
}

// unsupported returns an error that wraps errors.ErrUnsupported, and reads
// "unsupported " and then the message.
func unsupported(format string, args ...any) error {
	return unsupportedError(fmt.Sprintf(format, args...))
}

type unsupportedError string

func (e unsupportedError) Error() string { return "unsupported " + string(e) }

func (unsupportedError) Unwrap() error { return errors.ErrUnsupported }

// collect returns a Collector for the input's cells.
func (s *source) collect(b board.Board) *collect.Collector {
	return collect.New(b, s.opts.MaxMemory, s.raw)
}

// admit reports whether the cells of r may be added to live. If they leave its board and
// may do so, it goes on without one.
func (s *source) admit(live *collect.Collector, r board.Rect) (bool, error) {
	if r.In(live.Board().Rect()) {
		return true, nil
	}
	if !s.replacesSize() {
		return false, nil
	}
	s.outsideBoard = true
	err := live.LeaveBoard()
	return err == nil, err
}
