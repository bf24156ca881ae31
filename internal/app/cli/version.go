package cli

import "runtime/debug"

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
