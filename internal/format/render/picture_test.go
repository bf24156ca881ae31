package render

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"io"
	"runtime"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/app/flagval"
	"github.com/life-torus/life-torus/internal/cells/soup"
	"github.com/life-torus/life-torus/internal/testkit/reference"
	"github.com/life-torus/life-torus/pattern"
	"github.com/life-torus/life-torus/rule"
)

func torus(width, height int64) board.Board {
	return board.Board{Kind: board.Torus, Width: width, Height: height}
}

func options(t *testing.T, scale, crop string) (o Options) {
	require.NoError(t, o.Scale.Set(scale))
	if crop != "" {
		var err error
		o.Crop, err = flagval.Region(crop)
		require.NoError(t, err)
	}
	return o
}

func grey(c color.Color) uint8 { return color.GrayModel.Convert(c).(color.Gray).Y }

// checkPixels holds every pixel of a picture with no shading to the cell under it.
func checkPixels(t *testing.T, img image.Image, f Frame, live reference.Set) {
	t.Helper()
	n := f.Scale.Pixels
	require.Equal(t, image.Rect(0, 0, int(f.Region.Width())*n, int(f.Region.Height())*n), img.Bounds())
	for y := range img.Bounds().Dy() {
		for x := range img.Bounds().Dx() {
			cell := reference.Point{X: f.Region.MinX + int64(x/n), Y: f.Region.MinY + int64(y/n)}
			if lit := grey(img.At(x, y)) > 128; lit != live[cell] {
				t.Fatalf("pixel (%d,%d) is lit: %v; cell %v is alive: %v", x, y, lit, cell, live[cell])
			}
		}
	}
}

func drawPNG(t *testing.T, cells board.Cells, f Frame) image.Image {
	var file bytes.Buffer
	require.NoError(t, WritePNG(&file, cells, f))
	img, err := png.Decode(&file)
	require.NoError(t, err)
	return img
}

func TestPNGShowsTheCells(t *testing.T) {
	cells, err := soup.New(1001, 600, 0.05, 1) // more than one band
	require.NoError(t, err)
	live := reference.Of(cells)
	for _, o := range []Options{{}, options(t, "3", "61,500,70x9"), options(t, "auto", "1000,599,1x1")} {
		f, err := o.Frame(PNG, torus(1001, 600), board.Rect{})
		require.NoError(t, err)
		checkPixels(t, drawPNG(t, cells, f), f, live)
	}
}

func TestDenserBlocksAreLighter(t *testing.T) {
	live := reference.Set{}
	for block := range int64(17) { // block n holds n cells
		for i := range block {
			live[reference.Point{X: block*4 + i%4, Y: i / 4}] = true
		}
	}
	f := Frame{board.Rect{MaxX: 68, MaxY: 4}, Scale{1, 2}}
	var file bytes.Buffer
	a := NewAnimation(&file, f, 0)
	require.NoError(t, errors.Join(a.Add(live.Cells()), a.Close()))
	still, err := gif.Decode(&file)
	require.NoError(t, err)
	for _, img := range []image.Image{drawPNG(t, live.Cells(), f), still} {
		require.Equal(t, image.Rect(0, 0, 17, 1), img.Bounds())
		for x := range 16 {
			assert.Less(t, grey(img.At(x, 0)), grey(img.At(x+1, 0)))
		}
	}
}

func TestGIFHoldsTheWholeRunInOneFrame(t *testing.T) {
	live := reference.Draw(-1, -1, ".OO", "OO.", ".O.")
	w, err := life.New(&pattern.Pattern{Cells: live.Cells(), Generation: 100}, life.Options{})
	require.NoError(t, err)
	reach, err := Rehearse(t.Context(), w, slices.Values([]int64{100, 140, 180, 220}))
	require.NoError(t, err)
	f, err := options(t, "5", "").Frame(GIF, board.Board{}, reach)
	require.NoError(t, err)

	var file bytes.Buffer
	var run []reference.Set
	var all board.Rect
	a := NewAnimation(&file, f, 10)
	for range 4 {
		require.NoError(t, a.Add(live.Cells()))
		run, all = append(run, live), all.Union(live.Cells().Bounds())
		live = reference.Step(live, board.Board{}, rule.Rule{}, 40)
	}
	require.NoError(t, a.Close())
	assert.Equal(t, all, f.Region)

	g, err := gif.DecodeAll(&file)
	require.NoError(t, err)
	require.Equal(t, []int{10, 10, 10, 10}, g.Delay)
	assert.Zero(t, g.LoopCount)
	for i, img := range g.Image {
		checkPixels(t, img, f, run[i])
	}
}

func TestGIFKeepsNoImage(t *testing.T) {
	cells, err := soup.New(64, 64, 0.5, 1)
	require.NoError(t, err)
	a := NewAnimation(io.Discard, Frame{cells.Bounds(), Scale{Pixels: 1}}, 0)
	heapAfter := func(frames int) float64 {
		for range frames {
			require.NoError(t, a.Add(cells))
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc)
	}
	few := heapAfter(20)
	assert.Less(t, heapAfter(2000)-few, 1e5)
	require.NoError(t, a.Close())
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, io.ErrShortWrite }

func TestWriteErrorsAreReported(t *testing.T) {
	f := Frame{board.Rect{MaxX: 9, MaxY: 9}, Scale{Pixels: 1}}
	assert.ErrorIs(t, WritePNG(fullDisk{}, new(board.List), f), io.ErrShortWrite)
	assert.ErrorIs(t, NewAnimation(fullDisk{}, f, 0).Add(new(board.List)), io.ErrShortWrite)
}

func TestDefaultSizes(t *testing.T) {
	for _, c := range []struct {
		format        Format
		board         board.Board
		live          board.Rect
		width, height int
	}{
		{PNG, torus(6, 4), board.Rect{}, 192, 128},
		{PNG, torus(100, 50), board.Rect{}, 800, 400},
		{PNG, torus(2048, 1), board.Rect{}, 2048, 1},
		{GIF, torus(2048, 1), board.Rect{}, 1024, 1},
		{PNG, torus(1e6, 1e6), board.Rect{}, 1954, 1954},
		{PNG, board.Board{}, board.Rect{}, 256, 256},
		{PNG, board.Board{}, board.Rect{MaxX: 3, MaxY: 3}, 224, 224},
		{GIF, board.Board{}, board.Everywhere(), 1024, 1024},
	} {
		f, err := Options{}.Frame(c.format, c.board, c.live)
		require.NoError(t, err)
		assert.True(t, c.live.In(f.Region))
		width, height := f.Size()
		assert.Equal(t, [2]int{c.width, c.height}, [2]int{width, height}, "%+v", c)
	}
}

func TestPictureOfTheWholeInfiniteBoard(t *testing.T) {
	const far = board.Limit - 1
	for _, cells := range shapes(t, reference.Set{{X: -far, Y: -far}: true, {X: far, Y: far}: true}) {
		f, err := Options{}.Frame(GIF, board.Board{}, cells.Bounds())
		require.NoError(t, err)
		img := drawPNG(t, cells, f)
		assert.Greater(t, grey(img.At(0, 0)), grey(img.At(1, 1)))
		assert.Equal(t, img.At(0, 0), img.At(1023, 1023))
	}
}

func TestImpossibleFramesAreRefused(t *testing.T) {
	_, err := options(t, "1", "").Frame(PNG, torus(20000, 20000), board.Rect{})
	assert.ErrorContains(t, err, "try --scale 1/16")
	_, err = options(t, "65535", "").Frame(GIF, board.Board{}, board.Everywhere())
	assert.ErrorContains(t, err, "too large a picture")
	_, err = options(t, "auto", "-1,0,5x5").Frame(PNG, torus(20, 20), board.Rect{})
	assert.ErrorContains(t, err, "the crop -1,0,5x5 reaches outside the board (torus:20x20)")
}

func TestOptionsAreRead(t *testing.T) {
	assert.Equal(t, Scale{1, 4}, options(t, "1/16", "").Scale)
	assert.Equal(t, Scale{7, 0}, options(t, "7", "").Scale)
	for _, bad := range []string{"", "0", "-1", "0.5", "1/0", "1/10", "2/3", "65536", "1/9223372036854775808"} {
		assert.Error(t, new(Scale).Set(bad), bad)
	}
	assert.Equal(t, []Format{PNG, GIF, ""}, []Format{FormatOf("a.PNG"), FormatOf("a.b.gif"), FormatOf("png")})
}

func FuzzOptions(f *testing.F) {
	f.Add("1/16", "10,-20,100x50")
	f.Add("3", "-4611686018427387903,0,4611686018427387903x1")
	f.Fuzz(func(t *testing.T, scale, crop string) {
		var o Options
		var err error
		if o.Crop, err = flagval.Region(crop); err != nil || o.Scale.Set(scale) != nil {
			return
		}
		assert.Equal(t, o, options(t, o.Scale.String(), crop))
		if frame, err := o.Frame(GIF, board.Board{}, board.Rect{}); err == nil {
			width, height := frame.Size()
			assert.True(t, min(width, height) >= 1 && max(width, height) <= maxSide)
		}
	})
}
