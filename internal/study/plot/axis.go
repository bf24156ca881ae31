package plot

import (
	"math"
	"slices"
	"strconv"
	"strings"

	gonum "gonum.org/v1/plot"
)

// fitAxis gives a a range and ticks for values, of which there is at least one.
func fitAxis(a *gonum.Axis, values []float64, log, whole bool) {
	low, high := slices.Min(values), slices.Max(values)
	if log {
		margin := max(math.Pow(high/low, 0.04), 1.01)
		a.Scale = gonum.LogScale{}
		a.Min, a.Max = low/margin, high*margin
		a.Tick.Marker = gonum.ConstantTicks(logTicks(a.Min, a.Max, whole))
		return
	}
	margin := (high - low) * 0.04
	if margin <= high*1e-12 {
		margin = high * 0.1
	}
	if high == 0 {
		margin = 1
	}
	a.Min, a.Max = max(min(low, 0), low-margin), high+margin
	a.Tick.Marker = gonum.ConstantTicks(linearTicks(a.Min, a.Max, whole))
}

// linearTicks returns up to eight ticks at a round spacing.
func linearTicks(low, high float64, whole bool) (ticks []gonum.Tick) {
	least := (high - low) / 8
	step := math.Pow(10, math.Floor(math.Log10(least)))
	for _, factor := range []float64{1, 2, 5, 10} {
		if step*factor >= least {
			step *= factor
			break
		}
	}
	if whole {
		step = max(step, 1)
	}
	for i := range 10 {
		if x := (math.Ceil(low/step) + float64(i)) * step; x <= high {
			ticks = append(ticks, tick(x))
		}
	}
	return ticks
}

// logTicks labels powers of ten, and 2 and 5 times them if there is room.
func logTicks(low, high float64, whole bool) (ticks []gonum.Tick) {
	decades := math.Log10(high / low)
	if decades < 1 {
		return linearTicks(low, high, whole)
	}
	every := int(decades/8) + 1
	for power := int(math.Floor(math.Log10(low))); math.Pow10(power) <= high; power++ {
		for digit := 1; digit < 10; digit++ {
			switch x := float64(digit) * math.Pow10(power); {
			case x < low || x > high:
			case digit == 1 && power%every == 0, decades < 3.2 && (digit == 2 || digit == 5):
				ticks = append(ticks, tick(x))
			case digit == 1 || every == 1:
				ticks = append(ticks, gonum.Tick{Value: x})
			}
		}
	}
	return ticks
}

// tick labels x without the noise of binary fractions, as 0.3, 20000 or 2e6.
func tick(x float64) gonum.Tick {
	short := strconv.FormatFloat(x, 'e', 13, 64)
	rounded, _ := strconv.ParseFloat(short, 64)
	if size := math.Abs(rounded); size == 0 || (size >= 1e-5 && size < 1e6) {
		return gonum.Tick{Value: x, Label: spell(rounded)}
	}
	digits, exponent, _ := strings.Cut(strconv.FormatFloat(rounded, 'e', -1, 64), "e")
	power, _ := strconv.Atoi(exponent)
	return gonum.Tick{Value: x, Label: digits + "e" + strconv.Itoa(power)}
}

// ticksAt returns a tick at each distinct value, such as sizes that double, or
// nil if they would crowd a.
func ticksAt(a *gonum.Axis, values []float64) (ticks []gonum.Tick) {
	values = slices.Compact(slices.Sorted(slices.Values(values)))
	for i, x := range values {
		if i > 0 && a.Norm(x)-a.Norm(values[i-1]) < 0.08 {
			return nil
		}
		ticks = append(ticks, tick(x))
	}
	return ticks
}
