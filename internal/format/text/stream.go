package text

import (
	"bufio"
	"errors"
	"fmt"
	"io"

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
	file    *tally
	packed  *bufio.Reader
	r       *gzip.Reader
	allowed int64 // bytes yet to come, besides maxRatio for each byte of the file
	err     error
}

func (g *gunzip) Read(p []byte) (n int, err error) {
	if g.err != nil {
		return 0, g.err
	}
	if g.r == nil {
		g.r, err = gzip.NewReader(g.packed)
	}
	if err == nil {
		n, err = g.r.Read(p)
	}
	switch g.allowed -= int64(n); {
	case g.allowed+maxRatio*g.file.bytes < 0:
		g.err = fmt.Errorf("the gzip data expands more than %d-fold, which is too much to trust; if it is a pattern, decompress it first", maxRatio)
	case errors.Is(err, io.ErrUnexpectedEOF):
		g.err = errors.New("the gzip data is cut short")
	case err != nil && !errors.Is(err, io.EOF):
		g.err = fmt.Errorf("the gzip data is damaged: %w", err)
	default:
		g.err = err
	}
	return n, g.err
}
