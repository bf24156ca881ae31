package pool

import "time"

// Sizer shrinks a team while other processes have some of its CPUs. A worker that
// has to share one holds up its neighbours for longer than its work is worth. The
// zero value has seen no such thing.
type Sizer struct {
	elapsed, displaced time.Duration // since the last decision
	size               int           // until the time to try a whole team again; 0 for any
	until              time.Time
	rest               time.Duration // the latest such wait
}

const (
	evidence    = 8 * time.Millisecond // a few of the system's time slices
	firstRest   = 200 * time.Millisecond
	longestRest = 3 * time.Second
)

// Size returns how many of most workers should run now.
func (s *Sizer) Size(most int) int {
	if s.size == 0 {
		return most
	}
	return s.sizeAt(time.Now(), most)
}

func (s *Sizer) sizeAt(now time.Time, most int) int {
	if now.After(s.until) {
		return most
	}
	return min(most, s.size)
}

// Observe learns from a team's latest Run, which took that long.
func (s *Sizer) Observe(t *Team, elapsed time.Duration) {
	var displaced time.Duration
	for i := range t.waiters {
		displaced += t.waiters[i].displaced
	}
	s.observe(time.Now(), t.Size(), elapsed, displaced)
}

func (s *Sizer) observe(now time.Time, workers int, elapsed, displaced time.Duration) {
	s.elapsed += elapsed
	s.displaced += displaced
	if s.elapsed < evidence {
		return
	}
	const noise = 6 // less displacement than one part in this many
	switch {
	case s.displaced > s.elapsed/noise:
		s.size = max(1, workers-1-int(s.displaced/s.elapsed))
		s.rest = min(max(firstRest, 2*s.rest), longestRest)
		s.until = now.Add(s.rest)
	case now.After(s.until):
		s.size, s.rest = 0, 0
	}
	s.elapsed, s.displaced = 0, 0
}
