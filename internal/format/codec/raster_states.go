package codec

import (
	"fmt"

	"github.com/life-torus/life-torus/bitgrid"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/cellset"
	"github.com/life-torus/life-torus/internal/cells/dense"
	"github.com/life-torus/life-torus/internal/format/raster"
	"github.com/life-torus/life-torus/internal/sys/memory"
)

// An array, an image and a matrix name no rule. Under one with more states, which the
// caller gives, their numbers are states.

// A numberReader fills dst with the next cells' numbers.
type numberReader func(dst []float64) error

// statesAtOnce is how many numbers readStates asks for.
const statesAtOnce = 4096

// readStates reads a torus in reading order, or else column by column.
func (s *source) readStates(width, height int64, byColumn bool, next numberReader) (*Pattern, error) {
	grids := make([]*bitgrid.Grid, cellset.PlanesFor(s.states))
	planes := make([]board.Cells, len(grids))
	share := max(memory.Limit(s.opts.MaxMemory)/int64(len(grids)), 1)
	var p *Pattern
	for bit := range grids {
		var err error
		if p, grids[bit], err = newTorus(width, height, share); err != nil {
			return nil, err
		}
		planes[bit] = grids[bit]
	}
	lines, length := swapIf(byColumn, int(height), int(width))
	numbers, states := make([]float64, statesAtOnce), make([]uint8, statesAtOnce)
	for line := range lines {
		for first := 0; first < length; first += statesAtOnce {
			n := min(length-first, statesAtOnce)
			if err := next(numbers[:n]); err != nil {
				return nil, err
			}
			for i, value := range numbers[:n] {
				if !s.isState(value) {
					x, y := swapIf(byColumn, first+i, line)
					return nil, fmt.Errorf("the cell at x=%d, y=%d is %v, %s", x, y, value, s.whichIsNoState())
				}
				states[i] = uint8(value)
			}
			for bit, grid := range grids {
				if !byColumn {
					cellset.PackPlane(grid.Row(line)[first/64:][:dense.Stride(n)], states[:n], bit)
					continue
				}
				for i, state := range states[:n] {
					grid.Row(first + i)[line/64] |= uint64(state>>bit&1) << (line % 64)
				}
			}
		}
	}
	p.Cells = s.ofPlanes(planes)
	return p, nil
}

func (s *source) isState(value float64) bool {
	return value == float64(uint8(value)) && int(value) < s.states
}

func (s *source) whichIsNoState() string {
	return fmt.Sprintf("and the rule %s has only the states 0 to %d", s.cellRule, s.states-1)
}

// rawNumbers returns the reader of binary values. short is its error if they run out.
func (s *source) rawNumbers(v raster.Values, short error) numberReader {
	return func(dst []float64) error {
		src, err := s.readRaw(len(dst) * v.Size)
		if err != nil {
			return short
		}
		v.Decode(dst, src)
		return nil
	}
}
