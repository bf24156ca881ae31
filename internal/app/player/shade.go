package player

import (
	"context"
	"math"
	"slices"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/cellset"
	"github.com/life-torus/life-torus/internal/format/render"
	"github.com/life-torus/life-torus/pattern"
)

// What a frame may cost while the board moves.
const (
	sketchBudget  = 1 << 25 // cells to read of a dense board: a few milliseconds
	flatOutBudget = 1 << 23 // the same, when the engine has no time to spare
	flatOutBlocks = 600_000 // more are then drawn at twice the size
)

// Patch is a rectangle of the board, cut into blocks from its top-left corner.
type Patch struct {
	Rect          board.Rect
	Columns, Rows int
	Levels        []uint8 // row by row, from 0 for an empty block: levels, or with more states, inks
}

// shader turns cells into patches.
type shader struct {
	fractions []float32
	tones     [64]*render.Tone // by shift
}

// shade fills in what f's camera sees. Exact shades are left unfinished if ctx ends.
func (s *shader) shade(ctx context.Context, f *Frame, view *pattern.Pattern, exact, flatOut bool) {
	parts, shift := f.Camera.Window(view.Board, view.Generation)
	budget := float64(sketchBudget)
	if flatOut && !exact {
		budget = flatOutBudget
		if blocksIn(parts, shift) > flatOutBlocks {
			shift++
			f.Rough = true
		}
	}
	f.Shift = shift
	for _, r := range parts {
		columns, rows := render.Blocks(r, shift)
		f.Patches = append(f.Patches, Patch{r, int(columns), int(rows), make([]uint8, columns*rows)})
	}
	blocks := blocksIn(parts, shift)
	each := budget / float64(blocks)
	switch {
	case view.Rule.States() > 2:
		ink(ctx, f, view, exact, each)
	case shift == 0:
		for _, patch := range f.Patches {
			render.Mark(view.Cells, patch.Rect, render.Levels-1, patch.Levels)
		}
	default:
		s.fractions = slices.Grow(s.fractions[:0], blocks)[:blocks]
		s.measure(ctx, f, view.Cells, exact, each)
		s.level(f)
	}
}

// ink gives f's blocks the inks of their states. A sketch reads about so many cells for each.
func ink(ctx context.Context, f *Frame, view *pattern.Pattern, exact bool, each float64) {
	inker := render.NewInker(view.Cells, view.Rule.States(), f.Shift)
	for _, patch := range f.Patches {
		if exact {
			patch.inBands(ctx, view.Cells, f.Shift, func(r board.Rect, first, end int) {
				inker.Ink(r, patch.Levels[first:end], math.Inf(1))
			})
		} else if !inker.Ink(patch.Rect, patch.Levels, each*float64(len(patch.Levels))) {
			f.Rough = true
		}
	}
}

// measure is ink for two states. It finds the fraction of each block that is alive.
func (s *shader) measure(ctx context.Context, f *Frame, cells board.Cells, exact bool, each float64) {
	rest := s.fractions
	for _, patch := range f.Patches {
		own := rest[:len(patch.Levels)]
		rest = rest[len(own):]
		if exact {
			patch.inBands(ctx, cells, f.Shift, func(r board.Rect, first, end int) {
				render.Shade(cells, r, f.Shift, own[first:end])
			})
		} else if !render.Sketch(cells, patch.Rect, f.Shift, own, each*float64(len(own))) {
			f.Rough = true
		}
	}
}

// level turns the fractions into f's levels.
func (s *shader) level(f *Frame) {
	boostContrast(s.fractions)
	if s.tones[f.Shift] == nil {
		s.tones[f.Shift] = render.NewTone(f.Shift)
	}
	rest := s.fractions
	for _, patch := range f.Patches {
		s.tones[f.Shift].Levels(patch.Levels, rest)
		rest = rest[len(patch.Levels):]
	}
}

// inBands has p's blocks shaded, from first to before end. On a dense board those are bands
// of a few milliseconds each, until ctx ends.
func (p Patch) inBands(ctx context.Context, cells board.Cells, shift uint, shade func(r board.Rect, first, end int)) {
	band := p.Rows
	if _, ok := cellset.Rows(cellset.Plane(cells, 0)); ok {
		band = int(max(sketchBudget>>shift/max(p.Rect.Width(), 1), 1))
	}
	for top := 0; top < p.Rows && ctx.Err() == nil; top += band {
		end := min(top+band, p.Rows)
		shade(render.Band(p.Rect, shift, int64(top), int64(end)), top*p.Columns, end*p.Columns)
	}
}

func blocksIn(parts []board.Rect, shift uint) (blocks int) {
	for _, r := range parts {
		columns, rows := render.Blocks(r, shift)
		blocks += int(columns * rows)
	}
	return blocks
}

// boostContrast spreads fractions that are nearly all alike around their mean. From
// far away a soup is even to within a few percent, and would look like a blank
// that never moves. Empty blocks stay empty, and live ones live.
func boostContrast(fractions []float32) {
	const wantedSpread, mostGain, samples = 0.3, 32, 10_000
	var n, sum, squares float64
	for i := 0; i < len(fractions); i += len(fractions)/samples | 1 {
		f := float64(fractions[i])
		n++
		sum += f
		squares += f * f
	}
	mean := sum / n
	spread := math.Sqrt(squares/n-mean*mean) / mean
	if !(spread < wantedSpread) { // also if it is NaN
		return
	}
	gain, centre := float32(min(wantedSpread/spread, mostGain)), float32(mean)
	for i, f := range fractions {
		if f > 0 {
			fractions[i] = min(max(centre+gain*(f-centre), centre/10), 1)
		}
	}
}
