package render

import (
	"errors"
	"fmt"
	"image/color"
	"math/bits"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/life-torus/life-torus/board"
)

// Format is a kind of picture file.
type Format string

// The formats.
const (
	PNG Format = "png"
	GIF Format = "gif"
)

// FormatOf returns the format that a path's extension names, or "".
func FormatOf(path string) Format {
	switch f := Format(strings.TrimPrefix(strings.ToLower(filepath.Ext(path)), ".")); f {
	case PNG, GIF:
		return f
	}
	return ""
}

// Options are what users may say about a picture. The zero value shows
// everything, at a size that suits a screen.
type Options struct {
	Scale Scale
	Crop  board.Rect // the cells to draw; empty for all
}

// Scale draws each block of 2^Shift cells a side as Pixels pixels a side. The
// zero value asks for a scale to be chosen. It is a pflag.Value.
type Scale struct {
	Pixels int
	Shift  uint
}

// Set reads "auto", pixels for each cell such as "4", or a fraction such as "1/16".
func (s *Scale) Set(text string) error {
	number, fraction := strings.CutPrefix(text, "1/")
	n, err := strconv.ParseUint(number, 10, 63)
	switch {
	case text == "auto":
		*s = Scale{}
	case err != nil || n == 0:
		return errors.New("want the pixels for each cell, such as 4, or a fraction such as 1/16")
	case fraction && n&(n-1) != 0:
		return fmt.Errorf("a picture shrinks by powers of two: try 1/%d", uint64(1)<<(bits.Len64(n)-1))
	case fraction:
		*s = Scale{1, uint(bits.TrailingZeros64(n))}
	case n > maxSide:
		return fmt.Errorf("a picture is at most %d pixels a side", maxSide)
	default:
		*s = Scale{Pixels: int(n)}
	}
	return nil
}

// String returns what Set reads.
func (s Scale) String() string {
	switch {
	case s.Pixels == 0:
		return "auto"
	case s.Shift > 0:
		return fmt.Sprintf("1/%d", int64(1)<<s.Shift)
	}
	return strconv.Itoa(s.Pixels)
}

// Type names the value in help.
func (Scale) Type() string { return "SCALE" }

// Colour returns the colour of a level in Dark.
func Colour(level uint8) color.RGBA { return Dark.At(level) }
