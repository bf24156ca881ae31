package ensemble

import (
	"errors"
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"github.com/life-torus/life-torus/internal/format/flagval"
)

// ParseProbabilities parses one number from 0 to 1, or the range FROM:TO:STEP, which includes
// TO if a step lands on it. Steps are added as decimals, so that 0.1:0.3:0.1
// gives the very numbers that 0.1, 0.2 and 0.3 do.
func ParseProbabilities(text string) ([]float64, error) {
	fields := strings.Split(text, ":")
	if len(fields) == 1 {
		value, err := flagval.Density(text)
		return []float64{value}, err
	}
	if len(fields) != 3 {
		return nil, errors.New("a range is FROM:TO:STEP, such as 0.1:0.9:0.1")
	}
	var parts [3]*big.Rat
	for i, name := range [...]string{"start", "end", "step"} {
		value, err := flagval.Density(strings.TrimSpace(fields[i]))
		if err != nil {
			return nil, fmt.Errorf("the range's %s: %w", name, err)
		}
		parts[i], _ = new(big.Rat).SetString(formatFloat(value))
	}
	from, to, step := parts[0], parts[1], parts[2]
	span := new(big.Rat).Sub(to, from)
	switch {
	case span.Sign() < 0:
		return nil, errors.New("the range ends before it starts; it is FROM:TO:STEP")
	case step.Sign() == 0:
		return nil, errors.New("the range's step must be above 0")
	case span.Sign() > 0 && step.Cmp(span) > 0:
		return nil, errors.New("the range's step is longer than the range; it is FROM:TO:STEP")
	case span.Quo(span, step).Cmp(big.NewRat(maxCombinations, 1)) >= 0:
		return nil, fmt.Errorf("the range has more than %d values", maxCombinations)
	}
	var values []float64
	for ; from.Cmp(to) <= 0; from.Add(from, step) {
		value, _ := from.Float64()
		values = append(values, value)
	}
	return values, nil
}

// ParseShard parses I/N.
func ParseShard(text string) (Shard, error) {
	i, n, _ := strings.Cut(text, "/")
	index, indexErr := flagval.Count(i)
	count, countErr := flagval.Positive(n)
	if indexErr != nil || countErr != nil {
		return Shard{}, errors.New("want I/N, such as 0/8 for the first of eight")
	}
	if index >= count {
		return Shard{}, fmt.Errorf("shards count from 0, so the last of %d is %d/%[1]d", count, count-1)
	}
	return Shard{index, count}, nil
}

// formatFloat returns the shortest decimal that reads back as x.
func formatFloat(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }
