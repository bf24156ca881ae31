package job

import (
	"context"
	"fmt"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/census"
	"github.com/life-torus/life-torus/internal/sys/interrupt"
	"github.com/life-torus/life-torus/pattern"
	"github.com/life-torus/life-torus/picture"
)

// loopCap is how many generations a pattern is given to start repeating.
const loopCap = 100_000

// Loop writes spec's output as a GIF of one period that repeats without a seam.
// It starts after spec's generations, or as much later as the pattern takes to
// repeat. The board stays in this process.
func Loop(ctx context.Context, input Input, spec Spec, settings Settings) error {
	defer interrupt.Immediate(ctx)()
	r := newRun(settings)
	p, err := r.load(input, spec)
	if err != nil {
		return err
	}
	world, err := life.New(p, r.Options)
	if err != nil {
		return err
	}
	defer world.Close()
	end := r.beginStepping("", world.Generation)
	err = world.Step(ctx, r.Generations)
	end()
	if err != nil {
		return err
	}
	first, loop, err := r.findLoop(ctx, world)
	if err != nil {
		return err
	}
	if first.Generation != r.end() {
		r.note(fmt.Sprintf("the loop starts at generation %d, from which the picture repeats", first.Generation))
	}
	return r.writeLoop(ctx, first, loop)
}

func (r *run) writeLoop(ctx context.Context, first *pattern.Pattern, loop picture.Loop) error {
	world, err := life.New(first, r.Options)
	if err != nil {
		return err
	}
	defer world.Close()
	file, err := create(r.Output.Path, r.Stdout)
	if err != nil {
		return err
	}
	defer file.Abort()
	if err := picture.WriteLoop(ctx, file, world, loop, r.Output.picture()); err != nil {
		return err
	}
	return file.Commit()
}

// findLoop advances world until it repeats, and returns a view of where it first does.
func (r *run) findLoop(ctx context.Context, world *life.World) (*pattern.Pattern, picture.Loop, error) {
	if world.View().Board.Kind != board.Infinite {
		period, err := world.Settle(ctx, loopCap)
		if err == nil && period == 0 {
			err = fmt.Errorf("%w: the board does not repeat by generation %d", ErrNoLoop, world.Generation())
		}
		first := world.View()
		first.Generation -= period
		return first, picture.Loop{Period: period}, err
	}
	id, err := census.Identify(ctx, world.View(), census.Options{Generations: loopCap, World: r.Options})
	if err != nil {
		return nil, picture.Loop{}, err
	}
	switch {
	case id.Kind == census.Unknown:
		err = fmt.Errorf("%w: it has no period by generation %d", ErrNoLoop, id.Generation)
	case id.Kind == census.Puffer || id.Becomes == census.Puffer:
		err = fmt.Errorf("%w: it is a puffer, whose trail keeps growing", ErrNoLoop)
	default:
		err = world.Step(ctx, max(0, id.Generation-world.Generation()))
	}
	loop := picture.Loop{Period: max(id.Period, 1), DX: id.DX, DY: id.DY}
	if err == nil && (id.Kind == census.Gun || id.Becomes == census.Gun) {
		loop = picture.Loop{Period: id.Period}
		err = r.fillWindow(ctx, world, id.Period)
	}
	return world.View(), loop, err
}

// fillWindow runs a gun until its ships leave the picture as fast as they enter it.
func (r *run) fillWindow(ctx context.Context, world *life.World, period int64) error {
	if r.Output.Crop.Empty() {
		gun := world.Cells().Bounds()
		margin := max(gun.Width(), gun.Height())/4 + 2
		r.Output.Crop = board.Rect{
			MinX: gun.MinX - margin, MinY: gun.MinY - margin, MaxX: gun.MaxX + margin, MaxY: gun.MaxY + margin,
		}
	}
	var before *pattern.Pattern
	for range loopCap/period + 2 {
		shown, err := world.View().Crop(r.Output.Crop)
		if err != nil || (before != nil && shown.Equal(before)) {
			return err
		}
		before = shown
		if err := world.Step(ctx, period); err != nil {
			return err
		}
	}
	return fmt.Errorf("%w: the gun's ships have not crossed the picture by generation %d",
		ErrNoLoop, world.Generation())
}
