package codec

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/dense"
	"github.com/life-torus/life-torus/internal/format/array"
	"github.com/life-torus/life-torus/internal/format/raster"
)

// arrayBatch is an NPY file of three axes or more, of which the last two are a board.
type arrayBatch struct {
	header []byte
	values raster.Values
	done   int64 // boards
	words  []uint64
}

func (s *source) openArrayBatch() (*Batch, error) {
	head, _ := s.raw.Peek(batchSign)
	rest := bytes.NewReader(head)
	header, err := readNPYHeader(rest)
	counts := len(header.shape) - 2 // the axes that count boards
	if err != nil || counts < 1 {
		return nil, nil //nolint:nilerr // Read will report it
	}
	if header.columnMajor {
		return nil, unsupported("order: the boards of a Fortran-ordered array are interleaved; " +
			"save np.ascontiguousarray(array)")
	}
	a := &arrayBatch{header: make([]byte, len(head)-rest.Len()), values: header.values}
	b := &Batch{Height: header.shape[counts], Width: header.shape[counts+1], Format: npyCodec.Name, Len: 1, batchLayout: a}
	for _, n := range header.shape[:counts] {
		if n < 0 || float64(b.Len)*float64(n) >= float64(board.Limit) {
			return nil, fmt.Errorf("%w: the array has an axis of %d", board.ErrRange, n)
		}
		b.Len *= n
	}
	_, err = io.ReadFull(s.raw, a.header)
	return b, err
}

func (a *arrayBatch) read(b *Batch, cells []byte) ([]byte, error) {
	size := int(b.Width * b.Height)
	boards := int(min(int64(cap(cells)/size), b.Len-a.done))
	if boards == 0 {
		if rest, _ := b.source.raw.Peek(1); len(rest) > 0 {
			return nil, errors.New("there is more data than the array's shape promises")
		}
		return nil, nil
	}
	cells = cells[:boards*size]
	if a.words == nil {
		a.words = make([]uint64, dense.Stride(cap(cells)))
	}
	good, err := b.source.readValues(a.words, len(cells), a.values)
	if err != nil {
		return nil, fmt.Errorf("the array is cut short: its shape promises %d boards", b.Len)
	}
	if good < len(cells) {
		return nil, fmt.Errorf("board %d: the value at [%d, %d] is neither 0 nor 1; if all but 0 is alive, save (array != 0)",
			a.done+int64(good/size), int64(good%size)/b.Width, int64(good)%b.Width)
	}
	array.Spell(cells, a.words)
	a.done += int64(boards)
	return cells, nil
}

func (a *arrayBatch) WriteHeader(w *bufio.Writer) { w.Write(a.header) }

func (a *arrayBatch) Write(w *bufio.Writer, cells []byte) {
	size, alive := a.values.Size, a.values.Stored(a.values.Alive)
	if size == 1 {
		w.Write(cells)
		return
	}
	const piece = 512
	var spelt [8 * piece]byte
	for some := range slices.Chunk(cells, piece) {
		for i, cell := range some {
			binary.LittleEndian.PutUint64(spelt[i*size:], uint64(cell)*alive)
		}
		w.Write(spelt[:len(some)*size])
	}
}
