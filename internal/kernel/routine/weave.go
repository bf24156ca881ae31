package routine

import "github.com/life-torus/life-torus/internal/kernel/asm"

// The routines that interleave a strip's row, and undo it. See kernel.Weave.

// eachRun loops over Weave.runs. body gets the vector of Woven, the first of the
// two vectors of Plain that hold each of its halves, and shifts by the bit where
// they start and by 64 less that.
func (f builder) eachRun(gather bool, body func(woven value, plain [2]value, first, second func(value) value)) {
	runs, woven, plain, half := f.ArgAddress("runs"), f.ArgAddress("Woven"), f.ArgAddress("Plain"), f.Arg("half")
	counts := func(i int) value { return f.Broadcast(f.LoadScalar(asm.At(runs).Plus(8 * i))) }
	first, second := f.LeftShifter, f.RightShifter
	if gather {
		first, second = second, first
	}
	f.Loop(f.Constant(32), 1, nil, func() {
		low := f.Clone(plain)
		f.AdvanceBy(low, f.LoadScalar(asm.At(runs)), 1)
		body(asm.At(woven), [2]value{asm.At(low), f.Indexed(low, half, 1)}, first(counts(1)), second(counts(2)))
		f.Advance(runs, 24)
		f.Advance(woven, f.Width)
	})
}

func (f builder) cutRuns() {
	lowHalf := f.Splat(1<<32 - 1)
	f.eachRun(true, func(woven value, plain [2]value, first, second func(value) value) {
		var runs [2]value
		for i, m := range plain {
			runs[i] = f.Or(first(m), second(m.Plus(f.Width)))
		}
		f.Store(f.OrAnd(f.ShiftLeft(runs[1], 32), runs[0], lowHalf), woven)
	})
}

func (f builder) joinRuns() {
	lowHalf := f.Splat(1<<32 - 1)
	f.eachRun(false, func(woven value, plain [2]value, first, second func(value) value) {
		both := f.Load(woven)
		for i, run := range []value{f.And(both, lowHalf), f.ShiftRight(both, 32)} {
			next := plain[i].Plus(f.Width)
			f.Store(f.Or(first(run), plain[i]), plain[i])
			f.Store(f.Or(second(run), next), next)
		}
	})
}

func (f builder) transposeRuns() {
	// pass does the swaps at some distances, on groups of vectors that fit in registers.
	pass := func(groups, groupStep int, distances ...int) {
		woven, nearest := f.ArgAddress("Woven"), distances[len(distances)-1]
		masks := map[int]value{}
		for _, d := range distances {
			masks[d] = f.Splat(^uint64(0) / (1<<d + 1))
		}
		f.Loop(f.Constant(int64(groups)), 1, nil, func() {
			v := make([]value, 32/groups)
			for i := range v {
				v[i] = f.Load(asm.At(woven).Plus(i * nearest * f.Width))
			}
			for _, d := range distances {
				for i := range v {
					if j := i + d/nearest; i&(d/nearest) == 0 {
						differ := f.And(f.Xor(f.ShiftRight(v[i], d), v[j]), masks[d])
						v[i], v[j] = f.Xor(v[i], f.ShiftLeft(differ, d)), f.Xor(v[j], differ)
					}
				}
			}
			for i := range v {
				f.Store(v[i], asm.At(woven).Plus(i*nearest*f.Width))
			}
			f.Advance(woven, groupStep*f.Width)
		})
	}
	pass(8, 1, 16, 8)
	pass(4, 8, 4, 2, 1)
}
