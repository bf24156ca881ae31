package census

import (
	"context"
	"math"
	"slices"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/shape"
	"github.com/life-torus/life-torus/internal/engines/repeat"
	"github.com/life-torus/life-torus/pattern"
)

// history finds a period without a look at every generation. Each round doubles the
// pattern's age in strides of about its square root, and then takes a stride's worth
// of single steps. One of those lies a whole period after an earlier look:
//
//	|       |       |       |       |||||||||
//	        ^---------- period ----------^
type history struct {
	w       *life.World
	start   int64
	beat    int64
	tooMany int64
	looks   map[outline][]int64 // the generations that had each
}

// outline is the same for two generations if one is the other, moved.
type outline struct {
	population, width, height int64
	hash                      uint64
}

func newHistory(w *life.World, beat, tooMany int64) *history {
	h := &history{w: w, start: w.Generation(), beat: beat, tooMany: tooMany, looks: map[outline][]int64{}}
	h.look()
	return h
}

func (h *history) exploded() bool { return population(h.w.Cells()) > h.tooMany }

// advance runs a round, and returns what may be multiples of the period, least first.
func (h *history) advance(ctx context.Context, end int64) (laps []int64, err error) {
	age := h.w.Generation() - h.start
	target := h.start + min(2*age, end-h.start)
	stride := h.beat
	for float64(stride) < math.Sqrt(float64(target-h.start)) {
		stride *= 2
	}
	for last := target + stride; h.w.Generation() < last && !h.exploded(); {
		steps := h.beat
		if h.w.Generation()+stride <= target {
			steps = stride
		}
		if err := h.w.Step(ctx, steps); err != nil {
			return nil, err
		}
		laps = append(laps, h.look()...)
	}
	slices.Sort(laps)
	return slices.Compact(laps), nil
}

// look records the present, and returns how long ago the last few like it were.
func (h *history) look() (laps []int64) {
	const few = 4
	now, o := h.w.Generation(), outlineOf(h.w.Cells())
	earlier := h.looks[o]
	for _, then := range earlier[max(0, len(earlier)-few):] {
		laps = append(laps, now-then)
	}
	h.looks[o] = append(earlier, now)
	return laps
}

// outlineOf hashes every cell of a small pattern, and the top rows of a vast one.
func outlineOf(cells board.Cells) outline {
	const small, topRows = 1 << 12, 16
	r := cells.Bounds()
	o := outline{population: population(cells), width: r.Width(), height: r.Height()}
	if o.population > small {
		r.MaxY = min(r.MaxY, r.MinY+topRows)
	}
	hashed := 0
	for x, y := range board.Points(cells, r) {
		o.hash = (o.hash ^ o.hash>>29 + uint64((y-r.MinY)<<32+x-r.MinX)) * 0x9e3779b97f4a7c15
		if hashed++; hashed == small {
			break
		}
	}
	return o
}

// orbitOf returns how p has moved after a lap, or the zero Orbit unless it is then
// the same, cell for cell.
func (r *run) orbitOf(ctx context.Context, p *pattern.Pattern, lap int64) (shape.Orbit, error) {
	w, err := later(ctx, p, p.Generation+lap, r.opts)
	if err != nil {
		return shape.Orbit{}, err
	}
	defer w.Close()
	if outlineOf(p.Cells) != outlineOf(w.Cells()) {
		return shape.Orbit{}, nil
	}
	from, to := p.Cells.Bounds(), w.Cells().Bounds()
	orbit := shape.Orbit{Period: lap, DX: to.MinX - from.MinX, DY: to.MinY - from.MinY}
	moved, err := p.Shift(orbit.DX, orbit.DY)
	if err != nil || !moved.Equal(w.View()) {
		return shape.Orbit{}, err
	}
	return orbit, nil
}

// leastOrbit divides what it can out of an orbit of p.
func (r *run) leastOrbit(ctx context.Context, p *pattern.Pattern, orbit shape.Orbit) (shape.Orbit, error) {
	// A part of the orbit moves p by whole cells.
	shift := repeat.GCD(max(orbit.DX, -orbit.DX), max(orbit.DY, -orbit.DY))
	rest := repeat.GCD(orbit.Period/r.splitter.Stepper().Beat(), shift)
	for prime := int64(2); rest > 1; prime++ {
		if prime*prime > rest {
			prime = rest
		}
		for ; rest%prime == 0; rest /= prime {
			shorter, err := r.orbitOf(ctx, p, orbit.Period/prime)
			if err != nil {
				return orbit, err
			}
			if shorter.Period > 0 {
				orbit = shorter
			}
		}
	}
	return orbit, nil
}
