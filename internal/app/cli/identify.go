package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/census"
	"github.com/life-torus/life-torus/internal/format/flagval"
	"github.com/life-torus/life-torus/internal/format/jsonval"
	"github.com/life-torus/life-torus/internal/study/job"
	"github.com/life-torus/life-torus/internal/sys/interrupt"
	"github.com/life-torus/life-torus/pattern"
)

// objectFlags are the flags that identify and census share.
type objectFlags struct {
	input    inputFlags
	opts     census.Options
	stats    bool
	progress progressFlags
}

func (f *objectFlags) add(cmd *cobra.Command, capUsage string) {
	section(cmd, "How far", func(flags *pflag.FlagSet) {
		flags.VarP(flagval.New(&f.opts.Generations, "N", flagval.Positive), "generations", "n", capUsage)
	})
	f.input.add(cmd)
	section(cmd, "Output", func(flags *pflag.FlagSet) {
		flags.BoolVar(&f.stats, "stats", false, "print a line of JSON")
	})
}

// defaultTime is the time that identify gives a pattern if -n is not given. A count
// alone is no bound, since one generation may take a microsecond or a second.
const defaultTime = time.Minute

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
	f.add(cmd, fmt.Sprintf("give up after this many (default: %d, or after a minute)", census.DefaultGenerations))
	addEngineFlags(cmd, &f.opts.World)
	f.progress.add(cmd)
	return cmd
}

// identifyAll goes on past an input that fails, and then fails itself.
func (f *objectFlags) identifyAll(cmd *cobra.Command, args []string) (failed error) {
	defer interrupt.Immediate(cmd.Context())() // there is nothing to save
	input, err := f.input.resolve(cmd, args)
	if err := cmp.Or(err, refuseStdinTwice(args)); err != nil {
		return err
	}
	if len(args) <= 1 {
		return f.identify(cmd, input, "")
	}
	if slices.Contains(args, "") {
		return usagef("the name of an INPUT is empty")
	}
	for _, path := range args {
		input.Path = path
		err := f.identify(cmd, input, path+": ")
		if interrupt.ClosedPipe(err) {
			return err
		}
		if err != nil {
			say(cmd, err.Error())
			failed = errReported
		}
	}
	return failed
}

// identify prints what the input is, or each object that it lists. prefix tells it from the others.
func (f *objectFlags) identify(cmd *cobra.Command, input job.Input, prefix string) error {
	var failed error
	p, _, err := loadEach(cmd, input, func(p *pattern.Pattern) bool {
		failed = f.identifyPattern(cmd, p, input.Path, prefix+p.Name+": ")
		return failed == nil
	})
	if p == nil || err != nil {
		return cmp.Or(failed, err)
	}
	return f.identifyPattern(cmd, p, input.Path, prefix)
}

func (f *objectFlags) identifyPattern(cmd *cobra.Command, p *pattern.Pattern, path, prefix string) error {
	var patience time.Duration
	if !cmd.Flags().Changed("generations") {
		patience = defaultTime
	}
	opts := f.opts
	opts.World.Progress = f.progress.bars(cmd)
	id, inTime, err := identifyWithin(cmd.Context(), patience, p, opts)
	if err != nil {
		return fmt.Errorf("%s%w", prefix, err)
	}
	if p.Board.Kind != board.Infinite {
		note(cmd, fmt.Sprintf("%sthe cells are taken off their %s, onto the infinite board", prefix, p.Board.Kind))
	}
	if f.stats {
		return printIdentityJSON(cmd.OutOrStdout(), path, id)
	}
	var text string
	switch {
	case !inTime:
		text = fmt.Sprintf("unknown: no period by generation %d, in a minute; give -n to go on for longer\n",
			id.Generation)
	case id.Kind != census.Unknown:
		text = describe(id)
	case id.Generation-p.Generation < cmp.Or(opts.Generations, census.DefaultGenerations):
		text = fmt.Sprintf("unknown: it explodes, and was stopped at generation %d\n", id.Generation)
	default:
		text = fmt.Sprintf("unknown: no period by generation %d; raise -n, or see what it leaves with census\n",
			id.Generation)
	}
	_, err = io.WriteString(cmd.OutOrStdout(), printable(prefix)+text)
	return err
}

// identifyWithin is census.Identify, but finds p unknown once patience, unless that is 0,
// has run out. It sets no deadline on ctx, for which HashLife would take shorter steps.
func identifyWithin(ctx context.Context, patience time.Duration, p *pattern.Pattern, opts census.Options,
) (id *census.Identity, inTime bool, err error) {
	limited, cancel := context.WithCancel(ctx)
	defer cancel()
	if patience > 0 {
		defer time.AfterFunc(patience, cancel).Stop()
	}
	reached := func() int64 { return p.Generation }
	shown := opts.World.Progress
	opts.World.Progress = &life.Progress{OnTask: func(task life.Task) (end func()) {
		reached = task.Done
		return shown.Begin(task)
	}}
	id, err = census.Identify(limited, p, opts)
	if errors.Is(err, context.Canceled) && ctx.Err() == nil {
		return &census.Identity{Kind: census.Unknown, Generation: reached()}, false, nil
	}
	return id, true, err
}

// printIdentityJSON puts the key file, which is null for a soup, before id's own.
func printIdentityJSON(w io.Writer, path string, id *census.Identity) error {
	file, _ := json.Marshal(jsonval.OrNull(path)) // any string will do
	object, err := json.Marshal(id)
	if err == nil {
		_, err = fmt.Fprintf(w, `{"file":%s,%s`+"\n", file, object[1:])
	}
	return err
}
