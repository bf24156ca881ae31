package cli

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/term"

	"github.com/life-torus/life-torus/engine"
	"github.com/life-torus/life-torus/internal/app/session"
	"github.com/life-torus/life-torus/internal/format/flagval"
	"github.com/life-torus/life-torus/internal/sys/interrupt"
)

// The window's default size. The Makefile sets these with the linker's -X.
var (
	defaultRows    = "22"
	defaultColumns = "80"
)

func newSessionCommand() *cobra.Command {
	windowSide := flagval.Between(1, 1_000_000)
	// A default that does not parse stays 0, and is reported if it is needed.
	rows, _ := windowSide(defaultRows)
	columns, _ := windowSide(defaultColumns)
	opts := session.Options{Rows: rows, Columns: columns}
	cmd := &cobra.Command{
		Use:   "session [flags]",
		Short: "Step the infinite board by commands on stdin (the default with no INPUT)",
		Example: `  life-torus < commands.txt > log.txt        a description, then commands
  cat generation.txt - | life-torus          a description from a file, then type
  life-torus --rows 10 --columns 40          a smaller window`,
		Long: `Stdin starts with a description: a line "/ROW COLUMN COLUMN ..." for each row with
live cells, and then a lone "/". The window is printed before each of these commands:

  N             advance N generations
  (empty)       advance one generation
  0             print the whole board as a description
  ROW COLUMN    move the window's top-left corner there; it starts at 1 1
  .             quit`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 {
				return adviseSession(args[0])
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, _ []string) error { return runSession(cmd, opts) },
	}
	section(cmd, "Protocol", func(flags *pflag.FlagSet) {
		flags.Var(flagval.New(&opts.Rows, "N", windowSide), "rows", "the window's height")
		flags.Var(flagval.New(&opts.Columns, "N", windowSide), "columns", "the window's width")
		flags.Var(flagval.New(&opts.Rule, "RULE", parseInfiniteRule), "rule",
			"such as B36/S23, B2-a/S12 or HighLife (default Life)")
	})
	addEngineFlags(cmd, &opts.World)
	return cmd
}

// adviseSession refuses an argument, with the command that does what was meant.
func adviseSession(path string) error {
	const refusal = "session reads stdin and takes no argument"
	if file := openRegular(path); file != nil {
		defer file.Close() //nolint:errcheck // it was only read
		if session.IsDescription(file) {
			return usagef("%s; for this file, run: life-torus < %s", refusal, shellPath(path))
		}
	}
	return usagef("%s\nTo advance the pattern: life-torus %[2]s -n 10\n"+
		"For its description, with which a session starts: life-torus %[2]s -n 0 --to slash", refusal, shellPath(path))
}

func runSession(cmd *cobra.Command, opts session.Options) error {
	if opts.Rows == 0 || opts.Columns == 0 {
		return usagef("this binary was built with ROWS=%s COLUMNS=%s, which is no window; give --rows and --columns",
			defaultRows, defaultColumns)
	}
	if !engineRuns(opts.World, engine.Config{Rule: opts.Rule}) {
		return usagef("--engine %s cannot run the infinite board, which the protocol uses", opts.World.Engine)
	}
	// There is nothing to save, and most of the time goes to waiting for a line.
	defer interrupt.Immediate(cmd.Context())()
	if f, ok := cmd.InOrStdin().(*os.File); ok && term.IsTerminal(int(f.Fd())) {
		say(cmd, fmt.Sprintf(`waiting for a description on stdin: lines of "/ROW COLUMN COLUMN ...", then a lone "/".
To run a file, press Ctrl-C and name it: %[1]s FILE. See '%[1]s --help'.`, cmd.Root().Name()))
	}
	var verdict error
	opts.Complain = func(err error) {
		say(cmd, "stdin: "+err.Error())
		verdict = errReported
	}
	if err := session.Run(cmd.Context(), cmd.InOrStdin(), cmd.OutOrStdout(), opts); err != nil {
		return err
	}
	return verdict
}
