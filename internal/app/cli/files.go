package cli

import (
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/life-torus/life-torus/internal/app/progress"
	"github.com/life-torus/life-torus/internal/format/flagval"
	"github.com/life-torus/life-torus/internal/save"
	"github.com/life-torus/life-torus/internal/study/job"
	"github.com/life-torus/life-torus/internal/sys/atomicfile"
	"github.com/life-torus/life-torus/internal/sys/workfile"
	"github.com/life-torus/life-torus/pattern"
)

// addOutputFlag adds -o.
func addOutputFlag(flags *pflag.FlagSet, path *string, usage string) {
	flags.VarP(flagval.New(path, "PATH", flagval.Path), "output", "o", usage)
}

func writableFormats() (names []string) {
	for _, format := range save.Formats() {
		names = append(names, string(format))
	}
	return names
}

// refuseBinaryOnTerminal is for a format that goes to stdout, unless flag names a file.
func refuseBinaryOnTerminal(cmd *cobra.Command, format save.Format, flag string) error {
	if !format.Binary() || !progress.IsTerminal(cmd.OutOrStdout()) {
		return nil
	}
	return usagef("%s is a binary format, and stdout is a terminal; name a file with %s, or a text format with --to",
		format, flag)
}

// checkOutput finds, before any work is done, what would keep -o from being written:
// also that it is the file behind stdout, or one of the others.
func checkOutput(cmd *cobra.Command, path string, others ...job.Use) error {
	if job.IsFile(path) {
		if err := atomicfile.Check(path); err != nil {
			return err
		}
	}
	return checkUses(cmd, append([]job.Use{{Role: "the output", Path: path}}, others...)...)
}

// checkUses is job.CheckUses for a command that also prints to stdout.
func checkUses(cmd *cobra.Command, uses ...job.Use) error {
	uses = append(uses, job.Use{Role: "where stdout goes", Path: job.Standard})
	return job.CheckUses(cmd.InOrStdin(), cmd.OutOrStdout(), uses...)
}

// recordOf returns the file in which an ensemble or a search keeps what it needs to
// continue the CSV at path, or "" if it keeps none.
func recordOf(path string) string {
	if path == "" || job.IsStream(path) {
		return ""
	}
	return path + workfile.RecordSuffix
}

// writePattern writes p to a file, or else to stdout, with any notes on stderr.
func writePattern(cmd *cobra.Command, path string, p *pattern.Pattern, opts save.Options) error {
	if job.IsFile(path) {
		notes, err := save.Pattern(cmd.Context(), path, p, opts)
		note(cmd, notes...)
		return err
	}
	format, notes := opts.Choose("")
	opts.Format = format
	if err := refuseBinaryOnTerminal(cmd, format, "-o"); err != nil {
		return err
	}
	if err := save.Stream(cmd.OutOrStdout()).WritePattern(p, opts); err != nil {
		return err
	}
	note(cmd, append(notes, opts.Notes(p)...)...)
	return nil
}
