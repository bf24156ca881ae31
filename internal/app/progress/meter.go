package progress

import "time"

// Meter measures how fast a count has grown lately. The speed of a Life run
// changes by orders of magnitude as a soup settles or a cache warms up, so the
// average since the start would mislead. The zero value is ready to use.
type Meter struct {
	// Window is how far back to look. 0 means ten seconds.
	Window time.Duration

	// Only changes are kept, so a count that moves in rare jumps has a steady rate.
	changes []sample
}

type sample struct {
	at    time.Time
	count int64
}

// Observe records the count at a moment.
func (m *Meter) Observe(now time.Time, count int64) {
	if n := len(m.changes); n > 0 && m.changes[n-1].count == count {
		return
	}
	window := m.Window
	if window == 0 {
		window = 10 * time.Second
	}
	m.changes = append(m.changes, sample{now, count})
	for len(m.changes) > 2 && now.Sub(m.changes[1].at) >= window {
		m.changes = m.changes[1:]
	}
}

// Rate returns the growth per second: 0 before any, and falling once the count stalls.
func (m *Meter) Rate(now time.Time) float64 {
	if len(m.changes) < 2 {
		return 0
	}
	first, last := m.changes[0], m.changes[len(m.changes)-1]
	span := max(last.at.Sub(first.at), now.Sub(last.at))
	if span <= 0 || last.count < first.count {
		return 0
	}
	return float64(last.count-first.count) / span.Seconds()
}
