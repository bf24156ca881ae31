package hashlife

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// restingShare simulates a helper that runs and loses its CPU by turns.
func restingShare(runs, loses time.Duration) float64 {
	const length, step = 20 * time.Second, 50 * time.Microsecond
	start := time.Unix(0, 0)
	c := contention{lastSeen: start}
	var rested, running time.Duration
	for now := start; now.Sub(start) < length; now = now.Add(step) {
		running += step
		if running >= runs {
			running = 0
			now = now.Add(loses)
		}
		rest := c.look(now)
		rested += rest
		now = now.Add(rest)
		c.lastSeen = now
	}
	return rested.Seconds() / length.Seconds()
}

func TestAHelperRestsOnlyOnABusyMachine(t *testing.T) {
	require.Zero(t, restingShare(50*time.Millisecond, 3*time.Millisecond))
	require.Less(t, restingShare(2*time.Second, 100*time.Millisecond), 0.02)
	require.Greater(t, restingShare(3*time.Millisecond, 3*time.Millisecond), 0.9)
}
