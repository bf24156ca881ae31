package cli

import (
	"errors"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/cellset"
	"github.com/life-torus/life-torus/internal/format/flagval"
	"github.com/life-torus/life-torus/internal/rules/names"
	"github.com/life-torus/life-torus/internal/study/job"
	"github.com/life-torus/life-torus/pattern"
	"github.com/life-torus/life-torus/rule"
)

// inputFlags say where a command's board comes from: --from, --skip, --soup, --density,
// --seed, --board, --rule and --rules.
type inputFlags struct {
	input   job.Input
	rule    string // which is looked up once --rules is known
	size    flagval.Size
	density float64
	seed    uint64

	mayBeEmpty bool // with neither INPUT nor a soup, the board has no cells
}

// parseInfiniteRule is for a command that has only the infinite board, and shows no marks.
func parseInfiniteRule(text string) (rule.Rule, error) {
	r, b, err := pattern.OpenRule(text)
	if err == nil && b.Kind != board.Infinite {
		err = errors.New("this command has only the infinite board; drop the suffix after the colon")
	}
	return liveRule(r), err
}

// liveRule returns the rule beneath a History or Super rule, under which the same cells
// live. Any other is returned as it is.
func liveRule(r rule.Rule) rule.Rule {
	if cellset.IsMarked(r) {
		return r.Base()
	}
	return r
}

func formatNames() (all []string) {
	for _, format := range pattern.Formats() {
		all = append(all, string(format))
	}
	return all
}

func boardNames() (all []string) {
	for kind := board.Infinite; kind <= board.Strip; kind++ {
		all = append(all, kind.String())
	}
	return all
}

func (f *inputFlags) add(cmd *cobra.Command) {
	f.density = 0.5
	f.seed = 1
	section(cmd, "Input", func(flags *pflag.FlagSet) {
		flags.Var(flagval.New(&f.input.Format, "FORMAT", pattern.ParseFormat), "from",
			"the format of INPUT (default: by its content)")
		flags.Var(flagval.New(&f.input.Skip, "N", parseSkip), "skip", "pass over the first N lines of INPUT")
		flags.Var(flagval.New(&f.size, "WxH", flagval.ParseSize), "soup", "start from a random torus in place of INPUT")
		flags.Var(flagval.New(&f.density, "P", flagval.Density), "density",
			"the share of a soup's cells that are alive")
		flags.Var(flagval.New(&f.seed, "S", flagval.Seed), "seed",
			"which random numbers; they are the same on every machine")
		flags.Var(flagval.New(&f.input.Board, "KIND[:WxH]", flagval.Pointer(flagval.Board)), "board",
			flagval.Choices(boardNames())+" (default: the input's)")
		flags.Var(flagval.New(&f.rule, "RULE", func(text string) (string, error) { return text, nil }), "rule",
			"such as B36/S23, HighLife, StarWars or a .rule file (default: the input's, else Life)")
		flags.Var(flagval.New(new(string), "DIR", f.addRuleFolder), "rules",
			"also look for rule tables here; may be repeated")
	})
	suggest(cmd, "from", formatNames()...)
	suggest(cmd, "board", boardNames()...)
	suggest(cmd, "rule", append(rule.Names(), names.Wider()...)...)
}

func (f *inputFlags) addRuleFolder(path string) (string, error) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return "", errors.New("there is no such folder")
	}
	f.input.RuleFolders = append(f.input.RuleFolders, path)
	return path, nil
}

// resolveRule gives input the --rule, which may name a board as Golly does: B3/S23:T80,25.
func (f *inputFlags) resolveRule(cmd *cobra.Command, input *job.Input, args []string) error {
	if !cmd.Flags().Changed("rule") {
		return nil
	}
	folders := input.RuleFolders
	if len(args) > 0 && args[0] != job.Standard {
		folders = append([]string{filepath.Dir(args[0])}, folders...)
	}
	r, b, err := pattern.OpenRule(f.rule, folders...)
	if err != nil {
		return usagef("--rule %q: %w", f.rule, err)
	}
	input.Rule = &r
	if b.Kind == board.Infinite {
		return nil
	}
	input.Board = &b
	return forbid(cmd, "and the suffix of --rule both name a board; drop one", "board")
}

// resolve checks the flags against args, which holds INPUT or nothing.
func (f *inputFlags) resolve(cmd *cobra.Command, args []string) (job.Input, error) {
	input := f.input
	input.Note = func(text string) { note(cmd, text) }
	input.Advise = adviceFlags("")
	if err := f.resolveRule(cmd, &input, args); err != nil {
		return input, err
	}
	soup := cmd.Flags().Changed("soup")
	switch {
	case soup && len(args) > 0:
		return input, usagef("--soup makes its own board and takes no argument, but was given %q", args[0])
	case soup:
		input.Soup = &job.Soup{Width: f.size.Width, Height: f.size.Height, Density: f.density, Seed: f.seed}
		return input, forbid(cmd, "is about INPUT, and a soup has none", "from", "skip")
	case len(args) == 0 && !f.mayBeEmpty:
		return input, usagef("name an INPUT file, - for stdin, or --soup WxH")
	case len(args) == 0:
		if err := forbid(cmd, "is about INPUT, and there is none", "from", "skip"); err != nil {
			return input, err
		}
	case args[0] == "":
		return input, usagef("the name of INPUT is empty")
	default:
		input.Path = args[0]
	}
	switch {
	case hasChance(cmd):
		return input, forbid(cmd, "applies only to --soup", "density")
	case cmd.Flags().Lookup("update") != nil && cmd.Flags().Changed("seed"):
		return input, usagef("--seed applies only to --soup, --update and --noise")
	}
	return input, forbid(cmd, "applies only to --soup", "density", "seed")
}

// refuseStdinTwice returns a usage error if more than one of the paths is stdin.
func refuseStdinTwice(paths []string) error {
	first := slices.Index(paths, job.Standard)
	if first >= 0 && slices.Contains(paths[first+1:], job.Standard) {
		return usagef("only one pattern can come from stdin")
	}
	return nil
}
