package repeat_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/engines/repeat"
	"github.com/life-torus/life-torus/internal/testkit/reference"
)

func TestLooksGetRarerAsSoonAsTheyGetSlower(t *testing.T) {
	const generations, generationSeconds, slowLookSeconds = 200_000, 1e-6, 1e-3
	for slowFrom := int64(20_000); slowFrom < generations; slowFrom += 25_000 {
		var now, lookSeconds, looking float64
		watch := repeat.NewWatch(board.Board{}, 0, func() float64 {
			now += lookSeconds
			return now
		})
		for g := watch.ToLook(0); g < generations; g += watch.ToLook(g) {
			if g >= slowFrom {
				lookSeconds = slowLookSeconds
			}
			looking += lookSeconds
			moving := reference.Set{{X: g}: true}.Cells()
			watch.Look(repeat.Sight{
				Board: repeat.Board{Cells: moving, Generation: g},
				Left:  generations - g, Cost: generationSeconds, Room: 1 << 20,
			})
		}
		assert.Less(t, looking, generations*generationSeconds/10, "slow from generation %d", slowFrom)
	}
}
