package pattern

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math/bits"
	"strings"

	"github.com/life-torus/life-torus/bitgrid"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/dense"
	"github.com/life-torus/life-torus/internal/format/text"
)

// An NPY file is a magic string, a version, the header's length, a header that
// gives the array's type, order and shape, and then its values. The first axis is y.
var npyCodec = codec{
	format: NPY, extensions: []string{".npy"}, magic: npyMagic, binary: true,
	read: readNPY, write: writeNPY, tooLarge: tooWide, kind: board.Torus, cropped: true,
}

const npyMagic = "\x93NUMPY"

var npyLetters = text.Alphabet{Dead: 0, Alive: 1}

// npyReader reads the values of an array.
type npyReader struct {
	*source
	npyHeader
	buf []byte
}

func readNPY(s *source) (*Pattern, error) {
	header, err := readNPYHeader(s.raw)
	if err != nil {
		return nil, err
	}
	p, grid, err := s.newTorus(header.width, header.height)
	if err != nil {
		return nil, err
	}
	r := npyReader{s, header, make([]byte, 64<<10)}
	if r.columnMajor {
		err = r.readColumns(grid)
	}
	for y := 0; !r.columnMajor && y < int(r.height) && err == nil; y++ {
		err = r.readLine(grid.Row(y), 0, y, int(r.width))
	}
	if err != nil {
		return nil, err
	}
	if rest, _ := s.raw.Peek(1); len(rest) > 0 {
		return nil, errors.New("there is more data than the array's shape promises; save one array to a file")
	}
	return p, nil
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
	for done := 0; done < n; {
		count := min(n-done, len(r.buf)/r.size)
		values := r.buf[:count*r.size]
		r.raw.Expect(int64(len(values)))
		if _, err := io.ReadFull(r.raw, values); err != nil {
			return fmt.Errorf("the array is cut short: its shape promises %d rows of %d values", r.height, r.width)
		}
		if good := r.pack(dst[done/64:], values); good < count {
			if r.columnMajor {
				y += done + good
			} else {
				x += done + good
			}
			return fmt.Errorf("the value at [%d, %d] is neither 0 nor 1; if all but 0 is alive, save (array != 0)", y, x)
		}
		done += count
	}
	return nil
}

// pack returns how many values it packed before one that is neither 0 nor 1.
func (r *npyReader) pack(dst []uint64, values []byte) int {
	i, count := 0, len(values)/r.size
	if r.size == 1 {
		i = 64 * npyLetters.Pack(dst, values)
	}
	clear(dst[i/64 : dense.Stride(count)])
	mask := ^uint64(0) >> (64 - 8*r.size)
	for ; i < count; i++ {
		var value uint64
		if rest := values[i*r.size:]; len(rest) >= 8 {
			value = binary.LittleEndian.Uint64(rest) & mask
		} else {
			value = littleEndian(rest[:r.size])
		}
		var alive uint64
		if value == r.one {
			alive = 1
		}
		if value&^r.sign&(alive-1) != 0 {
			break
		}
		dst[i>>6] |= alive << (i & 63)
	}
	return i
}

func littleEndian(b []byte) uint64 {
	var padded [8]byte
	copy(padded[:], b)
	return binary.LittleEndian.Uint64(padded[:])
}

func writeNPY(w *bufio.Writer, p *Pattern) error {
	r := frame(p)
	header := fmt.Sprintf("{'descr': '|u1', 'fortran_order': False, 'shape': (%d, %d), }", r.Height(), r.Width())
	// The values start at a multiple of 64 bytes.
	const before = len(npyMagic) + 2 + 2
	header += strings.Repeat(" ", -(before+len(header)+1)&63) + "\n"
	w.WriteString(npyMagic + "\x01\x00")
	w.Write(binary.LittleEndian.AppendUint16(nil, uint16(len(header))))
	w.WriteString(header)
	return spellRows(w, p.Cells, r, npyLetters, "")
}
