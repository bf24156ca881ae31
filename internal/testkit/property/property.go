// Package property runs rapid's property tests from a fixed seed, so that every run
// of the tests tries the same cases. RAPID_SEED or -rapid.seed chooses another, and 0
// a random one.
package property

import (
	"flag"
	"os"
	"strconv"
	"testing"

	"pgregory.net/rapid"
)

func init() { setDefault("RAPID_SEED", "rapid.seed", 1) }

// SetDefaultChecks says how many cases each property gets, unless the user does.
// It is for TestMain.
func SetDefaultChecks(cases int) { setDefault("RAPID_CHECKS", "rapid.checks", cases) }

// setDefault must come before the command line is parsed, which overrides it.
func setDefault(variable, flagName string, value int) {
	if os.Getenv(variable) != "" {
		return
	}
	if err := flag.Set(flagName, strconv.Itoa(value)); err != nil {
		panic(err)
	}
}

// Check fails t if some drawn case fails holds.
func Check(t *testing.T, holds func(*rapid.T)) {
	t.Helper()
	rapid.Check(t, holds)
}

// Subtest is Check as an argument for t.Run.
func Subtest(holds func(*rapid.T)) func(*testing.T) {
	return rapid.MakeCheck(holds)
}
