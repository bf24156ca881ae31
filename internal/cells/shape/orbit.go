package shape

import "iter"

// Orbit says that a shape comes again every Period generations, moved by (DX,DY).
type Orbit struct{ Period, DX, DY int64 }

// Moves reports whether o is a spaceship's.
func (o Orbit) Moves() bool { return o.DX != 0 || o.DY != 0 }

// Generations yields s, which is of that generation, and all that follow it, each
// with its number. A shape is valid until the next is yielded.
func (st *Stepper) Generations(s Shape, generation int64) iter.Seq2[int64, Shape] {
	return func(yield func(int64, Shape) bool) {
		room := 2*len(s) + 16
		now, spare := append(make(Shape, 0, room), s...), make(Shape, 0, room)
		for g := generation; yield(g, now); g++ {
			now, spare = st.Step(spare[:0], now, g), now
		}
	}
}

// Orbit steps s, which is of that generation, until it comes again cell for cell.
// It gives up, with the zero Orbit, once s cannot, or once it has spent more than
// effort: the sum of the populations that it has stepped.
func (st *Stepper) Orbit(s Shape, generation, effort int64) (orbit Orbit, spent int64) {
	beat := st.Beat()
	var mark Shape // of the last age that was a power of two: Brent's way to find a cycle
	for g, now := range st.Generations(s, generation) {
		spent += int64(len(now))
		age := g - generation
		if age == 0 || age%beat != 0 {
			continue
		}
		if dx, dy, same := s.Offset(now); same {
			return Orbit{age, dx, dy}, spent
		}
		if _, _, cycles := mark.Offset(now); cycles || spent > effort {
			break
		}
		if age&(age-1) == 0 {
			mark = append(mark[:0], now...)
		}
	}
	return Orbit{}, spent
}
