package pattern_test

import (
	"bytes"
	"errors"
	"math/big"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/cellset"
	"github.com/life-torus/life-torus/internal/testkit/reference"
	"github.com/life-torus/life-torus/pattern"
	"github.com/life-torus/life-torus/rule"
)

func ruleOf(t require.TestingT, spelling string) *rule.Rule {
	r, err := rule.Parse(spelling)
	require.NoError(t, err)
	return &r
}

// statesOf reads each plane by itself.
func statesOf(cells board.Cells) reference.States {
	states := reference.States{}
	for bit, plane := range cellset.Planes(cells) {
		for point := range reference.Of(plane) {
			states[point] |= 1 << bit
		}
	}
	return states
}

// rowsOf returns the cells from (0,0) that have those states.
func rowsOf(rows ...[]uint8) reference.States {
	states := reference.States{}
	for y, row := range rows {
		for x, state := range row {
			if state != 0 {
				states[reference.Point{X: int64(x), Y: int64(y)}] = state
			}
		}
	}
	return states
}

const fallTable = "@RULE Fall\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n  0,2,0,0,0,2\n2,0,0,0,0,0\n"

// mazeTable has the name of a rule with two states.
var mazeTable = strings.Replace(fallTable, "Fall", "Maze", 1)

var twoRows = rowsOf([]uint8{0, 1, 2}, []uint8{3, 3, 0})

// stateFiles are read under the rule given, if any.
var stateFiles = []struct {
	file, given, rule string
	want              reference.States
}{
	{"x = 3, y = 2, rule = 345/2/4\n.AB$2C!", "", "StarWars", twoRows},
	{"x = 3, y = 2, rule = WireWorld\r\nboB$\r\n2C!\r\n", "", "WireWorld", twoRows},
	{"x = 3, y = 2, rule = LifeHistory\n.AB$2C!", "", "LifeHistory", twoRows},
	{"x = 3, y = 2, rule = LifeHistory\n.AB$2C!", "Life", "Life", rowsOf([]uint8{0, 1}, []uint8{1, 1})},
	{"x = 3, y = 2, rule = Unknown\n.AB$2C!", "StarWars", "StarWars", twoRows},
	{"x = 4, y = 1, rule = /2/256\nXpA2yO!", "", "/2/256", rowsOf([]uint8{24, 25, 255, 255})},
	{"x = 2, y = 1, rule = Fall\nBA!\n\n" + fallTable, "", fallTable, rowsOf([]uint8{2, 1})},
	{"x = 2, y = 1, rule = Maze\nBA!\n" + mazeTable, "", mazeTable, rowsOf([]uint8{2, 1})},
	{"x = 2, y = 1, rule = Fall\nBA!\nx = 1, y = 1\no!\n" + fallTable, "", fallTable, rowsOf([]uint8{2, 1})},
	{"x = 2, y = 1, rule = Fall\nBA!\n" + fallTable + "x = 1, y = 1\no!\n" + mazeTable, "", fallTable, rowsOf([]uint8{2, 1})},
	{
		"[M2]\n#R WireWorld\n1 1 0 0 0\n1 0 3 2 0\n2 1 0 0 2\n", "", "WireWorld",
		reference.States{{X: -2, Y: -1}: 1, {X: 1, Y: 1}: 3, {X: 0, Y: 2}: 2},
	},
	{"#MCell 4\n#GAME Generations\n#RULE 345/2/4\n#L .AB$2C\n", "", "StarWars", twoRows},
	{"#MCell 4\n#GAME Rules table\n#GOLLY WireWorld\n#RULE 1,0\n#L .DB$2C\n", "", "WireWorld", twoRows},
	{"#MCell 4\n#GAME Generations\n#RULE /2/30\n#L 2aAB\n", "", "/2/30", rowsOf([]uint8{25, 25, 2})},
	{"0 1 2\n3 3 0\n", "StarWars", "StarWars", twoRows},
	{"2 3\n0 1 2\n3 3 0\n", "StarWars", "StarWars", twoRows},
	{",0,1,2\n0,0,1,2\n1,3,3,0\n", "StarWars", "StarWars", twoRows},
	{"0.0;1.0;2.0\n3,0;3e0;0\n", "StarWars", "StarWars", twoRows},
	{"[[0, 1, 2], [3, 3, 0]]", "StarWars", "StarWars", twoRows},
	{"010\n110\n000\n", "StarWars", "StarWars", rowsOf([]uint8{0, 1}, []uint8{1, 1})},
	{"P2 3 2 3\n0 1 2\n3 3 0\n", "StarWars", "StarWars", twoRows},
	{"P5 3 2 255\n\x00\xff\x02\x03\x03\x00", "StarWars", "StarWars", twoRows},
	{"P5 2 1 1000\n\x03\xe8\x00\x02", "StarWars", "StarWars", rowsOf([]uint8{1, 2})},
	{npyOf("|u1", "False", "(2, 3)", "\x00\x01\x02\x03\x03\x00"), "StarWars", "StarWars", twoRows},
	{npyOf("|i1", "True", "(2, 3)", "\x00\x03\x01\x03\x02\x00"), "StarWars", "StarWars", twoRows},
	{npyOf(">i2", "False", "(1, 2)", "\x00\x03\x00\x01"), "StarWars", "StarWars", rowsOf([]uint8{3, 1})},
	{npyOf("<f2", "False", "(1, 2)", "\x00\x42\x00\x3c"), "StarWars", "StarWars", rowsOf([]uint8{3, 1})},
	{npyOf("<f4", "False", "(1, 1)", "\x00\x00\x00\x40"), "StarWars", "StarWars", rowsOf([]uint8{2})},
}

func under(t require.TestingT, given string) pattern.ReadOptions {
	if given == "" {
		return pattern.ReadOptions{}
	}
	return pattern.ReadOptions{Rule: ruleOf(t, given)}
}

func TestStatesThatCouldBeLabelsGetANote(t *testing.T) {
	for file, want := range map[string]string{
		"0,1,2\n1,1,0\n":        "if it numbers the columns, use skip 1",
		"0,1,1\n1,0,0\n2,0,1\n": "if it numbers the rows, remove it",
	} {
		p, notes, err := readNoting(file, under(t, "StarWars"))
		require.NoError(t, err)
		assert.Contains(t, notes, want)
		assert.Equal(t, torusOf(3, int64(strings.Count(file, "\n"))), p.Board)
	}
}

func TestReadsStates(t *testing.T) {
	for _, c := range stateFiles {
		p, _, err := pattern.Read(strings.NewReader(c.file), under(t, c.given))
		require.NoError(t, err, "%q", c.file)
		assert.Equal(t, *ruleOf(t, c.rule), p.Rule, "%q", c.file)
		assert.Equal(t, c.want, statesOf(p.Cells), "%q", c.file)
		_, hasStates := p.Cells.(*board.States)
		assert.Equal(t, p.Rule.States() > 2, hasStates, "%q", c.file)
	}
}

func TestEachListedPatternHasItsOwnRule(t *testing.T) {
	var rules []string
	opts := pattern.ReadOptions{Each: func(p *pattern.Pattern) error {
		rules = append(rules, p.Rule.String())
		return nil
	}}
	const fall, life = "x = 1, y = 1, rule = Fall\no!\n", "x = 1, y = 1\no!\n"
	_, _, err := pattern.Read(strings.NewReader(fall+fallTable+life+fall+fallTable), opts)
	require.NoError(t, err)
	assert.Equal(t, []string{"Fall", "B3/S23", "Fall"}, rules)
	for _, file := range []string{fall, fall + life, life + fall} {
		_, _, err := pattern.Read(strings.NewReader(file), opts)
		assert.ErrorContains(t, err, "there is no file Fall.rule", "%q", file)
	}
}

func TestMacrocellLosesATableThatItsNameDoesNotFind(t *testing.T) {
	assert.Contains(t, pattern.Macrocell.Loses(&pattern.Pattern{Rule: *ruleOf(t, fallTable)})[0], "keep Fall.rule")
	assert.Empty(t, pattern.Macrocell.Loses(&pattern.Pattern{Rule: *ruleOf(t, "WireWorld")}))
}

func TestRefusesStatesThatTheRuleLacks(t *testing.T) {
	for _, c := range [][3]string{
		{"x = 2, y = 1, rule = /2/3\nAC!", "", "line 2, column 2: a cell is in state 3"},
		{"x = 2, y = 1, rule = /2/256\nyP!", "", "no rule has more than 256"},
		{"x = 2, y = 1, rule = StarWars\nAC!", "Life", "the rule B3/S23 has only two states"},
		{"x = 2, y = 1, rule = Fall\nAC!\n" + fallTable, "", "a cell is in state 3"},
		{"x = 2, y = 1, rule = Rise\nAB!\n" + fallTable, "", "there is no file Rise.rule"},
		{"x = 2, y = 1, rule = Fall\nAB!\n" + fallTable + "1,2\n", "", "line 10"},
		{"x = 2, y = 1, rule = Maze\nAB!", "", "a cell is in state 2"},
		{"[M2]\n#R /2/3\n1 0 0 0 3\n", "", "line 3: a cell is in state 3"},
		{"#MCell 4\n#L AB\n#RULE /2/3\n", "", "must come before the cells"},
		{"0 1 2\n3 1.5 0\n", "StarWars", `line 2: cell 2 of the row is "1.5"`},
		{",1,2,3\n3,3,0,2\n", "StarWars", "cell 1 of the row is empty"},
		{"P2 2 1 9\n1 4\n", "StarWars", "x=1, y=0 is 4"},
		{npyOf("|i1", "False", "(1, 2)", "\x01\xff"), "/2/256", "x=1, y=0 is -1"},
		{npyOf("|u1", "False", "(2, 2)", "\x01"), "StarWars", "cut short"},
	} {
		_, _, err := pattern.Read(strings.NewReader(c[0]), under(t, c[1]))
		assert.ErrorContains(t, err, c[2], "%q", c[0])
	}
}

var stateFormats = []pattern.Format{pattern.RLE, pattern.Macrocell, pattern.Snapshot, pattern.Matrix, pattern.NPY, pattern.PGM}

func TestStatesSurviveBeingWritten(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for _, spelling := range []string{"/2/3", "/2/256", "LifeHistory", "LifeSuper", fallTable, "R2,C5,S3,B3"} {
		for _, b := range []board.Board{torusOf(200, 3), torusOf(2, 2), torusOf(1, 5), torusOf(5, 1), {}} {
			r, frame := ruleOf(t, spelling), b.Rect()
			if !b.Bounded() {
				frame = board.Rect{MinX: -300, MinY: 5, MaxX: -200, MaxY: 9}
			}
			states := make([]uint8, frame.Width()*frame.Height())
			for i := range states {
				states[i] = uint8(rng.IntN(r.States()) * rng.IntN(2))
			}
			p := &pattern.Pattern{Cells: cellset.OfStates(frame, states, false), Board: b, Rule: *r}
			for i, format := range stateFormats {
				var opts pattern.ReadOptions
				if namesRule := i < 3; !namesRule && !b.Bounded() {
					continue
				} else if !namesRule || format == pattern.Macrocell && spelling == fallTable {
					opts.Rule = r
				}
				file := spell(t, p, format)
				again, found, err := pattern.Read(strings.NewReader(file), opts)
				require.NoError(t, err, "%q", file)
				require.Equal(t, format, found)
				require.Equal(t, statesOf(p.Cells), statesOf(again.Cells), "%q", file)
				require.True(t, again.Rule == *r && again.Board == b, "%q", file)
			}
		}
	}
}

func TestAMacrocellFileOfStatesIsNeverExpanded(t *testing.T) {
	vast := cellset.InState(cellset.Solid(board.Rect{MaxX: 1 << 40, MaxY: 1 << 40}), 2, false)
	p := &pattern.Pattern{Cells: vast, Rule: *ruleOf(t, "StarWars")}
	head, _ := parse(t, "x = 1, y = 1, rule = StarWars\nC!")
	p, err := p.Paste(head, -5, 0)
	require.NoError(t, err)
	p, err = p.Rotate(1)
	require.NoError(t, err)
	for _, format := range []pattern.Format{pattern.Macrocell, pattern.Snapshot} {
		again, _ := parse(t, spell(t, p, format))
		assert.True(t, p.Equal(again))
		assert.Equal(t, new(big.Int).SetBit(big.NewInt(1), 80, 1), again.Cells.Population())
	}
}

func TestAFormatWithoutStatesDropsOnlyMarks(t *testing.T) {
	stars, _ := parse(t, "x = 3, y = 1, rule = StarWars\nA!")
	err := pattern.Write(new(bytes.Buffer), stars, pattern.Plaintext)
	require.ErrorIs(t, err, errors.ErrUnsupported)
	assert.ErrorContains(t, err, "the rle format can")

	marked, _ := parse(t, "x = 4, y = 1, rule = LifeHistory\nADCB!")
	assert.Equal(t, "O.O\n", spell(t, marked, pattern.Plaintext))
	assert.Contains(t, pattern.Plaintext.Loses(marked), "the marks")
	marked.Rule = rule.Rule{}
	assert.Contains(t, spell(t, marked, pattern.RLE), "obo!")
}

func TestTransformsKeepMarks(t *testing.T) {
	p, _ := parse(t, "x = 3, y = 2, rule = LifeHistory\nDAB$2.F!")
	turned, err := p.Rotate(1)
	require.NoError(t, err)
	assert.Equal(t, rowsOf([]uint8{0, 4}, []uint8{0, 1}, []uint8{6, 2}), statesOf(turned.Cells))
	placed, err := pattern.Place(p, torusOf(5, 2))
	require.NoError(t, err)
	shifted, err := placed.Shift(2, 0)
	require.NoError(t, err)
	assert.Equal(t, rowsOf([]uint8{2, 0, 0, 4, 1}, []uint8{6}), statesOf(shifted.Cells))

	other, _ := parse(t, "x = 3, y = 2, rule = LifeHistory\nDAD$2.F!")
	diff, err := p.Diff(other)
	require.NoError(t, err)
	assert.Equal(t, at(2, 0), reference.Of(diff.Cells))
	plain, _ := parse(t, "bo!")
	assert.True(t, p.Equal(plain), "a pattern that can have no marks is compared by its live cells")
}

func TestATableIsFoundBesideItsPatternOrInAFolder(t *testing.T) {
	beside, elsewhere := t.TempDir(), t.TempDir()
	path := filepath.Join(beside, "p.rle")
	require.NoError(t, os.WriteFile(path, []byte("x = 1, y = 1, rule = Fall:T4,4\nB!"), 0o600))
	require.NoError(t, os.WriteFile(filepath.Join(elsewhere, "Fall.rule"), []byte(fallTable), 0o600))
	_, _, err := pattern.Open(path, pattern.ReadOptions{})
	require.ErrorIs(t, err, errors.ErrUnsupported)
	p, _, err := pattern.Open(path, pattern.ReadOptions{RuleFolders: []string{elsewhere}})
	require.NoError(t, err)
	assert.True(t, p.Rule == *ruleOf(t, fallTable))

	nearer := fallTable + "1,0,0,0,0,2\n"
	require.NoError(t, os.WriteFile(filepath.Join(beside, "Fall.rule"), []byte(nearer), 0o600))
	p, _, err = pattern.Open(path, pattern.ReadOptions{RuleFolders: []string{elsewhere}})
	require.NoError(t, err)
	assert.True(t, p.Rule == *ruleOf(t, nearer))
	_, _, err = pattern.Read(strings.NewReader("x = 1, y = 1, rule = Fall\nB!"), pattern.ReadOptions{Name: path})
	require.ErrorIs(t, err, errors.ErrUnsupported, "a name leads to no folder")

	typed := filepath.Join(elsewhere, "Fall.rule")
	r, b, err := pattern.OpenRule(typed + ":T4,4")
	require.NoError(t, err)
	assert.True(t, r == *ruleOf(t, fallTable) && b == torusOf(4, 4))
	_, _, err = pattern.ParseRule(typed)
	require.Error(t, err)
}

// FuzzStates checks that what is read, with or without a rule, has only states of its rule,
// does not depend on how the bytes arrive, and survives each format that holds states.
func FuzzStates(f *testing.F) {
	for _, c := range stateFiles {
		f.Add([]byte(c.file), c.given != "")
	}
	f.Add([]byte("x = 0, y = 0, rule = /2/40:T99,3\n9A9.9pB9C9.9A8BA2C3.pAB$A.B!"), false)
	f.Fuzz(func(t *testing.T, file []byte, given bool) {
		opts := pattern.ReadOptions{MaxMemory: 1 << 20}
		if given {
			opts.Rule = ruleOf(t, "/2/6")
		}
		p, format, err := pattern.Read(bytes.NewReader(file), opts)
		if err != nil {
			return
		}
		highest, err := cellset.Highest(p.Cells)
		require.NoError(t, err)
		require.Less(t, int(highest), p.Rule.States())
		require.True(t, cellset.Within(p.Cells, p.Board.Rect()))

		opts.Format = format
		opts.MaxMemory = 1 << 24
		slow, _, err := pattern.Read(iotest.OneByteReader(bytes.NewReader(file)), opts)
		require.NoError(t, err)
		require.True(t, p.Equal(slow) && p.Rule == slow.Rule)

		formats := []pattern.Format{pattern.RLE}
		if p.Board.Kind == board.Torus && max(p.Board.Width, p.Board.Height) < 200 {
			formats = stateFormats
		} else if cellset.IsTree(p.Cells) {
			formats = []pattern.Format{pattern.Macrocell} // its cells may be too many to list
		}
		for _, through := range formats {
			var opts pattern.ReadOptions
			if through != pattern.RLE && through != pattern.Snapshot {
				opts.Rule = &p.Rule
			}
			written := spell(t, p, through)
			again, _, err := pattern.Read(strings.NewReader(written), opts)
			require.NoError(t, err, "%q", written)
			require.True(t, p.Equal(again) && p.Rule == again.Rule, "%q", written)
		}
	})
}
