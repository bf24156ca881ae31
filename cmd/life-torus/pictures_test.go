package main

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/soup"
	"github.com/life-torus/life-torus/internal/testkit/reference"
	"github.com/life-torus/life-torus/internal/testkit/testbin"
	"github.com/life-torus/life-torus/rule"
)

// picture runs the binary with -o name, and returns the file.
func picture(t *testing.T, name, stdin, args string) *bytes.Reader {
	if testing.Short() {
		t.Skip("runs the real binary")
	}
	path := filepath.Join(t.TempDir(), name)
	result := testbin.Run(t, stdin, append(strings.Fields(args), "-o", path)...)
	require.Equal(t, testbin.Result{}, result)
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	return bytes.NewReader(content)
}

// pictured returns the cells that a picture of r shows. Each must be a solid square.
func pictured(t *testing.T, img image.Image, r board.Rect, scale int) reference.Set {
	require.Equal(t, image.Rect(0, 0, int(r.Width())*scale, int(r.Height())*scale), img.Bounds())
	live := reference.Set{}
	for y := range img.Bounds().Dy() {
		for x := range img.Bounds().Dx() {
			if img.At(x, y) != img.At(x-x%scale, y-y%scale) {
				t.Fatalf("pixel (%d,%d) differs from the rest of its cell", x, y)
			}
			if color.GrayModel.Convert(img.At(x, y)).(color.Gray).Y > 128 {
				live[reference.Point{X: r.MinX + int64(x/scale), Y: r.MinY + int64(y/scale)}] = true
			}
		}
	}
	return live
}

func TestPNGOfTheLastBoard(t *testing.T) {
	cells, err := soup.New(100, 70, 0.5, 1)
	require.NoError(t, err)
	torus := board.Board{Kind: board.Torus, Width: 100, Height: 70}
	want := reference.Step(reference.Of(cells), torus, rule.Rule{}, 9)

	img, err := png.Decode(picture(t, "a.png", "", "--soup 100x70 -n 9"))
	require.NoError(t, err)
	assert.Equal(t, want, pictured(t, img, torus.Rect(), 8))

	crop := board.Rect{MinX: 60, MinY: 5, MaxX: 90, MaxY: 25}
	maps.DeleteFunc(want, func(p reference.Point, _ bool) bool { return !crop.Contains(p.X, p.Y) })
	img, err = png.Decode(picture(t, "a.png", "", "--soup 100x70 -n 9 --crop 60,5,30x20 --scale 3"))
	require.NoError(t, err)
	assert.Equal(t, want, pictured(t, img, crop, 3))
}

func TestGIFOfARunOnTheInfiniteBoard(t *testing.T) {
	var run []reference.Set
	var reach board.Rect
	for _, generation := range []int{0, 30, 60, 90, 100} {
		live := reference.Step(reference.Draw(0, 0, ".OO", "OO.", ".O."), board.Board{}, rule.Rule{}, generation)
		run = append(run, live)
		reach = reach.Union(live.Cells().Bounds())
	}
	for _, engine := range []string{"sparse", "hashlife"} {
		args := "- -n 100 --every 30 --scale 2 --fps 25 --engine " + engine
		g, err := gif.DecodeAll(picture(t, "a.gif", "b2o$2o$bo!", args))
		require.NoError(t, err)
		require.Equal(t, []int{4, 4, 4, 4, 4}, g.Delay)
		for i, img := range g.Image {
			assert.Equal(t, run[i], pictured(t, img, reach, 2), "frame %d on %s", i, engine)
		}
	}
}

func TestShadesDoNotDependOnTheEngine(t *testing.T) {
	const run = "--soup 301x203 -n 40 --scale 1/8 --crop 3,5,290x190 "
	assert.Equal(t, picture(t, "a.png", "", run+"--engine tiles"), picture(t, "a.png", "", run+"--engine sparse"))
	assert.Equal(t, picture(t, "a.png", "", run+"--board infinite --engine sparse"),
		picture(t, "a.png", "", run+"--board infinite --engine hashlife"))
}
