package cli

import (
	"cmp"
	"encoding/json"
	"io"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/life-torus/life-torus/census"
	"github.com/life-torus/life-torus/internal/save"
	"github.com/life-torus/life-torus/internal/study/job"
	"github.com/life-torus/life-torus/internal/sys/interrupt"
	"github.com/life-torus/life-torus/picture"
)

type censusFlags struct {
	objectFlags
	output  string
	picture picture.Options
}

func newCensusCommand() *cobra.Command {
	var f censusFlags
	cmd := &cobra.Command{
		Use:   "census [flags] INPUT",
		Short: "Run a pattern or a soup to ash, and count the objects there",
		Long: `Runs until only still lifes, oscillators and escaping ships are left, or until a
bounded board repeats, and prints the lifespan and the objects by apgcode.`,
		Example: `  life-torus census acorn
  life-torus census acorn -o ash.png    without the ships that escaped
  life-torus census acorn --list        where each object is
  life-torus census --soup 1024x1024 --stats
  life-torus census --soup 64x64 --board infinite`,
		Args: cobra.MaximumNArgs(1),
		RunE: f.run,
	}
	f.opts.Generations = census.DefaultGenerations
	f.add(cmd, "give up after this many")
	section(cmd, "Output", func(flags *pflag.FlagSet) {
		flags.BoolVar(&f.opts.List, "list", false, "list each object's place, phase and heading, as CSV or JSON lines")
		addOutputFlag(flags, &f.output, "where the ash goes; a picture leaves out the ships that escaped")
	})
	addPictureFlags(cmd, "Pictures (-o FILE.png)", &f.picture)
	addEngineFlags(cmd, &f.opts.World)
	f.progress.add(cmd)
	return cmd
}

func (f *censusFlags) run(cmd *cobra.Command, args []string) error {
	defer interrupt.Immediate(cmd.Context())() // there is nothing to save
	input, err := f.resolve(cmd, args)
	if err != nil {
		return err
	}
	p, from, err := f.loadOrTakeEach(cmd, input)
	if p == nil || err != nil {
		return err
	}
	opts := save.Options{From: from, Picture: f.picture, MaxMemory: f.opts.World.MaxMemory}
	format, _ := opts.Choose(f.output)
	if f.output != "" {
		if err := save.Check(p, save.Options{Format: format, Picture: f.picture}); err != nil {
			return err
		}
	}
	f.opts.World.Progress = f.progress.bars(cmd)
	c, err := census.Take(cmd.Context(), p, f.opts)
	if err != nil {
		return err
	}
	// The ash comes first, so that a reader who leaves early does not cost it.
	var unwritten error
	if format.Picture() {
		unwritten = writePattern(cmd, f.output, c.Remains, opts)
	} else if f.output != "" {
		unwritten = writePattern(cmd, f.output, c.Ash, opts)
	}
	report := cmd.OutOrStdout()
	if job.IsStdout(f.output) {
		report = cmd.ErrOrStderr()
	}
	return cmp.Or(unwritten, f.print(cmd, report, c))
}

func (f *censusFlags) print(cmd *cobra.Command, w io.Writer, c *census.Census) error {
	switch {
	case f.opts.List:
		return printPlaces(cmd, w, c, f.stats)
	case f.stats:
		return json.NewEncoder(w).Encode(c)
	}
	return printCensus(w, c)
}

// resolve checks the command line.
func (f *censusFlags) resolve(cmd *cobra.Command, args []string) (job.Input, error) {
	var clash, unused error
	if job.IsStdout(f.output) {
		clash = forbid(cmd, "and -o - both need stdout; give the ash a file", "stats", "list")
	}
	if !save.FormatOf(f.output).Picture() {
		unused = refusePictureFlags(cmd)
	}
	input, err := f.input.resolve(cmd, args)
	return input, cmp.Or(clash, unused, err, checkOutput(cmd, f.output))
}
