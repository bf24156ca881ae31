package player

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/big"
	"time"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/census"
	"github.com/life-torus/life-torus/internal/cells/cellset"
	"github.com/life-torus/life-torus/internal/cells/shape"
	"github.com/life-torus/life-torus/internal/rules/automaton"
	"github.com/life-torus/life-torus/internal/study/ash"
	"github.com/life-torus/life-torus/pattern"
)

// Ship is something that moves by (DX,DY) every Period generations.
type Ship struct {
	Name           string // or else its speed
	Generation     int64
	Box            board.Rect // at Generation. Moved along, it holds every phase.
	Period, DX, DY int64
}

// Centre returns the middle of s at its Generation.
func (s Ship) Centre() Cell {
	return Cell{s.Box.MinX + (s.Box.Width()-1)/2, s.Box.MinY + (s.Box.Height()-1)/2}
}

// Travel returns how far s moves from one generation to another, rounded down.
func (s Ship) Travel(from, to int64) (dx, dy *big.Int) {
	along := func(distance int64) *big.Int {
		n := big.NewInt(to - from)
		return n.Mul(n, big.NewInt(distance)).Div(n, big.NewInt(s.Period))
	}
	return along(s.DX), along(s.DY)
}

// isOn reports whether p has any live cell where s should be.
func (s Ship) isOn(p *pattern.Pattern) bool {
	dx, dy := s.Travel(s.Generation, p.Generation)
	across, down := Wraps(p.Board)
	whole := p.Board.Rect()
	if !across && !inRange(s.Centre().X, dx, whole.MinX, whole.MaxX) ||
		!down && !inRange(s.Centre().Y, dy, whole.MinY, whole.MaxY) {
		return false
	}
	x := Slide(s.Centre().X, dx, whole.MinX, whole.MaxX, across)
	y := Slide(s.Centre().Y, dy, whole.MinY, whole.MaxY, down)
	reach := min(max(s.Box.Width(), s.Box.Height())/2+1, board.Limit/2)
	return moreThan(0, p, around(Cell{x, y}, reach, p.Board))
}

// inRange reports whether a coordinate, once moved, is from low to before high.
func inRange(from int64, by *big.Int, low, high int64) bool {
	to := new(big.Int).Add(big.NewInt(from), by)
	return to.IsInt64() && low <= to.Int64() && to.Int64() < high
}

// around returns the square within reach of a cell, but at most a lap to each side on an
// axis that wraps.
func around(c Cell, reach int64, b board.Board) board.Rect {
	across, down := Wraps(b)
	dx, dy := reach, reach
	if across {
		dx = min(reach, b.Width)
	}
	if down {
		dy = min(reach, b.Height)
	}
	return board.Rect{MinX: c.X - dx, MinY: c.Y - dy, MaxX: c.X + dx + 1, MaxY: c.Y + dy + 1}
}

// How hard FindShip tries.
const (
	mostShipCells = 200_000
	firstReach    = 16     // of the search around a cell, which then grows
	shipMargin    = 64     // around that, so that no ship is cut
	wholeCells    = 20_000 // the most that are tried as one ship
	wholeAge      = 512    // generations
	shipPatience  = time.Second
)

var (
	shipLimits = ash.Limits{Period: 256, Radius: 16, Effort: 1 << 22}

	errNoShip  = errors.New("there is no ship here to follow")
	errCrowded = errors.New("there is too much here to search for a ship; zoom in on one")
)

// FindShip returns the ship or puffer that the cells in r are, or else the ship among them that
// is nearest a cell. r may reach past an edge that wraps.
func (p *Player) FindShip(ctx context.Context, r board.Rect, near Cell) (Ship, error) {
	var seen *pattern.Pattern
	var b board.Board
	err := p.Do(ctx, Glance(func(view View) (err error) {
		if view.Pattern, err = livePart(view.Pattern); err != nil {
			return err
		}
		b = view.Board
		reach := around(near, board.Limit/2, b)
		r = r.Intersect(reach)
		wider := cellset.Grown(r, shipMargin).Intersect(reach)
		if r.Empty() {
			return errNoShip
		}
		if moreThan(mostShipCells, view.Pattern, wider) {
			return errCrowded
		}
		seen, err = lift(view.Pattern, wider)
		return err
	}))
	if err != nil {
		return Ship{}, err
	}
	ship, found := nearestShip(ctx, seen, r, near)
	// The gliders of a rake, or inside a large ship, are not what is meant.
	if whole, moves := wholeShip(ctx, seen, r); moves && (!found || !ship.movesLike(whole)) {
		ship, found = whole, true
	}
	if !found {
		return Ship{}, errNoShip
	}
	// It may have been found on a repeat of the board.
	centre := ship.Centre()
	onBoard, _ := settle(board.Cell(centre.X, centre.Y).Bounds(), b)
	ship.Box = cellset.Moved(ship.Box, onBoard.MinX-centre.X, onBoard.MinY-centre.Y)
	return ship, nil
}

// livePart returns p without its marks, or an error if its rule has no ships that can be found.
func livePart(p *pattern.Pattern) (*pattern.Pattern, error) {
	live := *p
	if cellset.IsMarked(p.Rule) {
		live.Cells = cellset.Live(p.Cells)
		live.Rule = p.Rule.Base()
	}
	return &live, automaton.RequirePlain(live.Rule, "following a ship")
}

func (s Ship) movesLike(t Ship) bool { return s.Period == t.Period && s.DX == t.DX && s.DY == t.DY }

// wholeShip reports whether all of p's cells in r are one ship or puffer.
func wholeShip(ctx context.Context, p *pattern.Pattern, r board.Rect) (Ship, bool) {
	whole, err := p.Crop(r)
	if err != nil || moreThan(wholeCells, whole, r) {
		return Ship{}, false
	}
	ctx, cancel := context.WithTimeout(ctx, shipPatience)
	defer cancel()
	id, err := census.Identify(ctx, whole, census.Options{Generations: wholeAge})
	if err != nil || id.Kind != census.Puffer && id.Kind != census.Spaceship {
		return Ship{}, false
	}
	return Ship{
		Name: cmp.Or(id.Name, id.Speed+" "+string(id.Kind)), Generation: p.Generation, Box: whole.Cells.Bounds(),
		Period: id.Period, DX: id.DX, DY: id.DY,
	}, true
}

// nearestShip splits ever more of p around a cell into objects, until one in r moves.
// So chaos far away does not use up the effort.
func nearestShip(ctx context.Context, p *pattern.Pattern, r board.Rect, near Cell) (Ship, bool) {
	splitter := ash.NewSplitter(p.Rule)
	late := p.Generation % splitter.Stepper().Beat() // a splitter takes even generations
	for reach := int64(firstReach); ctx.Err() == nil; reach *= 2 {
		focus := around(near, reach, board.Board{}).Intersect(r)
		cells := shape.Of(p.Cells, cellset.Grown(focus, shipMargin))
		if late != 0 {
			cells = splitter.Stepper().Step(nil, cells, p.Generation)
		}
		groups, _ := splitter.Sift(cells, focus, shipLimits)
		if object, found := nearestMover(splitter, groups, focus, near); found {
			return shipOf(ctx, object, p, p.Generation+late), true
		}
		if focus == r || reach > board.Limit/4 {
			break
		}
	}
	return Ship{}, false
}

func nearestMover(splitter *ash.Splitter, groups []ash.Group, focus board.Rect, near Cell) (best ash.Group, found bool) {
	least := math.Inf(1)
	for _, g := range groups {
		if !g.Moves() {
			continue
		}
		for _, object := range splitter.Objects(g.Form) {
			object.Place.X += g.Place.X
			object.Place.Y += g.Place.Y
			centre := Ship{Box: object.Box()}.Centre()
			distance := math.Hypot(float64(centre.X-near.X), float64(centre.Y-near.Y))
			if distance < least && !object.Box().Intersect(focus).Empty() {
				least, best, found = distance, object, true
			}
		}
	}
	return best, found
}

func shipOf(ctx context.Context, object ash.Group, p *pattern.Pattern, generation int64) Ship {
	ship := Ship{
		Name: "ship", Generation: generation, Box: object.Box(),
		Period: object.Period, DX: object.DX, DY: object.DY,
	}
	alone := &pattern.Pattern{Cells: object.Phases[0].Cells(), Rule: p.Rule}
	if id, err := census.Identify(ctx, alone, census.Options{}); err == nil {
		ship.Name = cmp.Or(id.Name, id.Speed+" spaceship")
	}
	return ship
}

// moreThan reports whether r holds more than n live cells, without counting them all.
func moreThan(n int, p *pattern.Pattern, r board.Rect) bool {
	for _, l := range lapsOf(r, p.Board) {
		for range board.Points(p.Cells, l.onBoard) {
			if n == 0 {
				return true
			}
			n--
		}
	}
	return false
}
