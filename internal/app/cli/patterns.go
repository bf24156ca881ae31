package cli

import (
	"cmp"
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/life-torus/life-torus/internal/format/jsonval"
	"github.com/life-torus/life-torus/pattern"
)

func newPatternsCommand() *cobra.Command {
	var stats bool
	cmd := &cobra.Command{
		Use:   "patterns [flags]",
		Short: "List the classic patterns, whose names serve as an INPUT",
		Long: `So does the name of any object in a census, such as pond. A file with the same name as a
pattern is read in its place.`,
		Example: `  life-torus patterns
  life-torus glider -n 4
  life-torus view gosper-gun`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 {
				return fmt.Errorf("patterns takes no argument; to print a pattern, use: life-torus %s -n 0",
					shellPath(args[0]))
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, _ []string) error {
			if stats {
				return printClassicsJSON(cmd.OutOrStdout())
			}
			return printClassics(cmd.OutOrStdout())
		},
	}
	section(cmd, "Output", func(flags *pflag.FlagSet) {
		flags.BoolVar(&stats, "stats", false, "print a line of JSON for each")
	})
	return cmd
}

func printClassics(w io.Writer) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, c := range pattern.Classics() {
		credit := cmp.Or(c.Discoverer, "discoverer unknown")
		if c.Year != 0 {
			credit += fmt.Sprint(", ", c.Year)
		}
		fmt.Fprintf(table, "%s\t%s\t%s\n", c.Name, c.Description, credit)
	}
	return table.Flush()
}

func printClassicsJSON(w io.Writer) error {
	type line struct {
		Name        string  `json:"name"`
		Title       string  `json:"title"`
		Description string  `json:"description"`
		Discoverer  *string `json:"discoverer"`
		Year        *int    `json:"year"`
	}
	var lines []line
	for _, c := range pattern.Classics() {
		lines = append(lines, line{c.Name, c.Title, c.Description, jsonval.OrNull(c.Discoverer), jsonval.OrNull(c.Year)})
	}
	return printJSONLines(w, lines)
}
