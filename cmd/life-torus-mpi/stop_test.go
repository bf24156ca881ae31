//go:build mpi

package main

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/life-torus/life-torus/internal/format/snapshot"
	"github.com/life-torus/life-torus/internal/testkit/testbin"
)

// The board is large enough for each process to write its own part of a checkpoint.
const soup = "--soup 3000x2999"

// savedGeneration returns 0 until there is a checkpoint.
func savedGeneration() int64 {
	file, err := os.Open("run.snap")
	if err != nil {
		return 0
	}
	defer file.Close() //nolint:errcheck // it was only read
	r, err := snapshot.NewReader(file)
	if err != nil {
		return 0
	}
	return r.Generation
}

// startEndless returns a job that has saved some progress, and its processes.
func startEndless(t *testing.T, processes int, every string) (job *launch, pids []int) {
	t.Helper()
	// Each process leaves its id under its rank, in either launcher's name for that.
	const announce = `echo $$ > pid$OMPI_COMM_WORLD_RANK$PMI_RANK; exec "$@"`
	job = start(t, processes, "", append([]string{"sh", "-c", announce, "sh", binary},
		words("%s -n 1e12 --checkpoint run.snap --checkpoint-every %s", soup, every)...)...)
	require.Eventually(t, func() bool { return savedGeneration() > 0 }, patience, 5*time.Millisecond)
	for rank := range processes {
		pid, err := strconv.Atoi(strings.TrimSpace(content(t, fmt.Sprint("pid", rank))))
		require.NoError(t, err)
		pids = append(pids, pid)
	}
	return job, pids
}

func requireWholeCheckpoint(t *testing.T) {
	t.Helper()
	want := testbin.Output(t, words("%s --hash -n %d", soup, savedGeneration())...)
	require.Equal(t, parse[outcome](t, want), parse[outcome](t, testbin.Output(t, words("run.snap -n 0 --hash")...)))
}

func TestAKilledProcessEndsTheJob(t *testing.T) {
	for victim := range 3 {
		t.Run(fmt.Sprint("process ", victim), func(t *testing.T) {
			inNewFolder(t)
			job, pids := startEndless(t, 3, "2ms") // so that it is mostly writing
			require.NoError(t, syscall.Kill(pids[victim], syscall.SIGKILL))
			assert.NotZero(t, job.end(t).Status)
			requireWholeCheckpoint(t)
		})
	}
}

func TestSignalsSaveTheRun(t *testing.T) {
	// The leader comes first: were its signal long delayed, it would count as a second one.
	for name, ranks := range map[string][]int{"to all": {0, 1, 2}, "to one": {1}} {
		t.Run(name, func(t *testing.T) {
			inNewFolder(t)
			job, pids := startEndless(t, 3, "100ms")
			require.NoError(t, syscall.Kill(pids[ranks[0]], syscall.SIGTERM))
			for _, rank := range ranks[1:] {
				_ = syscall.Kill(pids[rank], syscall.SIGTERM) // it may have ended by now
			}
			result := job.end(t)
			assert.Equal(t, 143, result.Status)
			assert.Contains(t, result.Stderr, fmt.Sprintf("generation %d is saved", savedGeneration()))
			assert.Equal(t, 1, strings.Count(result.Stderr, "life-torus-mpi resume run.snap"), result.Stderr)
			requireWholeCheckpoint(t)
		})
	}
}

func TestACheckpointResumesAnywhere(t *testing.T) {
	inNewFolder(t)
	const run = soup + " -n 20000 --hash --every 999 --series %[1]s.csv -o %[1]s.snap"
	want := testbin.Output(t, words(run, "want")...)

	// A limit this short leaves work for the next leg on any machine.
	same := words(run+" --checkpoint run.snap --time-limit 1ms", "got")
	require.Equal(t, 75, mpirun(t, 3, same...).Status)
	for _, processes := range []int{0, 5, 2, 0, 8} { // 0 is the plain binary
		before := savedGeneration()
		for limit := 20 * time.Millisecond; savedGeneration() == before; limit += limit / 2 {
			args := words("resume run.snap --time-limit %s", limit)
			if processes == 0 {
				testbin.Run(t, "", append(args, "--kernel", "generic")...)
			} else {
				mpirun(t, processes, append(args, "--kernel", "generic")...)
			}
			require.Less(t, limit, time.Minute, "%d processes make no progress", processes)
		}
	}
	got := output(t, 2, same[:len(same)-2]...)
	assert.Equal(t, parse[outcome](t, want), parse[outcome](t, got))
	assert.Equal(t, content(t, "want.csv"), content(t, "got.csv"))
	assert.True(t, content(t, "want.snap") == content(t, "got.snap"))
}
