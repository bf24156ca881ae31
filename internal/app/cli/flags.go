package cli

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/engine"
	"github.com/life-torus/life-torus/internal/app/progress"
	"github.com/life-torus/life-torus/internal/engines"
	"github.com/life-torus/life-torus/internal/format/flagval"
)

func allFlags(cmd *cobra.Command) (all []*pflag.Flag) {
	cmd.Flags().VisitAll(func(flag *pflag.Flag) { all = append(all, flag) })
	return all
}

// givenFlags returns the long names of the flags on the command line.
func givenFlags(cmd *cobra.Command) (names []string) {
	cmd.Flags().Visit(func(flag *pflag.Flag) { names = append(names, flag.Name) })
	return names
}

// forbid returns the usage error "--NAME why" if any of the flags was given.
func forbid(cmd *cobra.Command, why string, names ...string) error {
	for _, name := range names {
		if cmd.Flags().Changed(name) {
			return usagef("--%s %s", name, why)
		}
	}
	return nil
}

// onlyFlags returns the usage error "--NAME why" for any given flag but those named.
func onlyFlags(cmd *cobra.Command, why string, names ...string) error {
	others := slices.DeleteFunc(givenFlags(cmd), func(name string) bool { return slices.Contains(names, name) })
	return forbid(cmd, why, others...)
}

// explainFlagError rewords pflag's errors, which speak of its own workings.
func explainFlagError(cmd *cobra.Command, err error) error {
	if bad, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		return fmt.Errorf("--%s %q: %w", bad.GetFlag().Name, bad.GetValue(), bad.Unwrap())
	}
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok {
		return err
	}
	if letters := unknown.GetSpecifiedShortnames(); letters != "" {
		if _, err := strconv.ParseFloat(letters, 64); err == nil {
			return fmt.Errorf("-%s is no flag, and a number of generations cannot be negative", letters)
		}
		return err
	}
	// Cobra's spelling hints are for commands, so the flags pose as some.
	speller := &cobra.Command{SuggestionsMinimumDistance: 2}
	for _, flag := range allFlags(cmd) {
		speller.AddCommand(&cobra.Command{Use: flag.Name, Hidden: flag.Hidden, Run: func(*cobra.Command, []string) {}})
	}
	if similar := speller.SuggestionsFor(unknown.GetSpecifiedName()); len(similar) > 0 {
		return fmt.Errorf("%w; did you mean --%s?", err, strings.Join(similar, " or --"))
	}
	return err
}

// suggest has shells complete a flag's value from a list.
func suggest(cmd *cobra.Command, name string, choices ...string) {
	// It fails only if cmd lacks the flag, and then there is nothing to complete.
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
}

// addEngineFlags adds --engine, --kernel, --workers and --max-memory, but for
// those named in except.
func addEngineFlags(cmd *cobra.Command, opts *life.Options, except ...string) {
	kernels := []string{"auto", "avx512", "avx2", "neon", "generic"}
	section(cmd, "Speed (none of these changes the result)", func(flags *pflag.FlagSet) {
		add := func(value pflag.Value, name, shorthand, usage string) {
			if !slices.Contains(except, name) {
				flags.VarP(value, name, shorthand, usage)
			}
		}
		add(flagval.New(&opts.Engine, "NAME", flagval.OneOf(engines.Names()...)), "engine", "",
			flagval.Choices(engines.Names())+" (default auto)")
		add(flagval.New(&opts.Kernel, "NAME", flagval.OneOf(kernels...)), "kernel", "",
			flagval.Choices(kernels)+" (default auto)")
		add(flagval.New(&opts.Workers, "N", flagval.Workers), "workers", "j",
			"threads to step with (default: as many as help)")
		add(flagval.New(&opts.MaxMemory, "SIZE", flagval.Memory), "max-memory", "",
			"such as 512MiB (default: most of what the machine or its cgroup has)")
	})
	suggest(cmd, "engine", engines.Names()...)
	suggest(cmd, "kernel", kernels...)
}

// engineRuns reports whether the --engine in opts, which may be auto, takes config.
func engineRuns(opts life.Options, config engine.Config) bool {
	entry, err := engines.Find(opts.Engine)
	return err != nil || entry.Runs(config)
}

// maxMemoryOf returns cmd's --max-memory, or 0.
func maxMemoryOf(cmd *cobra.Command) (limit int64) {
	if cmd.Flags().Changed("max-memory") {
		limit, _ = flagval.Memory(cmd.Flag("max-memory").Value.String()) // it has been parsed once already
	}
	return limit
}

// progressFlags are --quiet and --progress-every.
type progressFlags struct {
	quiet bool
	every time.Duration
}

func (f *progressFlags) add(cmd *cobra.Command) {
	section(cmd, "Progress (on stderr)", func(flags *pflag.FlagSet) {
		flags.BoolVarP(&f.quiet, "quiet", "q", false, "no progress bar")
		flags.Var(flagval.New(&f.every, "DURATION", flagval.Duration), "progress-every",
			"plain lines this often in place of the bar, for batch logs")
	})
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) error {
		if !f.quiet {
			return nil
		}
		return forbid(cmd, "asks for progress, and --quiet for none", "progress-every")
	}
}

// start shows the progress of a job. The caller must Close the bar.
func (f *progressFlags) start(cmd *cobra.Command, job progress.Options) *progress.Bar {
	job.Quiet = f.quiet
	job.Lines = f.every
	return progress.New(cmd.ErrOrStderr(), job)
}

// shown reports whether start would show anything.
func (f *progressFlags) shown(cmd *cobra.Command) bool {
	return f.every > 0 || (!f.quiet && progress.IsTerminal(cmd.ErrOrStderr()))
}
