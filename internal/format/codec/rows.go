package codec

import (
	"bytes"

	"github.com/life-torus/life-torus/internal/sys/memory"
)

// This file reads the rows of a matrix or of marks, whose length is not known beforehand.

// readRow reads the rest of the line, however long, blanks and all. It is valid
// until the next call.
func (s *source) readRow() ([]byte, error) {
	row := s.scratch[:0]
	for buf := s.Peek(1); len(buf) > 0; buf = s.Peek(1) {
		part, _, ended := bytes.Cut(buf, []byte("\n"))
		if len(row)+len(part) > cap(row) {
			const growth = 2.25 // the old row and the new overlap
			need := growth * float64(len(row)+len(part))
			if err := memory.Check("a line of cells", need, s.opts.MaxMemory); err != nil {
				return nil, s.Errorf("%w", err)
			}
		}
		row = append(row, part...)
		if ended {
			s.SkipLine()
			break
		}
		s.Skip(len(part))
	}
	s.scratch = row
	return row, nil
}

// expectWideRow says that n bytes of a wide row do not count as gzip's expansion. Such
// rows are mostly dead, and honestly compress a thousandfold.
func (s *source) expectWideRow(n int) {
	const wide, most = 64, 1 << 30
	if n >= wide && s.expected < most {
		s.expected += int64(n)
		s.raw.Expect(int64(n))
	}
}

// gaps follows the blank lines among rows where they mean nothing, since they may
// have been meant to part several patterns.
type gaps struct {
	rows, parted int64
	open         bool
}

func (g *gaps) blank() { g.open = g.rows > 0 }

func (g *gaps) row() {
	if g.open {
		g.parted++
	}
	g.open = false
	g.rows++
}

// noteGaps notes blank lines, unless they follow every row.
func (s *source) noteGaps(g gaps) {
	if g.parted > 0 && g.parted < g.rows-1 {
		s.note("the blank lines between its rows are passed over; if they start a second pattern, keep only one")
	}
}
