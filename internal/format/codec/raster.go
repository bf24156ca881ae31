package codec

import (
	"io"

	"github.com/life-torus/life-torus/bitgrid"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/format/raster"
	"github.com/life-torus/life-torus/internal/sys/memory"
)

// A raster format spells out every cell of a rectangle, dead or alive.

// newTorus returns an empty torus of the size that a header gives, and its grid.
func newTorus(width, height, maxMemory int64) (*Pattern, *bitgrid.Grid, error) {
	b := board.Board{Kind: board.Torus, Width: width, Height: height}
	if err := b.Validate(); err != nil {
		return nil, nil, err
	}
	if err := memory.CheckGrid(width, height, maxMemory); err != nil {
		return nil, nil, err
	}
	grid, err := bitgrid.New(int(width), int(height))
	return &Pattern{Cells: grid, Board: b}, grid, err
}

// rowReader reads the rows of a torus.
type rowReader struct {
	// next fills the next row, which starts out dead.
	next func(y int, row []uint64) error
	// all, if not nil, tries to fill the whole grid on all cores. If it fails, the
	// input is as it was.
	all func(*bitgrid.Grid) bool
	// states, if not nil, takes the place of both.
	states numberReader
}

// readTorus reads the rows into the pattern's grid, or else gives them to a RowInput.
func (s *source) readTorus(width, height int64, rows rowReader) (*Pattern, error) {
	if rows.states != nil {
		return s.readStates(width, height, false, rows.states)
	}
	held := height
	if s.takeRow != nil {
		held = min(height, 1)
	}
	p, grid, err := newTorus(width, held, s.opts.MaxMemory)
	if err != nil {
		return nil, err
	}
	if s.takeRow == nil && rows.all != nil && rows.all(grid) {
		return p, nil
	}
	p.Board.Height = height
	for y := range int(height) {
		row := grid.Row(y % int(held))
		s.raw.Expect(4 * (width + 2)) // enough for UTF-16, and a blank after each cell
		if err := rows.next(y, row); err != nil {
			return nil, err
		}
		if s.takeRow != nil {
			if err := s.takeRow(p.Board, y, row); err != nil {
				return nil, err
			}
			clear(row)
			p.Cells = nil
		}
	}
	return p, nil
}

// readAtOnce tries to fill grid on all cores, and to leave the raw input after its
// rows. That takes a large file that is not compressed, and no pipe.
func (s *source) readAtOnce(grid *bitgrid.Grid, rows raster.Rows) bool {
	_, height := grid.Size()
	if !rows.Worthwhile(height) {
		return false
	}
	file := s.raw.File()
	if file == nil || !rows.Read(file, grid) {
		return false
	}
	s.raw.ResumeAt(rows.Offset + int64(height)*int64(rows.Bytes))
	return true
}

// rawAtOnce is the most bytes that readRaw reads.
const rawAtOnce = 64 << 10

// readRaw returns the next n bytes of values, which are valid until the next call.
func (s *source) readRaw(n int) ([]byte, error) {
	if s.scratch == nil {
		s.scratch = make([]byte, rawAtOnce)
	}
	s.raw.Expect(int64(n))
	_, err := io.ReadFull(s.raw, s.scratch[:n])
	return s.scratch[:n], err
}

// readValues packs the next n values into dst. It returns how many came before
// one that is neither dead nor alive, or an error if the input ends.
func (s *source) readValues(dst []uint64, n int, v raster.Values) (good int, err error) {
	for good < n {
		count := min(n-good, rawAtOnce/v.Size)
		src, err := s.readRaw(count * v.Size)
		if err != nil {
			return good, err
		}
		packed := v.Pack(dst[good/64:], src)
		good += packed
		if packed < count {
			break
		}
	}
	return good, nil
}

// readValuesAtOnce is readAtOnce for rows of values.
func (s *source) readValuesAtOnce(grid *bitgrid.Grid, v raster.Values) bool {
	width, _ := grid.Size()
	return s.readAtOnce(grid, raster.Rows{
		Offset: s.raw.Offset(), Bytes: width * v.Size,
		Pack: func(row []uint64, src []byte) bool { return v.Pack(row, src) == width },
	})
}
