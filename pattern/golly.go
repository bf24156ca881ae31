package pattern

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/format/text"
	"github.com/life-torus/life-torus/rule"
)

// ParseRule reads a rule as Golly spells it, where a suffix gives the board:
// ":T80,25" is a torus and ":P80" a square plane. Without one the board is
// infinite. For any other rule or board, the error wraps errors.ErrUnsupported.
func ParseRule(spelling string) (rule.Rule, board.Board, error) {
	return new(source).parseRule(spelling)
}

// parseRule is ParseRule, but lets pass what the caller is going to replace.
func (s *source) parseRule(spelling string) (rule.Rule, board.Board, error) {
	name, suffix, _ := strings.Cut(spelling, ":")
	var r rule.Rule
	var err error
	if strings.TrimSpace(name) != "" || spelling == "" {
		if r, err = rule.Parse(name); err != nil && s.opts.Rule == nil {
			return rule.Rule{}, board.Board{}, err
		}
	}
	b, err := parseSuffix(strings.TrimSpace(suffix))
	if err != nil && (s.opts.Board == nil || !errors.Is(err, errors.ErrUnsupported)) {
		return rule.Rule{}, board.Board{}, err
	}
	return r, b, nil
}

// parseSuffix reads what follows a rule's colon. With the error for an
// unsupported board comes a plane of its size, if it has one.
func parseSuffix(suffix string) (board.Board, error) {
	if suffix == "" {
		return board.Board{}, nil
	}
	across, down, oblong := strings.Cut(suffix[1:], ",")
	if !oblong {
		down = across
	}
	width, plainWidth := parseSide(across)
	height, plainHeight := parseSide(down)
	b := board.Board{Kind: board.Plane, Width: width, Height: height}
	if width == 0 || height == 0 {
		b = board.Board{}
	}
	if err := b.Validate(); err != nil {
		return board.Board{}, err
	}
	var what string
	switch letter := strings.ToUpper(suffix[:1]); {
	case letter == "K":
		what = "a Klein bottle"
	case letter == "C":
		what = "a cross-surface"
	case letter == "S":
		what = "a sphere"
	case letter != "T" && letter != "P":
		what = "of no known kind"
	case !b.Bounded():
		what = "a side is 0, which means endless"
	case !plainWidth || !plainHeight:
		what = "its edges are shifted or twisted"
	case letter == "T":
		b.Kind = board.Torus
	}
	if what != "" {
		return b, unsupported("board %s (%s): only a torus (:Tw,h) and a plane (:Pw,h) run", text.Quote([]byte(":"+suffix)), what)
	}
	return b, nil
}

// parseSide returns the number that starts side, and whether nothing follows it.
func parseSide(side string) (n int64, plain bool) {
	side = strings.TrimSpace(side)
	rest := strings.TrimLeft(side, "0123456789")
	n, _ = strconv.ParseInt(side[:len(side)-len(rest)], 10, 64) // 0 if absent, and past the limit if huge
	return n, rest == ""
}

// ruleWithSuffix is the inverse of ParseRule.
func ruleWithSuffix(p *Pattern) string {
	switch p.Board.Kind {
	case board.Torus:
		return fmt.Sprintf("%s:T%d,%d", p.Rule, p.Board.Width, p.Board.Height)
	case board.Plane:
		return fmt.Sprintf("%s:P%d,%d", p.Rule, p.Board.Width, p.Board.Height)
	}
	return p.Rule.String()
}

// gollyOrigin returns what RLE and Macrocell files call our cell (0,0): Golly
// centres a bounded board.
func gollyOrigin(b board.Board) (x, y int64) { return -(b.Width / 2), -(b.Height / 2) }

// unsupported returns an error that wraps errors.ErrUnsupported, and reads
// "unsupported " and then the message.
func unsupported(format string, args ...any) error {
	return unsupportedError(fmt.Sprintf(format, args...))
}

type unsupportedError string

func (e unsupportedError) Error() string { return "unsupported " + string(e) }

func (unsupportedError) Unwrap() error { return errors.ErrUnsupported }
