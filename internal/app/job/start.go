package job

import (
	"context"
	"fmt"
	"runtime/debug"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/engine"
	"github.com/life-torus/life-torus/internal/cells/dense"
	"github.com/life-torus/life-torus/internal/engines/repeat"
	"github.com/life-torus/life-torus/internal/kernel"
	"github.com/life-torus/life-torus/pattern"
)

// start sets out from the input, or from a checkpoint that the same run has left.
func (r *run) start(ctx context.Context, input Input, spec Spec) error {
	r.Spec = spec
	if err := r.checkPaths(input.Path); err != nil {
		return err
	}
	p, from, err := input.load(r.Settings)
	if err != nil {
		return err
	}
	r.Soup, r.From, r.Start, r.LastRow = input.Soup, from, p.Generation, -1
	if err := r.checkEnd(p.Board); err != nil {
		return err
	}
	if err := r.planOutput(p); err != nil {
		return err
	}
	if r.Checkpoint != "" {
		r.identify(p)
		if found, err := r.findCheckpoint(); err != nil {
			return err
		} else if found {
			debug.FreeOSMemory() // of the input, before the checkpoint's board comes in
			return r.resume(ctx)
		}
	}
	if r.Output.animated() {
		if err := r.startMovie(ctx, p); err != nil {
			return err
		}
	}
	if r.UntilSettled && r.movie == nil {
		err = r.search(p, repeat.Checkpoint{Board: boardOf(p)})
	} else {
		err = r.goStraight(p)
	}
	if err != nil {
		return err
	}
	r.savedAt = -1
	if r.Series != "" {
		r.series, err = createSeries(r.Series, r.Stdout)
	}
	return err
}

func (r *run) checkEnd(b board.Board) error {
	switch {
	case r.Generations == NoCap && !b.Bounded():
		return usagef("--until-settled needs a cap on the infinite board, where an escaping glider never repeats; " +
			"add -n N, or --board torus:WxH")
	case r.end() >= board.Limit:
		return fmt.Errorf("%w: %d generations from generation %d would reach 2^62", board.ErrRange, r.Generations, r.Start)
	}
	return nil
}

// goStraight hands p's cells over to an engine.
func (r *run) goStraight(p *pattern.Pattern) error {
	if r.onlyConverts() {
		r.course = straight{still{p}, r.end()}
		if _, err := kernel.Select(r.Options.Kernel); err != nil {
			return err
		}
		return engine.Config{Board: p.Board, Rule: p.Rule}.Validate(p.Cells)
	}
	p.Cells = dense.Disposable(p.Cells)
	world, err := r.Backend.NewWorld(p, r.Options)
	p.Cells = nil
	r.course = straight{world, r.end()}
	return err
}

// onlyConverts reports whether the run has no use for an engine: not to step, not
// to name in the statistics, and not to say whether it takes this board.
func (r *run) onlyConverts() bool {
	_, local := r.Backend.(Local)
	return local && r.Generations == 0 && !r.Stats && (r.Options.Engine == "" || r.Options.Engine == "auto")
}

func (r *run) search(first *pattern.Pattern, from repeat.Checkpoint) error {
	s, err := repeat.Resume(r.searchRun(first), from)
	r.first, r.course = first, searching{s}
	return err
}
