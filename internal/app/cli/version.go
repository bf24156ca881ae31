package cli

import (
	"fmt"
	"runtime/debug"

	"github.com/spf13/cobra"
)

// release is set by the linker:
//
//	-X github.com/life-torus/life-torus/internal/app/cli.release=v1.2.3
var release string

// version returns the release, or else what Go recorded of the checkout.
func version() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}

// addVersionFlag takes the place of cobra's, which reports a failed write as bad usage.
func addVersionFlag(root *cobra.Command) {
	asked := root.Flags().Bool("version", false, "print the version")
	run := root.RunE
	root.RunE = func(cmd *cobra.Command, args []string) error {
		if !*asked {
			return run(cmd, args)
		}
		_, err := fmt.Fprintf(cmd.OutOrStdout(), "%s version %s\n", root.Name(), version())
		return err
	}
}
