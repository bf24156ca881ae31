package cli

import (
	"fmt"
	"strconv"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/life-torus/life-torus/internal/format/flagval"
	"github.com/life-torus/life-torus/picture"
)

// addPictureFlags adds the flags for how a picture is drawn.
func addPictureFlags(cmd *cobra.Command, heading string, opts *picture.Options) {
	section(cmd, heading, func(flags *pflag.FlagSet) {
		flags.Var(flagval.New(&opts.Scale, "SCALE", picture.ParseScale), "scale",
			"pixels to a cell, such as 4 or 1/16 (default auto)")
		flags.Var(flagval.New(&opts.Crop, "X,Y,WxH", flagval.Region), "crop", "show only these cells")
		flags.BoolVar(&opts.Grid, "grid", false, "draw lines between the cells")
		flags.BoolVar(&opts.Label, "label", false, "write the generation underneath")
		flags.Var(flagval.New(&opts.Light, "NAME", parseTheme), "theme", "dark, or light for print (default dark)")
	})
	suggest(cmd, "scale", "auto")
	suggest(cmd, "theme", "dark", "light")
}

func parseTheme(text string) (light bool, err error) {
	theme, err := flagval.OneOf("dark", "light")(text)
	return theme == "light", err
}

func parseFPS(text string) (float64, error) {
	const slowest = 0.01
	fps, err := strconv.ParseFloat(text, 64)
	if err != nil || !(fps >= slowest && fps <= picture.MaxFPS) {
		return 0, fmt.Errorf("want a number from %v to %v", slowest, picture.MaxFPS)
	}
	return fps, nil
}

// refusePictureFlags is for a command line that draws nothing.
func refusePictureFlags(cmd *cobra.Command) error {
	return forbid(cmd, "applies only to a picture, as in -o FILE.png", "scale", "crop", "grid", "label", "theme")
}
