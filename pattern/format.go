package pattern

import (
	"bufio"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/life-torus/life-torus/board"
)

// Format names a file format.
type Format string

// The formats. All can be read, and all but Life105 and MCell written.
const (
	Grid      Format = "grid"     // rows of X and -, on a torus
	List      Format = "list"     // a size and the live cells, on a plane
	Slash     Format = "slash"    // the live columns of each row, on the infinite board
	RLE       Format = "rle"      // Golly's extended run-length encoding
	Plaintext Format = "cells"    // rows of O and .
	Life105   Format = "life105"  // blocks of * and .
	Life106   Format = "life106"  // a live cell to a line
	Macrocell Format = "mc"       // Golly's quadtree
	PBM       Format = "pbm"      // a Netpbm bitmap, on a torus
	NPY       Format = "npy"      // a NumPy array, on a torus
	Snapshot  Format = "snapshot" // this program's own
	Matrix    Format = "matrix"   // rows of 0 and 1, as text, CSV or JSON, on a torus
	Marks     Format = "marks"    // rows of other marks, such as # and .
	Pairs     Format = "pairs"    // (x, y) for each live cell
	PGM       Format = "pgm"      // a Netpbm image of two greys, on a torus
	MCell     Format = "mcell"    // Mirek's Cellebration
	Apgcode   Format = "apgcode"  // the name of a still life, oscillator or spaceship
)

// codec is all that the package knows about one format.
type codec struct {
	format     Format
	extensions []string // in lower case, with the dot

	// magic is the first bytes of a binary format. Text is recognised by evidence.
	magic string

	// read returns the file's own rule and board, with cells that count from the
	// top-left corner of a bounded one. Read applies the caller's overrides, and
	// adds the file's name to errors.
	read func(*source) (*Pattern, error)
	// write is nil if the format is only read. Write flushes the buffer.
	write func(*bufio.Writer, *Pattern) error
	// tooLarge, if not nil, says why the format cannot hold a pattern, as in "it
	// has too many cells", or else returns "". The pattern's Cells may be nil.
	tooLarge func(*Pattern) string

	// complete says that the format records any rule, board and position. One
	// that does not has no rule, and always the same kind of board.
	complete bool
	kind     board.Kind
	// cropped says that it records no more of the infinite board than the live
	// cells' bounding box.
	cropped bool
}

// codecs is the table of formats.
var codecs = []codec{
	gridCodec, listCodec, slashCodec, rleCodec, plaintextCodec, life105Codec, life106Codec,
	macrocellCodec, pbmCodec, npyCodec, snapshotCodec,
	matrixCodec, marksCodec, pairsCodec, pgmCodec, mcellCodec, apgcodeCodec,
}

func (f Format) codec() (*codec, error) {
	for i := range codecs {
		if codecs[i].format == f {
			return &codecs[i], nil
		}
	}
	names := make([]string, len(codecs))
	for i, c := range codecs {
		names[i] = string(c.format)
	}
	return nil, fmt.Errorf("unknown format %.40q: the formats are %s", string(f), strings.Join(names, ", "))
}

// Formats returns every format.
func Formats() []Format {
	formats := make([]Format, len(codecs))
	for i, c := range codecs {
		formats[i] = c.format
	}
	return formats
}

// ParseFormat returns the format with that name, in either case.
func ParseFormat(name string) (Format, error) {
	c, err := Format(strings.ToLower(name)).codec()
	if err != nil {
		return "", err
	}
	return c.format, nil
}

// FormatOf returns the format in which a file of that name should be written,
// which is "" if its extension names none, and whether the name ends in ".gz".
func FormatOf(path string) (f Format, gzipped bool) {
	path, gzipped = strings.CutSuffix(strings.ToLower(path), ".gz")
	for _, c := range codecs {
		if c.write != nil && slices.Contains(c.extensions, filepath.Ext(path)) {
			return c.format, gzipped
		}
	}
	return "", gzipped
}

// Writable reports whether Write can write f.
func (f Format) Writable() bool {
	c, err := f.codec()
	return err == nil && c.write != nil
}

// Binary reports whether f is written as bytes that are not text.
func (f Format) Binary() bool { return f == PBM || f == PGM || f == NPY || f == Snapshot }
