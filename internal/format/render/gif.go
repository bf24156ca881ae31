package render

import (
	"bufio"
	"io"
	"math"
	"math/bits"
	"runtime"

	"github.com/life-torus/life-torus/board"
)

// Frames a second. A GIF counts time in hundredths of a second, and browsers
// slow down any frame shorter than two of them.
const (
	DefaultFPS = 20
	MaxFPS     = 50
)

const blockSize = 255

// Animation writes a GIF that loops for ever, an image at a time. The standard
// library's encoder wants every image at once.
type Animation struct {
	out    *bufio.Writer
	canvas *canvas
	delay  int // hundredths of a second
	lzw    *lzwEncoder
	images int
}

// NewAnimation starts a GIF that plays fps frames a second, or DefaultFPS for 0.
// The caller must Add at least one image, and Close it.
func NewAnimation(w io.Writer, f Frame, fps float64) *Animation {
	if fps <= 0 {
		fps = DefaultFPS
	}
	a := &Animation{out: bufio.NewWriterSize(w, 1<<16), canvas: newCanvas(f)}
	a.delay = int(min(math.Round(100/min(fps, MaxFPS)), math.MaxUint16))
	depth := bits.Len(uint(len(a.canvas.palette) - 1))
	a.lzw = newLZW(uint(max(depth, 2))) // GIF allows no less

	a.out.WriteString("GIF89a")
	a.writeSize()
	a.out.Write([]byte{0xf0 | byte(depth-1), 0, 0}) // one palette for all images; background 0; square pixels
	for _, c := range a.canvas.palette {
		r, g, b, _ := c.RGBA()
		a.out.Write([]byte{byte(r), byte(g), byte(b)})
	}
	a.out.WriteString("\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00") // loop for ever
	return a
}

func (a *Animation) writeSize() {
	width, height := a.canvas.frame.Size()
	a.out.Write([]byte{byte(width), byte(width >> 8), byte(height), byte(height >> 8)})
}

// Add writes cells as the next image. Each is whole, so any can be taken out and used alone.
func (a *Animation) Add(cells board.Cells) error {
	a.out.Write([]byte{0x21, 0xf9, 4, 0x04, byte(a.delay), byte(a.delay >> 8), 0, 0}) // how long it stays
	a.out.Write([]byte{0x2c, 0, 0, 0, 0})                                             // an image at (0,0)
	a.writeSize()
	a.out.Write([]byte{0, byte(a.lzw.depth)}) // no palette of its own, not interlaced

	a.canvas.show(cells)
	a.lzw.begin()
	for y := range a.canvas.Bounds().Dy() {
		a.lzw.write(a.canvas.row(y))
		if err := a.writeBlocks(blockSize); err != nil {
			return err
		}
	}
	a.lzw.end()
	a.canvas.show(nil)
	if err := a.writeBlocks(1); err != nil {
		return err
	}
	a.out.WriteByte(0)
	// Reading cells leaves a little garbage, which the collector would let grow
	// by megabytes over a long run before it bothered.
	if a.images++; a.images%16 == 0 {
		runtime.GC()
	}
	return a.out.Flush()
}

// writeBlocks passes on compressed data, each block after its length, while there are least bytes.
func (a *Animation) writeBlocks(least int) error {
	data := a.lzw.out
	for len(data) >= least {
		n := min(len(data), blockSize)
		a.out.WriteByte(byte(n))
		if _, err := a.out.Write(data[:n]); err != nil {
			return err
		}
		data = data[n:]
	}
	a.lzw.out = append(a.lzw.out[:0], data...)
	return nil
}

// Close ends the GIF. It does not close the writer.
func (a *Animation) Close() error {
	a.out.WriteByte(0x3b)
	return a.out.Flush()
}
