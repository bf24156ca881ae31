package picture

import (
	"bytes"
	"context"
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

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/quadtree"
	"github.com/life-torus/life-torus/internal/cells/soup"
	"github.com/life-torus/life-torus/internal/testkit/reference"
	"github.com/life-torus/life-torus/pattern"
	"github.com/life-torus/life-torus/rule"
)

func torus(width, height int64) board.Board {
	return board.Board{Kind: board.Torus, Width: width, Height: height}
}

func rect(x, y, width, height int64) board.Rect {
	return board.Rect{MinX: x, MinY: y, MaxX: x + width, MaxY: y + height}
}

func grey(c color.Color) uint8 { return color.GrayModel.Convert(c).(color.Gray).Y }

// naive is a World on the infinite board that the reference steps.
type naive struct {
	live       reference.Set
	generation int64
}

func (w *naive) Step(_ context.Context, n int64) error {
	w.live = reference.Step(w.live, board.Board{}, rule.Rule{}, int(n))
	w.generation += n
	return nil
}

func (w *naive) View() *pattern.Pattern {
	return &pattern.Pattern{Cells: w.live.Cells(), Generation: w.generation}
}

// checkPixels holds every pixel of a plain picture of r to the cell under it.
func checkPixels(t *testing.T, img image.Image, r board.Rect, side int, live reference.Set) {
	t.Helper()
	require.Equal(t, image.Rect(0, 0, int(r.Width())*side, int(r.Height())*side), img.Bounds())
	for y := range img.Bounds().Dy() {
		for x := range img.Bounds().Dx() {
			cell := reference.Point{X: r.MinX + int64(x/side), Y: r.MinY + int64(y/side)}
			if lit := grey(img.At(x, y)) > 128; lit != live[cell] {
				t.Fatalf("pixel (%d,%d) is lit: %v; cell %v is alive: %v", x, y, lit, cell, live[cell])
			}
		}
	}
}

func drawPNG(t *testing.T, p *pattern.Pattern, opts Options) *image.Paletted {
	t.Helper()
	var file bytes.Buffer
	require.NoError(t, WritePNG(&file, p, opts))
	img, err := png.Decode(&file)
	require.NoError(t, err)
	return img.(*image.Paletted)
}

func drawGIF(t *testing.T, p *pattern.Pattern, opts Options) *image.Paletted {
	t.Helper()
	var file bytes.Buffer
	g, err := NewGIF(&file, p.Board, p.Cells.Bounds(), opts)
	require.NoError(t, err)
	require.NoError(t, errors.Join(g.Add(p), g.Close()))
	img, err := gif.Decode(&file)
	require.NoError(t, err)
	return img.(*image.Paletted)
}

func TestPNGShowsTheCells(t *testing.T) {
	cells, err := soup.New(1001, 600, 0.05, 1) // more than one band
	require.NoError(t, err)
	p, live := &pattern.Pattern{Cells: cells, Board: torus(1001, 600)}, reference.Of(cells)
	checkPixels(t, drawPNG(t, p, Options{}), p.Board.Rect(), 1, live)
	crop := rect(61, 500, 70, 9)
	checkPixels(t, drawPNG(t, p, Options{Scale: Scale{Pixels: 3}, Crop: crop}), crop, 3, live)
	crop = rect(1000, 599, 1, 1)
	checkPixels(t, drawPNG(t, p, Options{Crop: crop}), crop, 32, live)
}

// The standard library reads both, so each format checks the other.
func TestAPNGOfEachDepthHasTheGIFsPixels(t *testing.T) {
	cells, err := soup.New(37, 9, 0.4, 1)
	require.NoError(t, err)
	for _, spelling := range []string{"B3/S23", "/2/3", "/2/9", "/2/200"} {
		r, err := rule.Parse(spelling)
		require.NoError(t, err)
		p := &pattern.Pattern{Cells: cells, Board: torus(37, 9), Rule: r}
		for _, opts := range []Options{{Scale: Scale{Pixels: 1}}, {Scale: Scale{Pixels: 5}, Grid: true, Label: true}} {
			want, got := drawGIF(t, p, opts), drawPNG(t, p, opts)
			require.Equal(t, want.Pix, got.Pix)
			require.Equal(t, want.Palette[:len(got.Palette)], got.Palette)
		}
	}
}

func TestDenserBlocksStandOutMore(t *testing.T) {
	live := reference.Set{}
	for block := range int64(17) { // block n holds n cells
		for i := range block {
			live[reference.Point{X: block*4 + i%4, Y: i / 4}] = true
		}
	}
	p := &pattern.Pattern{Cells: live.Cells(), Board: torus(68, 4)}
	for _, light := range []bool{false, true} {
		opts := Options{Scale: Scale{Pixels: 1, Shift: 2}, Light: light}
		for _, img := range []image.Image{drawPNG(t, p, opts), drawGIF(t, p, opts)} {
			require.Equal(t, image.Rect(0, 0, 17, 1), img.Bounds())
			for x := range 16 {
				sparser, denser := grey(img.At(x, 0)), grey(img.At(x+1, 0))
				assert.True(t, sparser != denser && (denser < sparser) == light, "block %d", x)
			}
		}
	}
}

func TestGridLinesPartEveryCell(t *testing.T) {
	live := reference.Draw(0, 0, "OO.", ".OO")
	p := &pattern.Pattern{Cells: live.Cells(), Board: torus(3, 2)}
	opts := Options{Scale: Scale{Pixels: 5}, Grid: true, Light: true}
	for _, img := range []image.Image{drawPNG(t, p, opts), drawGIF(t, p, opts)} {
		require.Equal(t, image.Rect(0, 0, 16, 11), img.Bounds())
		for y := range 11 {
			for x := range 16 {
				switch shade := grey(img.At(x, y)); {
				case x%5 == 0 || y%5 == 0:
					assert.InDelta(t, 190, shade, 30)
				case live[reference.Point{X: int64(x / 5), Y: int64(y / 5)}]:
					assert.Less(t, shade, uint8(40))
				default:
					assert.EqualValues(t, 255, shade)
				}
			}
		}
	}
}

func TestALabelGoesUnderTheCells(t *testing.T) {
	live := reference.Draw(0, 0, "OO.", ".OO")
	captions := map[string]bool{}
	generations := []int64{0, 7, 8, 1e12, board.Limit - 2, board.Limit - 1}
	for _, generation := range generations {
		p := &pattern.Pattern{Cells: live.Cells(), Board: torus(3, 2), Generation: generation}
		img := drawPNG(t, p, Options{Scale: Scale{Pixels: 2}, Label: true})
		checkPixels(t, img.SubImage(image.Rect(0, 0, 6, 4)), p.Board.Rect(), 2, live)
		captions[string(img.Pix[4*img.Stride:])] = true
	}
	assert.Len(t, captions, len(generations))
}

func TestGIFHoldsTheWholeRunInOneFrame(t *testing.T) {
	start := naive{reference.Draw(-1, -1, ".OO", "OO.", ".O."), 100}
	rehearsal, world := start, start
	reach, err := Reach(t.Context(), &rehearsal, slices.Values([]int64{100, 140, 180, 220}))
	require.NoError(t, err)

	var file bytes.Buffer
	var run []reference.Set
	var all board.Rect
	animation, err := NewGIF(&file, board.Board{}, reach, Options{Scale: Scale{Pixels: 5}, FPS: 10})
	require.NoError(t, err)
	for range 4 {
		require.NoError(t, animation.Add(world.View()))
		run, all = append(run, world.live), all.Union(world.live.Cells().Bounds())
		require.NoError(t, world.Step(t.Context(), 40))
	}
	require.NoError(t, animation.Close())

	g, err := gif.DecodeAll(&file)
	require.NoError(t, err)
	require.Equal(t, []int{10, 10, 10, 10}, g.Delay)
	assert.Zero(t, g.LoopCount)
	for i, img := range g.Image {
		checkPixels(t, img, all, 5, run[i])
	}
}

// litCorner returns how many pixels are lit, and the least x and y among them.
func litCorner(img image.Image) (count int, corner image.Point) {
	corner = img.Bounds().Max
	for y := range img.Bounds().Dy() {
		for x := range img.Bounds().Dx() {
			if grey(img.At(x, y)) > 128 {
				count++
				corner = image.Pt(min(corner.X, x), min(corner.Y, y))
			}
		}
	}
	return count, corner
}

func TestALoopGlidesEvenlyWithAShip(t *testing.T) {
	const side = 8
	for loop, ship := range map[Loop]reference.Set{
		{4, 1, 1}:   reference.Draw(0, 0, ".O.", "..O", "OOO"),
		{4, -1, -1}: reference.Draw(5, -9, "OOO", "O..", ".O."),
		{4, -2, 0}:  reference.Draw(0, 0, ".O..O", "O....", "O...O", "OOOO."),
		{2, 0, 0}:   reference.Draw(0, 0, "OOO"),
	} {
		var file bytes.Buffer
		opts := Options{Scale: Scale{Pixels: side}}
		require.NoError(t, WriteLoop(t.Context(), &file, &naive{live: ship}, loop, opts))
		g, err := gif.DecodeAll(&file)
		require.NoError(t, err)
		require.Len(t, g.Image, int(loop.Period))

		// Where the cell (0,0) is in each frame, by the reference.
		var origins []image.Point
		for age, img := range g.Image {
			live := reference.Step(ship, board.Board{}, rule.Rule{}, age)
			count, corner := litCorner(img)
			assert.Equal(t, len(live)*side*side, count, "no cell is cut off")
			bounds := live.Cells().Bounds()
			origins = append(origins, corner.Sub(image.Pt(int(bounds.MinX), int(bounds.MinY)).Mul(side)))
		}
		stride := image.Pt(int(loop.DX), int(loop.DY)).Mul(side).Div(int(loop.Period))
		for age, origin := range origins {
			assert.Equal(t, origins[0].Sub(stride.Mul(age)), origin, "%v at %d", loop, age)
		}
	}
}

func TestADifferenceShowsAtAnyScale(t *testing.T) {
	a := &pattern.Pattern{Cells: reference.Draw(0, 0, "OO..O...O.").Cells(), Board: torus(10, 1)}
	b := &pattern.Pattern{Cells: reference.Draw(0, 0, "OO...O..OO.O").Cells(), Board: torus(12, 1)}
	colours := map[rune]color.Color{
		'.': darkTheme.ramp.At(0), '=': darkTheme.common,
		'A': darkTheme.onlyA, 'B': darkTheme.onlyB, '*': darkTheme.either,
	}
	for shift, want := range []string{"==..AB..=B.B", "=.*.BB"} {
		var file bytes.Buffer
		require.NoError(t, WriteDiff(&file, a, b, Options{Scale: Scale{Pixels: 1, Shift: uint(shift)}}))
		img, err := png.Decode(&file)
		require.NoError(t, err)
		for x, letter := range want {
			assert.Equal(t, colours[letter], img.At(x, 0), "block %d of %s", x, want)
		}
	}
}

func TestGIFKeepsNoFrame(t *testing.T) {
	cells, err := soup.New(64, 64, 0.5, 1)
	require.NoError(t, err)
	p := &pattern.Pattern{Cells: cells, Board: torus(64, 64)}
	g, err := NewGIF(io.Discard, p.Board, board.Rect{}, Options{Scale: Scale{Pixels: 1}})
	require.NoError(t, err)
	heapAfter := func(frames int) float64 {
		for range frames {
			require.NoError(t, g.Add(p))
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc)
	}
	few := heapAfter(20)
	assert.Less(t, heapAfter(2000)-few, 1e5)
	require.NoError(t, g.Close())
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, io.ErrShortWrite }

func TestWriteErrorsAreReported(t *testing.T) {
	empty := new(pattern.Pattern)
	assert.ErrorIs(t, WritePNG(fullDisk{}, empty, Options{}), io.ErrShortWrite)
	g, err := NewGIF(fullDisk{}, board.Board{}, board.Rect{}, Options{})
	require.NoError(t, err)
	assert.ErrorContains(t, g.Close(), "at least one frame")
	assert.ErrorIs(t, g.Add(empty), io.ErrShortWrite)
}

func TestDefaultSizes(t *testing.T) {
	for _, c := range []struct {
		largest       int64
		board         board.Board
		live          board.Rect
		width, height int
	}{
		{largestPNG, torus(6, 4), board.Rect{}, 192, 128},
		{largestPNG, torus(100, 50), board.Rect{}, 800, 400},
		{largestPNG, torus(2048, 1), board.Rect{}, 2048, 1},
		{largestGIF, torus(2048, 1), board.Rect{}, 1024, 1},
		{largestPNG, torus(1e6, 1e6), board.Rect{}, 1954, 1954},
		{largestPNG, board.Board{}, board.Rect{}, 256, 256},
		{largestPNG, board.Board{}, rect(0, 0, 3, 3), 224, 224},
		{largestGIF, board.Board{}, board.Everywhere(), 1024, 1024},
	} {
		f, err := Options{}.frame(c.board, c.live, c.largest)
		require.NoError(t, err)
		assert.True(t, c.live.In(f.region))
		width, height := f.size()
		assert.Equal(t, [2]int{c.width, c.height}, [2]int{width, height}, "%+v", c)
	}
}

func TestPictureOfTheWholeInfiniteBoard(t *testing.T) {
	const far = board.Limit - 1
	list := reference.Set{{X: -far, Y: -far}: true, {X: far, Y: far}: true}.Cells()
	tree, err := quadtree.Centred(list, 0, 0, 0)
	require.NoError(t, err)
	for _, cells := range []board.Cells{list, tree} {
		img := drawGIF(t, &pattern.Pattern{Cells: cells}, Options{})
		assert.Greater(t, grey(img.At(0, 0)), grey(img.At(1, 1)))
		assert.Equal(t, img.At(0, 0), img.At(1023, 1023))
	}
}

func TestImpossiblePicturesAreRefused(t *testing.T) {
	for want, opts := range map[string]Options{
		"try scale 1/16":                           {Scale: Scale{Pixels: 1}},
		"too large a picture":                      {Scale: Scale{Pixels: 65535}},
		"the crop -1,0,5x5 reaches outside":        {Crop: rect(-1, 0, 5, 5)},
		"try a crop, or no grid lines":             {Grid: true},
		"grid lines need a scale of at least 4, n": {Grid: true, Scale: Scale{Pixels: 1, Shift: 4}},
		"no scale has -1 pixels":                   {Scale: Scale{Pixels: -1}},
	} {
		assert.ErrorContains(t, opts.Check(torus(20000, 20000)), want)
	}
}

func TestScalesAreRead(t *testing.T) {
	for text, want := range map[string]Scale{"1/16": {1, 4}, "7": {7, 0}, "auto": {}} {
		got, err := ParseScale(text)
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
	for _, bad := range []string{"", "0", "-1", "0.5", "1/0", "1/10", "2/3", "65536", "1/9223372036854775808"} {
		_, err := ParseScale(bad)
		assert.Error(t, err, bad)
	}
}

func FuzzScale(f *testing.F) {
	f.Add("1/16", int64(10), int64(100), true)
	f.Add("4", 1-board.Limit, board.Limit-1, false)
	f.Fuzz(func(t *testing.T, text string, left, width int64, decorated bool) {
		scale, err := ParseScale(text)
		if err != nil {
			return
		}
		again, err := ParseScale(scale.String())
		require.NoError(t, err)
		assert.Equal(t, scale, again)
		opts := Options{Scale: scale, Crop: rect(left, 0, width, 9), Grid: decorated, Label: decorated}
		if frame, err := opts.frame(board.Board{}, board.Rect{}, largestGIF); err == nil {
			width, height := frame.size()
			assert.True(t, min(width, height) >= 1 && max(width, height) <= maxSide)
		}
	})
}
