//go:build unix

package viewer_test

import "testing"

// The progress bar is tested here because this package has a terminal to hand.
func TestProgressBarOnATerminal(t *testing.T) {
	term := newTerminal(t)
	term.enter("life-torus --soup 512x512 -n 1e15 --engine tiles -j 1")
	term.await(`(?m)^\[-+\] +0% .* gen/s .* left *$`)
	term.press("C-c")
	term.await(`-j 1\nlife-torus: interrupted`)
}
