package capi

import (
	"cmp"

	"github.com/life-torus/life-torus/internal/save"
	"github.com/life-torus/life-torus/picture"
)

// output says how a board is written or drawn.
type output struct {
	Path               []byte // since a string in JSON must be Unicode
	Format, Scale      string
	Grid, Label, Light bool
	FPS                float64
}

func (o output) options(w *world) (save.Options, error) {
	scale, err := picture.ParseScale(cmp.Or(o.Scale, "auto"))
	return save.Options{
		Format: save.Format(o.Format), MaxMemory: w.options.room(),
		Picture: picture.Options{Scale: scale, Grid: o.Grid, Label: o.Label, Light: o.Light, FPS: o.FPS},
	}, err
}

func saveFile(c *call, w *world, a output) (nothing, error) {
	opts, err := a.options(w)
	if err == nil {
		c.notes, err = save.Pattern(c.ctx, string(a.Path), w.View(), opts)
	}
	return nothing{}, err
}

func encode(c *call, w *world, a output) (nothing, error) {
	opts, err := a.options(w)
	if err != nil {
		return nothing{}, err
	}
	return nothing{}, save.Write(c, w.View(), opts)
}

type animateArguments struct {
	run
	output
}

// animate draws a run as a GIF, and leaves the World where it was.
func animate(c *call, w *world, a animateArguments) (nothing, error) {
	opts, err := a.options(w)
	if err != nil {
		return nothing{}, err
	}
	clone, err := w.Clone()
	if err != nil {
		return nothing{}, err
	}
	defer clone.Close()
	return nothing{}, save.Animate(c.ctx, c, clone, a.N, a.Every.Every, opts.Picture)
}
