package pattern_test

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/internal/testkit/enginetest"
	"github.com/life-torus/life-torus/internal/testkit/reference"
	"github.com/life-torus/life-torus/pattern"
)

// The published figures. A period is the least, and speeds are in cells a period.
var (
	stillLifes  = map[string]int{"block": 4, "beehive": 6, "loaf": 7, "boat": 5, "tub": 4, "eater": 7}
	oscillators = map[string]int{
		"blinker": 2, "toad": 2, "beacon": 2, "clock": 2, "pulsar": 3, "octagon": 5, "figure-eight": 8,
		"koks-galaxy": 8, "tumbler": 14, "pentadecathlon": 15, "queen-bee-shuttle": 30, "twin-bees-shuttle": 46,
	}
	spaceships = map[string]struct {
		speed  string
		period int
		dx, dy int64
	}{
		"glider": {"c/4 diagonal", 4, 1, 1}, "lwss": {"c/2", 4, 2, 0}, "mwss": {"c/2", 4, 2, 0},
		"hwss": {"c/2", 4, 2, 0}, "weekender": {"2c/7", 7, 0, -2}, "loafer": {"c/7", 7, -1, 0},
		"copperhead": {"c/10", 10, 0, -1},
	}
	guns        = map[string]int{"gosper-gun": 30, "simkin-gun": 120}
	methuselahs = map[string]struct{ lifespan, population int64 }{
		"herschel": {128, 24}, "diehard": {130, 0}, "b-heptomino": {148, 28}, "pi-heptomino": {173, 55},
		"r-pentomino": {1103, 116}, "acorn": {5206, 633}, "rabbits": {17331, 1744}, "lidka": {29055, 1625},
	}
)

// firstReturn returns the generation in which p first has its own shape again, and how far it has moved.
func firstReturn(p *pattern.Pattern) (period int, dx, dy int64) {
	start := reference.Of(p.Cells)
	now := start
	for period := 1; period <= 100; period++ {
		now = reference.Step(now, p.Board, p.Rule, 1)
		r := now.Cells().Bounds()
		if maps.Equal(now, enginetest.Moved(start, r.MinX, r.MinY)) {
			return period, r.MinX, r.MinY
		}
	}
	return 0, 0, 0
}

func TestClassicsDoWhatIsPublished(t *testing.T) {
	for _, c := range pattern.Classics() {
		t.Run(c.Name, func(t *testing.T) {
			p, err := c.Pattern()
			require.NoError(t, err)
			start := reference.Of(p.Cells)
			requireReturn := func(period int, dx, dy int64) {
				gotPeriod, gotX, gotY := firstReturn(p)
				require.Equal(t, []int64{int64(period), dx, dy}, []int64{int64(gotPeriod), gotX, gotY})
			}
			switch name := c.Name; {
			case stillLifes[name] > 0:
				assert.Equal(t, "still life", c.Description)
				assert.Len(t, start, stillLifes[name])
				requireReturn(1, 0, 0)
			case oscillators[name] > 0:
				assert.Equal(t, fmt.Sprint("oscillator, period ", oscillators[name]), c.Description)
				requireReturn(oscillators[name], 0, 0)
			case spaceships[name].period > 0:
				ship := spaceships[name]
				assert.Equal(t, "spaceship, "+ship.speed, c.Description)
				requireReturn(ship.period, ship.dx, ship.dy)
			case guns[name] > 0:
				assert.Equal(t, fmt.Sprint("gun, period ", guns[name]), c.Description)
				later := reference.Step(start, p.Board, p.Rule, 2*guns[name])
				assert.Len(t, later, len(start)+2*5, "two gliders")
				assert.Subset(t, later, start)
			case methuselahs[name].lifespan > 0:
				want := methuselahs[name]
				assert.Contains(t, c.Description, fmt.Sprintf(" %d generations", want.lifespan))
				requireLifespan(t, p, want.lifespan, want.population)
			default:
				require.Equal(t, "replicator", name)
				two := enginetest.Moved(start, -2, -2)
				maps.Copy(two, enginetest.Moved(start, 2, 2))
				assert.Equal(t, two, reference.Step(start, p.Board, p.Rule, 12))
			}
		})
	}
}

// requireLifespan checks that the population alternates from that generation on, and not before.
func requireLifespan(t *testing.T, p *pattern.Pattern, lifespan, population int64) {
	world, err := life.New(p, life.Options{})
	require.NoError(t, err)
	require.NoError(t, world.Step(t.Context(), lifespan-1))
	var populations []int64
	for range 40 {
		populations = append(populations, world.Cells().Population().Int64())
		require.NoError(t, world.Step(t.Context(), 1))
	}
	assert.Equal(t, population, populations[1])
	assert.NotEqual(t, populations[0], populations[2])
	assert.Equal(t, populations[1:38], populations[3:])
}

func TestOpenPrefersAFileToAName(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("block", []byte("3o!"), 0o600))
	require.NoError(t, os.Mkdir("glider", 0o700))
	for input, want := range map[string]reference.Set{
		"block": threeInARow, "glider": smallGlider, "BLINKER": threeInARow,
	} {
		p, format, err := pattern.Open(input, pattern.ReadOptions{})
		require.NoError(t, err)
		assert.Equal(t, pattern.RLE, format)
		enginetest.RequireCells(t, want, p.Cells)
	}

	p, _, err := pattern.Open("blinker", pattern.ReadOptions{Board: new(torusOf(5, 5))})
	require.NoError(t, err)
	enginetest.RequireCells(t, enginetest.Moved(threeInARow, 1, 2), p.Cells)

	_, _, err = pattern.Open("gun", pattern.ReadOptions{})
	assert.ErrorIs(t, err, fs.ErrNotExist)
	assert.ErrorContains(t, err, "gosper-gun or simkin-gun")
	_, _, err = pattern.Open("blinker.rle", pattern.ReadOptions{})
	assert.ErrorIs(t, err, fs.ErrNotExist)
	_, _, err = pattern.Open("blinker", pattern.ReadOptions{Format: pattern.Grid})
	assert.ErrorContains(t, err, "no such file")
}
