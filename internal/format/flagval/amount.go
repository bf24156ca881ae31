package flagval

import (
	"errors"
	"math"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
)

// Memory parses a number of bytes: 512MiB, 2GB, 1.5G. A bare K, M, G or T is a
// power of 1024, as it is to Slurm and Docker.
func Memory(text string) (int64, error) {
	if last := len(text) - 1; last > 0 && strings.ContainsAny(text[last:], "kmgtKMGT") {
		text += "iB"
	}
	// humanize drops commas, which would read the German 1,5G as 15G.
	bytes, err := humanize.ParseBytes(text)
	if err != nil || bytes == 0 || bytes > math.MaxInt64 || strings.Contains(text, ",") {
		return 0, errors.New("want an amount of memory such as 512MiB or 4GB")
	}
	return int64(bytes), nil
}

// Duration parses a positive length of time: 90s, 1h30m, 2d or 2d12h.
func Duration(text string) (time.Duration, error) {
	const day, century = 24 * time.Hour, 36500 * 24 * time.Hour
	errBad := errors.New("want a length of time with its unit, such as 90s, 10m, 1h30m or 2d")
	var days time.Duration
	if count, rest, ok := strings.Cut(text, "d"); ok {
		hours, err := time.ParseDuration(count + "h")
		if _, plain := decimal(count); err != nil || !plain || hours > century/24 {
			return 0, errBad
		}
		days = hours * (day / time.Hour)
		text = "0s" + rest
	}
	d, err := time.ParseDuration(text)
	if err != nil || d > century || days+d <= 0 {
		return 0, errBad
	}
	return days + d, nil
}
