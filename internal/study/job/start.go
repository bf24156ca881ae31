package job

import (
	"context"
	"fmt"
	"runtime/debug"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/cellset"
	"github.com/life-torus/life-torus/internal/engines/repeat"
	"github.com/life-torus/life-torus/internal/sys/workfile"
	"github.com/life-torus/life-torus/pattern"
)

// start begins with the input, or with a checkpoint that the same run has left.
func (r *run) start(ctx context.Context, input Input, spec Spec) error {
	p, err := r.load(input, spec)
	if err != nil {
		return err
	}
	r.noteLostChance(input)
	if r.Checkpoint != "" {
		r.identify(p)
		if workfile.HasContent(r.Checkpoint) {
			saved, generation, err := r.ownCheckpoint()
			if err != nil {
				return err
			}
			if !r.borrowed {
				debug.FreeOSMemory() // of the input, before the checkpoint's board comes in
			}
			saved.Spec = r.Spec // the same command again says for itself what to print
			return r.resume(ctx, saved, generation)
		}
	}
	if err := r.begin(ctx, p); err != nil {
		return err
	}
	r.savedAt = -1
	if r.Series != "" {
		r.rows, err = createSeries(r.Series, r.Activity, r.Stdout)
	}
	if err != nil || r.Checkpoint == "" {
		return err
	}
	// No work can be lost yet, so this is the time to refuse a checkpoint that has no room.
	err = r.save()
	if len(r.dropped) > 0 {
		return r.dropped[0]
	}
	return err
}

// load returns the first generation, once nothing is known to stand in the run's way.
func (r *run) load(input Input, spec Spec) (*pattern.Pattern, error) {
	r.Spec = spec
	r.borrowed = input.Pattern != nil
	if err := r.checkPaths(input.Path); err != nil {
		return nil, err
	}
	if err := r.lock(r.Checkpoint, r.Series); err != nil {
		return nil, err
	}
	p, from, err := input.load(r.Settings)
	if err != nil {
		return nil, err
	}
	r.record = record{
		Spec: spec, Soup: input.Soup, From: from, Layout: p.Layout, Start: p.Generation, LastRow: -1,
	}
	return p, r.plan(p, input.Path)
}

// plan settles the formats, and refuses what can be known to fail.
func (r *run) plan(p *pattern.Pattern, input string) error {
	switch {
	case r.UntilSettled && r.Chance.Engine().Random():
		return usagef("a board that steps by chance has no fixed future to settle into")
	case r.Chance.Engine().Random() && !p.Board.Bounded():
		return UsageError{ErrEndlessChance}
	case r.Generations == NoCap && !p.Board.Bounded():
		return UsageError{NeedsCapError{p.Board, p.Rule}}
	case r.end() >= board.Limit:
		return fmt.Errorf("%w: %d generations from generation %d would reach 2^62",
			board.ErrRange, r.Generations, r.Start)
	}
	if err := r.planOutput(p); err != nil {
		return err
	}
	if err := r.planFrames(p); err != nil {
		return err
	}
	if err := r.planMarks(p); err != nil {
		return err
	}
	if err := r.checkFramePaths(input); err != nil {
		return err
	}
	return r.Observer.Planned(r.Spec)
}

// begin makes the stepper, unless the run only converts.
func (r *run) begin(ctx context.Context, p *pattern.Pattern) (err error) {
	if r.UntilSettled {
		return r.search(p, repeat.Checkpoint{Board: boardOf(p)})
	}
	if !r.onlyConverts() {
		return r.beginFixed(ctx, p)
	}
	if err := r.openFrames(ctx, p); err != nil {
		return err
	}
	r.first, err = r.Backend.Convert(p, r.worldOptions())
	return err
}

// onlyConverts reports whether the run needs no engine.
func (r *run) onlyConverts() bool {
	return r.Generations == 0 && !r.Stats && !r.borrowed && r.Checkpoint == ""
}

// beginFixed hands p's cells over to an engine, for a run whose end is known.
func (r *run) beginFixed(ctx context.Context, p *pattern.Pattern) error {
	if err := r.openFrames(ctx, p); err != nil {
		return err
	}
	return r.beginWorld(p)
}

func (r *run) beginWorld(p *pattern.Pattern) error {
	opts := r.worldOptions()
	// Rows are freed as the engine takes them in. Other cells stay beside it meanwhile.
	if _, rows := cellset.Rows(p.Cells); !rows {
		opts.MaxMemory = r.memoryLeft(opts.MaxMemory)
	}
	opts.Consume = !r.borrowed
	world, err := r.Backend.NewWorld(p, opts)
	p.Cells = nil
	if err != nil {
		return err
	}
	r.stepper = fixed{world, r.end()}
	return nil
}

func (r *run) worldOptions() life.Options {
	opts := r.Options
	opts.Chance = r.Chance.Engine()
	return opts
}

// noteLostChance says so if the input is the checkpoint of a random run, and this run is not one.
func (r *run) noteLostChance(input Input) {
	if r.From != pattern.Snapshot || r.Chance != nil || r.Generations == 0 || IsStream(input.Path) {
		return
	}
	if saved, _, err := readRecord(input.Path); err == nil && saved.Chance.Engine().Random() {
		c := saved.Chance
		r.note(fmt.Sprintf("%s was run with update %v, noise %v and seed %d; this run leaves nothing to chance",
			input.Path, c.Update, c.Noise, c.Seed))
	}
}
