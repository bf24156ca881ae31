package player

import (
	"errors"
	"fmt"
	"strings"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/format/flagval"
	"github.com/life-torus/life-torus/pattern"
)

// Command is something for the player to do between steps. One that fails has
// changed no cell. Those that change cells are in edit.go.
type Command interface{ apply(p *Player) error }

// The commands that move through time.
type (
	// Play sets the board running.
	Play struct{}
	// Pause stops a play or a seek.
	Pause struct{}
	// Toggle plays if paused, and otherwise pauses.
	Toggle struct{}
	// Step advances one generation, and pauses.
	Step struct{}
	// Back returns to the generation before, and pauses.
	Back struct{}
	// Restart returns to the first generation, as it was last edited.
	Restart struct{}
	// Seek sets off for a generation.
	Seek struct {
		Generation int64
		Relative   bool // it counts from the present one, and may be negative
	}
	// Undo takes back the last change, and returns to when it was made.
	Undo struct{}
	// Redo makes again the last change that was undone, or left behind by going back.
	Redo struct{}
)

// The commands that set the speed.
type (
	// Speed asks for 2^Speed generations a second, from 0 to FullSpeed.
	Speed int
	// Faster doubles the speed.
	Faster struct{}
	// Slower halves the speed that is achieved, so that it leaves full speed at once.
	Slower struct{}
)

// Inspect is called with the present generation, which it must not keep. The
// board stands still meanwhile.
type Inspect func(view *pattern.Pattern) error

func (Play) apply(p *Player) error {
	p.pause()
	p.mode = Playing
	return nil
}

func (Pause) apply(p *Player) error {
	p.pause()
	return nil
}

func (Toggle) apply(p *Player) error {
	if p.mode == Paused {
		return Play{}.apply(p)
	}
	return Pause{}.apply(p)
}

func (Step) apply(p *Player) error {
	if p.returning {
		return Seek{Generation: 1, Relative: true}.apply(p)
	}
	p.pause()
	return p.history.step(p.ctx, 1)
}

func (Back) apply(p *Player) error { return Seek{Generation: -1, Relative: true}.apply(p) }

func (Restart) apply(p *Player) error {
	return Seek{Generation: p.history.firstGeneration(p.here())}.apply(p)
}

// ParseSeek reads a generation such as 5206, 1e9 or 2^40, or a distance such as +100 or -5.
func ParseSeek(text string) (Seek, error) {
	text = strings.TrimSpace(text)
	number, later := strings.CutPrefix(text, "+")
	earlier := false
	if !later {
		number, earlier = strings.CutPrefix(number, "-")
	}
	// Generations are shown with commas, so people will type them.
	n, err := flagval.Count(strings.ReplaceAll(strings.TrimSpace(number), ",", "_"))
	if err != nil {
		return Seek{}, fmt.Errorf("%.40s: %w", text, err)
	}
	if earlier {
		n = -n
	}
	return Seek{Generation: n, Relative: later || earlier}, nil
}

func (s Seek) apply(p *Player) error {
	here, generation := p.here(), s.Generation
	if s.Relative {
		generation += here.generation
	}
	if first := p.history.firstGeneration(here); generation < first {
		return fmt.Errorf("this pattern starts at generation %d", first)
	}
	if generation >= board.Limit {
		return fmt.Errorf("%w: generations stay below 2^62", board.ErrRange)
	}
	return p.travel(p.history.momentAt(here, generation))
}

func (Undo) apply(p *Player) error {
	goal, ok := p.history.beforeLastChange(p.here())
	if !ok {
		return errors.New("there is nothing to undo")
	}
	p.revision.Add(1)
	return p.travel(goal)
}

func (Redo) apply(p *Player) error {
	goal, ok := p.history.afterNextChange(p.here())
	if !ok {
		return errors.New("there is nothing to redo")
	}
	p.revision.Add(1)
	return p.travel(goal)
}

func (s Speed) apply(p *Player) error {
	p.pace.set(s)
	return nil
}

func (Faster) apply(p *Player) error { return (p.pace.speed + 1).apply(p) }

func (Slower) apply(p *Player) error { return p.pace.slower().apply(p) }

func (look Inspect) apply(p *Player) error { return look(p.history.world.View()) }
