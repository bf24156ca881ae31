// Package lookup turns what a file or a user says into a rule, and finds .rule files.
package lookup

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/life-torus/life-torus/internal/rules/names"
	"github.com/life-torus/life-torus/internal/rules/table"
	"github.com/life-torus/life-torus/rule"
)

const extension = ".rule"

// Places are where a rule's name is looked for, in order, before the folders of an
// installed Golly.
type Places struct {
	// Text is what follows the pattern in its own file, from the line of @RULE on, and
	// TextLine is the number of that line, for errors.
	Text     string
	TextLine int
	Folders  []string // that of the pattern's file, and those that the user named
}

// NotFoundError says that a name is in none of the places. It wraps errors.ErrUnsupported.
type NotFoundError struct {
	Name  string
	cause error // rule.Parse's
}

func (e *NotFoundError) Error() string {
	return fmt.Sprintf("%v; and there is no file %s%s", e.cause, e.Name, extension)
}

func (e *NotFoundError) Unwrap() error { return e.cause }

// IsPath reports whether what a user typed for a rule is meant as the path of a file.
func IsPath(spelling string) bool { return strings.EqualFold(filepath.Ext(spelling), extension) }

// Typed is Find for what the machine's own user typed, which may also be a path. It is
// not for text from a file or from the network.
func (p Places) Typed(spelling string) (rule.Rule, error) {
	if !IsPath(spelling) {
		return p.Find(spelling)
	}
	f, err := os.Open(spelling)
	if err != nil {
		return rule.Rule{}, err
	}
	text, err := readAndClose(f)
	if err != nil {
		return rule.Rule{}, err
	}
	return parse(text, spelling)
}

// Find returns the rule with that spelling or name, which has no board's suffix. It
// opens nothing outside p's folders and Golly's, even through a link.
//
// A notation that Golly knows, such as B3/S23 or LifeHistory, is never looked for. A
// name that only we know, such as Maze, gives way to a table in p, as Golly would run
// that, but not to one in Golly's folders.
func (p Places) Find(spelling string) (rule.Rule, error) {
	name := strings.TrimSpace(spelling)
	r, err := rule.Parse(spelling)
	if !table.IsName(name) || names.Refusal(name) != nil || err == nil && !names.GivesWay(name) {
		return r, err
	}
	if table.NameIn(p.Text) == name {
		found, err := rule.Parse(p.Text)
		if fault, ok := errors.AsType[*table.Error](err); ok && fault.Line > 0 {
			fault.Line += max(0, p.TextLine-1)
		}
		if !errors.Is(err, table.ErrNoTransitions) {
			return found, err
		}
	}
	folders := p.Folders
	if err != nil {
		folders = slices.Concat(folders, gollyFolders())
	}
	for _, folder := range folders {
		found, err := findIn(folder, name)
		if !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, table.ErrNoTransitions) {
			return found, err
		}
	}
	if err != nil {
		return r, &NotFoundError{name, err}
	}
	return r, nil
}

func findIn(folder, name string) (rule.Rule, error) {
	path := filepath.Join(folder, name+extension)
	text, err := readIn(folder, name)
	if err != nil {
		return rule.Rule{}, err
	}
	// Patterns are written with the name inside, so it must lead back here.
	if inside := table.NameIn(text); inside != "" && !strings.EqualFold(inside, name) {
		return rule.Rule{}, fmt.Errorf("%s: its @RULE line says %.100q, and must say %s", path, inside, name)
	}
	return parse(text, path)
}

// readIn returns the text of the rule file with that name in folder.
func readIn(folder, name string) (string, error) {
	info, err := os.Stat(filepath.Join(folder, name+extension))
	if folder == "" || err != nil || !info.Mode().IsRegular() { // opening a pipe would wait for ever
		return "", fs.ErrNotExist
	}
	f, err := os.OpenInRoot(folder, name+extension)
	if err != nil {
		return "", err
	}
	return readAndClose(f)
}

func readAndClose(f *os.File) (string, error) {
	text, err := io.ReadAll(io.LimitReader(f, table.MaxText+1))
	if len(text) > table.MaxText {
		err = fmt.Errorf("%s: %w", f.Name(), table.TextTooLarge())
	}
	return string(text), errors.Join(err, f.Close())
}

func parse(text, path string) (rule.Rule, error) {
	if !table.Is(text) {
		return rule.Rule{}, fmt.Errorf("%s: a rule file starts with @RULE and its name", path)
	}
	r, err := rule.Parse(withSharedColors(text, filepath.Dir(path)))
	if err != nil {
		return r, fmt.Errorf("%s: %w", path, err)
	}
	return r, nil
}

// withSharedColors gives a rule such as Worm-1040512 the colours of Worm-shared.rule in its
// folder, if it has none, as Golly does. As part of its text they go wherever it is saved.
func withSharedColors(text, folder string) string {
	name := table.NameIn(text)
	hyphen := strings.LastIndexByte(name, '-')
	if hyphen < 0 || !table.IsName(name) || table.ColorsIn(text) != "" {
		return text
	}
	shared, _ := readIn(folder, name[:hyphen]+"-shared") // most rules have none
	return table.Clean(text) + table.ColorsIn(shared)
}

// gollyFolders returns where Golly keeps a user's rules, and then its own.
func gollyFolders() (folders []string) {
	add := func(elem ...string) { folders = append(folders, filepath.Join(append(elem, "Rules")...)) }
	if home, err := os.UserHomeDir(); err == nil {
		add(home, ".golly")
	}
	if config, err := os.UserConfigDir(); err == nil { // on macOS and Windows
		add(config, "Golly")
	}
	for _, program := range []string{"golly", "bgolly"} { // an unpacked download
		if path, err := exec.LookPath(program); err == nil {
			if path, err = filepath.EvalSymlinks(path); err == nil {
				add(filepath.Dir(path))
			}
		}
	}
	add("/usr/local/share/golly")
	add("/usr/share/golly")
	applications, _ := filepath.Glob("/Applications/[Gg]olly*") // the pattern is well formed
	for _, folder := range applications {
		add(folder)
	}
	return folders
}
