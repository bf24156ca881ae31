package ash

import (
	"iter"
	"math"
	"slices"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/cellset"
	"github.com/life-torus/life-torus/internal/cells/shape"
)

// span is the ages from first to last, or none if last is the lesser.
type span struct{ first, last float64 }

var future = span{0, math.Inf(1)}

func (s span) empty() bool { return s.first > s.last }

// touching returns the part of s in which two moving boxes are in contact.
func (s span) touching(a board.Rect, aMoves shape.Orbit, b board.Rect, bMoves shape.Orbit) span {
	a = cellset.Grown(a, contact-1)
	periods := float64(aMoves.Period * bMoves.Period)
	speedX := float64(aMoves.DX*bMoves.Period-bMoves.DX*aMoves.Period) / periods
	speedY := float64(aMoves.DY*bMoves.Period-bMoves.DY*aMoves.Period) / periods
	s = s.between(speedX, b.MinX-a.MaxX, b.MaxX-a.MinX)
	return s.between(speedY, b.MinY-a.MaxY, b.MaxY-a.MinY)
}

// between returns the part of s in which speed times age lies from least to most.
func (s span) between(speed float64, least, most int64) span {
	if speed == 0 {
		if least > 0 || most < 0 {
			return span{1, 0}
		}
		return s
	}
	from, to := float64(least)/speed, float64(most)/speed
	if speed < 0 {
		from, to = to, from
	}
	const rounding = 1e-12
	return span{max(s.first, from-math.Abs(from)*rounding), min(s.last, to+math.Abs(to)*rounding)}
}

func (s span) meeting(a, b Group) span { return s.touching(a.Box(), a.Orbit, b.Box(), b.Orbit) }

// mayTouch reports whether two groups that keep pace, and are not in contact now, may
// be in another phase. Small ones are compared cell by cell.
func mayTouch(a, b Group) bool {
	const maxPairs = 1 << 12
	period := max(a.Period, b.Period)
	if period == 1 {
		return false
	}
	if period%a.Period != 0 || period%b.Period != 0 || period*int64(len(a.Phases[0])*len(b.Phases[0])) > maxPairs {
		return true
	}
	for age := int64(1); age < period; age++ {
		ours, ourX, ourY := a.Phase(age)
		theirs, theirX, theirY := b.Phase(age)
		for _, c := range ours {
			x, y := c.X+ourX-theirX+contact, c.Y+ourY-theirY+contact
			for _, d := range theirs {
				if max(uint64(x-d.X), uint64(y-d.Y)) <= 2*contact {
					return true
				}
			}
		}
	}
	return false
}

// MayMeet reports whether a may ever touch b, which is that many generations older.
func MayMeet(a, b Group, older int64) bool {
	return !future.touching(a.Box(), a.Orbit, b.BoxAt(older), b.Orbit).empty()
}

// Approaches reports whether a moving box is yet to touch g.
func Approaches(box board.Rect, moves shape.Orbit, g Group) bool {
	when := future.touching(box, moves, g.Box(), g.Orbit)
	return !when.empty() && when.first > 0
}

// anyMayMeet reports whether any ship may ever touch a group of another speed.
func anyMayMeet(groups []Group) bool {
	for range future.meetings(groups) {
		return true
	}
	return false
}

// fleet is all the groups that keep pace with one form, and a box around them.
type fleet struct {
	*Form
	box board.Rect
}

func appendFleets(fleets []fleet, groups []Group) []fleet {
	for _, g := range groups {
		i := slices.IndexFunc(fleets, func(f fleet) bool { return f.KeepsPaceWith(g.Form) })
		if i < 0 {
			fleets = append(fleets, fleet{g.Form, g.Box()})
		} else {
			fleets[i].box = fleets[i].box.Union(g.Box())
		}
	}
	return fleets
}

// meetings yields each ship with a group of another speed that it may touch within s.
func (s span) meetings(groups []Group) iter.Seq2[Group, Group] {
	return func(yield func(ship, other Group) bool) {
		fleets := appendFleets(make([]fleet, 0, 8), groups)
		for _, ship := range groups {
			if !ship.Moves() {
				continue
			}
			for _, f := range fleets {
				if ship.KeepsPaceWith(f.Form) || s.touching(ship.Box(), ship.Orbit, f.box, f.Orbit).empty() {
					continue
				}
				for _, other := range groups {
					if f.KeepsPaceWith(other.Form) && !s.meeting(ship, other).empty() && !yield(ship, other) {
						return
					}
				}
			}
		}
	}
}

// LastClash traces groups back as far as a negative age, and returns the last age
// from which they would not step as each does alone, if there is one.
func (sp *Splitter) LastClash(groups []Group, earliest int64) (age int64, found bool) {
	type moment struct {
		ship Group
		age  int64
	}
	company := map[moment][]Group{}
	past := span{float64(earliest), -1}
	for ship, other := range past.meetings(groups) {
		when := past.meeting(ship, other)
		for age := int64(math.Ceil(when.first)); float64(age) <= when.last; age++ {
			company[moment{ship, age}] = append(company[moment{ship, age}], other)
		}
	}
	age = earliest - 1
	for at, others := range company {
		if at.age <= age {
			continue
		}
		together := slices.Concat(others, []Group{at.ship})
		stepped := sp.stepper.Step(nil, After(together, at.age), at.age)
		if !slices.Equal(stepped, After(together, at.age+1)) {
			age = at.age
		}
	}
	return age, age >= earliest
}
