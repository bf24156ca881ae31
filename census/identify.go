package census

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/cellset"
	"github.com/life-torus/life-torus/internal/engines"
	"github.com/life-torus/life-torus/internal/study/ash"
	"github.com/life-torus/life-torus/pattern"
)

// Kind is a class of pattern.
type Kind string

// The kinds.
const (
	Empty       Kind = "empty"
	StillLife   Kind = "still life"
	Oscillator  Kind = "oscillator"
	Spaceship   Kind = "spaceship"
	Gun         Kind = "gun"
	Puffer      Kind = "puffer"      // rakes too
	Predecessor Kind = "predecessor" // it becomes one of the first four
	Unknown     Kind = "unknown"
)

// Identity is what a pattern is. That of a Predecessor describes what it Becomes.
// Whatever does not apply is zero, and null in JSON.
type Identity struct {
	Kind    Kind
	Becomes Kind
	// Generation is the first that repeats. For a Gun or Puffer it is the first in
	// which its working part was seen, to within a period; for an Unknown pattern,
	// where the search was given up.
	Generation int64

	// The pattern comes again every Period generations, moved by (DX,DY).
	Period, DX, DY int64
	Speed          string // such as "c/4" or "(2,1)c/6"
	Direction      string // "orthogonal", "diagonal" or "oblique"

	// Emits is what a Gun or Puffer adds in a period, the commonest first. It is left out
	// if a puffer's smoke has not settled by the cap.
	Emits []Object

	// The rest is for objects alone, and takes a look at every generation of a
	// period. It is left out where the period times the population is vast.

	Apgcode                      string
	Name                         string // only common objects have one
	MinPopulation, MaxPopulation int64
	Heat                         float64    // the mean number of cells that change in a generation
	Bounds                       board.Rect // around every generation of a period

	Mod      int64  // the fewest generations after which it comes again, perhaps turned or mirrored
	Symmetry string // of each phase, such as "C1" or "D8_4", under an isotropic rule
	// It behaves the same under the isotropic rules from MinRule to MaxRule, if its own is
	// one and has no B0.
	MinRule, MaxRule string

	// These are an oscillator's, as shares of the cells that are ever alive.

	Volatility       float64 // those that change
	StrictVolatility float64 // those that have the full period
	Temperature      float64 // the Heat
}

// Identify says what p is on the infinite board, whatever board it came on. To
// reach the cap, or to explode before it, is no error: the Kind is then Unknown. A
// vast quadtree is never expanded.
//
// A History or Super rule counts as the one beneath it, and others with more states are
// refused. Under a longer range, guns and puffers are Unknown.
func Identify(ctx context.Context, p *pattern.Pattern, opts Options) (*Identity, error) {
	return new(splitterCache).identify(ctx, p, opts)
}

func (cache *splitterCache) identify(ctx context.Context, p *pattern.Pattern, opts Options) (*Identity, error) {
	p = unmarked(p)
	end, err := opts.end(p)
	if err != nil {
		return nil, err
	}
	if err := checkEdges(p.Cells.Bounds(), p.Board); err != nil {
		return nil, err
	}
	p.Board = board.Board{}
	onHashLife := cellset.IsTree(p.Cells) && cmp.Or(opts.World.Engine, engines.Auto) == engines.Auto
	if onHashLife {
		opts.World.Engine = engines.HashLife // short steps would tempt a World to expand it
	}
	w, done, err := opts.open(p)
	if err != nil {
		return nil, err
	}
	defer done()
	r := run{splitter: cache.of(p.Rule), start: p, opts: opts.quiet(), onHashLife: onHashLife}
	seen := r.newHistory(w)
	var smoking *grower
	for most := population(w.Cells()); !seen.capped && !seen.exploded; {
		laps, err := seen.advance(ctx, end)
		if err != nil {
			return nil, err
		}
		for _, lap := range laps {
			id, err := r.asObject(ctx, w.View(), lap)
			if err != nil {
				return nil, err
			}
			if id != nil && id.Generation+id.Period > end {
				return &Identity{Kind: Unknown, Generation: end}, nil
			}
			if id != nil {
				return id, nil
			}
		}
		if p.Rule.Range() > 1 {
			continue // the rest splits cells into objects
		}
		now := population(w.Cells())
		if now <= maxSplit && r.driftsApart(w) {
			return &Identity{Kind: Unknown, Generation: end}, nil
		}
		// It may be a gun or puffer. The growth of a large, slow one is lost in its swings.
		if age := w.Generation() - p.Generation; now > most+most/64 || seen.capped && age >= longestGrower/2 {
			g, err := r.findGrower(ctx, w.View(), min(age, longestGrower), growerEffort(now, most))
			if g != nil {
				return r.identityOf(ctx, g)
			}
			if err == nil && smoking == nil && end-p.Generation < smokeAge {
				smoking, err = r.findSmoker(ctx, w, age)
			}
			if err != nil {
				return nil, err
			}
		}
		most = max(most, now)
	}
	if smoking != nil && !seen.exploded {
		return r.identityOf(ctx, smoking)
	}
	return &Identity{Kind: Unknown, Generation: min(w.Generation(), end)}, nil
}

// longestGrower bounds the period of a gun or puffer that is looked for.
const longestGrower = 1 << 16

// growerEffort returns how many live cells to step in search of a gun's or puffer's period,
// given the populations now and at half the age. What more than doubles is unlikely to be either.
func growerEffort(now, before int64) int64 {
	if now/5 > before/2 {
		return 1 << 24
	}
	return 1 << 32
}

// maxSplit is the most cells that Identify looks at one by one.
const maxSplit = 1 << 16

// driftsApart reports whether w is ash of several speeds, and so will never repeat.
func (r *run) driftsApart(w *life.World) bool {
	if w.Generation()%r.splitter.Stepper().Beat() != 0 {
		return false
	}
	cells := shapeOf(w.Cells())
	groups, isAsh := r.splitter.Split(cells, ash.LimitsAt(0, len(cells)))
	return isAsh && slices.ContainsFunc(groups, func(g ash.Group) bool { return !g.KeepsPaceWith(groups[0].Form) })
}

// ErrAcrossEdges is wrapped by Identify's error about cells that may lean on their
// board's edges. To identify them as they lie, place them on the infinite board.
var ErrAcrossEdges = fmt.Errorf("%w: only the infinite board has objects, and the cells reach across joined edges",
	errors.ErrUnsupported)

// checkEdges returns an error if cells reach across the joined edges of their board.
func checkEdges(live board.Rect, b board.Board) error {
	spans := b.Width > 0 && live.Width() == b.Width || b.Height > 0 && live.Height() == b.Height
	if spans && b.Kind != board.Plane && b.Kind != board.Strip {
		return fmt.Errorf("%w: the board is a %s", ErrAcrossEdges, b.Kind)
	}
	return nil
}

// asObject returns the Identity of a pattern if its generation now comes again
// after a lap, and otherwise nil.
func (r *run) asObject(ctx context.Context, now *pattern.Pattern, lap int64) (*Identity, error) {
	first := r.start
	orbit, err := r.orbitOf(ctx, first, lap)
	if err == nil && orbit.Period == 0 {
		if orbit, err = r.orbitOf(ctx, now, lap); orbit.Period == 0 {
			return nil, err
		}
		first, err = earliest(ctx, first, now.Generation, r.opts, func(p *pattern.Pattern) (bool, error) {
			orbit, err := r.orbitOf(ctx, p, lap)
			return orbit.Period > 0, err
		})
	}
	if err != nil {
		return nil, err
	}
	if orbit, err = r.leastOrbit(ctx, first, orbit); err != nil {
		return nil, err
	}

	var id *Identity
	switch {
	case population(first.Cells) == 0:
		id = &Identity{Kind: Empty, Generation: first.Generation}
	case orbit.Moves():
		id = r.periodic(Spaceship, first.Generation, orbit)
	case orbit.Period > 1:
		id = r.periodic(Oscillator, first.Generation, orbit)
	default:
		id = r.periodic(StillLife, first.Generation, orbit)
	}
	if first.Generation > r.start.Generation {
		id.Becomes = id.Kind
		id.Kind = Predecessor
	}
	return id, r.measure(ctx, id, first)
}
