package pattern_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/format/layout"
	"github.com/life-torus/life-torus/internal/testkit/enginetest"
	"github.com/life-torus/life-torus/pattern"
)

// gliderMatrices spell the same 4x3 torus, each just as it should be written back.
var gliderMatrices = map[string]string{
	"spaces":            "0 1 0 0\n0 0 1 0\n1 1 1 0\n",
	"packed":            "0100\n0010\n1110\n",
	"commas":            "0,1,0,0\n0,0,1,0\n1,1,1,0\n",
	"commas and blanks": "0, 1, 0, 0\n0, 0, 1, 0\n1, 1, 1, 0\n",
	"tabs":              "0\t1\t0\t0\n0\t0\t1\t0\n1\t1\t1\t0\n",
	"decimal commas":    "0,0;1,0;0,0;0,0\n0,0;0,0;1,0;0,0\n1,0;1,0;1,0;0,0\n",
	"quoted":            strings.NewReplacer("0", `"0"`, "1", `"1"`).Replace("0,1,0,0\n0,0,1,0\n1,1,1,0\n"),
	"savetxt":           strings.NewReplacer("0", "0.000000000000000000e+00", "1", "1.000000000000000000e+00").Replace("0 1 0 0\n0 0 1 0\n1 1 1 0\n"),
	"bools":             "False,True,False,False\nFalse,False,True,False\nTrue,True,True,False\n",
	"pandas":            ",0,1,2,3\n0,0,1,0,0\n1,0,0,1,0\n2,1,1,1,0\n",
	"pandas, no index":  "0,1,2,3\n0,1,0,0\n0,0,1,0\n1,1,1,0\n",
	"pandas, no header": "0,0,1,0,0\n1,0,0,1,0\n2,1,1,1,0\n",
	"pandas, tabs":      "\t0\t1\t2\t3\n0\t0\t1\t0\t0\n1\t0\t0\t1\t0\n2\t1\t1\t1\t0\n",
	"height first":      "3 4\n0 1 0 0\n0 0 1 0\n1 1 1 0\n",
	"width first":       "4,3\n0,1,0,0\n0,0,1,0\n1,1,1,0\n",
	"size on two lines": "3\n4\n0100\n0010\n1110\n",
	"JSON":              "[[0, 1, 0, 0], [0, 0, 1, 0], [1, 1, 1, 0]]\n",
	"JSON, indented":    "[\n  [0,1,0,0],\n  [0,0,1,0],\n  [1,1,1,0]\n]\n",
	"NumPy's print":     "[[0. 1. 0. 0.]\n [0. 0. 1. 0.]\n [1. 1. 1. 0.]]\n",
	"a list to a line":  "[0, 1, 0, 0]\n[0, 0, 1, 0]\n[1, 1, 1, 0]\n",
}

func matrices() []reading {
	all := []reading{
		{name: "named columns", file: "a,b,c,d\n0,1,0,0,,\n,,,\n0,0,1,0\n1,1,1,0\n", cells: smallGlider, board: torusOf(4, 3)},
		{name: "R", file: "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",1,1,1\n\"2\",0,0,0\n", cells: threeInARow, board: torusOf(3, 2)},
		{name: "a side like a row", file: "10\n" + strings.Repeat("0000000000\n", 9) + "1000000000\n", cells: at(0, 9), board: torusOf(10, 10)},
		{name: "sizes like rows", file: "1\n10\n1110000000\n", cells: threeInARow, board: torusOf(10, 1)},
		{name: "rows like sizes", file: "10\n10\n01\n", cells: at(0, 0, 0, 1, 1, 2), board: torusOf(2, 3)},
		{name: "two columns", file: "1,1\n0,1\n", cells: at(0, 0, 1, 0, 1, 1), board: torusOf(2, 2)},
	}
	for name, file := range gliderMatrices {
		all = append(all, reading{name: name, file: file, cells: smallGlider, board: torusOf(4, 3)})
	}
	return all
}

func TestAResultHasItsInputsLayout(t *testing.T) {
	files := []string{
		".#.\n..#\n###\n", " * \n  *\n***\n", "4 3\n_ @ _ _\n_ _ @ _\n@ @ @ _\n", "-X--\n--X-\nXXX-\n", "2\n█.\n..\n",
		"P2\n3 1\n7\n7 0 7\n", "P5\n2 1\n254\n\xfe\x00", "P5\n2 1\n65535\n\xff\xff\x00\x00", "(1, 2)\n(2, 2)\n", "xq4_153\n",
	}
	for _, file := range gliderMatrices {
		files = append(files, file)
	}
	for _, file := range files {
		p, format := parse(t, file)
		assert.Equal(t, file, spell(t, p, format))
	}
}

func TestAStateThatTheInputLacksIsSpelledInItsManner(t *testing.T) {
	for file, want := range map[string]string{
		"0.0,0.0,0.0\n":       "1.0,0.0,0.0\n",
		"True True True\n":    "True False False\n",
		"[[false, false]]\n":  "[[true, false]]\n",
		"1 3\n---\n":          "1 3\nX--\n",
		"0e+00 0e+00 0e+00\n": "1e+00 0e+00 0e+00\n",
	} {
		p, format := parse(t, file)
		p.Cells = at(0, 0).Cells()
		assert.Equal(t, want, spell(t, p, format))
	}
}

func TestAnExtensionChoosesAMatrixsLayout(t *testing.T) {
	for _, c := range []struct{ from, path, want string }{
		{"packed", "a.CSV.gz", "commas"},
		{"pandas", "a.csv", "pandas"},
		{"JSON", "a.csv", "commas"},
		{"commas", "a.tsv", "tabs"},
		{"packed", "a.txt", "packed"},
		{"JSON", "a.json", "JSON"},
	} {
		p, _ := parse(t, gliderMatrices[c.from])
		p.Layout = layout.ForPath(p.Layout, c.path)
		assert.Equal(t, gliderMatrices[c.want], spell(t, p, pattern.Matrix), c)
	}
	p := &pattern.Pattern{Cells: smallGlider.Cells(), Layout: layout.ForPath("", "a.json")}
	assert.JSONEq(t, "[[0,1,0],[0,0,1],[1,1,1]]", spell(t, p, pattern.Matrix))
}

func TestAnyBoardSurvivesAnyLayout(t *testing.T) {
	samples := []string{"3 4\n.#..\n..#.\n###.\n", "4,3\n_ █ _ _\n_ _ █ _\n█ █ █ _\n", "3 3\n * \n  *\n***\n", "P2 1 1 9 0"}
	for _, file := range gliderMatrices {
		samples = append(samples, file)
	}
	for _, sample := range samples {
		model, format := parse(t, sample)
		for i, width := range []int64{3, 4, 5, 63, 64, 65, 130, 7} {
			b := torusOf(width, 3+int64(i%3))
			cells := enginetest.Scatter(b.Rect(), []float64{0.5, 0.03, 0, 1}[i%4], uint64(i))
			file := spell(t, &pattern.Pattern{Cells: cells.Cells(), Board: b, Layout: model.Layout}, format)
			got, _ := parse(t, file)
			require.Equal(t, b, got.Board, file)
			enginetest.RequireCells(t, cells, got.Cells)
		}
	}
}

func TestBlanksAreDeadWhereNoMarkIs(t *testing.T) {
	for _, want := range []reading{
		{file: " *\n  *\n***\n", cells: smallGlider},
		{file: "A title\n\n O\r\n  O\r\nOOO", cells: smallGlider},
		{file: "# #\n\n #\n", cells: at(0, 0, 2, 0, 1, 2)},
		{file: "  X\n    X\nX X X\n", cells: smallGlider},
		{file: "5 5\n\n *\n  *\n***\n", cells: enginetest.Moved(smallGlider, 0, 1), board: torusOf(5, 5)},
		{file: "3 3\n  @  \n    @\n@ @ @\n", cells: smallGlider, board: torusOf(3, 3)},
		{file: "1 3\n# #\n", cells: at(0, 0, 2, 0), board: torusOf(3, 1)},
		{file: "3 4\n.#\n\n####\n", cells: at(1, 0, 0, 2, 1, 2, 2, 2, 3, 2), board: torusOf(4, 3)},
	} {
		want.check(t, strings.NewReader(want.file), pattern.Marks, "")
	}
}

func TestNotes(t *testing.T) {
	for file, want := range map[string]string{
		"x = 3, y = 3\nbo$2bo$3o\n":                                "",
		"x = 3, y = 9\nbo$2bo$3o!\nby me, in 1970\n":               "",
		"x = 3, y = 1, rule = LifeHistory\n3A!":                    "",
		"0 1 0\n\n0 1 0\n\n0 1 0\n":                                "",
		"1\n1\nX\nX\n":                                             "",
		"x = 3, y = 3\nbo$2b":                                      "looks cut short",
		"x = 3, y = 1, rule = LifeHistory\nADD!":                   "marks",
		"[M2]\n#R LifeSuper\n1 1 2 4 13\n":                         "marks",
		"3o!\n#N Next\nx = 2, y = 1\n2o$o!\n":                      "second pattern starts on line 3",
		"3o!\nbo$2bo$3o!\n":                                        "second pattern starts on line 2",
		"1\n1\nX\n\n1\n1\n-\n":                                     "second grid",
		"!Name: A\nO\n!Name: B\nO\n":                               "second pattern starts on line 3",
		"#Life 1.06\n0 0\n#Life 1.06\n1 1\n":                       "second pattern starts on line 3",
		"[M2]\n*$\n[M2]\n**$\n":                                    "second pattern starts on line 3",
		"#MCell 4\n#L A\n#MCell 4\n#L 2A\n":                        "second pattern starts on line 3",
		"xs4_33\nxp2_7\n":                                          "second pattern starts on line 2",
		"1 3\n010\n1 3\n111\n":                                     "second pattern starts on line 3",
		"1 3\n.#.\n1 3\n###\n":                                     "second pattern starts on line 3",
		"[[0, 1]]\n[[1, 1]]\n":                                     "second pattern starts on line 2",
		"010\n010\n\n000\n111\n":                                   "second pattern",
		"P1 1 1 1\nP1 1 1 0\n":                                     "second pattern",
		"P4 1 1 \x80P4 1 1 \x00":                                   "second image",
		strings.Repeat(npyOf("|u1", "False", "(1, 1)", "\x01"), 2): "second array",
		"0 0\n0 1\n1 0\n1 1\n":                                     "--from life106",
		"2 2\n0 1\n1 0\n":                                          "--from matrix",
		"* * *\n":                                                  "taken to be spaced",
	} {
		var notes []string
		note := func(message string) { notes = append(notes, message) }
		_, _, err := pattern.Read(strings.NewReader(file), pattern.ReadOptions{Name: "in", Note: note})
		require.NoError(t, err, "%q", file)
		if want == "" {
			assert.Empty(t, notes, "%q", file)
		} else if assert.Len(t, notes, 1, "%q", file) {
			assert.Regexp(t, "^in: .*"+want, notes[0], "%q", file)
		}
	}
}

func TestCommentsAreWrittenWhole(t *testing.T) {
	address := "https://example.org/" + strings.Repeat("long/", 900)
	p, _ := parse(t, "#C "+address[:60]+"\n#C+"+address[60:]+"\n3o!")
	assert.Contains(t, spell(t, p, pattern.RLE), "\n#C "+address+"\n")
}

func TestABoardMayReplaceOneThatIsTooSmall(t *testing.T) {
	row := enginetest.Scatter(board.Rect{MaxX: 12, MaxY: 1}, 1, 0)
	full := strings.Repeat("8o$", 8)
	for _, c := range []struct {
		file string
		to   board.Board
		want board.Rect
	}{
		{"x = 12, y = 1, rule = B3/S23:T8,8\n12o!", board.Board{}, row.Cells().Bounds()},
		{"x = 12, y = 1, rule = B3/S23:T8,8\n12o!", torusOf(20, 5), row.Cells().Bounds()},
		{"x = 0, y = 0, rule = B3/S23:T8,8\n" + full + "8o!", torusOf(9, 9), board.Rect{MaxX: 8, MaxY: 9}},
		{"#CXRLE Pos=-9,0\nx = 2, y = 1, rule = B3/S23:P8,8\n2o!", planeOf(4, 3), board.Rect{MinX: 1, MinY: 1, MaxX: 3, MaxY: 2}},
		{"2 2\n5 7\n", planeOf(10, 10), board.Rect{MinX: 7, MinY: 5, MaxX: 8, MaxY: 6}},
		{"#Life 1.05\n#R 23/3:T4,4\n#P -1 0\n*\n", board.Board{}, board.Rect{MinX: -1, MaxY: 1}},
		{"[M2]\n#R B3/S23:T4,4\n*$\n4 1 0 0 0\n", torusOf(1, 1), board.Rect{MaxX: 1, MaxY: 1}},
	} {
		p, _, err := pattern.Read(strings.NewReader(c.file), pattern.ReadOptions{Board: &c.to})
		require.NoError(t, err, c.file)
		assert.Equal(t, c.to, p.Board)
		enginetest.RequireCells(t, enginetest.Scatter(c.want, 1, 0), p.Cells)

		for _, b := range []*board.Board{nil, {Kind: board.Plane}} {
			_, _, err = pattern.Read(strings.NewReader(c.file), pattern.ReadOptions{Board: b})
			assert.Error(t, err, c.file)
		}
	}
}
