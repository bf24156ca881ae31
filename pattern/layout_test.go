package pattern_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/life-torus/life-torus/internal/format/contents"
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
	"savetxt": strings.NewReplacer("0", "0.000000000000000000e+00", "1", "1.000000000000000000e+00").
		Replace("0 1 0 0\n0 0 1 0\n1 1 1 0\n"),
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
		{
			name: "named columns", file: "a,b,c,d\n0,1,0,0,,\n,,,\n0,0,1,0\n1,1,1,0\n", cells: smallGlider,
			board: torusOf(4, 3),
		},
		{
			name: "R", file: "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",1,1,1\n\"2\",0,0,0\n", cells: threeInARow,
			board: torusOf(3, 2),
		},
		{
			name: "a side like a row", file: "10\n" + strings.Repeat("0000000000\n", 9) + "1000000000\n",
			cells: at(0, 9), board: torusOf(10, 10),
		},
		{name: "sizes like rows", file: "1\n10\n1110000000\n", cells: threeInARow, board: torusOf(10, 1)},
		{name: "rows like sizes", file: "10\n10\n01\n", cells: at(0, 0, 0, 1, 1, 2), board: torusOf(2, 3)},
		{
			name: "a named index", file: "id,0,1,2\n0,1,1,1\n1,0,0,0\n2,0,0,0\n", cells: threeInARow,
			board: torusOf(3, 3),
		},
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
		"P2\n3 1\n7\n7 0 7\n", "P5\n2 1\n254\n\xfe\x00", "P5\n2 1\n65535\n\xff\xff\x00\x00", "(1, 2)\n(2, 2)\n",
		"xq4_153\n",
	}
	for _, file := range gliderMatrices {
		files = append(files, file)
	}
	for _, file := range files {
		p, format := parse(t, file)
		assert.Equal(t, file, spell(t, p, format))
	}
}

func TestPackedRowsAreWrittenWithoutLabels(t *testing.T) {
	p, format := parse(t, "0 1 2 3\n"+gliderMatrices["packed"])
	assert.Equal(t, gliderMatrices["packed"], spell(t, p, format))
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
		p.Layout = contents.LayoutFor(p.Layout, c.path)
		assert.Equal(t, gliderMatrices[c.want], spell(t, p, pattern.Matrix), c)
	}
	p := &pattern.Pattern{Cells: smallGlider.Cells(), Layout: contents.LayoutFor("", "a.json")}
	assert.JSONEq(t, "[[0,1,0],[0,0,1],[1,1,1]]", spell(t, p, pattern.Matrix))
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
