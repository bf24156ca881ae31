package routine

import "github.com/life-torus/life-torus/internal/kernel/asm"

// The routines that step a small torus in each lane. See kernel.Strip.

// stepStrip walks down a strip.
func (f builder) stepStrip(start stepper) {
	const hashTurn, hashDown, hashUp = 23, 29, 13 // as in kernel.MixRows
	constant := func(field string) value { return f.Load(asm.At(f.ArgAddress(field))) }
	left, cells, right, to := f.Arg("Left"), f.Arg("Cells"), f.Arg("Right"), f.Arg("To")
	fromLeft, fromRight := f.RightShifter(constant("LeftEdge")), f.LeftShifter(constant("Edge"))
	keep := constant("Keep")
	read := func(down int) row {
		offset := down * f.Width
		cell := f.Load(asm.At(cells).Plus(offset))
		west := f.Or(f.ShiftLeft(cell, 1), fromLeft(asm.At(left).Plus(offset)))
		east := f.Or(f.ShiftRight(cell, 1), fromRight(asm.At(right).Plus(offset)))
		return f.summedRow(west, cell, east)
	}
	column := start(read(0), read(1))
	hash := f.Load(asm.At(f.Arg("Hash")))
	f.Loop(f.Arg("Rows"), 2, append(column.carried, &hash), func() {
		for y := 1; y <= 2; y++ {
			next := f.And(column.feed(read(y+1)), keep)
			f.Store(next, asm.At(to).Plus(y*f.Width))
			if y == 1 {
				next = f.RotateLeft(next, hashTurn)
			}
			hash = f.Add(hash, next)
		}
		hash = f.Xor(hash, f.ShiftRight(hash, hashDown))
		hash = f.Add(hash, f.ShiftLeft(hash, hashUp))
		for _, p := range []value{left, cells, right, to} {
			f.Advance(p, 2*f.Width)
		}
	})
	f.Store(hash, asm.At(f.Arg("Hash")))
	f.wrapStrip()
}

// wrapStrip copies the rows that wrap around.
func (f builder) wrapStrip() {
	top := f.Arg("To")
	last := f.Clone(top)
	f.AdvanceBy(last, f.Times(f.Arg("Rows"), f.Width), 1)
	f.Store(f.Load(asm.At(last)), asm.At(top))
	for y := 1; y <= 2; y++ {
		f.Store(f.Load(asm.At(top).Plus(y*f.Width)), asm.At(last).Plus(y*f.Width))
	}
}
