// Package testenv finds what some tests need from outside the repository. A test
// is skipped when its need is missing, unless LIFE_TORUS_NO_SKIP is set, as it is
// in CI: then it fails.
package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Corpus returns a path inside the folder of other people's patterns that
// LIFE_TORUS_CORPUS names.
func Corpus(tb testing.TB, elem ...string) string {
	tb.Helper()
	return filepath.Join(append([]string{Setting(tb, "LIFE_TORUS_CORPUS")}, elem...)...)
}

// Golly returns a path inside the folder that LIFE_TORUS_GOLLY names, which
// holds Golly's Patterns and Rules.
func Golly(tb testing.TB, elem ...string) string {
	tb.Helper()
	return filepath.Join(append([]string{Setting(tb, "LIFE_TORUS_GOLLY")}, elem...)...)
}

// Setting returns an environment variable that the test cannot do without.
func Setting(tb testing.TB, name string) string {
	tb.Helper()
	value := os.Getenv(name)
	if value == "" {
		Missing(tb, name+" is not set")
	}
	return value
}

// Program returns the path of an installed program, such as bgolly or tmux.
func Program(tb testing.TB, name string) string {
	tb.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		Missing(tb, name+" is not installed")
	}
	return path
}

// Python returns the name of a Python that has a module, such as numpy.
func Python(tb testing.TB, module string) string {
	tb.Helper()
	for _, name := range []string{"python3", "/usr/bin/python3"} {
		if exec.Command(name, "-c", "import "+module).Run() == nil {
			return name
		}
	}
	Missing(tb, "Python's "+module+" is not installed")
	return ""
}

// Missing ends a test that lacks something.
func Missing(tb testing.TB, why string) {
	tb.Helper()
	if os.Getenv("LIFE_TORUS_NO_SKIP") != "" {
		tb.Fatal(why)
	}
	tb.Skip(why)
}
