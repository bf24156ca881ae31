package player

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/big"
	"slices"
	"time"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/census"
	"github.com/life-torus/life-torus/pattern"
)

// Ship is something that moves by (DX,DY) every Period generations.
type Ship struct {
	Name           string // or else its speed
	Generation     int64
	Centre         Cell // at Generation
	Period, DX, DY int64
}

// Travel returns how far s has moved from its Generation to another, rounded down.
func (s Ship) Travel(generation int64) (dx, dy *big.Int) {
	along := func(distance int64) *big.Int {
		n := big.NewInt(generation - s.Generation)
		return n.Mul(n, big.NewInt(distance)).Div(n, big.NewInt(s.Period))
	}
	return along(s.DX), along(s.DY)
}

// How hard FindShip tries.
const (
	mostShipCells = 200_000
	mostClusters  = 2000
	wholeAge      = 512 // generations to run all the cells for
	clusterAge    = 32  // and each cluster of them
	shipPatience  = 3 * time.Second
)

var errNoShip = errors.New("there is no ship here to follow")

// FindShip returns the ship or puffer that the cells in r are, or else the ship
// among them that is nearest a cell.
func (p *Player) FindShip(ctx context.Context, r board.Rect, near Cell) (Ship, error) {
	var seen *pattern.Pattern
	err := p.Do(ctx, Inspect(func(view *pattern.Pattern) (err error) {
		if moreThan(mostShipCells, view.Cells, r) {
			return errors.New("there is too much here to search for a ship; zoom in on one")
		}
		seen, err = Lift(view, r)
		return err
	}))
	if err != nil {
		return Ship{}, err
	}
	ctx, cancel := context.WithTimeout(ctx, shipPatience)
	defer cancel()
	return nearestShip(ctx, seen, near)
}

func nearestShip(ctx context.Context, seen *pattern.Pattern, near Cell) (Ship, error) {
	candidates := clusters(seen.Cells, near)
	if len(candidates) <= mostClusters {
		id, err := census.Identify(ctx, seen, census.Options{Generations: wholeAge})
		if err == nil && (id.DX != 0 || id.DY != 0) {
			return shipOf(seen, id), nil
		}
	}
	for _, cells := range candidates[:min(len(candidates), mostClusters)] {
		part := *seen
		part.Cells = cells
		id, err := census.Identify(ctx, &part, census.Options{Generations: clusterAge})
		if err == nil && id.Kind == census.Spaceship {
			return shipOf(&part, id), nil
		}
		if ctx.Err() != nil {
			break
		}
	}
	return Ship{}, errNoShip
}

func shipOf(p *pattern.Pattern, id *census.Identity) Ship {
	return Ship{
		Name: cmp.Or(id.Name, id.Speed+" ship"), Generation: p.Generation, Centre: centreOf(p.Cells),
		Period: id.Period, DX: id.DX, DY: id.DY,
	}
}

func centreOf(cells board.Cells) Cell {
	r := cells.Bounds()
	return Cell{r.MinX + r.Width()/2, r.MinY + r.Height()/2}
}

// moreThan reports whether r holds more than n live cells, without counting them all.
func moreThan(n int, cells board.Cells, r board.Rect) bool {
	for range board.Points(cells, r.Intersect(board.Everywhere())) {
		if n--; n < 0 {
			return true
		}
	}
	return false
}

// clusters groups the cells that are close enough to share a neighbour, and returns
// the groups in order of their distance from near.
func clusters(cells board.Cells, near Cell) []board.Cells {
	const reach = 2
	var all []Cell
	left := map[Cell]bool{}
	for x, y := range board.Points(cells, board.Everywhere()) {
		all = append(all, Cell{x, y})
		left[Cell{x, y}] = true
	}
	distance := func(c Cell) float64 { return math.Hypot(float64(c.X-near.X), float64(c.Y-near.Y)) }
	slices.SortStableFunc(all, func(a, b Cell) int { return cmp.Compare(distance(a), distance(b)) })

	var parts []board.Cells
	for _, seed := range all {
		var words []board.Word
		for pending := []Cell{seed}; len(pending) > 0; {
			c := pending[len(pending)-1]
			pending = pending[:len(pending)-1]
			if !left[c] {
				continue
			}
			delete(left, c)
			words = append(words, board.Cell(c.X, c.Y))
			for y := c.Y - reach; y <= c.Y+reach; y++ {
				for x := c.X - reach; x <= c.X+reach; x++ {
					pending = append(pending, Cell{x, y})
				}
			}
		}
		if words != nil {
			parts = append(parts, board.NewList(words))
		}
	}
	return parts
}
