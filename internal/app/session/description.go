package session

import (
	"bytes"
	"cmp"
	"fmt"
	"io"

	"github.com/life-torus/life-torus/internal/format/text"
	"github.com/life-torus/life-torus/pattern"
)

// readDescription reads up to and including the lone "/".
func readDescription(in *text.Reader, maxMemory int64) (*pattern.Pattern, error) {
	d := &description{in: in}
	p, _, err := pattern.Read(d, pattern.ReadOptions{Name: "stdin", Format: pattern.Slash, MaxMemory: maxMemory})
	if err != nil && !d.begun {
		err = fmt.Errorf("%w\nWith no input file, stdin carries the protocol. "+
			"To run a grid or another pattern from stdin, use: life-torus -", err)
	}
	return p, err
}

// IsDescription reports whether r starts as the protocol's input does.
func IsDescription(r io.Reader) bool {
	const enough = 64 << 10
	d := &description{in: text.NewReader(text.NewStream(io.LimitReader(r, enough)).Reader)}
	_, _ = io.Copy(io.Discard, d) // what could be read will tell
	return d.begun
}

// description is a reader that ends after the lone "/", and so keeps the
// commands out of the pattern reader's buffers.
type description struct {
	in    *text.Reader
	start []byte // the line's first two bytes that are not blank
	begun bool   // a line has started with a slash
	ended bool
}

// Read returns at most one line.
func (d *description) Read(p []byte) (int, error) {
	if d.ended {
		return 0, io.EOF
	}
	buf := d.in.Peek(1)
	if len(buf) == 0 {
		return 0, cmp.Or(d.in.Err(), io.EOF)
	}
	piece, _, whole := bytes.Cut(buf[:min(len(buf), len(p))], []byte{'\n'})
	for i := 0; i < len(piece) && len(d.start) < 2; i++ {
		if !text.IsBlank(piece[i]) {
			d.start = append(d.start, piece[i])
		}
	}
	if bytes.HasPrefix(d.start, []byte("/")) && string(d.start) != "//" { // which starts a comment
		d.begun = true
	}
	n := copy(p, piece)
	d.in.Skip(n)
	if whole {
		d.in.SkipLine()
		d.ended = string(d.start) == "/"
		d.start = d.start[:0]
		p[n] = '\n'
		n++
	}
	return n, nil
}
