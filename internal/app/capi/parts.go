package capi

import (
	"fmt"
	"slices"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/census"
	"github.com/life-torus/life-torus/pattern"
)

// This file takes patterns apart. Cells travel as pairs of int64: y, and then x.

type matchArguments struct {
	World, Needle, Substitute, New int64
	Match                          pattern.FindOptions
}

// copyOf returns a World's pattern, so that the World need not be held beside another.
func copyOf(c *call, id int64) (*pattern.Pattern, error) {
	w, err := c.hold(id)
	if err != nil {
		return nil, err
	}
	defer w.release()
	return w.Copy()
}

func find(c *call, a matchArguments) ([]pattern.Match, error) {
	w, needle, release, err := c.holdBoth(a.World, a.Needle)
	if err != nil {
		return nil, err
	}
	defer release()
	matches, total, err := w.View().Find(c.ctx, needle.View(), a.Match)
	if total > int64(len(matches)) {
		c.note(fmt.Sprintf("only %d of %d matches are listed; raise limit for more", len(matches), total))
	}
	return append([]pattern.Match{}, matches...), err
}

func replace(c *call, a matchArguments) (nothing, error) {
	substitute, err := copyOf(c, a.Substitute)
	if err != nil {
		return nothing{}, err
	}
	w, needle, release, err := c.holdBoth(a.World, a.Needle)
	if err != nil {
		return nothing{}, err
	}
	defer release()
	p, _, err := w.View().Replace(c.ctx, needle.View(), substitute, a.Match)
	if err != nil {
		return nothing{}, err
	}
	return nothing{}, create(a.New, p, w.options)
}

func places(c *call, w *world, a run) ([]census.Place, error) {
	taken, err := census.Take(c.ctx, w.View(), census.Options{Generations: a.N, List: true, World: w.options.life()})
	if err != nil {
		return nil, err
	}
	if !taken.Settled {
		return nil, fmt.Errorf("there are no objects to list, since it is not ash by generation %d", taken.Generation)
	}
	return append([]census.Place{}, taken.Places...), nil
}

// components passes back the cells of one after another, and returns how many each has.
func components(c *call, w *world, _ nothing) ([]int, error) {
	parts, err := census.Components(w.View(), census.Options{World: w.options.life()})
	if err != nil {
		return nil, err
	}
	sizes := make([]int, len(parts))
	for i, part := range parts {
		cells, err := part.Points()
		if err != nil {
			return nil, err
		}
		swapAxes(cells)
		if _, err := c.Write(bytesOf(cells)); err != nil {
			return nil, err
		}
		sizes[i] = len(cells)
	}
	return sizes, nil
}

func points(c *call, w *world, _ nothing) (nothing, error) {
	cells, err := w.View().Points()
	swapAxes(cells)
	c.content = [][]byte{bytesOf(cells)}
	return nothing{}, err
}

func swapAxes(cells [][2]int64) {
	for i, cell := range cells {
		cells[i] = [2]int64{cell[1], cell[0]}
	}
}

// addPoints makes a new World, in which the cells of the call's input are alive too.
func addPoints(c *call, w *world, a struct{ New int64 }) (nothing, error) {
	cells := slices.Clone(numbers[[2]int64](c.input))
	swapAxes(cells)
	p, err := pattern.FromPoints(cells)
	if err == nil {
		p, err = w.View().Combine(p, board.Or)
	}
	if err != nil {
		return nothing{}, err
	}
	return nothing{}, create(a.New, p, w.options)
}
