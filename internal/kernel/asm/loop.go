package asm

import "slices"

// label is a place in the code. 0 is none.
type label int32

func (f *Function) newLabel() label {
	f.labels++
	return f.labels
}

// labelled emits a mark or a jump.
func (f *Function) labelled(o op, l label) { f.code = append(f.code, instruction{op: o, label: l}) }

// Unless emits body so that it is skipped if the scalar v equals n.
func (f *Function) Unless(v Value, n int, body func()) {
	end := f.newLabel()
	f.emit(compare, reads, v, number(n))
	f.labelled(jumpIfEqual, end)
	body()
	f.labelled(mark, end)
}

// Loop emits body so that it runs once, and again while the scalar count, less
// step each time, stays above 0. The values that carried points to keep their
// meaning from one pass to the next: body may replace them with new ones. For one
// in memory, body must advance its pointer until the old operand names the new value.
func (f *Function) Loop(count Value, step int, carried []*Value, body func()) {
	top := f.carry(carried, body)
	f.inPlace(subNumber, count, number(step))
	f.labelled(jumpIfAbove, top)
}

// UnrolledLoop takes step from count and, while that stays above 0, runs the next
// of that many copies of body. In place of the copy that would follow, it runs
// exit. Values that pass from register to register can so come home without a move.
func (f *Function) UnrolledLoop(copies int, count Value, step int, carried []*Value, body, exit func(i int)) {
	exits, states := make([]label, copies), make([][]Value, copies)
	top := f.carry(carried, func() {
		for i := range copies {
			exits[i] = f.newLabel()
			for _, v := range carried {
				states[i] = append(states[i], *v)
			}
			f.inPlace(subNumber, count, number(step))
			f.labelled(jumpUnlessAbove, exits[i])
			body(i)
		}
	})
	f.labelled(jump, top)
	end := f.newLabel()
	for i := range copies {
		f.labelled(mark, exits[i])
		for j, v := range carried {
			*v = states[i][j]
		}
		exit(i)
		if i < copies-1 {
			f.labelled(jump, end)
		}
	}
	f.labelled(mark, end)
}

// carry emits a loop but for its jump, and returns the label to jump to.
func (f *Function) carry(carried []*Value, body func()) (top label) {
	homes := make([]Value, len(carried))
	for i, v := range carried {
		if !v.InMemory() {
			*v = f.Clone(*v)
		}
		homes[i] = *v
	}
	top = f.newLabel()
	f.emit(align, reads)
	f.labelled(mark, top)
	body()
	// A value that moves out of one home into another leaves before any arrives.
	for i, v := range carried {
		if !homes[i].InMemory() && slices.Contains(homes, *v) {
			*v = f.Clone(*v)
		}
	}
	for i, v := range carried {
		if !homes[i].InMemory() {
			f.Assign(homes[i], *v)
		}
		*v = homes[i]
	}
	return top
}

// frequencies guesses how often each instruction runs, from the loops around it.
func (f *Function) frequencies() []int {
	const passes = 8
	times, marks := make([]int, len(f.code)), make([]int, f.labels+1)
	for i, in := range f.code {
		times[i] = 1
		if in.op == mark {
			marks[in.label] = i
		} else if top := marks[in.label]; top != 0 {
			for j := top; j <= i; j++ {
				times[j] *= passes
			}
		}
	}
	return times
}
