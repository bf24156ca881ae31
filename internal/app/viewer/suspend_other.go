//go:build !unix

package viewer

import "github.com/gdamore/tcell/v2"

// suspend does nothing where there is no job control.
func suspend(tcell.Screen) error { return nil }
