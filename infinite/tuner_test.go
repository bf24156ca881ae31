package infinite

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

// Other processes come and go, so that more workers than the free cores are slow.
func TestTheTunerFollowsTheFreeCores(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for most, phases := range map[int][]int{2: {2, 1, 2}, 16: {16, 5, 16, 1}, 64: {2}} {
		var tuner tuner
		tuner.limit(most)
		for _, free := range phases {
			const samples = 4000
			var speed float64
			for range samples {
				share := float64(min(tuner.workers, free)) / float64(max(tuner.workers, free))
				speed += share / samples
				tuner.judge((0.95 + 0.1*random.Float64()) / share)
			}
			require.Greater(t, speed, 0.75, "%d of %d cores free", free, most)
		}
	}
}
