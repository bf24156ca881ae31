package cli

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/life-torus/life-torus/census"
	"github.com/life-torus/life-torus/internal/format/flagval"
	"github.com/life-torus/life-torus/internal/format/save"
	"github.com/life-torus/life-torus/internal/sys/atomicfile"
	"github.com/life-torus/life-torus/pattern"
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
torus or plane repeats, and prints the lifespan and the objects by apgcode.`,
		Example: `  life-torus census acorn.rle
  life-torus census acorn.rle -o ash.png           without the ships that escaped
  life-torus census --soup 1024x1024 --stats
  life-torus census --soup 64x64 --board infinite`,
		Args: cobra.MaximumNArgs(1),
		RunE: f.run,
	}
	f.add(cmd)
	section(cmd, "Output", func(flags *pflag.FlagSet) {
		flags.VarP(flagval.New(&f.output, "PATH", flagval.Path), "output", "o",
			"write the ash in the format that the extension names; a picture leaves out escaped ships")
	})
	addPictureFlags(cmd, "Pictures (-o FILE.png)", &f.picture)
	addEngineFlags(cmd, &f.opts.World)
	f.progress.add(cmd)
	return cmd
}

func (f *censusFlags) run(cmd *cobra.Command, args []string) error {
	if !save.FormatOf(f.output).Picture() {
		err := forbid(cmd, "applies only to a picture, as in -o FILE.png", "scale", "crop", "grid", "label", "theme")
		if err != nil {
			return err
		}
	}
	p, _, err := f.input.load(cmd, args, f.opts.World.MaxMemory)
	if err != nil {
		return err
	}
	opts := save.Options{Picture: f.picture, MaxMemory: f.opts.World.MaxMemory}
	if err := f.checkOutput(p, opts); err != nil {
		return err
	}
	watched, closeBar := f.watched(cmd)
	c, err := census.Take(cmd.Context(), p, watched)
	closeBar()
	if err != nil {
		return err
	}
	// The ash comes first, so that a reader who leaves early does not cost it.
	var unwritten error
	if f.output != "" {
		unwritten = f.writeAsh(cmd, c, opts)
	}
	report := cmd.OutOrStdout()
	if f.output == stdout {
		report = cmd.ErrOrStderr()
	}
	if f.stats {
		return cmp.Or(unwritten, json.NewEncoder(report).Encode(c))
	}
	return cmp.Or(unwritten, printCensus(report, c))
}

// stdout is the -o that names standard output.
const stdout = "-"

// checkOutput finds before the run what would keep the ash from being written.
func (f *censusFlags) checkOutput(p *pattern.Pattern, opts save.Options) error {
	switch {
	case f.output == stdout && f.stats:
		return usagef("--stats and -o - both need stdout; give the ash a file")
	case f.output == stdout, f.output == "":
		return nil
	}
	opts.Format, _ = opts.Choose(f.output)
	if err := save.Check(p, opts); err != nil {
		return err
	}
	return atomicfile.Check(f.output)
}

func (f *censusFlags) writeAsh(cmd *cobra.Command, c *census.Census, opts save.Options) error {
	if f.output == stdout {
		return pattern.Write(cmd.OutOrStdout(), c.Ash, pattern.RLE)
	}
	ash := c.Ash
	if save.FormatOf(f.output).Picture() {
		ash = c.Remains
	}
	notes, err := save.Pattern(cmd.Context(), f.output, ash, opts)
	for _, note := range notes {
		say(cmd, "note: "+note)
	}
	return err
}

func printCensus(w io.Writer, c *census.Census) error {
	if !c.Settled {
		_, err := fmt.Fprintf(w, "not ash by generation %d, with population %d: %s\n",
			c.Generation, c.Population, explainGrowth(c.Growth))
		return err
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "lifespan %d, population %d\n", c.Generation, c.Population)
	if len(c.Objects) > 0 {
		fmt.Fprintln(table)
	}
	printObjects(table, c.Objects)
	if c.Unnamed > 0 {
		fmt.Fprintf(table, "\n%d cells are in no object that could live on the infinite board\n", c.Unnamed)
	}
	return table.Flush()
}

// printObjects writes a table with tabs between its columns.
func printObjects(table io.Writer, objects []census.Object) {
	digits := 0
	for _, o := range objects {
		digits = max(digits, len(fmt.Sprint(o.Count)))
	}
	for _, o := range objects {
		fmt.Fprintf(table, "  %*d\t%s\t%s", digits, o.Count, o.Name, o.Apgcode)
		if len(o.Samples) > 0 {
			fmt.Fprintf(table, "\tsoup %d", o.Samples[0])
		}
		fmt.Fprintln(table)
	}
}

func explainGrowth(label string) string {
	if period, linear := strings.CutPrefix(label, "yl"); linear {
		return fmt.Sprintf("it grows, by the same amount every %s generations (%s)", period, label)
	}
	if label == "zz_EXPLOSIVE" {
		return "it explodes"
	}
	return "it may settle later; raise -n to see"
}
