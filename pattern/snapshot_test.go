package pattern

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/life-torus/life-torus/board"
)

// With its magic number damaged a snapshot goes to the text formats, none of
// which may find a pattern in its comments.
func TestADamagedSnapshotIsNeverReadAsAnotherFormat(t *testing.T) {
	var out bytes.Buffer
	p := &Pattern{
		Cells: board.NewList([]board.Word{board.Cell(3, 4)}),
		Name:  "x = 3, y = 1", Comments: []string{"3o!", "1", "1", "X"},
	}
	require.NoError(t, Write(&out, p, Snapshot))
	file := out.Bytes()
	got, format, err := Read(bytes.NewReader(file), ReadOptions{})
	require.NoError(t, err)
	require.Equal(t, Snapshot, format)
	require.Equal(t, p, got)

	for bit := range 8 * len(file) {
		_, _, err := Read(bytes.NewReader(file[:bit/8]), ReadOptions{})
		require.Error(t, err, "cut at byte %d", bit/8)
		file[bit/8] ^= 1 << (bit % 8)
		_, _, err = Read(bytes.NewReader(file), ReadOptions{})
		require.Error(t, err, "flipped in byte %d", bit/8)
		file[bit/8] ^= 1 << (bit % 8)
	}
}
