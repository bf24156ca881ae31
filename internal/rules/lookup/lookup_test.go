package lookup

import (
	"errors"
	"fmt"
	"image/color"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/life-torus/life-torus/internal/rules/automaton"
)

// tableOf returns one that can be told from others by its states.
func tableOf(name string, states int) string {
	return fmt.Sprintf("@RULE %s\n@TABLE\nn_states:%d\nneighborhood:Moore\nsymmetries:none\n", name, states)
}

func folderWith(t *testing.T, name, text string) string {
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, name+".rule"), []byte(text), 0o600))
	return dir
}

func requireStates(t *testing.T, want int, p Places, spelling string) {
	t.Helper()
	r, err := p.Find(spelling)
	require.NoError(t, err)
	require.Equal(t, want, r.States())
}

func TestPlacesAreTriedInOrder(t *testing.T) {
	for _, name := range []string{"My-Rule", "Maze"} {
		p := Places{
			Text: tableOf(name, 3),
			Folders: []string{
				folderWith(t, name, tableOf(name, 4)),
				folderWith(t, name, "@RULE "+name+"\n@COLORS\n"), folderWith(t, name, tableOf(name, 5)),
			},
		}
		requireStates(t, 3, p, name)
		p.Text = tableOf("Other", 3)
		requireStates(t, 4, p, name)
		p.Folders = p.Folders[1:]
		requireStates(t, 5, p, name)
	}
	requireStates(t, 2, Places{}, "Maze")
	requireStates(t, 2, Places{Text: tableOf("Life", 3)}, "Life")

	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	_, err := Places{}.Find("My-Rule")
	require.ErrorIs(t, err, errors.ErrUnsupported)
	require.ErrorContains(t, err, "no file My-Rule.rule")
	require.NoError(t, os.CopyFS(filepath.Join(home, ".golly", "Rules"), os.DirFS(folderWith(t, "My-Rule", tableOf("My-Rule", 6)))))
	requireStates(t, 6, Places{}, "My-Rule")
}

func TestOnlyATypedPathReachesOutside(t *testing.T) {
	outside, p := folderWith(t, "Far", tableOf("Far", 3)), Places{Folders: []string{t.TempDir()}}
	path := filepath.Join(outside, "Far.rule")
	for _, name := range []string{path, filepath.Join(outside, "Far"), filepath.Join("..", filepath.Base(outside), "Far")} {
		_, err := p.Find(name)
		require.ErrorIs(t, err, errors.ErrUnsupported)
	}
	if os.Symlink(path, filepath.Join(p.Folders[0], "Far.rule")) == nil {
		_, err := p.Find("Far")
		require.Error(t, err)
	}
	r, err := p.Typed(path)
	require.NoError(t, err)
	require.Equal(t, "Far", r.String())
}

func TestFaultsSayWhere(t *testing.T) {
	bad := tableOf("Bad", 3) + "0,0\n"
	_, err := Places{Text: bad, TextLine: 10}.Find("Bad")
	require.ErrorContains(t, err, "line 15: ")
	_, err = Places{Folders: []string{folderWith(t, "Bad", bad)}}.Find("Bad")
	require.ErrorContains(t, err, "Bad.rule: line 6: ")
	_, err = Places{Folders: []string{folderWith(t, "Renamed", bad)}}.Find("Renamed")
	require.ErrorContains(t, err, "must say Renamed")
}

func TestAFamilySharesItsColors(t *testing.T) {
	dir := folderWith(t, "Ant-x-shared", "@RULE Ant-x-shared\r\n@COLORS\r\n2 10 20 30\r\n@ICONS\r\n2 1 1 1\r\n")
	for own, want := range map[string]color.RGBA{"": {10, 20, 30, 255}, "@COLORS\n2 7 8 9": {7, 8, 9, 255}} {
		path := filepath.Join(dir, "Ant-x-1.rule")
		require.NoError(t, os.WriteFile(path, []byte(tableOf("Ant-x-1", 3)+own), 0o600))
		for _, spelling := range []string{"Ant-x-1", path} {
			r, err := Places{Folders: []string{dir}}.Typed(spelling)
			require.NoError(t, err)
			require.Equal(t, want, automaton.Of(r).Colors()[2])
		}
	}
}

// FuzzFind checks that no spelling from a file leads outside the folders.
func FuzzFind(f *testing.F) {
	top := f.TempDir()
	inner := filepath.Join(top, "inner")
	require.NoError(f, os.Mkdir(inner, 0o700))
	const outside = 199
	require.NoError(f, os.WriteFile(filepath.Join(top, "Far.rule"), []byte(tableOf("Far", outside)), 0o600))
	require.NoError(f, os.WriteFile(filepath.Join(inner, "Near.rule"), []byte(tableOf("Near", 3)), 0o600))
	for _, spelling := range []string{"Near", " Maze", "../Far", `..\Far`, "Far.rule", "Near-x"} {
		f.Add(spelling)
	}
	f.Fuzz(func(t *testing.T, spelling string) {
		r, err := Places{Folders: []string{inner}}.Find(spelling)
		if err != nil {
			require.NotContains(t, err.Error(), "\x1b")
			return
		}
		require.False(t, r.String() == "Far" && r.States() == outside)
	})
}
