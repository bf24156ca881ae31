// Package cli is the command line: flags, help, exit statuses, and the wiring
// between them and the packages that do the work.
//
// A command reads and writes through cmd.InOrStdin, cmd.OutOrStdout and
// cmd.ErrOrStderr, stops when cmd.Context is cancelled, and returns its error
// for Main to report. One that has nothing to save lets a signal end it at once,
// by interrupt.Immediate.
package cli

import (
	"cmp"
	"context"
	"strings"

	"github.com/spf13/cobra"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/internal/study/job"
	"github.com/life-torus/life-torus/internal/sys/interrupt"
	"github.com/life-torus/life-torus/internal/sys/memory"
)

// Program is what a binary built on this command line may change about it. The
// zero value is plain life-torus.
type Program struct {
	// Name is the binary's name in help and messages.
	Name string
	// Commands, if not nil, are the only subcommands.
	Commands []string
	// Refused gives, by its long name, each flag that the binary does not take, and why not.
	Refused map[string]string
	// Backend holds the boards of run and resume. nil is job.Local.
	Backend job.Backend
	// Customize, if set, may change the command tree before it runs.
	Customize func(root *cobra.Command)
}

type programKey struct{}

// programOf returns the Program that cmd runs in.
func programOf(cmd *cobra.Command) Program {
	return cmd.Context().Value(programKey{}).(Program)
}

// Main runs a command line on the process's own streams and signals, and returns
// its exit status.
func Main(args []string, program Program) int {
	program.Name = cmp.Or(program.Name, "life-torus")
	if program.Backend == nil {
		program.Backend = job.Local{}
	}
	ctx := context.WithValue(context.Background(), programKey{}, program)
	ctx, _ = interrupt.Watch(ctx, program.exitAtOnce) // for as long as the process lasts

	root := newRoot(program, args)
	if len(args) > 0 && program.lacks(args[0]) { // whose flags would be called unknown
		return report(ctx, root, usagef("%s has no %s; use: life-torus %[2]s", program.Name, args[0]))
	}
	var helpErr error // cobra has no place for it
	root.SetHelpFunc(func(cmd *cobra.Command, _ []string) { helpErr = printHelp(program, cmd) })
	// Whatever cobra rejects before a command starts is bad usage.
	started := false
	for _, cmd := range append(root.Commands(), root) {
		if run := cmd.RunE; run != nil {
			cmd.RunE = func(cmd *cobra.Command, args []string) error {
				started = true
				if err := refuseFlags(cmd, program); err != nil {
					return err
				}
				memory.Govern(maxMemoryOf(cmd))
				return run(cmd, args)
			}
		}
	}
	cmd, err := root.ExecuteContextC(ctx)
	if err != nil && !started {
		err = usageError{err}
	}
	return report(ctx, cmd, cmp.Or(err, helpErr))
}

// newRoot returns the command tree. The root is run, or session if it is given no input.
func newRoot(program Program, args []string) *cobra.Command {
	root := newRunCommand()
	root.Use = program.Name + " [flags] INPUT [OUTPUT N]"
	root.Short = "Conway's Game of Life and its kin, on a torus, the infinite board and more"
	root.Example = runExamples
	root.Long = inputDetails
	root.SilenceErrors = true
	root.SilenceUsage = true
	root.SuggestionsMinimumDistance = 2
	root.SetArgs(append([]string{}, args...)) // never nil, which cobra takes for os.Args
	root.SetFlagErrorFunc(explainFlagError)

	if program.Commands == nil {
		addCommands(root, append([]string{"session"}, args...))
		defaultToSession(root, findCommand(root, "session"), args)
	} else {
		addCommands(root, program.Commands)
	}
	for _, cmd := range append(root.Commands(), root) {
		for name := range program.Refused {
			_ = cmd.Flags().MarkHidden(name) // not every command has every flag
		}
	}
	addVersionFlag(root)
	if program.Customize != nil {
		program.Customize(root)
	}
	if len(args) > 0 && strings.HasPrefix(args[0], cobra.ShellCompRequestCmd) {
		program.addAllCommands(root)
		tuneCompletion(root)
	}
	return root
}

// addMemoryFlag gives --max-memory to a command that has no engine. Main applies it.
func addMemoryFlag(cmd *cobra.Command) {
	addEngineFlags(cmd, new(life.Options), "engine", "kernel", "workers")
}

func refuseFlags(cmd *cobra.Command, program Program) error {
	for _, name := range givenFlags(cmd) {
		if why, refused := program.Refused[name]; refused {
			return usagef("%s does not take --%s: %s", program.Name, name, why)
		}
	}
	return nil
}

// defaultToSession makes root take session's flags too, and hand over to it when
// there is neither an INPUT nor a soup.
func defaultToSession(root, session *cobra.Command, commandLine []string) {
	var sessionOnly []string
	for _, flag := range allFlags(session) {
		if root.Flags().Lookup(flag.Name) == nil {
			hidden := *flag
			hidden.Hidden = true
			root.Flags().AddFlag(&hidden)
			sessionOnly = append(sessionOnly, flag.Name)
		}
	}
	run := root.RunE
	root.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) > 0 || cmd.Flags().Changed("soup") {
			if err := forbid(cmd, "belongs to the stdin protocol, which takes no INPUT", sessionOnly...); err != nil {
				return err
			}
			return run(cmd, args)
		}
		for _, name := range givenFlags(cmd) {
			if session.Flags().Lookup(name) == nil {
				return usagef("--%s needs a board to run: name an INPUT file, - for stdin, or --soup WxH", name)
			}
		}
		if err := session.ParseFlags(commandLine); err != nil {
			return usageError{explainFlagError(session, err)}
		}
		session.SetContext(cmd.Context())
		return session.RunE(session, nil)
	}
}
