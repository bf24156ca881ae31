package plot

import (
	"errors"
	"math"
	"strconv"
	"strings"

	"github.com/life-torus/life-torus/internal/format/text"
)

// parser reads a number in a file with that separator. Spreadsheets write 1,234
// and 1.234 for either a fraction or thousands, and the kind of column mostly
// tells which.
type parser func(field string, separator rune) (float64, error)

// maxValue is far above any population, and keeps squares of values finite.
const maxValue = 1e100

var errAmbiguous = errors.New(
	"that could be thousands or a fraction; save the file without thousands separators, and with decimal points",
)

func missing(field string) bool {
	if field != "" && text.IsDigit(field[0]) {
		return false
	}
	switch strings.ToLower(field) {
	case "", "na", "n/a", "#n/a", "nan", "null", "none":
		return true
	}
	return false
}

// count parses a whole number.
func count(field string, separator rune) (float64, error) {
	if n, err := strconv.ParseUint(field, 10, 64); err == nil {
		return float64(n), nil
	}
	if digits, mark, ok := ungroup(field); ok {
		if mark == '.' && separator != ';' && strings.Count(field, ".") == 1 && strings.HasSuffix(field, ".000") {
			return 0, errAmbiguous
		}
		field = digits
	}
	x, err := decimal(field)
	if err == nil && x != math.Floor(x) {
		return 0, errors.New("want a whole number")
	}
	return x, err
}

// share parses a number from 0 to 1.
func share(field string, _ rune) (float64, error) {
	if percent, ok := strings.CutSuffix(field, "%"); ok {
		field = strings.TrimSpace(percent) + "e-2"
	}
	x, err := decimal(field)
	if err == nil && x > 1 {
		return 0, errors.New("want a number from 0 to 1")
	}
	return x, err
}

// amount parses any number from 0 up.
func amount(field string, separator rune) (float64, error) {
	if _, mark, ok := ungroup(field); ok && mark == ',' && separator != ';' {
		return 0, errAmbiguous
	}
	return decimal(field)
}

// largeAmount is amount where thousands are common, as they are of milliseconds.
func largeAmount(field string, separator rune) (float64, error) {
	if _, mark, ok := ungroup(field); ok && mark == '.' && separator == ';' {
		return 0, errAmbiguous
	}
	return amount(field, separator)
}

// decimal parses a number with a decimal point or comma, and perhaps the other
// one between its thousands.
func decimal(field string) (float64, error) {
	if point := strings.LastIndexAny(field, ".,"); point > 1 || point >= 0 && field[point] == ',' {
		whole := field[:point]
		if digits, mark, ok := ungroup(whole); ok && mark != rune(field[point]) {
			whole = digits
		}
		field = whole + "." + field[point+1:]
	}
	x, err := strconv.ParseFloat(field, 64)
	switch {
	case err != nil || math.IsNaN(x) || strings.ContainsAny(field, "xX"):
		return 0, errors.New("want a number")
	case x < 0 || x > maxValue || (x > 0 && x < 1/maxValue):
		return 0, errors.New("want 0, or a number from 1e-100 to 1e100")
	}
	return max(x, 0), nil // max turns -0 into 0
}

// ungroup returns the digits of a number such as 1,234,567, and the mark between them.
func ungroup(field string) (digits string, mark rune, ok bool) {
	first := strings.IndexAny(field, ",.' \u00a0\u202f\u2019")
	if first < 1 || first > 3 || field[0] == '0' {
		return "", 0, false
	}
	mark = []rune(field[first:])[0]
	groups := strings.Split(field, string(mark))
	for i, group := range groups {
		if (i > 0 && len(group) != 3) || strings.Trim(group, "0123456789") != "" {
			return "", 0, false
		}
	}
	return strings.Join(groups, ""), mark, true
}
