package picture

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math"
	"math/bits"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/pattern"
	"github.com/life-torus/life-torus/rule"
)

// Frames a second. A GIF counts time in hundredths of a second, and browsers
// slow down any frame shorter than two of them.
const (
	DefaultFPS = 20
	MaxFPS     = 50
)

// blockSize is the most bytes that a GIF takes in one block.
const blockSize = 255

// GIF writes an animation that repeats for ever, a frame at a time. The
// standard library's encoder wants every frame at once.
type GIF struct {
	out    *bufio.Writer
	frame  frame
	opts   Options
	canvas *canvas // nil until the first frame, whose rule gives the colours
	delay  int     // hundredths of a second
	lzw    *lzwEncoder
	added  bool
}

// NewGIF starts an animation of patterns on b. The caller must Add at least
// one, and Close it.
//
// All frames show the same cells. Unless the board is bounded or opts has a crop,
// those are reach, the rectangle that the live cells keep within, which Reach
// can find. Otherwise reach is not used.
func NewGIF(w io.Writer, b board.Board, reach board.Rect, opts Options) (*GIF, error) {
	fps := opts.FPS
	if fps == 0 {
		fps = DefaultFPS
	}
	if !(0 < fps && fps <= MaxFPS) {
		return nil, fmt.Errorf("a GIF plays up to %d frames a second, not %v", MaxFPS, fps)
	}
	f, err := opts.frame(b, reach, largestGIF)
	if err != nil {
		return nil, err
	}
	delay := int(min(math.Round(100/fps), math.MaxUint16))
	return &GIF{out: bufio.NewWriterSize(w, 1<<16), frame: f, opts: opts, delay: delay}, nil
}

// begin writes the header, with the colours of r.
func (g *GIF) begin(r rule.Rule) {
	g.canvas = newCanvas(g.frame, g.opts, r)
	depth := bits.Len(uint(len(g.canvas.palette) - 1))
	g.lzw = newLZW(uint(max(depth, 2))) // GIF allows no less
	g.out.WriteString("GIF89a")
	g.writeSize()
	// One palette for all frames; background 0; square pixels.
	g.out.Write([]byte{0xf0 | byte(depth-1), 0, 0})
	g.out.Write(g.canvas.paletteBytes())
	unused := 1<<depth - len(g.canvas.palette)
	g.out.Write(make([]byte, 3*unused))
	g.out.WriteString("\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00") // repeat for ever
}

func (g *GIF) writeSize() {
	width, height := g.canvas.width, g.canvas.height
	g.out.Write([]byte{byte(width), byte(width >> 8), byte(height), byte(height >> 8)})
}

// Add writes p as the next frame, and does not keep it. Each frame is whole, so
// any can be taken out and used alone. All have the colours of the first one's rule.
func (g *GIF) Add(p *pattern.Pattern) error {
	if g.canvas == nil {
		g.begin(p.Rule)
	}
	if err := g.canvas.show(p); err != nil {
		return err
	}
	defer func() { g.canvas.inks = nil }() // it holds p

	g.out.Write([]byte{0x21, 0xf9, 4, 0x04, byte(g.delay), byte(g.delay >> 8), 0, 0}) // how long it stays
	g.out.Write([]byte{0x2c, 0, 0, 0, 0})                                             // an image at (0,0)
	g.writeSize()
	g.out.Write([]byte{0, byte(g.lzw.depth)}) // no palette of its own, not interlaced

	g.lzw.begin()
	for y := range g.canvas.height {
		g.lzw.write(g.canvas.row(y))
		if err := g.writeBlocks(blockSize); err != nil {
			return err
		}
	}
	g.lzw.end()
	if err := g.writeBlocks(1); err != nil {
		return err
	}
	g.out.WriteByte(0)
	g.added = true
	return g.out.Flush()
}

// writeBlocks passes on compressed data, each block after its length, while there are least bytes.
func (g *GIF) writeBlocks(least int) error {
	data := g.lzw.out
	for len(data) >= least {
		n := min(len(data), blockSize)
		g.out.WriteByte(byte(n))
		if _, err := g.out.Write(data[:n]); err != nil {
			return err
		}
		data = data[n:]
	}
	g.lzw.out = append(g.lzw.out[:0], data...)
	return nil
}

// Close ends the animation. It does not close the writer.
func (g *GIF) Close() error {
	if !g.added {
		return errors.New("a GIF needs at least one frame")
	}
	g.out.WriteByte(0x3b)
	return g.out.Flush()
}
