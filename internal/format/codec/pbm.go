package codec

import (
	"bufio"
	"encoding/binary"
	"io"
	"math/bits"

	"github.com/life-torus/life-torus/bitgrid"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/cellset"
	"github.com/life-torus/life-torus/internal/cells/dense"
	"github.com/life-torus/life-torus/internal/format/raster"
)

// A PBM file is a Netpbm image with a width and a height, in which 1 is alive. P1
// has a digit to a cell. P4 has eight cells to a byte, the leftmost in its high
// bit, and starts each row on a new byte.
var pbmCodec = &Codec{
	Name: "pbm", Extensions: []string{".pbm"}, binary: true,
	read: readPBM, write: writePBM, tooLarge: tooLargeForPBM, kind: board.Torus, cropped: true,
}

func readPBM(s *source) (*Pattern, error) {
	h, err := s.readNetpbmHeader('1', "the width", "the height")
	if err != nil {
		return nil, err
	}
	width := int(h.numbers[0])
	if s.Reader != nil {
		return h.readImage(rowReader{next: func(_ int, row []uint64) error { return s.plainPBMRow(row, width) }})
	}
	rowBytes := (width + 7) / 8
	buf := make([]byte, 4096)
	next := func(y int, row []uint64) error {
		for done := 0; done < rowBytes; done += len(buf) {
			src := buf[:min(rowBytes-done, len(buf))]
			if _, err := io.ReadFull(s.raw, src); err != nil {
				return h.cutShort(y)
			}
			unpackPBM(row[done/8:], src)
		}
		row[len(row)-1] &= dense.LastMask(width)
		return nil
	}
	pack := func(row []uint64, src []byte) bool {
		unpackPBM(row, src)
		row[len(row)-1] &= dense.LastMask(width)
		return len(src) == rowBytes
	}
	all := func(grid *bitgrid.Grid) bool {
		return s.readAtOnce(grid, raster.Rows{Offset: s.raw.Offset(), Bytes: rowBytes, Pack: pack})
	}
	return h.readImage(rowReader{next: next, all: all})
}

func unpackPBM(dst []uint64, src []byte) {
	whole := len(src) / 8
	for i := range whole {
		dst[i] = bits.Reverse64(binary.BigEndian.Uint64(src[8*i:]))
	}
	if rest := src[8*whole:]; len(rest) > 0 {
		dst[whole] = bits.Reverse64(bits.ReverseBytes64(raster.LittleEndian(rest, len(rest))))
	}
}

func (s *source) plainPBMRow(row []uint64, width int) error {
	for x := 0; x < width; {
		s.nextRecord()
		buf, i := s.Peek(1), 0
		for ; i < len(buf) && x < width; i++ {
			if c := buf[i]; c|1 == '1' {
				row[x>>6] |= uint64(c&1) << (x & 63)
				x++
			} else if c != ' ' {
				break
			}
		}
		if i == 0 {
			return s.ErrorHere("expected a cell, 0 or 1, but found %s", s.Char())
		}
		s.Skip(i)
	}
	return nil
}

// tooLargeForPBM has no limit for cells that already take a bit each.
func tooLargeForPBM(p *Pattern) string {
	if _, ok := cellset.Rows(p.Cells); ok && p.Board.Bounded() {
		return ""
	}
	return tooManyCells(p, 8*maxFileBytes)
}

func writePBM(w *bufio.Writer, p *Pattern) error {
	r := frame(p)
	w.WriteString("P4\n")
	writeMetadata(w, p, "# ")
	w.Write(appendPair(nil, r.Width(), r.Height()))
	return raster.Write(w, p.Cells, r, func(out []byte, piece raster.Piece) []byte {
		end := len(out) + (piece.Cells+7)/8
		for _, word := range piece.Words {
			out = binary.BigEndian.AppendUint64(out, bits.Reverse64(word))
		}
		return out[:end]
	})
}
