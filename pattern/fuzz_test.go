package pattern_test

import (
	"bytes"
	"strings"
	"testing"
	"testing/iotest"
	"unicode"

	"github.com/stretchr/testify/require"

	"github.com/life-torus/life-torus/internal/cells/cellset"
	"github.com/life-torus/life-torus/pattern"
)

func FuzzRecognition(f *testing.F) { fuzzReader(f, "") }
func FuzzGrid(f *testing.F)        { fuzzReader(f, pattern.Grid) }
func FuzzList(f *testing.F)        { fuzzReader(f, pattern.List) }
func FuzzSlash(f *testing.F)       { fuzzReader(f, pattern.Slash) }
func FuzzRLE(f *testing.F)         { fuzzReader(f, pattern.RLE) }
func FuzzPlaintext(f *testing.F)   { fuzzReader(f, pattern.Plaintext) }
func FuzzLife105(f *testing.F)     { fuzzReader(f, pattern.Life105) }
func FuzzLife106(f *testing.F)     { fuzzReader(f, pattern.Life106) }
func FuzzMacrocell(f *testing.F)   { fuzzReader(f, pattern.Macrocell) }
func FuzzPBM(f *testing.F)         { fuzzReader(f, pattern.PBM) }
func FuzzNPY(f *testing.F)         { fuzzReader(f, pattern.NPY) }
func FuzzPGM(f *testing.F)         { fuzzReader(f, pattern.PGM) }
func FuzzMatrix(f *testing.F)      { fuzzReader(f, pattern.Matrix) }
func FuzzMarks(f *testing.F)       { fuzzReader(f, pattern.Marks) }
func FuzzPairs(f *testing.F)       { fuzzReader(f, pattern.Pairs) }
func FuzzMCell(f *testing.F)       { fuzzReader(f, pattern.MCell) }
func FuzzApgcode(f *testing.F)     { fuzzReader(f, pattern.Apgcode) }
func FuzzXY(f *testing.F)          { fuzzReader(f, pattern.XY) }
func FuzzYX(f *testing.F)          { fuzzReader(f, pattern.YX) }

// fuzzReader checks that any input is either refused in harmless words, or gives
// a sound pattern that does not depend on how the bytes arrive and that
// survives being written.
func fuzzReader(f *testing.F, from pattern.Format) {
	for format, list := range readings {
		for _, r := range list {
			if (from == "" || from == format) && len(r.file) < 200 {
				f.Add([]byte(r.file))
			}
		}
	}
	if from == "" {
		for _, bad := range refusals {
			f.Add([]byte(bad.file))
		}
		f.Add([]byte(gzipOf("3o!")))
		f.Add([]byte(utf16Of("3o!", true)))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		opts := pattern.ReadOptions{Format: from, MaxMemory: 1 << 18}
		p, format, err := pattern.Read(bytes.NewReader(file), opts)
		if err != nil {
			require.False(t, strings.ContainsFunc(err.Error(), unicode.IsControl), "%q", err)
			return
		}
		require.NoError(t, p.Board.Validate())
		require.True(t, p.Cells.Bounds().In(p.Board.Rect()))
		through := pattern.RLE
		if format == pattern.Macrocell || format == pattern.Snapshot {
			through = format // their cells may be too many to list
		}

		// Byte by byte, no reader can take its fast path.
		opts.Format = format
		opts.MaxMemory = 1 << 24
		slow, _, err := pattern.Read(iotest.OneByteReader(bytes.NewReader(file)), opts)
		require.NoError(t, err)
		again, _ := parse(t, spell(t, p, through))
		hasLayout := format == pattern.Matrix || format == pattern.Marks || format == pattern.PGM
		if hasLayout && p.Board.Bounded() && max(p.Board.Width, p.Board.Height) < 1000 {
			opts.Format = from
			same, _, err := pattern.Read(strings.NewReader(spell(t, p, format)), opts)
			require.NoError(t, err, "%q", spell(t, p, format))
			require.True(t, p.Equal(same), "%q", spell(t, p, format))
		}
		for _, q := range []*pattern.Pattern{slow, again} {
			require.Equal(t, cellset.Hash(p.Cells), cellset.Hash(q.Cells))
			require.True(t, p.Board == q.Board && p.Rule == q.Rule && p.Generation == q.Generation)
		}
	})
}

// FuzzEach checks that a file of many patterns starts with the one that is read alone.
func FuzzEach(f *testing.F) {
	f.Add("#N one\nx = 3, y = 1\n3o!\n#N two\nx = 1, y = 1, rule = B36/S23:T4,4\no!\n2o$2o!")
	f.Add("x = 2, y = 1, rule = Fall\nBA!\n" + fallTable + "x = 1, y = 1\no!")
	f.Add("xq4_153 glider\nxs4_33\n")
	f.Fuzz(func(t *testing.T, file string) {
		opts := pattern.ReadOptions{MaxMemory: 1 << 18}
		alone, _, aloneErr := pattern.Read(strings.NewReader(file), opts)
		var listed []*pattern.Pattern
		opts.Each = func(p *pattern.Pattern) error {
			listed = append(listed, p)
			return nil
		}
		first, _, err := pattern.Read(strings.NewReader(file), opts)
		if err != nil {
			return
		}
		require.NoError(t, aloneErr)
		require.NotEqual(t, 1, len(listed))
		for _, p := range append(listed[:min(len(listed), 1)], first) {
			require.True(t, alone.Equal(p) && alone.Rule.States() == p.Rule.States())
			require.Equal(t, alone.Comments, p.Comments)
		}
	})
}
