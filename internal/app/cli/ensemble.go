package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/series"
	"github.com/life-torus/life-torus/internal/format/flagval"
	"github.com/life-torus/life-torus/internal/study/ensemble"
	"github.com/life-torus/life-torus/internal/study/job"
	"github.com/life-torus/life-torus/internal/sys/interrupt"
	"github.com/life-torus/life-torus/pattern"
	"github.com/life-torus/life-torus/rule"
)

type ensembleFlags struct {
	plan  ensemble.Plan
	sizes []flagval.Size
	// Each item of these may be a range.
	densities, updates, noises [][]float64
	output, series             string
	board                      *board.Board
	every                      series.Every
	opts                       life.Options
	progress                   progressFlags
}

func newEnsembleCommand() *cobra.Command {
	f := ensembleFlags{every: 1, plan: ensemble.Plan{
		Board: board.Board{Kind: board.Torus}, Rules: []rule.Rule{{}},
		Runs: 100, Seed: 1, Cap: ensemble.DefaultCap, Shard: ensemble.Shard{Count: 1},
	}}
	cmd := &cobra.Command{
		Use:   "ensemble --size WxH,... [flags]",
		Short: "Run many soups until they settle, with a row of CSV for each",
		Long: `Runs soups for every combination of rule, size, density, update chance and noise,
each until it repeats or reaches the cap, and prints a summary. The same command
continues a file that was interrupted, and a higher --runs adds to it. To see one
row's run, with its --board, --update and --noise if it has them:

  life-torus --soup WxH --density P --seed S --rule RULE -n GENERATION --stats`,
		Example: `  life-torus ensemble --size 64x64 --runs 1000 -o runs.csv
  life-torus ensemble --size 64x64,128x128 --density 0.1:0.9:0.1 --rule B3/S23,B36/S23 -o sweep.csv
  life-torus ensemble --size 128x128 --update 0.85:0.95:0.01 -n 5000 --series mean.csv --every log
  life-torus ensemble --size 256x256 --runs 1e6 --shard 3/16 -o part3.csv`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return f.run(cmd) },
	}
	section(cmd, "Soups", func(flags *pflag.FlagSet) {
		flags.Var(flagval.List(&f.sizes, "WxH,...", flagval.ParseSize), "size", "the sizes of board")
		flags.Var(flagval.New(&f.board, "KIND", flagval.Pointer(parseKind)), "board",
			"a bounded kind of board, without a size (default torus)")
		flags.Var(flagval.List(&f.densities, "P,...", ensemble.ParseProbabilities), "density",
			"initial densities, each a number or FROM:TO:STEP (default 0.5)")
		flags.Var(flagval.List(&f.plan.Rules, "RULE,...", parseBareRule), "rule", "the rules")
		flags.Var(flagval.List(&f.updates, "P,...", ensemble.ParseProbabilities), "update",
			"chances that a cell takes its new state, as for --density; needs -n")
		flags.Var(flagval.List(&f.noises, "P,...", ensemble.ParseProbabilities), "noise",
			"chances that a cell is then flipped, as for --density; needs -n")
		flags.Var(flagval.New(&f.plan.Runs, "N", flagval.Positive), "runs", "soups for each combination")
		flags.Var(flagval.New(&f.plan.Seed, "S", flagval.Seed), "seed", "what every soup's own seed is made from")
		flags.VarP(flagval.New(&f.plan.Cap, "N", flagval.Count), "generations", "n", "the cap on each run")
		addShardFlag(flags, &f.plan.Shard)
	})
	section(cmd, "Output", func(flags *pflag.FlagSet) {
		addOutputFlag(flags, &f.output, "the CSV, or - for stdout (default: only the summary)")
		flags.Var(flagval.New(&f.series, "PATH", flagval.Path), "series",
			"a CSV of the mean density against time, or - for stdout")
		flags.Var(flagval.New(&f.every, "K", flagval.Every), "every", "generations between the series' rows, or log")
	})
	addEngineFlags(cmd, &f.opts, "engine")
	f.progress.add(cmd)
	return cmd
}

func addShardFlag(flags *pflag.FlagSet, shard *ensemble.Shard) {
	flags.Var(flagval.New(shard, "I/N", ensemble.ParseShard), "shard", "run only part I of N, counted from 0")
}

func parseKind(text string) (board.Board, error) {
	b, err := flagval.Board(text)
	if err != nil || !b.Bounded() || b.Width > 0 {
		return b, errors.New("want a bounded kind without a size: torus, plane, klein-bottle, cross-surface, " +
			"sphere or torus,shift=N; for soups on the infinite board there is search")
	}
	return b, nil
}

func parseBareRule(text string) (rule.Rule, error) {
	r, b, err := pattern.OpenRule(text)
	if err == nil && b.Kind != board.Infinite {
		err = errors.New("an ensemble's board comes from --board and --size; drop the rule's suffix")
	}
	return liveRule(r), err
}

func (f *ensembleFlags) finishPlan(cmd *cobra.Command) error {
	if len(f.sizes) == 0 {
		return usagef("an ensemble needs --size, such as --size 64x64,128x128")
	}
	for _, size := range f.sizes {
		f.plan.Sizes = append(f.plan.Sizes, ensemble.Size{Width: int(size.Width), Height: int(size.Height)})
	}
	if f.board != nil {
		f.plan.Board = *f.board
	}
	f.plan.Densities = slices.Concat(f.densities...)
	f.plan.Updates = slices.Concat(f.updates...)
	f.plan.Noises = slices.Concat(f.noises...)
	if len(f.densities) == 0 {
		f.plan.Densities = []float64{ensemble.DefaultDensity}
	}
	if f.plan.Random() && !cmd.Flags().Changed("generations") {
		return usagef("a run with --update or --noise never settles; say how long it is with -n, such as -n 5000")
	}
	if err := f.plan.Validate(); err != nil {
		return usageError{err}
	}
	err := checkUses(cmd, job.Use{Role: "the output", Path: f.output},
		job.Use{Role: "the output's record", Path: recordOf(f.output)}, job.Use{Role: "the series", Path: f.series})
	if err != nil {
		return err
	}
	return f.checkSeries(cmd)
}

func (f *ensembleFlags) checkSeries(cmd *cobra.Command) error {
	switch {
	case f.series == "":
		return forbid(cmd, "applies only to --series", "every")
	case job.IsStdout(f.series) && job.IsStdout(f.output):
		return usagef("--series and -o both need stdout; give one of them a file")
	case f.plan.Shard.Count > 1 && !cmd.Flags().Changed("generations"):
		return usagef("the shards' series must end together to be pooled; give --series an -n, such as -n 10000")
	}
	return nil
}

func ensembleOutput(cmd *cobra.Command, path string) ensemble.Output {
	if job.IsStdout(path) {
		return ensemble.Output{Stream: cmd.OutOrStdout()}
	}
	return ensemble.Output{Path: path}
}

func (f *ensembleFlags) run(cmd *cobra.Command) error {
	if err := f.finishPlan(cmd); err != nil {
		return err
	}
	total := f.plan.Rows()
	f.opts.Progress = f.progress.bars(cmd)
	summary, err := ensemble.Run(cmd.Context(), &f.plan, ensemble.Outputs{
		Rows: ensembleOutput(cmd, f.output), Series: ensembleOutput(cmd, f.series),
		Every: f.every, ToCap: cmd.Flags().Changed("generations"),
		Continued: func(rows int64) {
			if f.progress.quiet {
				return
			}
			say(cmd, fmt.Sprintf("%s already has %d of %d runs", f.output, rows, total))
			if f.series != "" {
				say(cmd, "the series needs those too, so they are run again")
			}
		},
	}, f.opts)
	var unwritten *fs.PathError
	switch {
	case errors.Is(err, ensemble.ErrCompressed):
		return usagef("%w; write a .csv, or use -o - | gzip", err)
	case errors.As(err, new(ensemble.LongSeriesError)):
		return fmt.Errorf("%w, as with --every log", err)
	case errors.Is(err, context.Canceled) && recordOf(f.output) != "":
		return fmt.Errorf("%w with %d of %d runs in %s; the same command continues it",
			context.Cause(cmd.Context()), summary.Rows(), total, f.output)
	case summary != nil && errors.As(err, &unwritten) && unwritten.Path == f.output:
		return fmt.Errorf("%w\nOnce %s can be written again, the same command continues it", err, f.output)
	case err != nil && (summary == nil || summary.Rows() < total || interrupt.ClosedPipe(err)):
		return err
	}
	table := cmd.OutOrStdout()
	if job.IsStdout(f.output) || job.IsStdout(f.series) {
		table = cmd.ErrOrStderr()
	}
	err = errors.Join(err, summary.Print(table))
	if capped := summary.Capped(); capped > 0 {
		fmt.Fprintf(table, "\n%d of %d runs hit the cap of %d generations (-n); settled_at and period leave them out.\n",
			capped, total, f.plan.Cap)
	}
	return err
}
