package pattern_test

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/pattern"
)

// refusals are bad files, each with part of its error and the kind that this wraps.
var refusals = []struct {
	file, message string
	kind          error
}{
	{"", "in: the input is empty", nil},
	{"# nothing\n", "comments but no pattern", nil},
	{"Dear Sir,\nhello.\n", `line 2: no known format starts with "hello."`, nil},
	{"\x00\x01\x02\xff", "binary data", nil},
	{"3\x00\n\x003\x00\n\x00", "UTF-16 without a byte order mark", nil},
	{"\x89PNG\r\n\x1a\n\x00", "is an image", nil},
	{"GIF89a\n3o!", "is an image", nil},
	{"PK\x03\x04\x14\x00", "zip archive", nil},
	{gzipOf("1\n1\nX\njunk")[:25], "gzip data is cut short", nil},
	{strings.TrimSuffix(gzipOf("1\n1\nX\n"), "\x00") + "\x01", "gzip data is damaged", nil},

	{"2\n3\n---\n-C-\n", "in: line 4, column 2: stray character 'C'", nil},
	{
		"1\n200\n  " + strings.Repeat("X", 99) + "\x1b" + strings.Repeat("X", 100),
		`line 3, column 102: stray character '\x1b'`, nil,
	},
	{"2\r\n3\r\n--\r\n---\r\n", "line 3, column 3: the row is too short", nil},
	{"2\n3\n---\n----\n", "line 4, column 4: the row is too long", nil},
	{"2\n3\n---\n", "line 4, column 1: row 2 is missing", nil},
	{"1\n3\n- -\n", "line 3, column 2: stray character ' '", nil},
	{"0\n3\n", "line 1: the number of rows must be at least 1", nil},
	{"3\n-X-\n", `line 2, column 1: expected the number of columns, found "-X-"`, nil},
	{"1000000000\n1000000000\n", "needs 111 PiB", board.ErrMemory},
	{"99999999999999999999\n1\n", "line 1, column 1", board.ErrRange},

	{"5 4\n\n4 0\n", "line 3: the cell in row 4, column 0 is outside the board", nil},
	{"5 4\n0 -1\n", "line 2: the cell in row 0, column -1 is outside", nil},
	{"5 4\n1\n", "line 2, column 2: expected a column, found the end of the line", nil},
	{"5 4\n1 2 3\n", "line 2, column 5: expected only a row and a column", nil},
	{"5 4\n1.5 2\n", `line 2, column 1: expected a row, found "1.5"`, nil},
	{"5 4\n1,,2\n", "line 2, column 3", nil},
	{"5 4\n1 4611686018427387904\n", "line 2, column 3", board.ErrRange},
	{"-1 -1\n0 0\n", "use format xy", nil},
	// A bad first line must not pass for a title, and the second for the header.
	{"9 9 9\n3 3\n1 1\n", "line 1", nil},
	{"NaN,9\n3,3\n1,1\n", `line 1, column 1: expected the width, found "NaN,9"`, nil},
	{"9;n/a\n3;3\n1;1\n", "line 1, column 3: expected the height", nil},
	{"9.000 9\n3 3\n", `expected the width, found "9.000"`, nil},
	{"1.23E+06 9\n3 3\n", "expected the width", nil},
	{"size: 9 9\n3 3\n1 1\n", `line 1: "size: 9 9" could be a title or the board's size`, nil},
	{"about 9,9\n3,3\n1,1\n", "line 1", nil},
	{"9x9\n3 3\n1 1\n", "line 1", nil},
	{"9 9 board\n3 3\n1 1\n", "line 1", nil},
	{"9 9cells\n3 3\n1 1\n", "line 1", nil},
	{"OO.ab.O\n.O\n", "line 1", nil},
	{"#Life 1.06\none two\n1 2\n", "line 2, column 1: expected x", nil},
	{"..k?ab\n.O\n", "line 1", nil},

	{"/1 2\n", "without the lone /", nil},
	{"/1 2\n3 4\n/\n", "line 2, column 1: expected /", nil},
	{"/1 two\n/\n", `line 1, column 4: expected a column number, found "two"`, nil},
	{"/1 -4611686018427387904\n/\n", "line 1, column 4", board.ErrRange},
	{"/1 2\n/\n\n5\n.\n", `line 4: "5" follows the description`, nil},
	{"/\n/1 2\n/\n", "line 2: a second description", nil},

	{"x = 1, y = 1, rule = B2/S/C1\no!", `line 1: unsupported rule "B2/S/C1"`, errors.ErrUnsupported},
	{"x = 1, y = 1, rule = /2/1\no!", `"/2/1"`, errors.ErrUnsupported},
	{"#r Unheard\no!", `"Unheard"`, errors.ErrUnsupported},
	{"#R B2/S/C1\no!", `"B2/S/C1"`, errors.ErrUnsupported},
	{"#rB2/S/C1\no!", `"B2/S/C1"`, errors.ErrUnsupported},
	{"x = 1, y = 1, rule = B3/S23:Q10\no!", `unsupported board ":Q10"`, errors.ErrUnsupported},
	{"x = 1, y = 1, rule = B3/S23:S10,9\no!", "a sphere must be square", errors.ErrUnsupported},
	{"x = 1, y = 1, rule = B3/S23:T99999999999999999999\no!", "2^62", board.ErrRange},
	{"x = 2, y = 1, rule = LifeHistory\nAG!", "line 2, column 2: a cell is in state 7", errors.ErrUnsupported},
	{"x = 2, y = 1\nAB!", "unsupported cell state B", errors.ErrUnsupported},
	{"x = 2, y = 1\npA!", "unsupported cell state pA", errors.ErrUnsupported},
	{"x = 2, y = 1, rlue = B36/S23\no!", "line 1: expected a header", nil},
	{"x = 2, y = 1\no?!", "line 2, column 2: stray character '?'", nil},
	{"x = 2, y = 1\no12", "in the middle of a run", nil},
	{"x = 0, y = 0, rule = B3/S23:T4,4\n5o!", "does not fit on its board", nil},
	{
		"x = 0, y = 0, rule = B3/S23:T40,4\n" + strings.Repeat("bo", 21) + "!",
		"line 2, column 42: the pattern does not fit", nil,
	},
	{"x = 0, y = 0, rule = B3/S23:T4,4\n4$o!", "does not fit on its board", nil},
	{"#CXRLE Pos=-3,0\nx = 1, y = 1, rule = B3/S23:T4,4\no!", "does not fit on its board", nil},
	{"#CXRLE Pos=1\no!", "line 1: a position is two integers", nil},
	{"#CXRLE Gen=-1\no!", "negative", board.ErrRange},
	{"#CXRLE Gen=4611686018427387904\no!", "a generation", board.ErrRange},
	{"#CXRLE Pos=4611686018427387903,0\n2o!", "passes coordinate 2^62", board.ErrRange},
	{"9223372036854775807$9223372036854775807$o!", "passes coordinate 2^62", board.ErrRange},
	{"99999999999999999999o!", "count is too large", board.ErrRange},

	{"!a\n.O\n.O.k\n", "line 3, column 4: stray character 'k'", nil},
	{".O\n. O\n", "line 2, column 3", nil},
	{"#Life 1.05\n#R 23/3/1\n*\n", "line 2: unsupported rule", errors.ErrUnsupported},
	{"#Life 1.05\n#P 4611686018427387903 0\n**\n", "line 3", board.ErrRange},
	{"#Life 1.05\n#R 23/3:T4,4\n#P -1 0\n*\n", "outside its board", nil},
	{"#Life 1.06\n1 2\n3\n", "line 3, column 2: expected y", nil},

	{"[M2]\n*$\n4 0 0 0 3\n*$\n", "line 3: node 2 refers to node 3, which does not come before it", nil},
	{"[M2]\n*$\n4 1 0 0 2\n", "line 3: node 2 refers to node 2", nil},
	{"[M2]\n4 0 0 0 1\n", "line 2: node 1 refers to node 1", nil},
	{
		"[M2]\n*$\n5 0 0 0 1\n",
		"line 3: node 2 has level 5, so its children must have level 4, but node 1 has level 3", nil,
	},
	{"[M2]\n0 0 0 0 0\n", "line 2: node 1 has level 0", nil},
	{"[M2]\n*$\n4 0 0 0 1\n**$\n", "the root is missing", nil},
	{"[M2]\n*$\n4 0 0 1\n", "line 3: a node is five numbers", nil},
	{"[M2]\n*$\n4 0 0 0 -1\n", "line 3: a node is five numbers", nil},
	{"[M2]\n*$\n4 0 0 0 4294967297\n", "line 3: a node is five numbers", nil},
	{"[M2]\n........*$\n", "line 2: a leaf is 8x8 cells", nil},
	{"[M2]\n$$$$$$$$*$\n", "row 9, column 1", nil},
	{"[M2]\n.O$\n", "line 2: expected five numbers, or a leaf", nil},
	{"[M2]\n#G -1\n", "line 2: out of range: generation -1 is negative", board.ErrRange},
	{"[M2]\n#G 4611686018427387904\n", "line 2", board.ErrRange},
	{"[M2]\n#R B3/S23:T4,4\n*$\n4 1 0 0 0\n", "outside its board", nil},
	{"[M2]\n#R JvN29\n1 0 0 0 3\n", `line 2: unsupported rule "JvN29"`, errors.ErrUnsupported},
	{"[M2]\n1 0 0 0 2\n", "unsupported cell state 2", errors.ErrUnsupported},
	{"[M2]\n#R LifeHistory\n1 0 0 0 7\n", "in state 7", errors.ErrUnsupported},
	{"[M2]\n#FRAMES 2 0 1^0\n", "unsupported timeline", errors.ErrUnsupported},
	{tiling("*$", 64), "2^62", board.ErrRange},

	{"bob\nbbo\nooo\n", "use format rle", nil},
	{"boo\n", "use format rle", nil},
	{"0110$\n1001$\n0110$\n", "has no live cell", nil},
	{"x = 4, y = 3\n0110$1001$0110!\n", "has no live cell", nil},
	{"5$\n", "has no live cell", nil},
	{"price$\n", "words and not runs", nil},
	{"x = 3, y = 3\nthis is a glider\nbo$2bo$3o!\n", "line 2, column 1: \"this is a glider\" is words", nil},
	{"x = 3, y = 3\nby bob\nbo$2bo$3o!\n", "line 2", nil},
	{"x = 3, y = 3, h = 1bo$2bo$3o!\n", "expected a header", nil},
	{
		"Here: x = 3, y = 1, rule = B36/S23\n3o!\n",
		"line 1: \"Here: x = 3, y = 1, rule = B36/S23\" could be a title or give the rule", nil,
	},
	{"Here: x = 3, y = 1\nooo\n", "holds an RLE header", nil},
	{"-- A script\nlocal g = golly()\n3o!\n", "line 2: \"local g = golly()\" is code", nil},
	{"p = pattern(\"\"\"\nx = 3, y = 1\n3o!\"\"\")\n", "a script is no pattern", nil},
	{"x = 1, y = 1, rule = LifeSuper\npB!", "in state 26", errors.ErrUnsupported},
	{"x = 1, y = 1, rule = LifeHistory\nM!", "in state 13", errors.ErrUnsupported},
	{"x = 1, y = 1\n9o\n#r B3/S23:T4,4\n!", "outside its board", nil},
	{"1 2\n2 2\n3 2\n", "use format yx", nil},
	{"111\n101\n", "use format matrix", nil},
	{"#A\n#I other.life 0 0\n1 1\n", "unsupported inclusion", errors.ErrUnsupported},
	{"!a\n.O\n.1.\n", "line 3, column 2: stray character '1'", nil},

	{"0 1 0\n0 1\n", "line 2: the row has 2 cells, but the first has 3", nil},
	{"#DIV/0!,0,0\n0,1,0\n", `line 1: cell 1 of the row is "#DIV/0!"`, nil},
	{"0,1,0\n#N/A,0,0\n0,1,0\n", `line 2: cell 1 of the row is "#N/A"`, nil},
	{"5,5\n#REF!,1\n", "line 2, column 1: expected a row", nil},
	{"[[NaN, 0], [0, 1]]", `"NaN"`, nil},
	{"0 2 0\n0 1 0\n", `line 1: cell 2 of the row is "2"`, nil},
	{"0.0e+00 nan 1.0e+00\n0 1 0\n", `line 1: cell 2 of the row is "nan"`, nil},
	{"0,1,0\n0,,1\n", "line 2: cell 2 of the row is empty", nil},
	{"010\n0O0\n010\n", "line 2", nil},
	{"01ak0\n01010\n01010\n", `line 1: "01ak0" could be a title or a row`, nil},
	{"4 3\n010\n010\n", "2 rows of 3 cells, but its size is 4 by 3", nil},
	{"5 5\n0 1 0\n", "line 2: the row has 3 cells, but the size above it is 5 by 5", nil},
	{"0 1 0\n0 1 0\nthe end\n0 1 0\n", "line 3", nil},
	{"[[0, 1], [0", "cut short", nil},
	{"[[[0, 1]]]", "array of rows", nil},
	{"[[0, 1], 1]", "array of rows", nil},
	{"[]", "array of rows", nil},
	{"[[0,,1]]", "is empty", nil},
	{"[[4, 5], [5, 5]]", "use format pairs", nil},
	{"[[0 0 ... 0 1]]", `"..."`, nil},
	{"NaN,NaN,1\n1,1,1\n", `line 1: "NaN,NaN,1" could be a title or a row`, nil},
	{"(NaN, 2)\n(3, 4)\n", `line 1: "(NaN, 2)" could be a title or a row`, nil},
	{"cells: (1, 2)\n(3, 4)\n", "could be a title or a row", nil},
	{"glider: bo$\n2bo$3o!\n", "could be a title or a row", nil},
	{"x,y\nabout 1,0\n9,9\n1,1\n", "line 2, column 1: expected x", nil},
	{"(1, 2, 3)\n", "line 1, column 8: expected pairs", nil},
	{"(1, 2)\n(1.5, 2)\n", "line 2, column 2", nil},
	{"[(1, 2), (3, 4)", "cut short", nil},

	{".#.\n.k#\n", "line 2, column 2: stray character 'k'", nil},
	{".#.\n.*#\n", "line 2, column 2: stray character '*'", nil},
	{"##.\n#k.\n.#.\n", `line 1: "##." could be a comment or a row`, nil},
	{"-X-\n-X\n", "line 2: the row has 2 cells", nil},
	{"*\n\t**\n", "a tab could stand for", nil},
	{"3 3\n.#.\n.#.\n", "2 rows of 3 cells, but its size is 3 by 3", nil},
	{strings.Repeat("OO\n", 200) + " OO\n", "use format marks", nil},
	{"5 9\n *\n**\n", "do not show which is the width", nil},

	{
		"#MCell 4\n#GAME Generations\n#RULE 345/2/1\n#L AB\n", `line 3: unsupported rule "345/2/1"`,
		errors.ErrUnsupported,
	},
	{"#MCell 4\n#GAME Vote\n#RULE 23/3\n#L A\n", `of the game "Vote"`, errors.ErrUnsupported},
	{"#MCell 4\n#BOARD 2x2\n#L 3A\n", "outside its board", nil},
	{"#MCell 4\n#L 3o\n", "line 2: runs are made of", nil},
	{"....\n.o*.\n", "stray character '*'", nil},
	{"xs4_3!\n", "line 1", nil},

	{"P5\n2 1\n255\n\x00\x01", "x=1, y=0 is neither 0 (dead) nor the image's maximum, 255", nil},
	{"P2 2 1 3 0 2", "x=1, y=0 is neither", nil},
	{"P5\n2 2\n255\n\x00\x00\x00", "cut short in row 2", nil},
	{"P5\n1 1\n0\n\x00", "from 1 to 65535", nil},
	{"P1\n2 2\n1 0 1\n", "expected a cell, 0 or 1, but found the end of the input", nil},
	{"P1\n2 1\n1 2\n", "line 3, column 3", nil},
	{"P1\n2 1\n1 0 1\n", "follows the 2x1 cells", nil},
	{"P6\n1 1\n255\n\x00", "unsupported image type P6", errors.ErrUnsupported},
	{"P4\n9 2\n\x00\x00\x00", "cut short in row 2", nil},
	{"P4\r\n8 1\r\n\n", "more data than the header promises", nil},
	{"P4\n0 1\n", "at least 1x1", nil},
	{npyOf("|u1", "False", "(2, 2)", "\x00\x00\xff\x00"), "the value at [1, 0] is neither 0 nor 1", nil},
	{npyOf("|u1", "True", "(2, 2)", "\x00\x00\xff\x00"), "the value at [0, 1] is neither 0 nor 1", nil},
	{npyOf("<f2", "False", "(1, 1)", "\x00\xbc"), "neither 0 nor 1", nil},
	{npyOf("|u1", "False", "(2, 2)", "\x00"), "cut short", nil},
	{npyOf("|u1", "False", "(1, 1)", "\x00\x00"), "more data", nil},
	{npyOf("|u1", "False", "(4,)", ""), "2 dimensions, and this one has 1", nil},
	{npyOf("|O", "False", "(1, 1)", ""), `unsupported array type "|O"`, errors.ErrUnsupported},
}

func TestRefusesBadFiles(t *testing.T) {
	for _, bad := range refusals {
		err := refusal(t, bad.file)
		assert.ErrorContains(t, err, bad.message, "%.80q", bad.file)
		for _, kind := range []error{errors.ErrUnsupported, board.ErrMemory, board.ErrRange} {
			assert.Equal(t, errors.Is(bad.kind, kind), errors.Is(err, kind), "%.80q: is %q %q?", bad.file, err, kind)
		}
	}
}

func TestNoFormatTakesProseOrNothingForAnEmptyBoard(t *testing.T) {
	for _, format := range pattern.Formats() {
		for _, file := range []string{"", " \n", "Some words\n"} {
			if (format == pattern.XY || format == pattern.YX) && strings.TrimSpace(file) == "" {
				continue // which is how they write no cells
			}
			_, _, err := pattern.Read(strings.NewReader(file), pattern.ReadOptions{Format: format})
			assert.Error(t, err, "%q as %s", file, format)
		}
	}
}

func TestAFailedReadIsNotTheEndOfTheFile(t *testing.T) {
	broken := errors.New("the disk is on fire")
	for _, start := range []string{"", "3o", "5 5\n1 1\n", "2\n1\nX\n", "O\n", "P4 8 8\n", gzipOf("3o!")[:12]} {
		r := io.MultiReader(strings.NewReader(start), iotest.ErrReader(broken))
		_, _, err := pattern.Read(r, pattern.ReadOptions{})
		assert.ErrorIs(t, err, broken, "%q", start)
	}
}

func TestColumnsAreCountedAcrossBuffers(t *testing.T) {
	assert.ErrorContains(t, refusal(t, "1\n900000\n"+strings.Repeat("-", 777776)+"?"), "line 3, column 777777: stray")
}
