package text

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/klauspost/compress/gzip"
)

// A gzip file can expand a thousandfold, so a small one could keep a reader busy
// for minutes. Real patterns shrink far less, unless they are empty rectangles,
// whose headers say what to Expect.
const (
	freeExpansion = 16 << 20
	maxRatio      = 200
)

// Stream is the bytes of a file, decompressed if it is gzipped.
type Stream struct {
	*bufio.Reader
	file   tally
	gunzip *gunzip // nil if the file is not compressed
}

// NewStream returns the Stream of r. It waits for r's first byte.
func NewStream(r io.Reader) *Stream {
	s := &Stream{file: tally{r: r}}
	s.Reader = bufio.NewReader(&s.file)
	if HasPrefix(s.Reader, "\x1f\x8b") {
		s.gunzip = &gunzip{file: &s.file, packed: bufio.NewReaderSize(s.Reader, 16<<10), allowed: freeExpansion}
		s.Reader = bufio.NewReader(s.gunzip)
	}
	return s
}

// File returns the stream's bytes for reading in any order, or nil if they are
// compressed or come through a pipe.
func (s *Stream) File() io.ReaderAt {
	file, ok := s.file.r.(interface {
		io.ReaderAt
		io.Seeker
	})
	if !ok || s.gunzip != nil {
		return nil
	}
	position, err := file.Seek(0, io.SeekCurrent)
	if err != nil || position < s.file.bytes {
		return nil
	}
	return io.NewSectionReader(file, position-s.file.bytes, math.MaxInt64)
}

// Offset returns where in File the next byte is.
func (s *Stream) Offset() int64 { return s.file.bytes - int64(s.Buffered()) }

// ResumeAt makes a stream that has a File go on from that offset.
func (s *Stream) ResumeAt(offset int64) {
	if file, ok := s.file.r.(io.Seeker); ok {
		_, s.file.err = file.Seek(offset-s.file.bytes, io.SeekCurrent)
		s.file.bytes = offset
		s.Reset(&s.file)
	}
}

// Expect says that n bytes are to come for good reason, however well they compress.
func (s *Stream) Expect(n int64) {
	if s.gunzip != nil {
		s.gunzip.allowed += n
	}
}

// Charge counts n bytes of memory, which the stream's content takes up, as
// further expansion.
func (s *Stream) Charge(n int64) { s.Expect(-n) }

// Verify reads a compressed file to its end, where its checksum is. It returns Err.
func (s *Stream) Verify() error {
	if s.gunzip != nil {
		_, _ = io.Copy(io.Discard, s.gunzip) // which keeps its error
	}
	return s.Err()
}

// Err returns the error that ended the stream early, if any.
func (s *Stream) Err() error {
	if s.file.err != nil && !errors.Is(s.file.err, io.EOF) {
		return s.file.err
	}
	if s.gunzip != nil && !errors.Is(s.gunzip.err, io.EOF) {
		return s.gunzip.err
	}
	return nil
}

// tally counts a file's bytes, and repeats the error that ended it: a terminal
// would otherwise be asked again after Ctrl-D.
type tally struct {
	r     io.Reader
	bytes int64
	err   error
}

func (t *tally) Read(p []byte) (n int, err error) {
	if t.err == nil {
		n, t.err = t.r.Read(p)
		t.bytes += int64(n)
	}
	return n, t.err
}

type gunzip struct {
	file     *tally
	packed   *bufio.Reader
	r        gzip.Reader
	inMember bool
	allowed  int64 // bytes yet to come, besides maxRatio for each byte of the file
	err      error
}

func (g *gunzip) Read(p []byte) (n int, err error) {
	if g.err != nil {
		return 0, g.err
	}
	n, err = g.readMembers(p)
	g.allowed -= int64(n)
	switch {
	case g.allowed+maxRatio*g.file.bytes < 0:
		g.err = fmt.Errorf("the gzip data expands more than %d-fold, which is too much to trust; "+
			"if it is a pattern, decompress it first", maxRatio)
	case errors.Is(err, io.ErrUnexpectedEOF):
		g.err = errors.New("the gzip data is cut short")
	case err != nil && !errors.Is(err, io.EOF):
		g.err = fmt.Errorf("the gzip data is damaged: %w", err)
	default:
		g.err = err
	}
	return n, g.err
}

// readMembers reads a file of any number of gzip members. As gzip does, it passes
// the zeros with which tar and tapes pad one.
func (g *gunzip) readMembers(p []byte) (n int, err error) {
	for n == 0 && len(p) > 0 {
		if !g.inMember {
			if err := g.startMember(); err != nil {
				return 0, err
			}
		}
		n, err = g.r.Read(p)
		if err != nil && !errors.Is(err, io.EOF) {
			return n, err
		}
		g.inMember = err == nil
	}
	return n, nil
}

func (g *gunzip) startMember() error {
	for HasPrefix(g.packed, "\x00") {
		_, _ = g.packed.Discard(1) // it is in the buffer
	}
	if err := g.r.Reset(g.packed); err != nil {
		return err
	}
	g.r.Multistream(false)
	return nil
}
