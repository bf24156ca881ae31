package pattern

import (
	"strings"

	"github.com/life-torus/life-torus/internal/format/text"
)

// A directive is a comment line that changes what a file means.

// clearDirective returns 'R', 'G' or 'P' if line is '#', that letter in either
// case, and what can only be a rule, a generation or a position; otherwise 0. To
// take such a line for a remark, over its case or place, would misread the file.
func clearDirective(line string) byte {
	if len(line) < 3 || line[0] != '#' {
		return 0
	}
	letter, value := line[1]&^('a'-'A'), strings.TrimSpace(line[2:])
	var sure bool
	switch letter {
	case 'R':
		name, _, _ := strings.Cut(value, ":")
		_, err := parseMarkedRule(name)
		sure = err == nil || strings.Contains(name, "/") && !strings.ContainsAny(name, text.Blanks)
	case 'G':
		sure = only([]byte(value), digits)
	case 'P':
		numbers, rest := leadingNumbers([]byte(value))
		sure = numbers == 2 && len(rest) == 0
	}
	if !sure || value == "" {
		return 0
	}
	return letter
}

// isRuleDirective tells a line that gives the rule, in a format whose letter for
// that is given, from a remark such as "#rake".
func isRuleDirective(line string, letter byte) bool {
	return clearDirective(line) == 'R' || len(line) > 2 && line[0] == '#' && line[1] == letter && text.IsBlank(line[2])
}

// hasPrefixFold is strings.HasPrefix, in either case.
func hasPrefixFold[S string | []byte](s S, prefix string) bool {
	return len(s) >= len(prefix) && strings.EqualFold(string(s[:len(prefix)]), prefix)
}
