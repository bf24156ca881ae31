package codec

import (
	"bufio"
	"fmt"
	"math"
	"math/bits"
	"strconv"

	"github.com/life-torus/life-torus/bitgrid"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/format/contents"
	"github.com/life-torus/life-torus/internal/format/raster"
)

// A PGM file is a Netpbm image with a width, a height and the value of white, which
// is alive; 0 is dead. P2 has a decimal number to a cell. P5 has a byte, or two with
// the high one first if white is over 255.
// With more states, a pixel is its cell's, and white is the highest.
//
// No comments are written, since the readers that courses hand out do not expect any.
var pgmCodec = &Codec{
	Name: "pgm", Extensions: []string{".pgm"}, binary: true,
	read: readPGM, write: writePGM, tooLarge: tooWide, kind: board.Torus, cropped: true, holdsStates: true,
}

func readPGM(s *source) (*Pattern, error) {
	h, err := s.readNetpbmHeader('2', "the width", "the height", "the maximum value")
	if err != nil {
		return nil, err
	}
	white := h.numbers[2]
	if white < 1 || white > math.MaxUint16 {
		return nil, fmt.Errorf("the image's maximum value must be from 1 to 65535, not %d", white)
	}
	spelling := contents.UsualStyle("pgm")
	spelling.Alive = strconv.FormatInt(white, 10)
	pixel := raster.Values{Kind: 'u', Size: (bits.Len64(uint64(white)) + 7) / 8, BigEndian: true, Alive: uint64(white)}
	rows := h.rawPGMRows(pixel)
	if s.Reader != nil {
		spelling.Separator = " "
		rows = h.plainPGMRows(white)
	}
	if s.states > 2 {
		rows = rowReader{states: h.pgmStates(pixel)}
	}
	p, err := h.readImage(rows)
	if err != nil {
		return nil, err
	}
	p.Layout = spelling.String()
	return p, nil
}

func greyError(x, y int, white int64) error {
	return fmt.Errorf("the pixel at x=%d, y=%d is neither 0 (dead) nor the image's maximum, %d (alive)", x, y, white)
}

func (h *netpbmHeader) rawPGMRows(v raster.Values) rowReader {
	width := int(h.numbers[0])
	next := func(y int, row []uint64) error {
		good, err := h.readValues(row, width, v)
		switch {
		case err != nil:
			return h.cutShort(y)
		case good < width:
			return greyError(good, y, int64(v.Alive))
		}
		return nil
	}
	return rowReader{next: next, all: func(grid *bitgrid.Grid) bool { return h.readValuesAtOnce(grid, v) }}
}

func (h *netpbmHeader) plainPGMRows(white int64) rowReader {
	return rowReader{next: func(y int, row []uint64) error {
		for x := range int(h.numbers[0]) {
			switch value, err := h.plainPixel(); {
			case err != nil:
				return err
			case value == white:
				row[x/64] |= 1 << (x % 64)
			case value != 0:
				return h.Errorf("%w", greyError(x, y, white))
			}
		}
		return nil
	}}
}

func (h *netpbmHeader) plainPixel() (int64, error) {
	h.nextRecord()
	return h.Int("a pixel")
}

// pgmStates returns the reader of an image's pixels. Where white is no state, it is 1.
func (h *netpbmHeader) pgmStates(pixel raster.Values) numberReader {
	short := fmt.Errorf("the image is cut short: its header promises %dx%d pixels", h.numbers[0], h.numbers[1])
	next := h.rawNumbers(pixel, short)
	if h.Reader != nil {
		next = func(dst []float64) error {
			for i := range dst {
				value, err := h.plainPixel()
				if err != nil {
					return err
				}
				dst[i] = float64(value)
			}
			return nil
		}
	}
	white := float64(pixel.Alive)
	if h.isState(white) {
		return next
	}
	return func(dst []float64) error {
		err := next(dst)
		for i, value := range dst {
			if value == white {
				dst[i] = 1
			}
		}
		return err
	}
}

func writePGM(w *bufio.Writer, p *Pattern) error {
	r, spelling := frame(p), contents.ParseStyle(p.Layout, "pgm")
	white, err := strconv.ParseUint(spelling.Alive, 10, 16)
	if err != nil {
		return fmt.Errorf("the layout is damaged: %w", err)
	}
	if p.Rule.States() > 2 {
		white = uint64(p.Rule.States() - 1)
	}
	if spelling.Separator != "" {
		fmt.Fprintf(w, "P2\n%d %d\n%d\n", r.Width(), r.Height(), white)
		return spelling.Write(w, p.Cells, r)
	}
	fmt.Fprintf(w, "P5\n%d %d\n%d\n", r.Width(), r.Height(), white)
	if p.Rule.States() > 2 {
		return raster.WriteBytes(w, p.Cells, r)
	}
	raw := contents.Style{Dead: "\x00", Alive: string([]byte{byte(white)})}
	if white > math.MaxUint8 {
		raw = contents.Style{Dead: "\x00\x00", Alive: string([]byte{byte(white >> 8), byte(white)})}
	}
	return raw.Write(w, p.Cells, r)
}
