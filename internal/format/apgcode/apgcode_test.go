package apgcode

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/life-torus/life-torus/internal/cells/shape"
	"github.com/life-torus/life-torus/rule"
)

// drawn reads rows of O and dots, parted by blanks.
func drawn(rows string) (s shape.Shape) {
	for y, row := range strings.Fields(rows) {
		for x, c := range row {
			if c == 'O' {
				s = append(s, shape.Cell{X: int64(x) - 70, Y: int64(y) - 3})
			}
		}
	}
	return s
}

func twoBlocks(gap int) string { return strings.Repeat("OO"+strings.Repeat(".", gap)+"OO ", 2) }

func TestPublishedCodes(t *testing.T) {
	for rows, want := range map[string]string{
		"":                        "xs0_0",
		"OO OO":                   "xs4_33",
		".OO. O..O .O.O ..O.":     "xs7_2596",
		"OOO":                     "xp2_7",
		"OO.. OO.. ..OO ..OO":     "xp2_318c",
		".O. ..O OOO":             "xq4_153",
		".O..O O.... O...O OOOO.": "xq4_6frc",
		"OO.... O.O... .OO... ...OO. ...O.O ....OO": "xs12_g8o653z11",
		"..O....O.. OO.OOOO.OO ..O....O..":          "xp15_4r4z4r4",
		twoBlocks(1):                                "xs8_rr",
	} {
		for o := range shape.Orientation(8) {
			got, err := Of(drawn(rows).Turned(o).Cells(), rule.Rule{}, 0)
			require.NoError(t, err)
			assert.Equal(t, want, got)
		}
	}
}

func TestGaps(t *testing.T) {
	for gap, want := range map[int]string{1: "0", 2: "w", 3: "x", 4: "y0", 39: "yz", 40: "yz0", 82: "yzyzy0"} {
		assert.Equal(t, "33"+want+"33", encode(drawn(twoBlocks(gap)), 0))
	}
}

func TestOnlyTheRulesOrientationsCount(t *testing.T) {
	slide := rule.FromFunc(func(cells int) bool { return cells&shape.Neighbour(-1, 0) != 0 })
	for rows, want := range map[string]string{"OOO": "xq1_111", "O O O": "xq1_7", ".O OO": "xq1_13"} {
		got, err := Of(drawn(rows).Cells(), slide, 0)
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
}

func TestRefusals(t *testing.T) {
	for _, rows := range []string{"O", "OO O.", "OOO .O."} {
		_, err := Of(drawn(rows).Cells(), rule.Rule{}, 0)
		assert.ErrorContains(t, err, "not seen to come again", rows)
	}
	_, err := Of(drawn(twoBlocks(maxSide)).Cells(), rule.Rule{}, 0)
	assert.ErrorContains(t, err, "too large")
	for code, want := range map[string]string{
		"xs4_": "as in", "yl144_1": "as in", "xs+4_33": "as in", "xs4_3": "holds 2 cells",
		"xp2_7y": "cut short", "xp2_7!": "'!'",
	} {
		_, err := Decode(code)
		assert.ErrorContains(t, err, want, code)
	}
}

func FuzzDecode(f *testing.F) {
	for _, code := range []string{"XQ4_153", "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", "xp2_7yzyzwxzzz7"} {
		f.Add(code)
	}
	f.Fuzz(func(t *testing.T, code string) {
		s, err := Decode(code)
		if err != nil {
			return
		}
		assert.True(t, Is(code))
		for o := range shape.Orientation(8) {
			again, err := Decode("xp2_" + encode(s, o))
			require.NoError(t, err)
			_, _, same := s.Turned(o).Offset(again)
			assert.True(t, same)
		}
	})
}
