package cli

import (
	"fmt"
	"math"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/life-torus/life-torus/internal/format/flagval"
	"github.com/life-torus/life-torus/internal/study/boards"
	"github.com/life-torus/life-torus/internal/study/job"
	"github.com/life-torus/life-torus/internal/sys/memory"
	"github.com/life-torus/life-torus/pattern"
)

// parseSkip reads the value of --skip.
func parseSkip(text string) (int, error) { return flagval.Between(0, math.MaxInt32)(text) }

// adviceFlags returns a pattern.ReadOptions.Advise that spells a reading as flags.
// Their names end in suffix.
func adviceFlags(suffix string) func(pattern.Reading) string {
	flag := func(name, value string) string {
		if name == "format" {
			name = "from"
		}
		return "--" + name + suffix + " " + value
	}
	return func(r pattern.Reading) string { return strings.Join(r.Options(flag), " ") }
}

// load returns an input's pattern and its format.
func load(cmd *cobra.Command, input job.Input) (*pattern.Pattern, pattern.Format, error) {
	p, format, err := input.Load(cmd.Context(), cmd.InOrStdin(), memory.Left(maxMemoryOf(cmd)))
	if err != nil && holdsManyBoards(input) {
		err = fmt.Errorf("%s is a file of many boards, which only run, identify, census and search take", input.Path)
	}
	return p, format, err
}

func holdsManyBoards(input job.Input) bool {
	file := openRegular(input.Path)
	if file == nil {
		return false
	}
	defer file.Close() //nolint:errcheck // it was only read
	many, _, _ := boards.Open(file, input.ReadOptions(0))
	return many != nil
}

// loadEach is load for a file that may hold many patterns; see boards.Patterns.
func loadEach(cmd *cobra.Command, input job.Input, yield func(*pattern.Pattern) bool,
) (only *pattern.Pattern, format pattern.Format, err error) {
	opts := input.ReadOptions(maxMemoryOf(cmd))
	switch input.Path {
	case "":
		return load(cmd, input)
	case job.Standard:
		return boards.Patterns(cmd.InOrStdin(), opts, yield)
	}
	return boards.PatternsAt(input.Path, opts, yield)
}

// operand returns the input of a pattern that no flag says how to read, such as one to paste.
func operand(cmd *cobra.Command, path string, ruleFolders []string) job.Input {
	return job.Input{
		Path:        path,
		RuleFolders: ruleFolders,
		Note:        func(text string) { note(cmd, text) },
		Advise:      func(pattern.Reading) string { return "" },
	}
}

// openRegular returns nil unless path is a file that can be read twice.
func openRegular(path string) *os.File {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || path == job.Standard {
		return nil
	}
	file, _ := os.Open(path) // whoever reads it next words the error
	return file
}
