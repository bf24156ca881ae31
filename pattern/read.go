package pattern

import (
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/format/text"
	"github.com/life-torus/life-torus/rule"
)

// ReadOptions say how to read a pattern. The zero value suits most uses.
type ReadOptions struct {
	// Name is what errors call the input.
	Name string
	// Format is the input's format, or "" to recognise it by its content.
	Format Format
	// MaxMemory is the most bytes that the cells may take. 0 allows most of what
	// the machine or its cgroup has.
	MaxMemory int64
	// Rule, if not nil, replaces the file's rule, which then need not be supported.
	Rule *rule.Rule
	// Board, if not nil, replaces the file's board as Place does. The file's own
	// then need not be supported.
	Board *board.Board
	// Row, if not nil, is given the rows of a Grid, PBM or PGM file, or of a Snapshot
	// of a bounded board, in turn from the top and with the file's own board. The
	// pattern's Cells are then nil. Cell x is bit x%64 of row[x/64], and row is
	// valid only during the call. A Snapshot may leave out empty rows.
	Row func(b board.Board, y int, row []uint64) error
	// Note, if not nil, is told of what a user should know although the file could
	// be read: that it looks cut short, say, or holds a second pattern.
	Note func(message string)
}

// source is what a codec reads from.
type source struct {
	opts ReadOptions
	// raw is the file's bytes after decompression, for binary formats.
	raw *text.Stream
	// Reader is for text formats. It stands at the first line that is not in the preamble.
	*text.Reader
	preamble

	scratch []byte // for a row
	excused int64  // bytes of rows that do not count as gzip's expansion

	states       states // of the file's rule
	droppedMarks bool
	strayed      bool     // whether there are live cells outside the file's own board
	notes        []string // for the caller, if the reading succeeds
}

// Read reads a pattern, gzipped or not, and returns it with its format.
//
// An error wraps errors.ErrUnsupported if the file is sound but its rule, board
// or kind of cell cannot be run, board.ErrMemory if its cells do not fit in
// memory, and board.ErrRange if a number in it reaches board.Limit.
func Read(r io.Reader, opts ReadOptions) (*Pattern, Format, error) {
	s := &source{opts: opts, raw: text.NewStream(r)}
	p, format, err := s.read()
	if cause := s.streamErr(); cause != nil {
		err = cause // a parser can only tell that the file ended early
	}
	if err == nil {
		p, err = opts.override(p, s.strayed)
	}
	if err == nil {
		for _, note := range s.notes {
			if opts.Note != nil {
				opts.Note(note)
			}
		}
		return p, format, nil
	}
	if _, named := errors.AsType[*fs.PathError](err); opts.Name != "" && !named {
		err = fmt.Errorf("%s: %w", opts.Name, err)
	}
	return nil, "", err
}

func (s *source) read() (*Pattern, Format, error) {
	c, err := s.open()
	if err != nil {
		return nil, "", err
	}
	p, err := c.read(s)
	if err != nil {
		return nil, "", err
	}
	p.cleanNotes()
	return p, c.format, s.raw.Verify()
}

// open returns the input's codec, and leaves s where that expects it.
func (s *source) open() (c *codec, err error) {
	if s.opts.Format == "" {
		c = s.recogniseBinary()
	} else if c, err = s.opts.Format.codec(); err != nil {
		return nil, err
	}
	if c != nil && c.magic != "" {
		return c, nil
	}
	if image := s.rawNetpbm(); image != "" && (c == nil || c.format == image) {
		return image.codec()
	}
	s.Reader = text.NewReader(s.raw.Reader)
	if err := s.readPreamble(); err != nil {
		return nil, err
	}
	if err := s.missingPattern(); err != nil {
		return nil, err
	}
	format := s.opts.Format
	if format == "" {
		if format, err = s.recogniseText(); err != nil {
			return nil, err
		}
	}
	return format.codec()
}

func (s *source) streamErr() error {
	if err := s.raw.Err(); err != nil || s.Reader == nil {
		return err
	}
	return s.Err()
}

// note tells the caller of something that does not stop the reading.
func (s *source) note(format string, args ...any) {
	message := fmt.Sprintf(format, args...)
	if s.opts.Name != "" {
		message = s.opts.Name + ": " + message
	}
	s.notes = append(s.notes, message)
}

// noteSecondPattern notes that the line last looked at starts another pattern.
func (s *source) noteSecondPattern() {
	s.note("a second pattern starts on line %d; only the first is read", s.LineNumber())
}
