package flagval

import (
	"errors"
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/series"
)

// maxWorkers bounds -j: far above any machine's CPUs, far below what would
// exhaust its memory.
const maxWorkers = 1 << 14

var (
	errNotWhole = errors.New("want a whole number such as 1000, 1e6 or 2^20")
	errNegative = errors.New("it cannot be negative")
	errTooLarge = errors.New("it must be below 2^62")
)

// Count parses a whole number from 0 to below 2^62: 1000000, 1_000_000, 1e6,
// 2.5e6 or 2^20. It is exact; nothing passes through floating point.
func Count(text string) (int64, error) {
	n, err := whole(text)
	if err != nil {
		return 0, err
	}
	if !n.IsInt64() || n.Int64() >= board.Limit {
		return 0, errTooLarge
	}
	return n.Int64(), nil
}

// Positive is Count without 0.
func Positive(text string) (int64, error) {
	n, err := Count(text)
	if errors.Is(err, errNegative) || (err == nil && n == 0) {
		return 0, errors.New("it must be at least 1")
	}
	return n, err
}

// Between returns a parser of counts from least to most.
func Between(least, most int) func(string) (int, error) {
	return func(text string) (int, error) {
		n, err := Count(text)
		if err != nil || n < int64(least) || n > int64(most) {
			return 0, fmt.Errorf("want a whole number from %d to %d", least, most)
		}
		return int(n), nil
	}
}

// Every parses the generations between rows or frames: a count, or "log".
func Every(text string) (series.Every, error) {
	if strings.EqualFold(text, "log") {
		return series.Logarithmic, nil
	}
	k, err := Positive(text)
	if err != nil {
		return 0, errors.New("want log, or a number of generations from 1 to below 2^62")
	}
	return series.Every(k), nil
}

// Workers parses a number of workers.
func Workers(text string) (int, error) { return Between(1, maxWorkers)(text) }

// Seed parses a whole number below 2^64, spelled as for Count.
func Seed(text string) (uint64, error) {
	n, err := whole(text)
	if err != nil || !n.IsUint64() {
		return 0, errors.New("want a whole number from 0 to 2^64-1")
	}
	return n.Uint64(), nil
}

// Density parses a share of the cells, or a probability.
func Density(text string) (float64, error) {
	p, err := strconv.ParseFloat(text, 64)
	if err != nil || !(p >= 0 && p <= 1) {
		return 0, errors.New("want a number from 0 to 1, such as 0.35")
	}
	return max(p, 0), nil // max turns -0 into 0
}

// whole parses a whole number that is not negative. Powers that are far past
// 2^64 are refused without being worked out.
func whole(text string) (*big.Int, error) {
	const maxPower = 128
	text = strings.TrimPrefix(text, "+")
	if len(text) > 1 && text[0] == '-' && isDigits(text[1:2]) {
		return nil, errNegative
	}
	factor, base, power := text, "10", "0"
	if b, p, ok := strings.Cut(text, "^"); ok {
		factor, base, power = "1", b, p
	} else if f, p, ok := strings.Cut(strings.ToLower(text), "e"); ok {
		factor, power = f, strings.TrimPrefix(p, "+")
	}
	n, ok := decimal(factor)
	if !ok || !isDigits(base) || !isDigits(power) {
		return nil, errNotWhole
	}
	b, baseErr := strconv.ParseInt(base, 10, 64)
	p, powerErr := strconv.ParseInt(power, 10, 64)
	if baseErr != nil || powerErr != nil || p > maxPower {
		return nil, errTooLarge
	}
	n.Mul(n, new(big.Rat).SetInt(new(big.Int).Exp(big.NewInt(b), big.NewInt(p), nil)))
	if !n.IsInt() {
		return nil, errNotWhole
	}
	return n.Num(), nil
}

// decimal parses digits with an optional fraction, and underscores between them.
func decimal(text string) (*big.Rat, bool) {
	digits, fraction, pointed := strings.Cut(text, ".")
	for group := range strings.SplitSeq(digits, "_") {
		if !isDigits(group) {
			return nil, false
		}
	}
	if pointed && !isDigits(fraction) {
		return nil, false
	}
	return new(big.Rat).SetString(strings.ReplaceAll(digits, "_", "") + "." + fraction + "0")
}

func isDigits(text string) bool {
	return text != "" && strings.Trim(text, "0123456789") == ""
}
