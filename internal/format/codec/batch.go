package codec

import (
	"bufio"
	"cmp"
	"io"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/format/raster"
	"github.com/life-torus/life-torus/internal/format/text"
	"github.com/life-torus/life-torus/internal/sys/memory"
)

// Batch is a file of many boards of one size. It is read some boards at a time, at a byte
// to a cell, and can be written again with other cells in their places.
type Batch struct {
	Width, Height int64
	// Format is "npy" or "matrix", whose files it resembles.
	Format string
	// Len is the number of boards, or 0 if the file does not say.
	Len int64
	// Deltas has a count of generations for each board last read, if the file has those.
	Deltas []int64
	// BadDelta is the error of the first that is no count, for a caller who uses them.
	BadDelta error

	source *source
	batchLayout
}

type batchLayout interface {
	// read appends boards to cells, for as long as that has room and the file has boards.
	read(b *Batch, cells []byte) ([]byte, error)
	// WriteHeader starts the file again.
	WriteHeader(w *bufio.Writer)
	// Write writes cells in the place of the boards last read.
	Write(w *bufio.Writer, cells []byte)
}

// batchSign is how much of a file tells whether it is a Batch.
const batchSign = 4096

// OpenBatch returns nil if r, which it has then begun to read, is no such file. Of the
// options, Board gives a size to boards that have none, and MaxMemory limits one board.
func OpenBatch(r io.Reader, opts Options) (b *Batch, err error) {
	s := &source{opts: opts, raw: text.NewStream(r)}
	if !text.HasPrefix(s.raw.Reader, raster.NPYMagic) {
		b, err = s.openRowBatch()
	} else if opts.Skip == 0 {
		b, err = s.openArrayBatch()
	}
	if b == nil {
		return nil, err
	}
	b.source = s
	if err := (board.Board{Kind: board.Torus, Width: b.Width, Height: b.Height}).Validate(); err != nil {
		return nil, err
	}
	const copies = 2 // the bytes, and an engine's
	return b, memory.Check("one of the boards", copies*float64(b.Width)*float64(b.Height), opts.MaxMemory)
}

// Read fills the capacity of cells with as many boards as fit, and returns those. At
// the end of the file there are none.
func (b *Batch) Read(cells []byte) ([]byte, error) {
	size := int(b.Width * b.Height)
	b.Deltas = b.Deltas[:0]
	cells, err := b.read(b, cells[:0:cap(cells)/size*size])
	if err == nil && len(cells) == 0 {
		err = b.source.raw.Verify()
	}
	// Where the stream failed, a layout can only tell that the file ended early.
	return cells, cmp.Or(b.source.streamErr(), err)
}
