package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/census"
	"github.com/life-torus/life-torus/internal/format/flagval"
	"github.com/life-torus/life-torus/internal/study/ensemble"
	"github.com/life-torus/life-torus/internal/study/job"
	"github.com/life-torus/life-torus/internal/sys/interrupt"
	"github.com/life-torus/life-torus/internal/sys/workfile"
	"github.com/life-torus/life-torus/pattern"
)

type searchFlags struct {
	search   census.Search
	opts     census.SearchOptions
	shard    ensemble.Shard
	output   string
	stats    bool
	merge    bool
	show     int64
	progress progressFlags
}

func newSearchCommand() *cobra.Command {
	f := searchFlags{search: census.Search{Symmetry: "C1"}, shard: ensemble.Shard{Count: 1}}
	cmd := &cobra.Command{
		Use:   "search {--seed ROOT --soups N | PATTERNS} [flags]",
		Short: "Count the objects that apgsearch's soups leave",
		Long: `Runs soups 0 to N-1 of a seed to ash, and prints the rarest finds and the
longest-lived soups. The same command continues a file that was interrupted, and a
higher --soups adds to it. Nothing is sent anywhere.

PATTERNS are searched in place of soups: a file of many RLE patterns, apgcodes or
boards, or - for stdin.

Symmetries: ` + strings.Join(census.Symmetries()[:9], " ") + "\n  " + strings.Join(census.Symmetries()[9:], " "),
		Example: `  life-torus search --seed mine --soups 1e6 -o census.csv
  life-torus search --seed mine --show 4711 > soup.rle
  life-torus search --seed mine --soups 1e5 --symmetry D8_1 --rule HighLife
  life-torus search --seed mine --soups 1e9 --shard 3/16 -o part3.csv
  life-torus search - -o census.csv < collisions.rle
  life-torus search --merge part*.csv -o census.csv`,
		Args: cobra.ArbitraryArgs,
		RunE: f.run,
	}
	section(cmd, "Soups", func(flags *pflag.FlagSet) {
		text := func(s string) (string, error) { return s, nil }
		flags.Var(flagval.New(&f.search.Seed, "ROOT", text), "seed", "any text; soup i is made from it and i")
		flags.Var(flagval.New(&f.search.Soups, "N", flagval.Positive), "soups", "how many, such as 1e6")
		flags.Var(flagval.New(&f.search.Symmetry, "NAME", parseSymmetry), "symmetry", "the kind of soup")
		flags.Var(flagval.New(&f.search.Rule, "RULE", parseInfiniteRule), "rule",
			"such as B36/S23, B2-a/S12 or HighLife (default Life)")
		addShardFlag(flags, &f.shard)
	})
	section(cmd, "Output", func(flags *pflag.FlagSet) {
		addOutputFlag(flags, &f.output, "the CSV, or - for stdout (default: only the summary)")
		flags.BoolVar(&f.stats, "stats", false, "print a line of JSON in place of the summary")
	})
	section(cmd, "In place of a search", func(flags *pflag.FlagSet) {
		flags.Var(flagval.New(&f.show, "I", flagval.Count), "show", "print soup I as RLE")
		flags.BoolVar(&f.merge, "merge", false, "put together the shards whose CSVs are the arguments")
	})
	addEngineFlags(cmd, &f.opts.World, "engine")
	f.progress.add(cmd)
	suggest(cmd, "symmetry", census.Symmetries()...)
	return cmd
}

func parseSymmetry(text string) (string, error) {
	for _, name := range census.Symmetries() {
		if strings.EqualFold(name, text) {
			return name, nil
		}
	}
	return "", fmt.Errorf("want %s", flagval.Choices(census.Symmetries()))
}

func (f *searchFlags) run(cmd *cobra.Command, args []string) error {
	if !job.IsStdout(f.output) {
		f.opts.Path = f.output
	}
	err := checkUses(cmd, job.Use{Role: "the output", Path: f.output},
		job.Use{Role: "the output's record", Path: recordOf(f.output)})
	switch {
	case err != nil:
		return err
	case f.stats && job.IsStdout(f.output):
		return usagef("--stats and -o - both need stdout; give the CSV a file")
	case f.merge:
		return f.mergeShards(cmd, args)
	case len(args) == 1 && args[0] != "" && !cmd.Flags().Changed("seed"):
		return f.searchPatterns(cmd, args[0])
	case len(args) > 0:
		return usagef("search takes one file of patterns in place of --seed, or the files of --merge, "+
			"but was given %q", args[0])
	case !cmd.Flags().Changed("seed"):
		return usagef("a search needs --seed, which may be any text")
	case cmd.Flags().Changed("show"):
		return f.showSoup(cmd)
	case f.search.Soups == 0:
		return usagef("a search needs --soups, such as --soups 1e6")
	}
	return f.searchSoups(cmd)
}

func (f *searchFlags) searchSoups(cmd *cobra.Command) error {
	f.search.Shard = f.shard.Index
	f.search.Shards = f.shard.Count
	unsaved := false
	f.opts.World.Progress = new(life.Progress)
	f.opts.World.Progress.OnNote = func(message string) {
		unsaved = true
		note(cmd, message)
	}
	f.opts.World.Progress.OnTask = func(task life.Task) (end func()) {
		if had := task.Done(); had > 0 && !f.progress.quiet {
			say(cmd, fmt.Sprintf("%s already had %d of the soups", f.output, had))
		}
		return f.progress.show(cmd, task).Close
	}
	haul, err := f.search.Run(cmd.Context(), f.opts)
	switch {
	case errors.Is(err, context.Canceled) && workfile.HasContent(f.opts.Path) && !unsaved:
		return fmt.Errorf("%w with %d of %d soups in %s; the same command continues it",
			context.Cause(cmd.Context()), haul.Search.Count(), f.search.Count(), f.output)
	case err != nil && (haul == nil || haul.Search.Soups < f.search.Soups):
		return err
	}
	return errors.Join(err, f.report(cmd, haul))
}

// searchPatterns searches those of a file or of stdin, in place of soups.
func (f *searchFlags) searchPatterns(cmd *cobra.Command, path string) error {
	if err := forbid(cmd, "does not apply to patterns that are given", "soups", "symmetry", "shard", "show"); err != nil {
		return err
	}
	f.opts.World.Progress = f.progress.bars(cmd)
	f.opts.World.Progress.OnNote = func(message string) { note(cmd, message) }
	input := operand(cmd, path, nil)
	input.Board = new(board.Board) // the infinite one
	if cmd.Flags().Changed("rule") {
		input.Rule = &f.search.Rule
	}
	// After a signal the search saves what it has, unless it is kept waiting for input.
	const patience = 3 * time.Second
	ctx := cmd.Context()
	defer interrupt.After(ctx, patience, func() { interrupt.Immediate(ctx)() })()
	var unread error
	haul, err := census.SearchPatterns(ctx, func(yield func(*pattern.Pattern) bool) {
		var only *pattern.Pattern
		only, _, unread = loadEach(cmd, input, yield)
		if only != nil {
			yield(only)
		}
	}, f.opts)
	err = cmp.Or(context.Cause(ctx), err, unread)
	if err != nil && haul != nil && haul.Search.Soups > 0 && workfile.HasContent(f.opts.Path) {
		return fmt.Errorf("%w; %s has the census of the first %d patterns", err, f.output, haul.Search.Soups)
	} else if err != nil {
		return err
	}
	return f.report(cmd, haul)
}

func (f *searchFlags) showSoup(cmd *cobra.Command) error {
	err := onlyFlags(cmd, "does not apply to --show, which prints a soup on stdout",
		"show", "seed", "symmetry", "rule")
	if err != nil {
		return err
	}
	soup, err := f.search.Soup(f.show)
	if err != nil {
		return err
	}
	return pattern.Write(cmd.OutOrStdout(), soup, pattern.RLE)
}

func (f *searchFlags) mergeShards(cmd *cobra.Command, paths []string) error {
	if err := onlyFlags(cmd, "does not apply to --merge", "merge", "output", "stats"); err != nil {
		return err
	}
	if len(paths) == 0 {
		return usagef("--merge needs the CSV of every shard")
	}
	var shards []*census.Haul
	for _, path := range paths {
		shard, err := census.LoadHaul(path)
		if err != nil {
			return err
		}
		shards = append(shards, shard)
	}
	haul, err := census.Merge(shards...)
	if err != nil {
		return err
	}
	if f.opts.Path != "" {
		if err := refuseToReplace(f.output, haul.Search); err != nil {
			return err
		}
		if err := haul.Save(f.output); err != nil {
			return err
		}
	}
	return f.report(cmd, haul)
}

// refuseToReplace returns an error unless path is free, or holds no more than an
// earlier part of the merged search.
func refuseToReplace(path string, merged census.Search) error {
	if !workfile.HasContent(path) {
		return nil
	}
	if old, err := census.LoadHaul(path); err == nil {
		merged.Soups = min(merged.Soups, old.Search.Soups)
		if old.Search == merged {
			return nil
		}
	}
	return workfile.Occupiedf("%s holds something else", path)
}

func (f *searchFlags) report(cmd *cobra.Command, haul *census.Haul) error {
	switch {
	case f.stats:
		return json.NewEncoder(cmd.OutOrStdout()).Encode(haul)
	case job.IsStdout(f.output):
		return errors.Join(haul.WriteCSV(cmd.OutOrStdout()), printHaul(cmd.ErrOrStderr(), haul))
	}
	return printHaul(cmd.OutOrStdout(), haul)
}
