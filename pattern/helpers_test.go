package pattern_test

import (
	"bytes"
	"compress/gzip"
	"strings"

	"github.com/stretchr/testify/require"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/testkit/reference"
	"github.com/life-torus/life-torus/pattern"
)

// at returns the cells x0,y0, x1,y1 and so on.
func at(coordinates ...int64) reference.Set {
	s := reference.Set{}
	for i := 0; i < len(coordinates); i += 2 {
		s[reference.Point{X: coordinates[i], Y: coordinates[i+1]}] = true
	}
	return s
}

func torusOf(width, height int64) board.Board {
	return board.Board{Kind: board.Torus, Width: width, Height: height}
}

func planeOf(width, height int64) board.Board {
	return board.Board{Kind: board.Plane, Width: width, Height: height}
}

func parse(t require.TestingT, file string) (*pattern.Pattern, pattern.Format) {
	p, format, err := pattern.Read(strings.NewReader(file), pattern.ReadOptions{})
	require.NoError(t, err, "reading %.300q", file)
	return p, format
}

func spell(t require.TestingT, p *pattern.Pattern, f pattern.Format) string {
	var file strings.Builder
	require.NoError(t, pattern.Write(&file, p, f))
	return file.String()
}

func refusal(t require.TestingT, file string) error {
	_, _, err := pattern.Read(strings.NewReader(file), pattern.ReadOptions{Name: "in"})
	require.Error(t, err, "reading %.300q", file)
	return err
}

// gzipOf uses another implementation than the package does. Writes to a buffer do not fail.
func gzipOf(file string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write([]byte(file))
	_ = w.Close()
	return packed.String()
}

func npyOf(descr, order, shape, values string) string {
	header := "{'descr': '" + descr + "', 'fortran_order': " + order + ", 'shape': " + shape + ", }\n"
	return "\x93NUMPY\x01\x00" + string([]byte{byte(len(header)), 0}) + header + values
}
