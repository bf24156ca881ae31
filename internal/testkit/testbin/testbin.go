// Package testbin gives tests the real life-torus binary, built once for each
// test process. A package that uses it has
//
//	func TestMain(m *testing.M) { os.Exit(testbin.Main{M: m}.Run()) }
package testbin

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
)

var folder string

var build = sync.OnceValues(func() (path string, err error) {
	if folder, err = os.MkdirTemp("", "life-torus-bin"); err != nil {
		return "", err
	}
	path = filepath.Join(folder, "life-torus")
	if runtime.GOOS == "windows" {
		path += ".exe"
	}
	out, err := exec.Command(
		"go",
		"build",
		"-o",
		path,
		"github.com/life-torus/life-torus/cmd/life-torus",
	).CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("go build: %w\n%s", err, out)
	}
	return path, nil
})

// Main runs a package's tests and then removes the binary.
type Main struct{ M *testing.M }

// Run returns the tests' exit status.
func (m Main) Run() int {
	status := m.M.Run()
	_ = os.RemoveAll(folder)
	return status
}

// Path returns the binary's path.
func Path(tb testing.TB) string {
	tb.Helper()
	path, err := build()
	require.NoError(tb, err)
	return path
}

// Command returns a command that runs the binary, and is killed when the test ends.
func Command(tb testing.TB, args ...string) *exec.Cmd {
	tb.Helper()
	return exec.CommandContext(tb.Context(), Path(tb), args...)
}

// Result is how a run of the binary ended.
type Result struct {
	Stdout, Stderr string
	Status         int
}

// Run runs the binary with that standard input, to whatever end.
func Run(tb testing.TB, stdin string, args ...string) Result {
	tb.Helper()
	var stdout, stderr bytes.Buffer
	cmd := Command(tb, args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(stdin), &stdout, &stderr
	if err := cmd.Run(); !errors.As(err, new(*exec.ExitError)) {
		require.NoError(tb, err)
	}
	return Result{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

// Output returns the standard output of a run that must succeed.
func Output(tb testing.TB, args ...string) string {
	tb.Helper()
	result := Run(tb, "", args...)
	require.Zero(tb, result.Status, "life-torus %s\n%s", strings.Join(args, " "), result.Stderr)
	return result.Stdout
}
