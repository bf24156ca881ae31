package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

const (
	helpWidth         = 100
	sectionAnnotation = "section"
)

// section adds flags to cmd under a heading of their own in its help.
func section(cmd *cobra.Command, heading string, define func(flags *pflag.FlagSet)) {
	flags := pflag.NewFlagSet(heading, pflag.ContinueOnError)
	flags.SortFlags = false
	cmd.Flags().SortFlags = false
	define(flags)
	flags.VisitAll(func(flag *pflag.Flag) {
		_ = flags.SetAnnotation(flag.Name, sectionAnnotation, []string{heading}) // it has the flag
		cmd.Flags().AddFlag(flag)
	})
}

// printHelp leads with the examples, which are what most readers came for.
func printHelp(cmd *cobra.Command) error {
	var b strings.Builder
	part := func(heading, body string) {
		if body = strings.Trim(body, "\n"); body != "" {
			fmt.Fprintf(&b, "\n%s%s\n", heading, body)
		}
	}
	fmt.Fprintln(&b, cmd.Short)
	part("Examples:\n", cmd.Example)
	part("Usage:\n", "  "+cmd.UseLine())
	part("", cmd.Long)

	for _, group := range groupCommands(cmd) {
		var list strings.Builder
		for _, sub := range group.commands {
			fmt.Fprintf(&list, "  %-12s%s\n", sub.Name(), sub.Short)
		}
		part(group.heading+":\n", list.String())
	}

	headings, sections := flagSections(cmd)
	if cmd.HasParent() {
		for _, heading := range headings {
			part(heading+":\n", sections[heading].FlagUsagesWrapped(helpWidth))
		}
	} else {
		common, rest := digestFlags(headings, sections)
		part("Common flags:\n", common)
		part("More flags, which '"+cmd.Name()+" run --help' explains:\n", rest)
		part("", "Every command has its own --help.")
	}
	_, err := fmt.Fprint(cmd.OutOrStdout(), b.String())
	return err
}

// commandGroups orders the commands by the job that they serve.
var commandGroups = []struct{ heading, names string }{
	{"Run and watch", "run resume view serve session"},
	{"Patterns", "patterns edit diff identify"},
	{"Soups and research", "census search ensemble plot bench"},
}

type commandGroup struct {
	heading  string
	commands []*cobra.Command
}

// groupCommands returns cmd's subcommands, with those of no group at the end.
func groupCommands(cmd *cobra.Command) (groups []commandGroup) {
	left := slices.DeleteFunc(slices.Clone(cmd.Commands()), func(sub *cobra.Command) bool {
		return !sub.IsAvailableCommand()
	})
	for _, listed := range commandGroups {
		group := commandGroup{heading: listed.heading}
		for name := range strings.FieldsSeq(listed.names) {
			if i := slices.IndexFunc(left, func(sub *cobra.Command) bool { return sub.Name() == name }); i >= 0 {
				group.commands = append(group.commands, left[i])
				left = slices.Delete(left, i, i+1)
			}
		}
		groups = append(groups, group)
	}
	return append(groups, commandGroup{"Other commands", left})
}

// digestFlags keeps the first help that anyone sees short. It explains the flags
// that most runs use, and only names the rest, a section to a line.
func digestFlags(headings []string, sections map[string]*pflag.FlagSet) (common, rest string) {
	explained := &pflag.FlagSet{SortFlags: false}
	var lines strings.Builder
	for _, heading := range headings {
		var names []string
		sections[heading].VisitAll(func(flag *pflag.Flag) {
			switch {
			case flag.Hidden || flag.Name == "help":
			case slices.Contains([]string{"generations", "output", "stats", "rule", "version"}, flag.Name):
				explained.AddFlag(flag)
			default:
				names = append(names, "--"+flag.Name)
			}
		})
		if len(names) > 0 {
			title, _, _ := strings.Cut(heading, " (")
			fmt.Fprintf(&lines, "  %-12s%s\n", title, strings.Join(names, " "))
		}
	}
	return explained.FlagUsagesWrapped(helpWidth), lines.String()
}

// flagSections groups cmd's flags by heading, in the order that they were added.
func flagSections(cmd *cobra.Command) (headings []string, sections map[string]*pflag.FlagSet) {
	sections = map[string]*pflag.FlagSet{}
	for _, flag := range allFlags(cmd) {
		heading := "Flags"
		if given := flag.Annotations[sectionAnnotation]; given != nil {
			heading = given[0]
		}
		if !slices.Contains(headings, heading) {
			headings = append(headings, heading)
			sections[heading] = &pflag.FlagSet{SortFlags: false}
		}
		sections[heading].AddFlag(flag)
	}
	return headings, sections
}
