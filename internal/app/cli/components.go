package cli

import (
	"bufio"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/census"
	"github.com/life-torus/life-torus/internal/format/jsonval"
	"github.com/life-torus/life-torus/internal/sys/interrupt"
	"github.com/life-torus/life-torus/internal/sys/memory"
	"github.com/life-torus/life-torus/pattern"
)

type componentsFlags struct {
	input inputFlags
	stats bool
}

func newComponentsCommand() *cobra.Command {
	var f componentsFlags
	cmd := &cobra.Command{
		Use:   "components [flags] INPUT",
		Short: "List the sets of live cells that touch each other",
		Long: `Cells touch at a side or a corner, and across joined edges. Each set is a row of CSV, with
its bounds, its population and its cells as RLE. For the objects in ash, see census --list.`,
		Example: `  life-torus components gosper-gun
  life-torus components --soup 64x64 --density 0.3 --stats`,
		Args: cobra.MaximumNArgs(1),
		RunE: f.run,
	}
	f.input.add(cmd)
	section(cmd, "Output", func(flags *pflag.FlagSet) {
		flags.BoolVar(&f.stats, "stats", false, "print a line of JSON for each")
	})
	addMemoryFlag(cmd)
	return cmd
}

type componentLine struct {
	*jsonval.Bounds
	Population int64  `json:"population"`
	RLE        string `json:"rle"`
}

func (f *componentsFlags) run(cmd *cobra.Command, args []string) error {
	defer interrupt.Immediate(cmd.Context())() // there is nothing to save
	input, err := f.input.resolve(cmd, args)
	if err != nil {
		return err
	}
	p, _, err := load(cmd, input)
	if err != nil {
		return err
	}
	parts, err := census.Components(p, census.Options{World: life.Options{MaxMemory: memory.Left(maxMemoryOf(cmd))}})
	if err != nil {
		return err
	}
	out := bufio.NewWriter(cmd.OutOrStdout())
	if !f.stats {
		fmt.Fprintln(out, "x,y,width,height,population,rle")
	}
	for _, part := range parts {
		l := componentLine{Bounds: jsonval.BoundsOf(part.Cells.Bounds()), Population: part.Cells.Population().Int64()}
		l.RLE, err = runsOf(part)
		switch {
		case err != nil:
		case f.stats:
			err = json.NewEncoder(out).Encode(l)
		default:
			_, err = fmt.Fprintf(out, "%d,%d,%d,%d,%d,%s\n", l.X, l.Y, l.Width, l.Height, l.Population, l.RLE)
		}
		if err != nil {
			return err
		}
	}
	return out.Flush()
}

// runsOf returns the RLE of p's live cells on one line, without its header.
func runsOf(p *pattern.Pattern) (string, error) {
	var file, runs strings.Builder
	if err := pattern.Write(&file, &pattern.Pattern{Cells: p.Cells}, pattern.RLE); err != nil {
		return "", err
	}
	for line := range strings.Lines(file.String()) {
		if line[0] != '#' && line[0] != 'x' {
			runs.WriteString(strings.TrimSpace(line))
		}
	}
	return runs.String(), nil
}
