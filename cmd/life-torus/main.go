// Command life-torus runs Conway's Game of Life. See life-torus --help.
package main

import (
	"os"

	"github.com/life-torus/life-torus/internal/app/cli"
	"github.com/life-torus/life-torus/internal/sys/interrupt"
)

func main() { interrupt.Exit(cli.Main(os.Args[1:], cli.Program{})) }
