package main

import (
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/life-torus/life-torus/census"
	"github.com/life-torus/life-torus/internal/testkit/testbin"
)

func TestAKilledSearchCountsNothingTwice(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes seconds")
	}
	t.Parallel()
	path := filepath.Join(t.TempDir(), "census.csv")
	cmd := testbin.Command(t, "search", "--seed", "kill", "--soups", "1e12", "-j", "1", "-o", path)
	require.NoError(t, cmd.Start())
	require.Eventually(t, func() bool {
		_, err := os.Stat(path)
		return err == nil
	}, time.Minute, 10*time.Millisecond)
	require.NoError(t, cmd.Process.Kill())
	require.Error(t, cmd.Wait())

	saved, err := census.LoadHaul(path)
	require.NoError(t, err)
	search := []string{"search", "--seed", "kill", "--soups", strconv.FormatInt(saved.Search.Soups+100, 10), "--stats"}
	require.Equal(t, testbin.Output(t, search...), testbin.Output(t, append(search, "-o", path)...))
}
