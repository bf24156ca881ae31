package progress

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"pgregory.net/rapid"

	"github.com/life-torus/life-torus/internal/testkit/property"
)

func eighty() int { return 80 }

// work counts 100 a second from opts.Start, on synctest's clock, and returns what was written.
func work(t *testing.T, opts Options, width func() int, d time.Duration) string {
	var out bytes.Buffer
	synctest.Test(t, func(*testing.T) {
		b := start(&out, opts, width)
		time.Sleep(5 * time.Millisecond) // never at the same instant as a redraw
		for range d / (10 * time.Millisecond) {
			b.Add(1)
			time.Sleep(10 * time.Millisecond)
		}
		b.Close()
		b.Close()
	})
	return out.String()
}

func TestBarAppearsAfterASecondAndIsErased(t *testing.T) {
	opts := Options{Label: "stepping", Unit: "gen", Total: 400}
	assert.Empty(t, work(t, opts, eighty, 900*time.Millisecond))
	bar := fmt.Sprintf("%-77s", "stepping [####------------]  25%  100/400 gen  100 gen/s  3s left")
	assert.Equal(t, "\r"+bar+"\r"+strings.Repeat(" ", 79)+"\r", work(t, opts, eighty, 1100*time.Millisecond))
}

func TestNoBarWhenQuietOrOffATerminal(t *testing.T) {
	assert.Empty(t, work(t, Options{Total: 400, Quiet: true}, eighty, 3*time.Second))
	assert.Empty(t, work(t, Options{Total: 400}, nil, 3*time.Second))
	assert.Nil(t, terminalWidth(new(bytes.Buffer)))
}

func TestLines(t *testing.T) {
	opts := Options{Label: "stepping", Unit: "gen", Start: 1000, Total: 10000, Lines: 2 * time.Second}
	assert.Equal(t, ""+
		"stepping: 1200/10000 gen (12%), 100 gen/s, 2s elapsed, 1m28s left\n"+
		"stepping: 1400/10000 gen (14%), 100 gen/s, 4s elapsed, 1m26s left\n",
		work(t, opts, nil, 5*time.Second))
}

func TestUnknownTotalByPolling(t *testing.T) {
	opts := Options{Unit: "soups", Poll: func() int64 { return 12345 }}
	assert.Contains(t, work(t, opts, eighty, 1100*time.Millisecond), "\r12.3k soups  12.3k soups/s  1s elapsed ")
}

func TestHideClearsTheLineFirst(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out bytes.Buffer
		b := start(&out, Options{Unit: "gen"}, func() int { return 8 })
		time.Sleep(1100 * time.Millisecond)
		b.Hide(func() { fmt.Fprintln(&out, "note") })
		b.Close()
		assert.Equal(t, "\r0 gen\r       \rnote\n", out.String())
	})
}

func TestBarAlwaysFillsItsWidthExactly(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		s := status{
			Options: Options{Label: "stepping", Unit: "gen", Total: rapid.Int64Min(0).Draw(t, "total")},
			done:    rapid.Int64Min(0).Draw(t, "done"),
			rate:    rapid.Float64Range(0, 1e19).Draw(t, "rate"),
		}
		width := rapid.IntRange(0, 200).Draw(t, "width")
		assert.Len(t, s.bar(width), width)
	})
}

func TestMeterFollowsRecentSpeedAndStalls(t *testing.T) {
	var m Meter
	at := func(s int64) time.Time { return time.Unix(s, 0) }
	for s := range int64(60) {
		m.Observe(at(s), s+max(s-30, 0)*999)
	}
	assert.InDelta(t, 1000, m.Rate(at(59)), 0.01)
	assert.InDelta(t, 100, m.Rate(at(159)), 0.01)
}

func TestSpelling(t *testing.T) {
	for x, want := range map[float64]string{
		0: "0", 0.25: "0.25", 999: "999", 999.6: "1k", 12345: "12.3k",
		4.6e18: "4.6E",
	} {
		assert.Equal(t, want, Short(x))
	}
	for s, want := range map[float64]string{59.7: "1m00s", 3725: "1h02m", 90000: "1d01h", 1e18: "31.7G years"} {
		assert.Equal(t, want, clock(s))
	}
}

// BenchmarkRedraw times what a bar does five times a second, but for the terminal's own work.
func BenchmarkRedraw(b *testing.B) {
	bar := &Bar{out: io.Discard}
	for i := int64(0); b.Loop(); i++ {
		bar.draw(status{Options{Unit: "gen", Total: 1 << 40}, i, 1e5, time.Minute}.bar(80))
	}
}
