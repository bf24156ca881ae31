package cli

import (
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/app/job"
	"github.com/life-torus/life-torus/internal/format/flagval"
	"github.com/life-torus/life-torus/pattern"
	"github.com/life-torus/life-torus/rule"
)

// inputFlags say where a command's board comes from: --from, --soup, --density,
// --seed, --board and --rule.
type inputFlags struct {
	input   job.Input
	rule    *ruleAndBoard
	size    flagval.Size
	density float64
	seed    uint64
}

// ruleAndBoard is a --rule, which may name a board as Golly does: B3/S23:T80,25.
type ruleAndBoard struct {
	rule  rule.Rule
	board board.Board
}

func parseRuleAndBoard(text string) (parsed ruleAndBoard, err error) {
	parsed.rule, parsed.board, err = pattern.ParseRule(text)
	return parsed, err
}

func formatNames() (names []string) {
	for _, format := range pattern.Formats() {
		names = append(names, string(format))
	}
	return names
}

func boardNames() (names []string) {
	for kind := board.Infinite; kind <= board.Strip; kind++ {
		names = append(names, kind.String())
	}
	return names
}

func (f *inputFlags) add(cmd *cobra.Command) {
	f.density = 0.5
	f.seed = 1
	section(cmd, "Input", func(flags *pflag.FlagSet) {
		flags.Var(flagval.New(&f.input.Format, "FORMAT", pattern.ParseFormat), "from",
			"the format of INPUT (default: by its content)")
		flags.Var(flagval.New(&f.size, "WxH", flagval.ParseSize), "soup", "start from a random torus in place of INPUT")
		flags.Var(flagval.New(&f.density, "P", flagval.Density), "density",
			"the share of a soup's cells that are alive")
		flags.Var(flagval.New(&f.seed, "S", flagval.Seed), "seed",
			"which random numbers; they are the same on every machine")
		flags.Var(flagval.New(&f.input.Board, "KIND[:WxH]", flagval.Pointer(flagval.Board)), "board",
			"infinite, torus, plane, klein-bottle, cross-surface, sphere, tube or strip "+
				"(default: the input's)")
		flags.Var(flagval.New(&f.rule, "RULE", flagval.Pointer(parseRuleAndBoard)), "rule",
			"such as B36/S23, B2-a/S12 or HighLife (default: the input's, else Life)")
	})
	suggest(cmd, "from", formatNames()...)
	suggest(cmd, "board", boardNames()...)
	suggest(cmd, "rule", rule.Names()...)
}

// resolve checks the flags against args, which holds INPUT or nothing.
func (f *inputFlags) resolve(cmd *cobra.Command, args []string) (job.Input, error) {
	input, soup := f.input, cmd.Flags().Changed("soup")
	input.Note = func(note string) { say(cmd, "note: "+note) }
	if f.rule != nil {
		input.Rule = &f.rule.rule
		if f.rule.board.Kind != board.Infinite {
			input.Board = &f.rule.board
			if err := forbid(cmd, "and the suffix of --rule both name a board; drop one", "board"); err != nil {
				return input, err
			}
		}
	}
	switch {
	case soup && len(args) > 0:
		return input, usagef("--soup makes its own board and takes no argument, but was given %q", args[0])
	case soup:
		input.Soup = &job.Soup{Width: f.size.Width, Height: f.size.Height, Density: f.density, Seed: f.seed}
		return input, forbid(cmd, "is the format of INPUT, and a soup has none", "from")
	case len(args) == 0:
		return input, usagef("name an INPUT file, - for stdin, or --soup WxH")
	case args[0] == "":
		return input, usagef("the name of INPUT is empty")
	}
	input.Path = args[0]
	switch {
	case hasChance(cmd):
		return input, forbid(cmd, "applies only to --soup", "density")
	case cmd.Flags().Lookup("update") != nil && cmd.Flags().Changed("seed"):
		return input, usagef("--seed applies only to --soup, --update and --noise")
	}
	return input, forbid(cmd, "applies only to --soup", "density", "seed")
}

// load returns the pattern that the flags and args describe, and its format.
func (f *inputFlags) load(
	cmd *cobra.Command,
	args []string,
	maxMemory int64,
) (*pattern.Pattern, pattern.Format, error) {
	input, err := f.resolve(cmd, args)
	if err != nil {
		return nil, "", err
	}
	return input.Load(cmd.Context(), cmd.InOrStdin(), maxMemory)
}
