package render

import (
	"image/color"
	"math"
)

// Levels is the number of shades. Level 0 is an empty block, and Levels-1 a full one.
const Levels = 64

// Tone maps a block's live fraction to a level.
type Tone struct {
	// Indexed by a fraction's exponent and the top four bits of its mantissa.
	table [0x3f800000>>toneShift + 1]uint8
}

const toneShift = 19

// NewTone returns the mapping for blocks of 2^shift cells a side. It does not
// depend on the board, so frames can be compared. It is the mean of two curves.
// The square root tells ash from soup. The other is a power chosen so that a
// lone cell gives 1/4 however large its block, and tells a glider from a crowd
// on a board of any size.
func NewTone(shift uint) *Tone {
	const faintest = 8
	gamma := 1 / max(float64(shift), 1)
	t := new(Tone)
	for i := 1; i < len(t.table); i++ {
		fraction := float64(math.Float32frombits(uint32(i) << toneShift))
		t.table[i] = faintest + uint8((Levels-1-faintest)*(math.Sqrt(fraction)+math.Pow(fraction, gamma))/2)
	}
	return t
}

// Level returns the level for a fraction from 0 to 1.
func (t *Tone) Level(fraction float32) uint8 {
	return t.table[min(int(math.Float32bits(fraction)>>toneShift), len(t.table)-1)]
}

// Levels sets each of dst to the level of the fraction at the same index.
func (t *Tone) Levels(dst []uint8, fractions []float32) {
	for i, fraction := range fractions[:len(dst)] {
		dst[i] = t.Level(fraction)
	}
}

// Ramp is the colours of the levels, as evenly spaced stops. Each of the two
// changes in lightness one way only, so it also reads in grey, and to people
// who confuse hues.
type Ramp [5]color.RGBA

var (
	// Dark runs from night blue to pale gold.
	Dark = Ramp{
		{13, 17, 28, 255},
		{44, 84, 168, 255},
		{36, 158, 188, 255},
		{118, 216, 160, 255},
		{255, 236, 160, 255},
	}
	// Light runs from white to blue-black.
	Light = Ramp{
		{255, 255, 255, 255},
		{126, 178, 222, 255},
		{52, 116, 190, 255},
		{32, 62, 130, 255},
		{16, 22, 44, 255},
	}
)

// At returns the colour of a level.
func (r *Ramp) At(level uint8) color.RGBA {
	const top = Levels - 1
	at := int(level) * (len(r) - 1)
	from, to, part := r[at/top], r[(at+top-1)/top], at%top
	mix := func(a, b uint8) uint8 { return uint8((int(a)*(top-part) + int(b)*part) / top) }
	return color.RGBA{mix(from.R, to.R), mix(from.G, to.G), mix(from.B, to.B), 255}
}
