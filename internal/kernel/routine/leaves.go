package routine

import "github.com/life-torus/life-torus/internal/kernel/asm"

// HashLife's base case. kernel.Leaves says what it does, and the plain Go beside
// that has the same steps under the same names.

// leafRow is the bytes from a word of a lane to its next.
const leafRow = 64

// The masks of a leaf's word.
const (
	evenRows = 0x0000ffff0000ffff
	lowHalf  = 0x00000000ffffffff
)

// stepLeaves does as many lanes at a time as a vector has.
func (f builder) stepLeaves(steppers ...stepper) {
	in, out, folded := f.ArgAddress("In"), f.ArgAddress("Out"), f.ArgAddress("Folded")
	f.Loop(f.Arg("Count"), f.Width/8, nil, func() {
		f.foldLeaves(in, folded)
		rows := f.Arg("Generations")
		f.Advance(rows, 7)
		f.eachGeneration(steppers, func(start stepper) {
			f.stepFolded(start, f.Clone(folded), f.Clone(rows))
			f.Advance(rows, -1)
		})
		f.unfoldLeaves(folded, out)
		for _, p := range []value{in, out, folded} {
			f.Advance(p, f.Width)
		}
	})
}

func (f builder) foldLeaves(in, folded value) {
	byRows, byHalves := f.Blender(evenRows), f.Blender(lowHalf)
	widen := func(p value) [2]value {
		west, east := f.Load(asm.At(p)), f.Load(asm.At(p).Plus(4*leafRow))
		return [2]value{byRows(west, f.ShiftLeft(east, 16)), byRows(f.ShiftRight(west, 16), east)}
	}
	north, south, to := f.Clone(in), f.Clone(in), f.Clone(folded)
	f.Advance(north, 3*leafRow)
	f.Advance(south, 8*leafRow)
	f.Loop(f.Constant(4), 1, nil, func() {
		s, n := widen(south), widen(north)
		for i := range 2 {
			f.Store(f.Or(f.ShiftRight(s[i], 32), f.ShiftLeft(n[1-i], 32)), asm.At(to).Plus((i+3)*leafRow))
			f.Store(byHalves(s[i], n[1-i]), asm.At(to).Plus((i+1)*leafRow))
		}
		f.Advance(north, -leafRow)
		f.Advance(south, leafRow)
		f.Advance(to, 4*leafRow)
	})
}

// stepFolded advances the rows from the fold outward, two at a time.
func (f builder) stepFolded(start stepper, p, rows value) {
	across := func(cells value) row { return f.summedRow(f.ShiftLeft(cells, 1), cells, f.ShiftRight(cells, 1)) }
	read := func(y int) row { return across(f.Load(asm.At(p).Plus(y * leafRow))) }
	c := start(across(f.RotateLeft(f.Load(asm.At(p).Plus(leafRow)), 32)), read(1))
	f.Loop(rows, 2, c.carried, func() {
		for y := 1; y <= 2; y++ {
			f.Store(c.feed(read(y+1)), asm.At(p).Plus(y*leafRow))
		}
		f.Advance(p, 2*leafRow)
	})
}

func (f builder) unfoldLeaves(folded, out value) {
	byRows, byHalves := f.Blender(evenRows), f.Blender(lowHalf)
	for word := range 2 {
		var s, n [2]value
		for i := range 2 {
			inner := f.Load(asm.At(folded).Plus((4*word + i + 1) * leafRow))
			outer := f.Load(asm.At(folded).Plus((4*word + i + 3) * leafRow))
			s[i] = byHalves(inner, f.ShiftLeft(outer, 32))
			n[1-i] = byHalves(f.ShiftRight(outer, 32), inner)
		}
		f.Store(byRows(f.ShiftRight(s[0], 8), f.ShiftLeft(s[1], 8)), asm.At(out).Plus((2+word)*leafRow))
		f.Store(byRows(f.ShiftRight(n[0], 8), f.ShiftLeft(n[1], 8)), asm.At(out).Plus((1-word)*leafRow))
	}
}
