package progress

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"
)

// status is a job at one moment.
type status struct {
	Options
	done    int64
	rate    float64
	elapsed time.Duration
}

// line is the form for logs, with exact counts.
func (s status) line() string {
	count := strconv.FormatInt(s.done, 10)
	if s.Total > 0 {
		count += fmt.Sprintf("/%d %s (%d%%)", s.Total, s.Unit, s.percent())
	} else {
		count += " " + s.Unit
	}
	line := join(", ", count, s.speed(), clock(s.elapsed.Seconds())+" elapsed", s.left())
	return join(": ", s.Label, line)
}

// bar is the form for terminals. It is exactly width columns wide, and so covers the one before.
func (s status) bar(width int) string {
	const least, most = 10, 40              // columns of the gauge
	const usualFigures, punctuation = 48, 5 // columns beside it
	count := Short(float64(s.done))
	timing := clock(s.elapsed.Seconds()) + " elapsed"
	percent := ""
	if s.Total > 0 {
		count += "/" + Short(float64(s.Total))
		timing = cmp.Or(s.left(), timing)
		percent = fmt.Sprintf("%3d%%", s.percent())
	}
	count += " " + s.Unit
	figures := join("  ", percent, count, s.speed(), timing)
	line := join("  ", s.Label, figures)
	// The figures' room is rounded up, so that the gauge does not twitch as their digits come and go.
	room := min(most, width-utf8.RuneCountInString(s.Label)-max(len(figures), usualFigures)-punctuation)
	switch {
	case s.Total > 0 && room >= least:
		filled := int(s.fraction() * float64(room))
		line = join(" ", s.Label, "["+strings.Repeat("#", filled)+strings.Repeat("-", room-filled)+"]", figures)
	case s.Total > 0 && utf8.RuneCountInString(line) > width:
		line = join("  ", percent, s.speed(), timing)
	}
	return fmt.Sprintf("%-*.*s", width, width, line)
}

func (s status) fraction() float64 { return min(max(float64(s.done)/float64(s.Total), 0), 1) }

func (s status) percent() int {
	if s.done >= s.Total {
		return 100
	}
	return min(max(int(float64(s.done)*100/float64(s.Total)), 0), 99)
}

func (s status) speed() string {
	if s.rate == 0 {
		return ""
	}
	return Short(s.rate) + " " + s.Unit + "/s"
}

func (s status) left() string {
	if s.Total <= s.done || s.rate == 0 {
		return ""
	}
	return clock(float64(s.Total-s.done)/s.rate) + " left"
}

func join(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(p string) bool { return p == "" }), separator)
}

// Short spells x to three figures, as in "0.25", "950", "12.3k" and "4.1M".
func Short(x float64) string {
	for _, prefix := range [...]string{"", "k", "M", "G", "T", "P", "E"} {
		if x < 999.5 {
			return strconv.FormatFloat(x, 'g', 3, 64) + prefix
		}
		x /= 1000
	}
	return strconv.FormatFloat(x*1e21, 'g', 3, 64)
}

// clock spells a time in its two largest units. It takes seconds because an
// estimate may be far beyond the 292 years of a time.Duration.
func clock(seconds float64) string {
	const minute, hour, day, year = 60, 3600, 86400, 365.25 * 86400
	if seconds >= 2*year {
		return Short(seconds/year) + " years"
	}
	switch s := int64(seconds + 0.5); {
	case s < minute:
		return fmt.Sprintf("%ds", s)
	case s < hour:
		return fmt.Sprintf("%dm%02ds", s/minute, s%minute)
	case s < day:
		return fmt.Sprintf("%dh%02dm", s/hour, s%hour/minute)
	default:
		return fmt.Sprintf("%dd%02dh", s/day, s%day/hour)
	}
}
