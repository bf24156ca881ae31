package cli

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"math"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/life-torus/life-torus/internal/format/flagval"
	"github.com/life-torus/life-torus/internal/sys/interrupt"
	"github.com/life-torus/life-torus/pattern"
)

type findFlags struct {
	input inputFlags
	opts  pattern.FindOptions
	stats bool
}

func newFindCommand() *cobra.Command {
	var f findFlags
	cmd := &cobra.Command{
		Use:   "find [flags] NEEDLE INPUT",
		Short: "List where one pattern occurs in another",
		Long: `A match has NEEDLE's live cells, and every cell that touches them is dead. Its place is
the top-left corner of those live cells. Matches wrap on a torus. --board, --rule and
--from apply to INPUT. To swap the matches for something else, see edit --replace.`,
		Example: `  life-torus find block ash.rle
  life-torus find glider ash.rle --any-orientation --any-phase --stats`,
		Args: cobra.ArbitraryArgs,
		RunE: f.run,
	}
	addMatchFlags(cmd, "Matches", &f.opts)
	f.input.add(cmd)
	section(cmd, "Output", func(flags *pflag.FlagSet) {
		flags.BoolVar(&f.stats, "stats", false, "print a line of JSON for each match")
	})
	addMemoryFlag(cmd)
	return cmd
}

func addMatchFlags(cmd *cobra.Command, heading string, opts *pattern.FindOptions) {
	opts.Limit = pattern.DefaultMatches
	section(cmd, heading, func(flags *pflag.FlagSet) {
		flags.BoolVar(&opts.AnyOrientation, "any-orientation", false, "also match it turned or mirrored")
		flags.BoolVar(&opts.AnyPhase, "any-phase", false, "also match the other phases of an oscillator or ship")
		flags.Var(flagval.New(&opts.Limit, "N", flagval.Between(1, math.MaxInt32)), "limit", "the most matches")
	})
}

func (f *findFlags) run(cmd *cobra.Command, args []string) error {
	defer interrupt.Immediate(cmd.Context())() // there is nothing to save
	want := 2
	if cmd.Flags().Changed("soup") {
		want = 1
	}
	if len(args) != want || args[0] == "" {
		return usagef("find takes a NEEDLE, and then an INPUT or --soup, as in: life-torus find block ash.rle")
	}
	input, err := f.input.resolve(cmd, args[1:])
	if err := cmp.Or(err, refuseStdinTwice(args)); err != nil {
		return err
	}
	p, _, err := load(cmd, input)
	if err != nil {
		return err
	}
	needle, _, err := load(cmd, operand(cmd, args[0], input.RuleFolders))
	if err != nil {
		return err
	}
	matches, total, err := p.Find(cmd.Context(), needle, f.opts)
	if err != nil {
		return err
	}
	if total > int64(len(matches)) {
		note(cmd, fmt.Sprintf("only %d of %s are listed; raise --limit for more", len(matches), countMatches(total)))
	}
	if total == 0 && !f.opts.AnyOrientation && !f.opts.AnyPhase {
		note(cmd, "it was sought only as it lies; see --any-orientation and --any-phase")
	}
	out := bufio.NewWriter(cmd.OutOrStdout())
	if f.stats {
		return cmp.Or(printJSONLines(out, matches), out.Flush())
	}
	fmt.Fprintln(out, countMatches(total))
	for _, m := range matches {
		printMatch(out, m)
	}
	return out.Flush()
}

func countMatches(n int64) string {
	switch n {
	case 1:
		return "1 match"
	case math.MaxInt64:
		return "2^63 or more matches"
	}
	return fmt.Sprint(n, " matches")
}

func printMatch(w io.Writer, m pattern.Match) {
	fmt.Fprintf(w, "  (%d,%d)", m.X, m.Y)
	if m.Phase != 0 {
		fmt.Fprint(w, "  phase ", m.Phase)
	}
	if m.Flip {
		fmt.Fprint(w, "  flip x")
	}
	if m.Rotate != 0 {
		fmt.Fprint(w, "  rotate ", m.Rotate)
	}
	fmt.Fprintln(w)
}

func printJSONLines[T any](w io.Writer, lines []T) error {
	out := json.NewEncoder(w)
	for i := range lines {
		if err := out.Encode(&lines[i]); err != nil {
			return err
		}
	}
	return nil
}
