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

	var list strings.Builder
	for _, sub := range cmd.Commands() {
		if sub.IsAvailableCommand() {
			fmt.Fprintf(&list, "  %-12s%s\n", sub.Name(), sub.Short)
		}
	}
	part("Commands (each has its own --help):\n", list.String())

	headings, sections := flagSections(cmd)
	for _, heading := range headings {
		part(heading+":\n", sections[heading].FlagUsagesWrapped(helpWidth))
	}
	_, err := fmt.Fprint(cmd.OutOrStdout(), b.String())
	return err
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
