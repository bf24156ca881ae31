package cli

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/life-torus/life-torus/internal/format/flagval"
	"github.com/life-torus/life-torus/internal/study/job"
	"github.com/life-torus/life-torus/pattern"
)

const runExamples = `  life-torus input.txt                         the next generation, in the input's format
  life-torus input.txt output.txt 2            two generations later, into output.txt
  life-torus gosper-gun -n 1e9 --stats         population and bounds, a billion generations on
  life-torus gun.rle -n 0 -o gun.cells         convert
  life-torus glider --loop -o glider.gif       animate
  life-torus --soup 256x256 --until-settled    how long a random torus takes to repeat`

const moreRunExamples = `
  life-torus glider -n 8 --frames gen%02d.png --grid --label
  life-torus --soup 256x256 --update 0.8 -n 1e4 --series density.csv --every log
  life-torus --soup 65536x65536 -n 1e7 -o end.snap --checkpoint run.snap --time-limit 12h`

const inputDetails = `INPUT is a file in any format, a classic pattern's name, an apgcode, or - for stdin.`

const runDetails = inputDetails + `
OUTPUT may be - for stdout.
Exit status: 0 done, 1 bad input or a failed run, 2 bad usage, 75 out of time, 130 or 143 a signal.`

// runFlags are the flags of run.
type runFlags struct {
	input    inputFlags
	chance   chanceFlags
	output   outputFlags
	settings settingsFlags
	spec     job.Spec
}

func newRunCommand() *cobra.Command {
	f := &runFlags{spec: job.Spec{Generations: 1, Every: 1}}
	cmd := &cobra.Command{
		Use:     "run [flags] INPUT [OUTPUT N]",
		Short:   "Advance a pattern or a soup, and write the result (the default)",
		Example: runExamples + moreRunExamples,
		Long:    runDetails,
		Args:    cobra.ArbitraryArgs,
		RunE:    f.run,
	}
	section(cmd, "How far", func(flags *pflag.FlagSet) {
		flags.VarP(flagval.New(&f.spec.Generations, "N", flagval.Count), "generations", "n",
			"such as 1000, 1e6 or 2^20; 0 only converts")
		flags.BoolVar(&f.spec.UntilSettled, "until-settled", false,
			"stop once the whole board repeats; -n is then a cap, with none by default")
	})
	f.input.add(cmd)
	f.chance.add(cmd)
	f.output.add(cmd, &f.spec)
	section(cmd, longRuns, func(flags *pflag.FlagSet) {
		flags.Var(flagval.New(&f.settings.Checkpoint, "PATH", flagval.Path), "checkpoint",
			"save the run here; the same command again continues it")
	})
	f.settings.add(cmd)
	return cmd
}

func (f *runFlags) run(cmd *cobra.Command, args []string) error {
	args, err := f.takeOutputAndCount(cmd, args)
	if err != nil {
		return err
	}
	input, err := f.input.resolve(cmd, args)
	if err != nil {
		return err
	}
	switch {
	case cmd.Flags().Changed("generations"):
	case f.spec.UntilSettled:
		f.spec.Generations = job.NoCap
	case f.output.loop:
		f.spec.Generations = 0
	}
	f.spec.Chance, err = f.chance.resolve(cmd, f.input.seed, f.settings.Options)
	if err != nil {
		return err
	}
	if err := f.output.resolve(cmd, &f.spec, input.Soup != nil); err != nil {
		return err
	}
	if f.settings.Checkpoint == "" {
		if err := forbid(cmd, "needs --checkpoint PATH", "checkpoint-every", "time-limit"); err != nil {
			return err
		}
	}
	settings, observer := f.settings.resolve(cmd)
	input.Note = observer.Note
	if many, err := f.runBatch(cmd, input, &settings); many {
		return err
	}
	do := job.Run
	if f.output.loop {
		do = job.Loop
	}
	err = observer.advise(do(cmd.Context(), input, f.spec, settings))
	if errors.Is(err, fs.ErrNotExist) && len(args) == 1 {
		return cmp.Or(mistypedCommand(cmd, args[0]), err)
	}
	return err
}

// takeOutputAndCount turns INPUT OUTPUT N into INPUT and flags. Any other number
// of arguments is refused, so that a wildcard cannot overwrite a pattern.
func (f *runFlags) takeOutputAndCount(cmd *cobra.Command, args []string) ([]string, error) {
	if len(args) <= 1 {
		return args, nil
	}
	if err := mistypedCommand(cmd, args[0]); err != nil {
		return nil, err
	}
	if cmd.Flags().Changed("soup") {
		return args, nil // which the input flags refuse
	}
	if len(args) != 3 {
		return nil, usagef("give one argument (INPUT) or three (INPUT OUTPUT N), not %d\n"+
			"Use -o OUTPUT to name the result, and -n N to say how far to advance.", len(args))
	}
	const repeats = "repeats what INPUT OUTPUT N has said; give one or the other"
	if err := forbid(cmd, repeats, "output", "generations"); err != nil {
		return nil, err
	}
	if _, err := flagval.Count(args[2]); err != nil {
		return nil, usagef("in INPUT OUTPUT N, %q is no number of generations: %w", args[2], err)
	}
	return args[:1], errors.Join(setFlag(cmd, "output", args[1]), setFlag(cmd, "generations", args[2]))
}

func setFlag(cmd *cobra.Command, name, value string) error {
	if err := cmd.Flags().Set(name, value); err != nil {
		return usageError{explainFlagError(cmd, err)}
	}
	return nil
}

// mistypedCommand returns an error if word names no file but is close to a command.
func mistypedCommand(cmd *cobra.Command, word string) error {
	if _, err := os.Lstat(word); err == nil || len(word) < 3 || strings.ContainsAny(word, "./") {
		return nil
	}
	_, _, err := pattern.Open(word, pattern.ReadOptions{})
	if !errors.Is(err, fs.ErrNotExist) || strings.Contains(err.Error(), "did you mean") {
		return nil // it is a pattern's name, or close to one
	}
	if word == "version" {
		return usagef("there is no file or command %q; did you mean '%s --version'?", word, cmd.Root().Name())
	}
	if !cmd.HasParent() {
		programOf(cmd).addAllCommands(cmd)
	}
	if similar := cmd.SuggestionsFor(word); len(similar) > 0 {
		return usagef("there is no file or command %q; did you mean '%s %s'?", word, cmd.Name(), similar[0])
	}
	return nil
}
