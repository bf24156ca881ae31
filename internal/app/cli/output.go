package cli

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/life-torus/life-torus/internal/app/flagval"
	"github.com/life-torus/life-torus/internal/app/job"
	"github.com/life-torus/life-torus/internal/format/render"
	"github.com/life-torus/life-torus/pattern"
)

// noBoard is the --to that writes no board.
const noBoard = "none"

// outputFlags say what a run writes, and where.
type outputFlags struct{ path, to string }

func (f *outputFlags) add(cmd *cobra.Command, spec *job.Spec) {
	var formats []string
	for _, format := range pattern.Formats() {
		if format.Writable() {
			formats = append(formats, string(format))
		}
	}
	formats = append(formats, string(render.PNG), string(render.GIF), noBoard)
	section(cmd, "Output", func(flags *pflag.FlagSet) {
		flags.VarP(flagval.New(&f.path, "PATH", flagval.Path), "output", "o",
			"where the board goes; the extension names its format, and .gz compresses")
		flags.Var(flagval.New(&f.to, "FORMAT", flagval.OneOf(formats...)), "to", flagval.Choices(formats))
		flags.BoolVar(&spec.Stats, "stats", false, "print a line of JSON, in place of the board unless -o names a file")
		flags.BoolVar(&spec.Hash, "hash", false, "--stats, with a hash of the live cells")
		flags.Var(flagval.New(&spec.Series, "PATH", flagval.Path), "series", "write a CSV of population and density over time")
		flags.Var(flagval.New(&spec.Every, "K", job.ParseEvery), "every", "generations between rows or frames, or log")
	})
	section(cmd, "Pictures (-o FILE.png for the last board, -o FILE.gif for the run)", func(flags *pflag.FlagSet) {
		flags.Var(&spec.Output.Scale, "scale", "pixels to a cell, such as 4 or 1/16")
		flags.Var(flagval.New(&spec.Output.Crop, "X,Y,WxH", flagval.Region), "crop", "draw only these cells")
		spec.Output.FPS = render.DefaultFPS
		flags.Var(flagval.New(&spec.Output.FPS, "N", parseFPS), "fps", "frames a second of a GIF")
	})
	suggest(cmd, "to", formats...)
	suggest(cmd, "every", "log")
	suggest(cmd, "scale", "auto")
}

func parseFPS(text string) (float64, error) {
	const slowest = 0.01
	fps, err := strconv.ParseFloat(text, 64)
	if err != nil || !(fps >= slowest && fps <= render.MaxFPS) {
		return 0, fmt.Errorf("want a number from %v to %v", slowest, render.MaxFPS)
	}
	return fps, nil
}

// resolve decides where the board goes, and which one thing gets stdout.
func (f *outputFlags) resolve(cmd *cobra.Command, spec *job.Spec, soup bool) error {
	spec.Stats = spec.Stats || spec.Hash
	toFile := f.path != "" && f.path != job.Standard
	asked := f.path != "" || f.to != ""
	switch {
	case f.to == noBoard && f.path != "":
		return usagef("--to none writes no board, so there is none for %s", f.path)
	case spec.Series == job.Standard && (spec.Stats || (asked && !toFile && f.to != noBoard)):
		return usagef("--series - needs stdout to itself; give the series or the board a file, or drop --stats")
	case f.to == noBoard:
	case toFile:
		spec.Output.Path, spec.Output.Format = f.path, cmp.Or(f.to, job.FormatOf(f.path))
	case spec.Stats && f.to != "":
		return usagef("--to has nothing to write, since the statistics replace the board on stdout; name a file with -o")
	case spec.Stats, spec.Series == job.Standard:
	case soup && !asked:
		spec.Stats = true
	default:
		spec.Output.Path, spec.Output.Format = job.Standard, f.to
	}
	return checkPictureFlags(cmd, spec)
}

func checkPictureFlags(cmd *cobra.Command, spec *job.Spec) error {
	if spec.Output.Format == string(render.GIF) {
		return forbid(cmd, "cannot save a GIF that is half written; run to a snapshot, and animate from that", "checkpoint")
	}
	var picture, every error
	if !spec.Output.Picture() {
		picture = forbid(cmd, "applies only to a picture, as in -o FILE.png", "scale", "crop")
	}
	if spec.Series == "" {
		every = forbid(cmd, "applies only to --series and to a GIF", "every")
	}
	return cmp.Or(picture, every, forbid(cmd, "applies only to an animation, as in -o FILE.gif", "fps"))
}
