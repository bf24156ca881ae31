package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/life-torus/life-torus/internal/app/flagval"
	"github.com/life-torus/life-torus/internal/study/plot"
	"github.com/life-torus/life-torus/internal/sys/atomicfile"
	"github.com/life-torus/life-torus/internal/sys/interrupt"
)

type plotFlags struct {
	opts        plot.Options
	output, log string
}

var logAxes = []string{"x", "y", "xy"}

func newPlotCommand() *cobra.Command {
	var f plotFlags
	cmd := &cobra.Command{
		Use:   "plot FILE.csv... -o FILE.svg|png",
		Short: "Draw a series, an ensemble or a benchmark",
		Long: `Draws CSV files of one kind, which their header tells. Each series is a curve.
The runs of an ensemble or its shards are pooled into means with error bars. A
benchmark is drawn beside the line of perfect scaling.

  kind        --x                                 --y
  series      generation                          density, population
  ensemble    initial_density, width, height,     final_density, settled_at, period,
              cells, rule, run                    population, generation
  benchmark   workers                             gcells_per_second, seconds`,
		Example: `  life-torus plot series.csv --log -o decay.svg
  life-torus plot part*.csv --x width --y settled_at --log=x -o settling.png
  life-torus plot bench.csv -o scaling.svg`,
		Args: cobra.ArbitraryArgs,
		RunE: f.run,
	}
	section(cmd, "Picture", func(flags *pflag.FlagSet) {
		flags.VarP(flagval.New(&f.output, "PATH", flagval.Path), "output", "o", "a .svg or .png file, or - for SVG on stdout")
		flags.StringVar(&f.opts.X, "x", "", "the `COLUMN` along the x axis (default: one that varies)")
		flags.StringVar(&f.opts.Y, "y", "", "the `COLUMN` along the y axis")
		flags.Var(flagval.New(&f.log, "AXES", flagval.OneOf(logAxes...)), "log", "logarithmic axes: both, or --log=x or --log=y")
		flags.Lookup("log").NoOptDefVal = "xy"
		flags.StringVar(&f.opts.Title, "title", "", "`TEXT` above the picture")
	})
	suggest(cmd, "log", logAxes...)
	return cmd
}

func (f *plotFlags) run(cmd *cobra.Command, files []string) error {
	format := strings.ToLower(filepath.Ext(f.output))
	switch {
	case len(files) == 0:
		return usagef("name a CSV file to plot, or - for stdin")
	case f.output == "":
		return usagef("say where the picture goes, with -o FILE.svg or -o FILE.png")
	case f.output != "-" && format != ".svg" && format != ".png":
		return usagef("-o %s must end in .svg or .png", f.output)
	case f.output != "-":
		if err := atomicfile.Check(f.output); err != nil {
			return err
		}
	}
	figure, err := f.read(cmd, files)
	if errors.Is(err, plot.ErrOption) {
		return usageError{err}
	} else if err != nil {
		return err
	}
	write := func(w io.Writer) error {
		buffered, draw := bufio.NewWriter(w), figure.WriteSVG
		if format == ".png" {
			draw = figure.WritePNG
		}
		if err := draw(buffered); err != nil {
			return err
		}
		return buffered.Flush()
	}
	if f.output == "-" {
		return write(cmd.OutOrStdout())
	}
	return atomicfile.Write(f.output, write)
}

func (f *plotFlags) read(cmd *cobra.Command, files []string) (*plot.Figure, error) {
	defer interrupt.Immediate(cmd.Context())()
	f.opts.LogX, f.opts.LogY = strings.Contains(f.log, "x"), strings.Contains(f.log, "y")
	data := plot.New(f.opts)
	for _, name := range files {
		err := readPlotFile(cmd, data, name)
		if errors.Is(err, os.ErrNotExist) && f.log != "" && slices.Contains(logAxes, name) {
			return nil, usagef("--log takes its axes after an equals sign: --log=%s", name)
		} else if err != nil {
			return nil, err
		}
	}
	figure, notes, err := data.Figure()
	for _, note := range notes {
		fmt.Fprintf(cmd.ErrOrStderr(), "%s: %s\n", cmd.Root().Name(), note)
	}
	return figure, err
}

func readPlotFile(cmd *cobra.Command, data *plot.Data, name string) error {
	if name == "-" {
		return data.Read("stdin", cmd.InOrStdin())
	}
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	defer file.Close() //nolint:errcheck // it is only read
	return data.Read(name, file)
}
