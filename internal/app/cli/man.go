package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// newManCommand writes roff itself: the Markdown parser behind cobra's own
// generator would add most of a millisecond to every start of the program.
func newManCommand() *cobra.Command {
	return &cobra.Command{
		Use:                   "man",
		Short:                 "Print the manual page",
		Example:               "  life-torus man > life-torus.1\n  life-torus man | man -l -",
		Args:                  cobra.NoArgs,
		DisableFlagsInUseLine: true,
		RunE: func(cmd *cobra.Command, _ []string) error {
			programOf(cmd).addAllCommands(cmd.Root())
			_, err := io.WriteString(cmd.OutOrStdout(), manual(cmd.Root()))
			return err
		},
	}
}

// manual is one page for all commands. It has no date, so that builds are reproducible.
func manual(root *cobra.Command) string {
	var page roff
	page.request("TH", strings.ToUpper(root.Name()), "1", "", root.Name()+" "+version(), "User Commands")
	page.WriteString(".nh\n.ad l\n") // a hyphenated flag cannot be searched for
	page.request("SH", "NAME")
	page.text(root.Name() + " - " + root.Short)

	var listed []*cobra.Command
	usage := root.UseLine()
	for _, cmd := range root.Commands() {
		if cmd.IsAvailableCommand() {
			listed = append(listed, cmd)
			usage += "\n" + cmd.UseLine()
		}
	}
	page.request("SH", "SYNOPSIS")
	page.verbatim(usage)
	page.request("SH", "DESCRIPTION")
	page.text("With no command, " + root.Name() + " does run, or session if it is given no input.")
	page.item("--version", "Print the version.")
	for _, cmd := range listed {
		page.request("SH", strings.ToUpper(cmd.CommandPath()))
		page.text(cmd.Short + ".")
		if !cmd.HasAvailableSubCommands() {
			page.command(cmd)
		}
		for _, sub := range cmd.Commands() {
			page.item(sub.CommandPath(), sub.Short+". Its --help says more.")
		}
	}

	page.request("SH", "EXIT STATUS")
	page.item("0", "Done.")
	page.item(fmt.Sprint(statusFailure), "Bad input, or a failed run.")
	page.item(fmt.Sprint(statusUsage), "Bad usage.")
	page.item(fmt.Sprint(statusTimeLimit), "Stopped by --time-limit, with a checkpoint to resume from.")
	page.item("130, 143", "Stopped by SIGINT or SIGTERM.")
	page.item(fmt.Sprint(statusClosedPipe), "The reader of the output has gone.")
	page.request("SH", "ENVIRONMENT")
	page.item("NO_COLOR", "If it is not empty, the viewer uses no colour.")
	return page.String()
}

// roff is a manual page being written. Its methods take plain text.
type roff struct{ strings.Builder }

// escape keeps characters that roff would obey or prettify, so that examples can be pasted.
func escape(text string) string {
	return strings.NewReplacer(
		`\`, `\e`, "-", `\-`, "'", `\(aq`, `"`, `\(dq`, "`", `\(ga`, "^", `\(ha`, "~", `\(ti`,
	).Replace(text)
}

func (r *roff) request(name string, args ...string) {
	r.WriteString("." + name)
	for _, arg := range args {
		r.WriteString(` "` + escape(arg) + `"`)
	}
	r.WriteString("\n")
}

func (r *roff) text(text string) {
	for line := range strings.SplitSeq(text, "\n") {
		if strings.HasPrefix(line, ".") {
			r.WriteString(`\&`)
		}
		r.WriteString(escape(line) + "\n")
	}
}

func (r *roff) verbatim(text string) {
	r.request("nf")
	r.text(text)
	r.request("fi")
}

func (r *roff) item(term, meaning string) {
	r.request("TP")
	r.request("B", term)
	r.text(meaning)
}

// command writes what --help says of cmd.
func (r *roff) command(cmd *cobra.Command) {
	for paragraph := range strings.SplitSeq(strings.Trim(cmd.Long, "\n"), "\n\n") {
		if paragraph == "" {
			continue
		}
		r.request("PP")
		if strings.Contains("\n"+paragraph, "\n ") || strings.Contains(paragraph, "\t") { // laid out by hand
			r.verbatim(paragraph)
		} else {
			r.text(paragraph)
		}
	}
	if cmd.Example != "" {
		r.request("SS", "Examples")
		r.verbatim(strings.Trim(cmd.Example, "\n"))
	}
	headings, sections := flagSections(cmd)
	for _, heading := range headings {
		r.request("SS", heading)
		sections[heading].VisitAll(r.flag)
	}
}

func (r *roff) flag(flag *pflag.Flag) {
	term := strings.TrimSpace("--" + flag.Name + " " + placeholderOf(flag))
	if flag.Shorthand != "" {
		term = "-" + flag.Shorthand + ", " + term
	}
	_, usage := pflag.UnquoteUsage(flag)
	switch flag.DefValue {
	case "", "0", "false", "[]":
	default:
		usage += " (default " + flag.DefValue + ")"
	}
	r.item(term, usage)
}

// placeholderOf returns what help calls a flag's value, or "" if it takes none.
func placeholderOf(flag *pflag.Flag) string {
	placeholder, _ := pflag.UnquoteUsage(flag)
	return placeholder
}
