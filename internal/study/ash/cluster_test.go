package ash

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/life-torus/life-torus/internal/cells/shape"
)

// floodFill returns the clusters of cells by comparing every pair.
func floodFill(cells shape.Shape, distance int64) (all []shape.Shape) {
	for left := slices.Clone(cells); len(left) > 0; {
		cluster := []shape.Cell{left[0]}
		left = left[1:]
		for i := 0; i < len(cluster); i++ {
			a := cluster[i]
			left = slices.DeleteFunc(left, func(b shape.Cell) bool {
				near := max(a.X-b.X, b.X-a.X, a.Y-b.Y, b.Y-a.Y) <= distance
				if near {
					cluster = append(cluster, b)
				}
				return near
			})
		}
		all = append(all, shape.Sorted(cluster))
	}
	return all
}

func TestClustersAreThoseOfAFloodFill(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var c clusters
	for round := range 400 {
		apart := []int64{0, 25, 1 << 32, 1 << 60}[round%4]
		coordinate := func() int64 { return random.Int64N(24) - apart*random.Int64N(2) }
		cells := make(shape.Shape, random.IntN(200))
		for i := range cells {
			cells[i] = shape.Cell{X: coordinate(), Y: coordinate()}
		}
		cells = shape.Sorted(cells)
		for distance := int64(1); distance <= contact; distance++ {
			c.link(cells, distance)
			require.Equal(t, floodFill(cells, distance), slices.Collect(c.of(cells)), "round %d", round)
		}
	}
}
