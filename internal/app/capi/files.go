package capi

import (
	"bytes"
	"cmp"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/format/save"
	"github.com/life-torus/life-torus/picture"
)

// output says how a board is written or drawn.
type output struct {
	Path, Format, Scale string
	Grid, Label, Light  bool
	FPS                 float64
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
		c.notes, err = save.Pattern(c.ctx, a.Path, w.View(), opts)
	}
	return nothing{}, err
}

func encode(c *call, w *world, a output) (nothing, error) {
	opts, err := a.options(w)
	if err != nil {
		return nothing{}, err
	}
	var content bytes.Buffer
	err = save.Write(&content, w.View(), opts)
	c.content = content.Bytes()
	return nothing{}, err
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
	b := w.View().Board
	var reach board.Rect
	if !b.Bounded() {
		if reach, err = w.reach(c, a.run); err != nil {
			return nothing{}, err
		}
	}
	var content bytes.Buffer
	gif, err := picture.NewGIF(&content, b, reach, opts.Picture)
	if err != nil {
		return nothing{}, err
	}
	clone, err := w.Clone()
	if err != nil {
		return nothing{}, err
	}
	defer clone.Close()
	for p, err := range clone.Trajectory(c.ctx, a.N, a.Every) {
		if err == nil {
			err = gif.Add(p)
		}
		if err != nil {
			return nothing{}, err
		}
	}
	err = gif.Close()
	c.content = content.Bytes()
	return nothing{}, err
}
