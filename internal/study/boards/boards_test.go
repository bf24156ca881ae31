package boards

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/life-torus/life-torus/pattern"
	"github.com/life-torus/life-torus/rule"
)

func npy(descr, order, shape, values string) string {
	dict := fmt.Sprintf("{'descr': '%s', 'fortran_order': %s, 'shape': (%s), }\n", descr, order, shape)
	return "\x93NUMPY\x01\x00" + string(binary.LittleEndian.AppendUint16(nil, uint16(len(dict)))) + dict + values
}

// inverted reads a file in small parts, and writes it with every cell flipped.
func inverted(content string) (cells []byte, written string, err error) {
	f, again, err := Open(iotest.OneByteReader(strings.NewReader(content)), pattern.ReadOptions{Name: "in", MaxMemory: 600})
	if err != nil {
		return nil, "", err
	}
	if f == nil {
		rest, err := io.ReadAll(again)
		return nil, string(rest), err
	}
	var out bytes.Buffer
	w := bufio.NewWriter(&out)
	f.WriteHeader(w)
	for part, err := range f.Parts() {
		if err != nil {
			return nil, "", err
		}
		if int(part.First*f.Width*f.Height) != len(cells) {
			return nil, "", fmt.Errorf("a part after %d cells starts at board %d", len(cells), part.First)
		}
		cells = append(cells, part.Cells...)
		for i := range part.Cells {
			part.Cells[i] ^= 1
		}
		f.Write(w, part.Cells)
	}
	err = cmp.Or(f.BadDelta, w.Flush())
	return cells, out.String(), err
}

func TestARuleWithMoreStatesIsRefused(t *testing.T) {
	r, err := rule.Parse("StarWars")
	require.NoError(t, err)
	content := strings.NewReader(npy("|u1", "False", "2, 1, 1", "\x01\x02"))
	_, _, err = Patterns(content, pattern.ReadOptions{Rule: &r}, func(*pattern.Pattern) bool { return true })
	assert.ErrorContains(t, err, "a file of many boards takes only rules with two states")
}

func TestAFileIsWrittenInItsOwnLayout(t *testing.T) {
	const header = "id,start_0,start_1,start_2,start_3"
	for _, c := range [][2]string{
		{
			npy("|u1", "False", "3, 2, 2", "\x01\x00\x00\x00\x00\x01\x00\x00\x00\x00\x01\x01"),
			npy("|u1", "False", "3, 2, 2", "\x00\x01\x01\x01\x01\x00\x01\x01\x01\x01\x00\x00"),
		},
		{
			npy(">f2", "False", "2, 3, 1, 2", strings.NewReplacer("0", "\x00\x00", "1", "\x3c\x00").Replace("100001000011")),
			npy(">f2", "False", "2, 3, 1, 2", strings.NewReplacer("0", "\x00\x00", "1", "\x3c\x00").Replace("011110111100")),
		},
		{
			"\ufeffMy boards\r\n" + header + "\r\n\r\n,,,,\r\n7, 1,0,0,0\r\n8,0,\"1\",0,0\r\n9,0,0,1.0,1",
			"My boards\n" + header + "\n7, 0,1,1,1\n8,1,\"0\",1,1\n9,1,1,0.0,0\n",
		},
	} {
		cells, written, err := inverted(c[0])
		require.NoError(t, err)
		assert.Equal(t, []byte{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1}, cells)
		assert.Equal(t, c[1], written)
	}
}

func TestOtherFilesAreLeftWhole(t *testing.T) {
	for _, content := range []string{
		"", "3o!", "col_0,col_1,col_2,col_3\n0,1,1,0\n", "#C start_0,start_1\n3o!", npy("|u1", "False", "1, 1", "\x01"),
		strings.Repeat("01", 5000),
	} {
		cells, rest, err := inverted(content)
		require.NoError(t, err)
		assert.Nil(t, cells)
		assert.Equal(t, content, rest)
	}
}

var faults = map[string]string{
	"start_0,start_1,start_2,start_3,start_8,start_4\n":            `"start_8" is out of order`,
	npy("|u1", "False", "3, 1, 2", "\x00\x00\x00\x00\x00\x07"):     "board 2: the value at [0, 1] is neither",
	npy("|u1", "False", "3, 1, 2", "\x00\x00"):                     "cut short",
	npy("|u1", "False", "1, 1, 2", "\x00\x00\x00"):                 "more data",
	npy("|u1", "True", "1, 1, 2", "\x00\x00"):                      "ascontiguousarray",
	npy("|u1", "False", "1, 0, 2", ""):                             "at least 1x1",
	npy("|u1", "False", "1, 4000000000, 4000000000", ""):           "not enough memory",
	npy("|u1", "False", "4000000000, 4000000000, 1, 1", ""):        "out of range",
	"start_0,start_1,start_2,start_3\n0,0,0\n":                     "line 2: board 0 has 3 columns",
	"start_0,start_1,start_2,start_3\n0,,0,0\n":                    "in column 2",
	"delta,start_0,start_1,start_2,start_3\n1,0,0,0,0\n-1,0,0,0,0": `line 3: board 1 has the delta "-1"`,
}

func TestFaultsAreNamed(t *testing.T) {
	for content, want := range faults {
		_, _, err := inverted(content)
		assert.ErrorContains(t, err, want)
	}
}

func FuzzOpen(f *testing.F) {
	for content := range faults {
		f.Add(content)
	}
	f.Add("id,start_0,start_1,start_2,start_3\n7,1,0,0,1\n")
	f.Add(npy("<i2", "False", "2, 1, 1", "\x00\x00\x01\x00"))
	f.Fuzz(func(t *testing.T, content string) {
		cells, written, err := inverted(content)
		if err != nil || len(cells) == 0 {
			return
		}
		again, _, err := inverted(written)
		require.NoError(t, err)
		for i := range again {
			again[i] ^= 1
		}
		require.Equal(t, cells, again)
	})
}
