package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/census"
	"github.com/life-torus/life-torus/internal/app/progress"
	"github.com/life-torus/life-torus/internal/format/flagval"
	"github.com/life-torus/life-torus/internal/sys/interrupt"
)

// objectFlags are the flags that identify and census share.
type objectFlags struct {
	input    inputFlags
	opts     census.Options
	stats    bool
	progress progressFlags
}

func (f *objectFlags) add(cmd *cobra.Command) {
	f.opts.Generations = census.DefaultGenerations
	section(cmd, "How far", func(flags *pflag.FlagSet) {
		flags.VarP(flagval.New(&f.opts.Generations, "N", flagval.Positive), "generations", "n",
			"give up after this many")
	})
	f.input.add(cmd)
	section(cmd, "Output", func(flags *pflag.FlagSet) {
		flags.BoolVar(&f.stats, "stats", false, "print a line of JSON")
	})
}

// watched returns the options, with a progress bar that the caller must close.
func (f *objectFlags) watched(cmd *cobra.Command) (opts census.Options, closeBar func()) {
	var bar *progress.Bar
	opts = f.opts
	opts.Watch = func(generation func() int64) {
		show := f.progress.options()
		show.Unit, show.Start, show.Poll = "gen", generation(), generation
		bar = progress.New(cmd.ErrOrStderr(), show)
	}
	return opts, func() {
		if bar != nil {
			bar.Close()
		}
	}
}

func newIdentifyCommand() *cobra.Command {
	var f objectFlags
	cmd := &cobra.Command{
		Use:   "identify [flags] INPUT...",
		Short: "Say what a pattern is: its kind, period, speed and apgcode",
		Long: `Finds whether each pattern is a still life, an oscillator, a spaceship, a gun or
a puffer on the infinite board, or becomes one. Periods are proved cell for cell.`,
		Example: `  life-torus identify ship.rle
  life-torus identify xq4_6frc
  life-torus identify --stats *.rle`,
		Args: cobra.ArbitraryArgs,
		RunE: f.identifyAll,
	}
	f.add(cmd)
	addEngineFlags(cmd, &f.opts.World)
	f.progress.add(cmd)
	return cmd
}

// identifyAll goes on past an input that fails, and then fails itself.
func (f *objectFlags) identifyAll(cmd *cobra.Command, args []string) (failed error) {
	if len(args) <= 1 {
		return f.identify(cmd, args, false)
	}
	if _, err := f.input.resolve(cmd, args); err != nil {
		return err
	}
	for i := range args {
		switch err := f.identify(cmd, args[i:i+1], true); {
		case err == nil:
		case cmd.Context().Err() != nil:
			return cmd.Context().Err()
		case errors.As(err, new(usageError)), interrupt.ClosedPipe(err):
			return err
		default:
			say(cmd, err.Error())
			failed = errReported
		}
	}
	return failed
}

func (f *objectFlags) identify(cmd *cobra.Command, args []string, oneOfMany bool) error {
	p, _, err := f.input.load(cmd, args, f.opts.World.MaxMemory)
	if err != nil {
		return err
	}
	input := strings.Join(args, "")
	opts, closeBar := f.watched(cmd)
	id, err := census.Identify(cmd.Context(), p, opts)
	closeBar()
	if err != nil && oneOfMany {
		return fmt.Errorf("%s: %w", input, err)
	} else if err != nil {
		return err
	}
	if p.Board.Kind != board.Infinite {
		say(cmd, fmt.Sprintf("note: the cells are taken off their %s, onto the infinite board", p.Board.Kind))
	}
	if f.stats {
		return printIdentityJSON(cmd.OutOrStdout(), input, id)
	}
	text := describe(id)
	if oneOfMany {
		text = printable(input) + ": " + text
	}
	_, err = io.WriteString(cmd.OutOrStdout(), text)
	return err
}

// printIdentityJSON puts the key input before id's own.
func printIdentityJSON(w io.Writer, input string, id *census.Identity) error {
	name, _ := json.Marshal(input) // any string will do
	object, err := json.Marshal(id)
	if err == nil {
		_, err = fmt.Fprintf(w, `{"input":%s,%s`+"\n", name, object[1:])
	}
	return err
}

// describe returns id in words: a headline, and a line for each fact.
func describe(id *census.Identity) string {
	var b strings.Builder
	kind := string(id.Kind)
	if id.Kind == census.Predecessor {
		kind = string(id.Becomes)
	}
	if id.Name != "" {
		kind += " (" + id.Name + ")"
	}
	switch {
	case id.Kind == census.Unknown:
		return fmt.Sprintf("unknown: no period by generation %d; raise -n, or see what it leaves with census\n",
			id.Generation)
	case id.Becomes == census.Empty:
		return fmt.Sprintf("dies out at generation %d\n", id.Generation)
	case id.Becomes == census.Oscillator:
		fmt.Fprintf(&b, "becomes an %s at generation %d\n", kind, id.Generation)
	case id.Kind == census.Predecessor:
		fmt.Fprintf(&b, "becomes a %s at generation %d\n", kind, id.Generation)
	case (id.Kind == census.Gun || id.Kind == census.Puffer) && id.Generation > id.Period:
		fmt.Fprintf(&b, "%s, by generation %d\n", kind, id.Generation)
	default:
		fmt.Fprintln(&b, kind)
	}
	fact := func(known bool, name, format string, args ...any) {
		if known {
			fmt.Fprintf(&b, "  %-12s%s\n", name, fmt.Sprintf(format, args...))
		}
	}
	r := id.Bounds
	fact(id.Apgcode != "", "apgcode", "%s", id.Apgcode)
	fact(id.Period > 0, "period", "%d", id.Period)
	fact(id.Speed != "", "speed", "%s %s, by (%d,%d) a period", id.Speed, id.Direction, id.DX, id.DY)
	fact(id.MinPopulation < id.MaxPopulation, "population", "%d to %d", id.MinPopulation, id.MaxPopulation)
	fact(id.MinPopulation == id.MaxPopulation && !r.Empty(), "population", "%d", id.MinPopulation)
	fact(id.Heat > 0, "heat", "%.2f", id.Heat)
	fact(!r.Empty(), "bounds", "%dx%d at (%d,%d)", r.Width(), r.Height(), r.MinX, r.MinY)
	return b.String()
}
