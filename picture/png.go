package picture

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"io"

	"github.com/klauspost/compress/zlib"
)

// The standard library's encoder asks for one pixel at a time and never filters a paletted
// picture, so its compressor must search for the rows that an enlarged cell repeats. Here
// such a row is stored as its difference from the one above, which is all zeros.

// The filters, of which each row starts with one.
const (
	filterNone = 0
	filterUp   = 2
)

func (c *canvas) writePNG(w io.Writer) error {
	depth := 1 // bits in a pixel
	for len(c.palette) > 1<<depth {
		depth *= 2
	}
	const paletted = 3
	header := binary.BigEndian.AppendUint32(nil, uint32(c.width))
	header = binary.BigEndian.AppendUint32(header, uint32(c.height))
	header = append(header, byte(depth), paletted, 0, 0, 0)

	out := bufio.NewWriter(w) // which keeps the first error
	out.WriteString("\x89PNG\r\n\x1a\n")
	_, _ = chunks{out, "IHDR"}.Write(header)
	_, _ = chunks{out, "PLTE"}.Write(c.paletteBytes())
	if err := c.writePixels(chunks{out, "IDAT"}, depth); err != nil {
		return err
	}
	_, _ = chunks{out, "IEND"}.Write(nil)
	return out.Flush()
}

func (c *canvas) writePixels(w io.Writer, depth int) error {
	const chunkSize = 1 << 15
	out := bufio.NewWriterSize(w, chunkSize)
	compressor := zlib.NewWriter(out)
	size := 1 + (c.width*depth+7)/8
	fresh, repeated := make([]byte, size), make([]byte, size)
	fresh[0] = filterNone
	repeated[0] = filterUp
	above := make([]uint8, 0, c.width)
	for y := range c.height {
		stored := repeated
		if pixels := c.row(y); !bytes.Equal(pixels, above) {
			packPixels(fresh[1:], pixels, depth)
			above = append(above[:0], pixels...)
			stored = fresh
		}
		if _, err := compressor.Write(stored); err != nil {
			return err
		}
	}
	if err := compressor.Close(); err != nil {
		return err
	}
	return out.Flush()
}

// packPixels gives each pixel depth bits of dst, the first in the highest.
func packPixels(dst, pixels []uint8, depth int) {
	if depth == 8 {
		copy(dst, pixels)
		return
	}
	for i := range dst {
		some := pixels[:min(8/depth, len(pixels))]
		var packed uint8
		for _, pixel := range some {
			packed = packed<<(depth&7) | pixel
		}
		dst[i] = packed << (8 - len(some)*depth)
		pixels = pixels[len(some):]
	}
}

// chunks makes each write a chunk of one kind.
type chunks struct {
	out  *bufio.Writer
	kind string
}

func (c chunks) Write(data []byte) (int, error) {
	c.out.Write(binary.BigEndian.AppendUint32(nil, uint32(len(data))))
	c.out.WriteString(c.kind)
	c.out.Write(data)
	sum := crc32.Update(crc32.ChecksumIEEE([]byte(c.kind)), crc32.IEEETable, data)
	_, err := c.out.Write(binary.BigEndian.AppendUint32(nil, sum))
	return len(data), err
}
