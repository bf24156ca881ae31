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
	*run
	w        *life.World
	tooMany  int64
	looks    map[outline][]int64 // the generations that had each
	exploded bool                // the last look found too many cells
	laps     []int64             // that this round's looks suggest
}

// outline is the same for two generations if one is the other, moved.
type outline struct {
	population, width, height int64
	hash                      uint64
}

func (r *run) newHistory(w *life.World) *history {
	h := &history{run: r, w: w, tooMany: explosion(w), looks: map[outline][]int64{}}
	h.look(w)
	return h
}

// advance runs a round, and returns what may be multiples of the period, least first.
func (h *history) advance(ctx context.Context, end int64) (laps []int64, err error) {
	start, beat := h.start.Generation, h.splitter.Stepper().Beat()
	age := min(2*(h.w.Generation()-start), end-start)
	age += age % beat
	stride := beat
	for float64(stride) < math.Sqrt(float64(2*age)) {
		stride *= 2
	}
	h.laps = nil
	if err := h.walk(ctx, h.w, start+age, stride); err != nil || h.exploded {
		return nil, err
	}

	const stepsPerCopy = 128 // fewer would not repay it
	single := h.w            // or a copy that is quicker at single steps
	if opts := h.forSingleSteps(h.w.Cells()); opts != h.opts && stride >= stepsPerCopy {
		if single, err = life.New(h.w.View(), opts); err != nil {
			return nil, err
		}
		defer single.Close()
	}
	if err := h.walk(ctx, single, start+age+stride, beat); err != nil {
		return nil, err
	}
	slices.Sort(h.laps)
	return slices.Compact(h.laps), stepTo(ctx, h.w, single.Generation())
}

// walk steps w to a generation, with a look after each stride. It stops if w explodes.
func (h *history) walk(ctx context.Context, w *life.World, to, stride int64) error {
	for w.Generation() < to && !h.exploded {
		if err := w.Step(ctx, min(stride, to-w.Generation())); err != nil {
			return err
		}
		h.look(w)
	}
	return nil
}

// look records w's generation, and how long ago the last few like it were.
func (h *history) look(w *life.World) {
	const few = 4
	now, o := w.Generation(), outlineOf(w.Cells())
	earlier := h.looks[o]
	for _, then := range earlier[max(0, len(earlier)-few):] {
		h.laps = append(h.laps, now-then)
	}
	h.looks[o] = append(earlier, now)
	h.exploded = o.population > h.tooMany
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
		hashed++
		if hashed == small {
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
