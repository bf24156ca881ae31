package asm

import "slices"

// A vector that is spilled is stored to a slot when it is made, and read from there
// at each use. On amd64 most such reads are part of another instruction.

const slots = 256

// SlotBytes is the most scratch that a function needs.
const SlotBytes = slots * 64

// spill moves vectors to slots until no more than limit are live at once.
func (f *Function) spill(limit int) {
	// The registers that spilling makes last for an instruction, and are left alone.
	candidates := register(len(f.classes))
	for {
		moved := f.chooseSpills(limit, candidates)
		if moved == nil {
			return
		}
		code := f.code
		f.code = make([]instruction, 0, len(code)*5/4)
		for _, in := range code {
			f.emitSpilled(in, moved)
		}
	}
}

// chooseSpills returns a slot for some of the registers below candidates, or nil if
// none needs one. It takes those that are used least for the time that they live.
func (f *Function) chooseSpills(limit int, candidates register) (moved []Value) {
	times := f.frequencies()
	uses, lives := make([]float64, len(f.classes)), make([]float64, len(f.classes))
	var crowds [][]register
	var crowd []register
	f.walkLive(func(i int, live *registerSet) {
		for _, v := range f.code[i].operands {
			uses[v.reg] += float64(times[i])
		}
		crowd = crowd[:0]
		for _, r := range live.members {
			if f.classes[r] == vector {
				lives[r] += float64(times[i])
				crowd = append(crowd, r)
			}
		}
		if len(crowd) > limit {
			crowds = append(crowds, slices.Clone(crowd))
		}
	})
	registers := len(f.classes)
	isMoved := func(r register) bool { return moved != nil && moved[r].class == slot }
	for _, crowd := range crowds {
		for crowd = slices.DeleteFunc(crowd, isMoved); len(crowd) > limit; crowd = slices.DeleteFunc(crowd, isMoved) {
			var best register
			for _, r := range crowd {
				if r < candidates && (best == 0 || uses[r]*lives[best] < uses[best]*lives[r]) {
					best = r
				}
			}
			if best == 0 {
				break
			}
			if moved == nil {
				moved = make([]Value, registers)
			}
			moved[best] = f.fresh(slot)
		}
	}
	return moved
}

// emitSpilled emits in again, with slots in place of the registers that have moved.
func (f *Function) emitSpilled(in instruction, moved []Value) {
	touched := false
	for i, v := range in.operands {
		if v.class == vector && moved[v.reg].class == slot {
			in.operands[i] = moved[v.reg]
			touched = true
		}
	}
	// What has just been stored is still in its register, and slow to read back.
	if previous := f.code[max(0, len(f.code)-1):]; touched && previous[0].op == storeVector {
		stored, place := previous[0].operands[0], previous[0].operands[1]
		for i, v := range in.inputs() {
			if v.class == slot && v == place {
				in.operands[i] = stored
			}
		}
	}
	last := len(in.operands) - 1
	switch {
	case !touched:
		f.code = append(f.code, in)
	case in.op == copyVector || in.op == loadVector || in.op == storeVector:
		f.Assign(in.operands[1], in.operands[0])
	case in.operands[last].class == slot:
		inputs := in.operands[:last]
		f.Assign(in.operands[last], f.compute(vector, in.op, inputs...))
	default:
		f.emit(in.op, in.effect, in.operands...)
	}
}
