package pattern_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/life-torus/life-torus/internal/testkit/enginetest"
	"github.com/life-torus/life-torus/internal/testkit/reference"
	"github.com/life-torus/life-torus/internal/testkit/testenv"
	"github.com/life-torus/life-torus/pattern"
)

// numpyScript checks ours.npy, and saves the same board in every type and order.
const numpyScript = `
import numpy as np
y, x = np.indices((67, 131))
board = (x * x + 3 * y) % 7 < 2
ours = np.load("ours.npy")
assert ours.dtype == np.uint8 and np.array_equal(ours, board)
for code in "? i1 u1 i2 u2 i4 u4 i8 u8 f2 f4 f8".split():
    for name, endian in ("little", "<"), ("big", ">"):
        for order in "CF":
            np.save(f"theirs-{np.dtype(code).name}-{name}-{order}", board.astype(endian + code, order=order))
for version in 2, 3:
    with open(f"theirs-v{version}.npy", "wb") as f:
        np.lib.format.write_array(f, board, version=(version, 0))
`

func TestNumPyReadsOursAndWeReadItsOwn(t *testing.T) {
	python := testenv.Python(t, "numpy")
	cells, b := reference.Set{}, torusOf(131, 67)
	for y := range b.Height {
		for x := range b.Width {
			if (x*x+3*y)%7 < 2 {
				cells[reference.Point{X: x, Y: y}] = true
			}
		}
	}
	dir := t.TempDir()
	ours := spell(t, &pattern.Pattern{Cells: cells.Cells(), Board: b}, pattern.NPY)
	require.NoError(t, os.WriteFile(filepath.Join(dir, "ours.npy"), []byte(ours), 0o600))
	cmd := exec.Command(python, "-c", numpyScript)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	require.NoError(t, err, "%s", out)

	theirs, err := filepath.Glob(filepath.Join(dir, "theirs-*"))
	require.NoError(t, err)
	require.Len(t, theirs, 12*2*2+2)
	for _, path := range theirs {
		t.Run(filepath.Base(path), func(t *testing.T) {
			file, err := os.ReadFile(path)
			require.NoError(t, err)
			p, _ := parse(t, string(file))
			require.Equal(t, b, p.Board)
			enginetest.RequireCells(t, cells, p.Cells)
		})
	}
}
