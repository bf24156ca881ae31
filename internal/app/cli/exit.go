package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/life-torus/life-torus/census"
	"github.com/life-torus/life-torus/internal/app/progress"
	"github.com/life-torus/life-torus/internal/study/job"
	"github.com/life-torus/life-torus/internal/sys/atomicfile"
	"github.com/life-torus/life-torus/internal/sys/interrupt"
	"github.com/life-torus/life-torus/internal/sys/workfile"
)

// The exit statuses, besides 128 plus a signal's number.
const (
	statusFailure    = 1
	statusUsage      = 2
	statusTimeLimit  = 75  // EX_TEMPFAIL of sysexits.h: try again
	statusClosedPipe = 141 // what a shell reports for SIGPIPE
)

// exitStatus ends a command that has already said all that it has to.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// errReported fails a command that has already said why on stderr.
var errReported error = exitStatus(statusFailure)

// usageError is a mistake in the command line itself.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// say prints a message for people on stderr.
func say(cmd *cobra.Command, message string) {
	// These words are for programs that tell errors apart. The rest says it better.
	message = strings.ReplaceAll(message, errors.ErrUnsupported.Error()+": ", "")
	fmt.Fprintf(cmd.ErrOrStderr(), "%s: %s\n", cmd.Root().Name(), printable(message))
}

// note tells of things that are no error, such as what a format has lost.
func note(cmd *cobra.Command, notes ...string) {
	for _, text := range notes {
		say(cmd, "note: "+text)
	}
}

// report tells the user of err, and returns the exit status.
func report(ctx context.Context, cmd *cobra.Command, err error) int {
	caught := interrupt.Caught(ctx)
	var status exitStatus
	switch {
	case err == nil:
		return 0
	case caught != nil && (errors.Is(err, context.Canceled) || errors.Is(err, caught)):
		if err.Error() == context.Canceled.Error() {
			err = caught
		}
		say(cmd, err.Error())
		return caught.Status()
	case interrupt.ClosedPipe(err):
		return statusClosedPipe
	case errors.As(err, &status):
		return int(status)
	case errors.Is(err, job.ErrTimeLimit):
		say(cmd, err.Error())
		return statusTimeLimit
	case errors.As(err, new(usageError)), errors.As(err, new(job.UsageError)):
		say(cmd, err.Error())
		fmt.Fprintf(cmd.ErrOrStderr(), "See '%s --help'.\n", cmd.CommandPath())
		return statusUsage
	}
	say(cmd, err.Error()+remedy(err))
	return statusFailure
}

// remedy returns a line on what to do about an error that many commands can meet, or "".
func remedy(err error) string {
	switch {
	case errors.Is(err, workfile.ErrInUse):
		return "\nWait for that job to end, or give each job or shard a file of its own"
	case errors.As(err, new(job.OccupiedError)): // which has its advice
	case errors.Is(err, workfile.ErrOccupied):
		return "\nTo start afresh, remove the file or name another"
	case errors.Is(err, census.ErrAcrossEdges):
		return "\nTo take them as they lie, add --board infinite"
	case errors.As(err, new(job.SeriesError)):
		return "\nRestore the series. Or, to go on without it, give the checkpoint as INPUT with a new -n"
	}
	return ""
}

// exitAtOnce ends the process from another goroutine than the command's.
func (p Program) exitAtOnce(status int, advice string) {
	atomicfile.AbortAll()
	if progress.IsTerminal(os.Stderr) {
		fmt.Fprintln(os.Stderr) // to leave the line of the ^C, and perhaps of a bar
	}
	if advice != "" {
		fmt.Fprintf(os.Stderr, "%s: %s\n", p.Name, printable(advice))
	}
	interrupt.Exit(status)
}

// printable escapes the control codes that a file's name or content could
// otherwise send to a terminal.
func printable(message string) string {
	var b strings.Builder
	for _, r := range message {
		if r != '\n' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			b.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}
