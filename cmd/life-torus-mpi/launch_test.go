//go:build mpi

package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/life-torus/life-torus/internal/testkit/testbin"
	"github.com/life-torus/life-torus/internal/testkit/testenv"
)

// These tests launch the real binary with the launcher that MPIRUN names, by
// default mpirun, and hold it to the plain binary. CC must be that MPI's mpicc.

var binary string

func TestMain(m *testing.M) { os.Exit(buildAndRun(m)) }

func buildAndRun(m *testing.M) int {
	folder, err := os.MkdirTemp("", name)
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(folder) //nolint:errcheck // it is temporary
	binary = filepath.Join(folder, name)
	if out, err := exec.Command("go", "build", "-tags", "mpi", "-o", binary, ".").CombinedOutput(); err != nil {
		fmt.Fprintf(os.Stderr, "go build: %v\n%s", err, out)
		return 1
	}
	return testbin.Main{M: m}.Run()
}

// openMPI lets it run as root, on few cores, quietly and within this machine.
var openMPI = []string{
	"OMPI_ALLOW_RUN_AS_ROOT=1",
	"OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1",
	"OMPI_MCA_rmaps_base_oversubscribe=1",
	"OMPI_MCA_orte_execute_quiet=1",
	"OMPI_MCA_pml=ob1",
	"OMPI_MCA_btl=^tcp,ofi,openib,uct",
	"OMPI_MCA_oob_tcp_if_include=lo",
	"OMPI_MCA_odls_base_sigkill_timeout=0",
}

// patience is how long a job may take before it is taken to hang.
const patience = 5 * time.Minute

// launch is a job under way.
type launch struct {
	*exec.Cmd
	ctx            context.Context
	stdout, stderr strings.Builder
}

func start(t *testing.T, processes int, stdin string, command ...string) *launch {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	t.Cleanup(cancel)
	launcher := testenv.Program(t, cmp.Or(os.Getenv("MPIRUN"), "mpirun"))
	l := &launch{
		Cmd: exec.CommandContext(ctx, launcher, append([]string{"-n", strconv.Itoa(processes)}, command...)...),
		ctx: ctx,
	}
	l.Env = append(os.Environ(), openMPI...)
	l.Stdout, l.Stderr = &l.stdout, &l.stderr
	if stdin != "" {
		l.Stdin = strings.NewReader(stdin)
	}
	l.Cancel = func() error { return l.Process.Signal(syscall.SIGTERM) }
	l.WaitDelay = time.Minute
	require.NoError(t, l.Start())
	return l
}

func (l *launch) end(t *testing.T) testbin.Result {
	t.Helper()
	err := l.Wait()
	require.NoError(t, l.ctx.Err(), "the job hangs")
	if !errors.As(err, new(*exec.ExitError)) {
		require.NoError(t, err)
	}
	return testbin.Result{Stdout: l.stdout.String(), Stderr: l.stderr.String(), Status: l.ProcessState.ExitCode()}
}

func mpirun(t *testing.T, processes int, args ...string) testbin.Result {
	t.Helper()
	return start(t, processes, "", append([]string{binary}, args...)...).end(t)
}

// output returns the standard output of a job that must succeed.
func output(t *testing.T, processes int, args ...string) string {
	t.Helper()
	result := mpirun(t, processes, args...)
	require.Zero(t, result.Status, "%d processes: %s\n%s", processes, strings.Join(args, " "), result.Stderr)
	return result.Stdout
}

// outcome is the part of --stats that no way of running may change.
type outcome struct {
	Generation, Population int64
	Hash, Rule, Board      string
	Bounds                 map[string]int64
}

func parse[T any](t *testing.T, line string) (value T) {
	t.Helper()
	require.NoError(t, json.Unmarshal([]byte(line), &value), line)
	return value
}

func content(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

// inNewFolder moves the test to an empty folder, once the plain binary is built.
func inNewFolder(t *testing.T) {
	t.Helper()
	testbin.Path(t)
	t.Chdir(t.TempDir())
}

func words(format string, args ...any) []string { return strings.Fields(fmt.Sprintf(format, args...)) }
