package board_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/life-torus/life-torus/board"
)

func ExampleParse() {
	b, err := board.Parse("klein-bottle:30x20,shift=1")
	fmt.Println(b.Suffix(), err)
	// Output: :K30*+1,20 <nil>
}

func ExampleParseSuffix() {
	b, err := board.ParseSuffix(":T0,20")
	fmt.Println(b, err)
	// Output: tube:infx20 <nil>
}

func ExampleBoard_Wrap() {
	b := board.Board{Kind: board.Klein, Width: 4, Height: 3}
	fmt.Println(b.Wrap(0, -1))
	// Output: 3 2 true
}

var spellings = []struct{ name, suffix, otherName, otherSuffix string }{
	{"infinite", "", "Infinite", ":T0,0"},
	{"torus:10x8", ":T10,8", "torus:10×8,shift=0", ":T10+0,8"},
	{"plane:9x9", ":P9,9", "PLANE:9X9", "p9"},
	{"shifted-torus:30x20,shift=5", ":T30+5,20", "torus:30x20,shift=+5", ":T30+35,20"},
	{"shifted-torus:30x20,shift=-2,vertical", ":T30,20-2", "torus:30x20, vertical, shift=-2", ":t30+0, 20-22"},
	{"klein-bottle:31x20", ":K31*,20", "klein:31x20", ":K31*+1,20"},
	{"klein-bottle:30x20,vertical", ":K30,20*", "klein:30x20,vertical", ":K30,20"},
	{"klein-bottle:30x20,shift=1", ":K30*+1,20", "klein:30x20,shift=1", ":K30*-4,20"},
	{"cross-surface:3x3", ":C3,3", "Cross-Surface:3x3", ":C3,"},
	{"sphere:30x30", ":S30", "sphere:30x30,shift=0", ":S30,30"},
	{"tube:infx20", ":T0,20", "tube:0x20", ":T,20"},
	{"strip:30xinf", ":P30,0", "strip:30x0", ":p30,0"},
}

func TestSpellings(t *testing.T) {
	for _, s := range spellings {
		b, err := board.Parse(s.name)
		require.NoError(t, err)
		require.Equal(t, s.name, b.String())
		require.Equal(t, s.suffix, b.Suffix())
		other, err := board.Parse(s.otherName)
		require.NoError(t, err)
		require.Equal(t, b, other, s.otherName)
		other, err = board.ParseSuffix(s.otherSuffix)
		require.NoError(t, err)
		require.Equal(t, b, other, s.otherSuffix)
	}
	b, err := board.Parse("klein,vertical")
	require.NoError(t, err)
	require.Equal(t, board.Board{Kind: board.Klein, Vertical: true}, b)
}

func TestBadSpellings(t *testing.T) {
	for name, cause := range map[string]string{
		"doughnut": "cross-surface", "infinite:3x3": "no size", "torus:3": "WIDTHxHEIGHT",
		"torus:0x20": "tube:infx20", "tube": "endless side", "tube:3x3": "endless side", "strip:-3x0": "endless side",
		"sphere:3x4": "square", "klein:5x4,shift=1": "even", "plane:3x3,shift=1": "takes a shift",
		"torus:3x3,shift=3": "less than", "shifted-torus:3x3": "needs a shift", "torus:3x3,twist": "vertical",
		"torus:99999999999999999999x1": "2^62",
	} {
		_, err := board.Parse(name)
		require.ErrorContains(t, err, cause, name)
	}
	for suffix, cause := range map[string]string{
		":T3+1,3+1": "one pair", ":T3*,3": "Klein", ":P3+1,3": "shifted", ":T3+1,0": "endless", ":T0+1,3": "endless",
		":K3*,3*": "cross-surface", ":K4+1,3*": "twisted edges", ":K0*,3": "1x1", ":C3,0": "1x1", ":S3,4": "square",
		":T3x3": "30,20", ":T3,3,3": "30,20", ":T99999999999999999999": "2^62",
	} {
		_, err := board.ParseSuffix(suffix)
		require.ErrorContains(t, err, cause, suffix)
	}
	_, err := board.ParseSuffix(":Q3")
	require.ErrorIs(t, err, errors.ErrUnsupported)
}

// FuzzSpellings holds that whatever either parser accepts survives both spellings.
func FuzzSpellings(f *testing.F) {
	for _, s := range spellings {
		f.Add(s.otherName)
		f.Add(s.otherSuffix)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, parse := range []func(string) (board.Board, error){board.Parse, board.ParseSuffix} {
			b, err := parse(text)
			if err != nil || b.Bounded() && b.Width == 0 {
				continue
			}
			named, err := board.Parse(b.String())
			require.NoError(t, err)
			require.Equal(t, b, named)
			suffixed, err := board.ParseSuffix(b.Suffix())
			require.NoError(t, err)
			require.Equal(t, b, suffixed)
		}
	})
}
