package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/life-torus/life-torus/internal/testkit/testbin"
)

func TestReadmeCommandsWork(t *testing.T) {
	readme, err := os.ReadFile("../../README.md")
	require.NoError(t, err)
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(filepath.Join(dir, "testdata"), os.DirFS("../../testdata")))

	commands := regexp.MustCompile(`(?m)^(?:go run \./cmd/)?life-torus ([^#\n]+)`).FindAllSubmatch(readme, -1)
	require.Greater(t, len(commands), 10)
	for _, command := range commands {
		args := strings.Fields(string(command[1]))
		cmd := testbin.Command(t, args...)
		cmd.Dir = dir
		output, err := cmd.CombinedOutput()
		if args[0] == "view" { // it gets as far as it can without a terminal
			require.Contains(t, string(output), "terminal")
			continue
		}
		require.NoError(t, err, "%s\n%s", command[0], output)
	}
}

func TestLinksInTheDocsLeadSomewhere(t *testing.T) {
	pages, err := filepath.Glob("../../docs/*.md")
	require.NoError(t, err)
	link := regexp.MustCompile(`\]\(([^):#]+)(?:#[^)]*)?\)`)
	for _, page := range append(pages, "../../README.md", "../../CONTRIBUTING.md") {
		text, err := os.ReadFile(page)
		require.NoError(t, err)
		for _, match := range link.FindAllSubmatch(text, -1) {
			require.FileExists(t, filepath.Join(filepath.Dir(page), string(match[1])), page)
		}
	}
}
