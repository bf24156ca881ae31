//go:build unix

package main

import (
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/life-torus/life-torus/internal/testkit/testbin"
)

var (
	kills    = flag.Int("kills", 4, "how often TestKillAndResume kills each kind of run")
	killSeed = flag.Uint64("kill-seed", 1, "the seed of the moments at which it does")
)

// TestKillAndResume kills runs at random moments until they finish. Checkpoints
// follow each other so closely that many kills land in the middle of one.
func TestKillAndResume(t *testing.T) {
	first := filepath.Join(t.TempDir(), "first.txt")
	testbin.Output(t, "--soup", "200x150", "--seed", "7", "-n", "0", "-o", first)
	for name, args := range map[string][]string{
		"tiles":    {"--soup", "1001x999", "-n", "3000", "--every", "3", "--engine", "tiles"},
		"sparse":   {"--soup", "200x200", "--board", "infinite", "-n", "3000", "--engine", "sparse"},
		"hashlife": {sample("acorn.rle"), "-n", "3000", "--every", "16", "--engine", "hashlife"},
		"soup":     {"--soup", "256x256", "--until-settled"},
		"file":     {first, "--until-settled", "--every", "2"},
	} {
		t.Run(name, func(t *testing.T) {
			random := rand.New(rand.NewPCG(*killSeed, uint64(len(name))))
			want := t.TempDir()
			began := time.Now()
			testbin.Output(t, withResults(want, args)...)
			span := time.Since(began)
			killed, midWrite := 0, 0
			for tries := 0; killed < *kills; tries++ {
				require.Less(t, tries, 20**kills, "the runs finish before they can be killed")
				got := t.TempDir()
				k, m := killUntilDone(t, got, args, *kills-killed, func() time.Duration {
					return time.Duration(random.Int64N(int64(span)))
				})
				killed += k
				midWrite += m
				if k == 0 { // perhaps the machine held up the run that was timed
					span = span/2 + time.Millisecond
				}
				for _, file := range []string{"out.rle", "series.csv"} {
					same := readFile(t, filepath.Join(want, file)) == readFile(t, filepath.Join(got, file))
					require.True(t, same, "%s differs from an undisturbed run's", file)
				}
				assert.Equal(t, []string{"out.rle", "run.snap", "series.csv"}, namesIn(t, got))
			}
			t.Logf("%d kills, %d of them while a file was being written", killed, midWrite)
		})
	}
}

func withResults(folder string, args []string) []string {
	out, series := filepath.Join(folder, "out.rle"), filepath.Join(folder, "series.csv")
	return append(slices.Clone(args), "-o", out, "--series", series)
}

// killUntilDone goes on by turns with resume and with the same command again.
func killUntilDone(
	t *testing.T, folder string, args []string, most int, delay func() time.Duration,
) (killed, midWrite int) {
	checkpoint := filepath.Join(folder, "run.snap")
	for ; ; killed++ {
		command := append(withResults(folder, args), "--checkpoint", checkpoint, "--checkpoint-every", "2ms")
		if _, err := os.Stat(checkpoint); err == nil && killed%2 == 1 {
			command = []string{"resume", checkpoint}
		}
		var stderr strings.Builder
		cmd := testbin.Command(t, append(command, "-j", strconv.Itoa(1+killed%3))...)
		cmd.Stderr = &stderr
		require.NoError(t, cmd.Start())
		if killed < most {
			time.Sleep(delay())
			_ = cmd.Process.Kill() // it may have finished
		}
		if cmd.Wait() == nil {
			return killed, midWrite
		}
		require.False(t, cmd.ProcessState.Exited(), "it failed by itself: %s", &stderr)
		if slices.ContainsFunc(namesIn(t, folder), func(name string) bool { return name[0] == '.' }) {
			midWrite++
		}
	}
}

func namesIn(t *testing.T, folder string) (names []string) {
	t.Helper()
	entries, err := os.ReadDir(folder)
	require.NoError(t, err)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}
