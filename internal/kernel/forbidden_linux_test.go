package kernel_test

import (
	"os"
	"os/exec"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/life-torus/life-torus/internal/kernel"
	"github.com/life-torus/life-torus/rule"
)

// The ban cannot be lifted, so the test runs itself again in a process of its own.
func TestRulesRunWhereNewCodeIsForbidden(t *testing.T) {
	const inside = "LIFE_TORUS_TEST_FORBID_CODE"
	k, err := kernel.Select("auto")
	require.NoError(t, err)
	if _, err := unix.PrctlRetInt(unix.PR_GET_MDWE, 0, 0, 0, 0); err != nil || k == kernel.Generic {
		t.Skip("this system cannot forbid it; other tests run the interpreter regardless")
	}
	if os.Getenv(inside) == "" {
		child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), inside+"=1")
		output, err := child.CombinedOutput()
		require.NoError(t, err, "%s", output)
		return
	}
	require.NoError(t, unix.Prctl(unix.PR_SET_MDWE, unix.PR_MDWE_REFUSE_EXEC_GAIN, 0, 0, 0))

	// Under this rule each cell takes the state of the one to its north-west, where
	// a tile also puts it.
	p := kernel.Compile(rule.FromFunc(func(cells int) bool { return cells&256 != 0 }))
	require.ErrorIs(t, p.Generate(k), unix.EACCES)
	cells := make([]uint64, 4*2*k.Lanes())
	for i := range cells {
		cells[i] = uint64(i) * 0x9e3779b97f4a7c15
	}
	want := slices.Clone(cells)
	k.Step(&kernel.Tile{Cells: cells, Rows: 2, Columns: 2, Program: p})
	require.Equal(t, want, cells)
}
