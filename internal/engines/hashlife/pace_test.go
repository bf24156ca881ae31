package hashlife

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestALeapThatIsGivenUpIsCutToFit(t *testing.T) {
	const power = 40
	plain := tally{all: 1e6}
	for name, c := range map[string]struct {
		reached float64
		work    tally
		want    int
	}{
		"hopeless":        {1. / (1 << 30), plain, 9},
		"an eighth done":  {1. / 8, plain, 36},
		"nearly done":     {0.7, plain, power},
		"mostly overhead": {0.01, tally{all: 1e6, overhead: 6e5}, power},
		"hardly begun":    {1e-9, tally{all: 10}, power},
	} {
		p := pace{power: power, reached: c.reached}
		p.gaveUp(power, time.Second, time.Second, c.work)
		require.Equal(t, c.want, p.power, name)
	}
}

func TestALeapThatIsAlwaysNearlyDoneIsCutAllTheSame(t *testing.T) {
	p := pace{power: longestLeap, reached: 0.99}
	for range 6 {
		p.gaveUp(p.power, time.Second, time.Second, tally{all: 1e6})
	}
	require.Zero(t, p.power)
}
