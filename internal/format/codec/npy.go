package codec

import (
	"bufio"
	"errors"
	"fmt"
	"math/bits"

	"github.com/life-torus/life-torus/bitgrid"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/dense"
	"github.com/life-torus/life-torus/internal/format/raster"
	"github.com/life-torus/life-torus/internal/format/text"
)

// An NPY file is a magic string, a version, the header's length, a header that
// gives the array's type, order and shape, and then its values. The first axis is y.
var npyCodec = &Codec{
	Name: "npy", Extensions: []string{".npy"}, binary: true, magic: raster.NPYMagic,
	read: readNPY, write: writeNPY, tooLarge: tooWide, kind: board.Torus, cropped: true, holdsStates: true,
}

// npyReader reads the values of an array.
type npyReader struct {
	*source
	npyHeader
	height, width int64
}

func readNPY(s *source) (*Pattern, error) {
	header, err := readNPYHeader(s.raw)
	if err != nil {
		return nil, err
	}
	if len(header.shape) != 2 {
		return nil, fmt.Errorf("a board is an array of 2 dimensions, and this one has %d", len(header.shape))
	}
	r := npyReader{source: s, npyHeader: header, height: header.shape[0], width: header.shape[1]}
	p, err := r.readArray()
	if err != nil {
		return nil, err
	}
	if text.HasPrefix(s.raw.Reader, raster.NPYMagic) {
		s.note("a second array follows; only the first is read")
	} else if rest, _ := s.raw.Peek(1); len(rest) > 0 {
		return nil, errors.New("there is more data than the array's shape promises")
	}
	return p, nil
}

func (r *npyReader) readArray() (*Pattern, error) {
	if r.states > 2 {
		return r.readStates(r.width, r.height, r.columnMajor, r.rawNumbers(r.values, r.cutShort()))
	}
	p, grid, err := newTorus(r.width, r.height, r.opts.MaxMemory)
	switch {
	case err != nil:
		return nil, err
	case r.columnMajor:
		return p, r.readColumns(grid)
	}
	return p, r.readRows(grid)
}

func (r *npyReader) cutShort() error {
	return fmt.Errorf("the array is cut short: its shape promises %d rows of %d values", r.height, r.width)
}

func (r *npyReader) readRows(grid *bitgrid.Grid) error {
	if r.readValuesAtOnce(grid, r.values) {
		return nil
	}
	for y := range int(r.height) {
		if err := r.readLine(grid.Row(y), 0, y, int(r.width)); err != nil {
			return err
		}
	}
	return nil
}

// readColumns reads a strip of 64 columns at a time, so that each word of the
// grid is written once.
func (r *npyReader) readColumns(grid *bitgrid.Grid) error {
	width, height := grid.Size()
	const band = 1 << 16 // rows at a time
	column := make([]uint64, dense.Stride(min(height, band)))
	var strip []uint64 // grows as the values arrive
	for x := range width {
		for top := 0; top < height; top += band {
			n := min(height-top, band)
			if err := r.readLine(column, x, top, n); err != nil {
				return err
			}
			if x == 0 {
				strip = append(strip, make([]uint64, n)...)
			}
			for i, word := range column[:dense.Stride(n)] {
				for ; word != 0; word &= word - 1 {
					strip[top+64*i+bits.TrailingZeros64(word)] |= 1 << (x & 63)
				}
			}
		}
		if x&63 == 63 || x == width-1 {
			for y, word := range strip {
				grid.Row(y)[x>>6] = word
			}
			clear(strip)
		}
	}
	return nil
}

// readLine packs the next n values, the first of which is cell (x,y), into dst.
func (r *npyReader) readLine(dst []uint64, x, y, n int) error {
	good, err := r.readValues(dst, n, r.values)
	switch {
	case err != nil:
		return r.cutShort()
	case good == n:
		return nil
	case r.columnMajor:
		y += good
	default:
		x += good
	}
	return fmt.Errorf("the value at [%d, %d] is neither 0 nor 1; "+
		"if all but 0 is alive, save (array != 0); if these are states, give their rule", y, x)
}

func writeNPY(w *bufio.Writer, p *Pattern) error {
	r := frame(p)
	raster.WriteNPYHeader(w, r.Height(), r.Width())
	return raster.WriteBytes(w, p.Cells, r)
}
