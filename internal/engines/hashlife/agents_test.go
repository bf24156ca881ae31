package hashlife

import (
	"fmt"
	"maps"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/engine"
	"github.com/life-torus/life-torus/internal/testkit/enginetest"
	"github.com/life-torus/life-torus/internal/testkit/property"
	"github.com/life-torus/life-torus/internal/testkit/reference"
)

// drawAnts draws a table whose states 0 and 1 are ground. Each higher one is an ant that
// is about to move to one of its neighbours, where the ground decides its next way.
func drawAnts(t *rapid.T) string {
	neighbours := rapid.SampledFrom([]int{4, 8}).Draw(t, "neighbours")
	var text strings.Builder
	fmt.Fprintf(&text, "@RULE Ants\n@TABLE\nn_states:%d\nneighborhood:%s\nsymmetries:none\nvar any={0,1",
		2+neighbours, map[int]string{4: "vonNeumann", 8: "Moore"}[neighbours])
	var anything []string
	for way := range neighbours {
		fmt.Fprintf(&text, ",%d", 2+way)
		anything = append(anything, fmt.Sprint("any", way))
	}
	fmt.Fprintf(&text, "}\nvar %s={any}\n", strings.Join(anything, "={any}\nvar "))
	for way := range neighbours {
		fmt.Fprintf(&text, "%d,%s,%d\n", 2+way, strings.Join(anything, ","), rapid.IntRange(0, 1).Draw(t, "trail"))
		for ground := range 2 {
			row := strings.Replace(strings.Join(anything, ","), anything[way], fmt.Sprint(2+way), 1)
			fmt.Fprintf(&text, "%d,%s,%d\n", ground, row, 2+rapid.IntRange(0, neighbours-1).Draw(t, "turn"))
		}
	}
	return text.String()
}

func TestWalksFollowTheReference(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		spelling, ground, agent := "WireWorld", uint8(3), rapid.Uint8Range(1, 2)
		if rapid.IntRange(0, 3).Draw(t, "ants") > 0 {
			spelling, ground, agent = drawAnts(t), 1, rapid.Uint8Range(2, 5)
		}
		config := engine.Config{Rule: parsed(t, spelling), Workers: rapid.IntRange(1, 2).Draw(t, "workers")}
		// The cells lie around a corner of a block, which is also that of a torus.
		corner := rapid.SampledFrom([]int64{0, -blockSide, 1 << 40}).Draw(t, "corner")
		if rapid.Bool().Draw(t, "torus") {
			config.Board = board.Board{Kind: board.Torus, Width: blockSide, Height: 2 * blockSide}
			corner = 0
		}
		area := board.Rect{MinX: corner, MinY: corner, MaxX: corner + 9, MaxY: corner + 9}
		want := enginetest.Scatter(area, 0.4, rapid.Uint64().Draw(t, "seed")).States()
		for p := range want {
			want[p] = ground
		}
		for range rapid.SampledFrom([]int{1, 1, 2, 5, fewAgents + 1}).Draw(t, "agents") {
			place := rapid.Int64Range(corner, corner+8)
			want[reference.Point{X: place.Draw(t, "x"), Y: place.Draw(t, "y")}] = agent.Draw(t, "agent")
		}
		e := startedOn(t, enginetest.StatesCells(want, config.Rule), config)
		if rapid.Bool().Draw(t, "no cache") {
			e.SetCacheBudget(0)
		}
		e.walker.credit = rapid.SampledFrom([]float64{math.Inf(1), 1, 0}).Draw(t, "credit")
		e.walker.balance = -math.MaxFloat64 // so that the first leap is given up
		enginetest.FollowStates(t, e, want, config, 12, area)
	})
}

// langtonsAnt has states 0 and 1 for the ground, and 2 + 4*ground + heading for the ant.
func langtonsAnt() string {
	text := "@RULE Ant\n@TABLE\nn_states:10\nneighborhood:vonNeumann\nsymmetries:none\n"
	for ground := range 2 {
		for heading := range 4 {
			ant, next := 2+4*ground+heading, (heading+1+2*ground)%4
			text += fmt.Sprintf("%d,n,e,s,w,%d\n", ant, 1-ground)
			for under := range 2 {
				around := []string{"n", "e", "s", "w"}
				around[(next+2)%4] = fmt.Sprint(ant)
				text += fmt.Sprintf("%d,%s,%d\n", under, strings.Join(around, ","), 2+4*under+next)
			}
		}
	}
	const variables = "var n={0,1}\nvar e={0,1}\nvar s={0,1}\nvar w={0,1}\n"
	return strings.Replace(text, "none\n", "none\n"+variables, 1)
}

// The ant is chaotic for about 10,000 generations, and then builds a highway that gains
// 12 cells in every 104.
func TestAnAntWalksThroughChaosAndLeapsAlongItsHighway(t *testing.T) {
	const chaos, periods = 12_000, 1 << 40
	r := parsed(t, langtonsAnt())
	want, ant, heading := reference.States{}, reference.Point{}, 0
	for range chaos {
		heading = (heading + 1 + 2*int(want[ant])) % 4
		want[ant] ^= 1
		ant.X += [...]int64{0, 1, 0, -1}[heading]
		ant.Y += [...]int64{-1, 0, 1, 0}[heading]
	}
	want[ant] = 2 + 4*want[ant] + uint8(heading)
	maps.DeleteFunc(want, func(_ reference.Point, state uint8) bool { return state == 0 })

	e := startedOn(t, enginetest.StatesCells(reference.States{{}: 2}, r), engine.Config{Rule: r})
	enginetest.Advance(t, e, chaos)
	enginetest.RequireStates(t, want, r, e.Cells())
	require.Less(t, e.workers[0].effort, int64(chaos/2))

	enginetest.Advance(t, e, 104*periods)
	require.Equal(t, int64(len(want)+12*periods), e.Cells().Population().Int64())
}

func TestAWalkEndsWhenAgentsMultiply(t *testing.T) {
	const generations = 32
	r, seeds := parsed(t, "B2/SSuper"), reference.Draw(0, 0, "OO", "O.").States()
	e := startedOn(t, enginetest.StatesCells(seeds, r), engine.Config{Rule: r})
	e.walker.credit = math.Inf(1)
	enginetest.Advance(t, e, generations)
	enginetest.RequireStates(t, reference.StepStates(seeds, board.Board{}, r, 0, generations), r, e.Cells())
	require.Zero(t, e.walker.credit)
}
