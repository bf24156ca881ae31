package asm

import "slices"

// registerSet can be listed, added to and taken from in constant time for each member.
type registerSet struct {
	members []register
	places  []int32 // of each register in members, counted from 1
}

func (s *registerSet) has(r register) bool { return s.places[r] != 0 }

func (s *registerSet) add(r register) {
	if r != 0 && !s.has(r) {
		s.members = append(s.members, r)
		s.places[r] = int32(len(s.members))
	}
}

func (s *registerSet) remove(r register) {
	if place := s.places[r]; place != 0 {
		last := s.members[len(s.members)-1]
		s.members[place-1] = last
		s.members = s.members[:len(s.members)-1]
		s.places[last] = place
		s.places[r] = 0
	}
}

func (s *registerSet) clear() {
	for _, r := range s.members {
		s.places[r] = 0
	}
	s.members = s.members[:0]
}

// walkLive visits the instructions from last to first, each with the registers whose
// values are needed after it.
func (f *Function) walkLive(visit func(i int, live *registerSet)) {
	live := &registerSet{places: make([]int32, len(f.classes))}
	atLabel := make([][]register, f.labels+1)
	pass := func(visit func(int, *registerSet)) (changed bool) {
		live.clear()
		for i := len(f.code) - 1; i >= 0; i-- {
			in := &f.code[i]
			switch {
			case in.op == mark && len(live.members) > len(atLabel[in.label]): // it can only grow
				atLabel[in.label] = slices.Clone(live.members)
				changed = true
			case in.op == jump:
				live.clear()
			}
			for _, r := range atLabel[in.label] {
				live.add(r)
			}
			visit(i, live)
			if f.unused(in, live) {
				continue
			}
			live.remove(in.result())
			for _, v := range in.inputs() {
				live.add(v.reg)
				live.add(v.index)
			}
		}
		return changed
	}
	for changed := true; changed; {
		changed = pass(func(int, *registerSet) {})
	}
	pass(visit)
}

// unused reports whether in makes a vector that nothing reads.
func (f *Function) unused(in *instruction, live *registerSet) bool {
	result := in.result()
	return f.classes[result] == vector && !live.has(result)
}

// dropUnused lets a description work out whatever might be needed.
func (f *Function) dropUnused() {
	var kept []instruction
	f.walkLive(func(i int, live *registerSet) {
		if !f.unused(&f.code[i], live) {
			kept = append(kept, f.code[i])
		}
	})
	slices.Reverse(kept)
	f.code = kept
}

// chooseOverwritten turns each threeInputs into a copy of one input and an
// instruction that overwrites the copy. If that input is needed no more, the two
// can share a register and the copy vanishes.
func (f *Function) chooseOverwritten() {
	chosen := make([]int, len(f.code))
	f.walkLive(func(i int, live *registerSet) {
		if in := &f.code[i]; in.op == threeInputs {
			inputs := in.operands[1:4]
			chosen[i] = slices.IndexFunc(inputs, func(v Value) bool { return v.class == vector && !live.has(v.reg) })
			if chosen[i] < 0 { // a load is as good as a copy
				chosen[i] = max(0, slices.IndexFunc(inputs, Value.InMemory))
			}
		}
	})
	code := f.code
	f.code = make([]instruction, 0, len(code))
	for i, in := range code {
		if in.op == threeInputs {
			f.overwrite([3]Value(in.operands[1:]), chosen[i], uint8(in.operands[0].offset), in.operands[4])
		} else {
			f.code = append(f.code, in)
		}
	}
}

func (f *Function) overwrite(inputs [3]Value, chosen int, table uint8, result Value) {
	f.Assign(result, inputs[chosen])
	if f.ISA == NEON { // where the table is always that of Choose
		mask, b, a := inputs[0], inputs[1], inputs[2]
		others := [...][2]Value{{b, a}, {mask, a}, {mask, b}}[chosen]
		f.emit([...]op{selectBits, insertIfSet, insertIfClear}[chosen], updates, others[0], others[1], result)
		return
	}
	// Any order of inputs will do, with the table permuted to match.
	second, third := (chosen+1)%3, (chosen+2)%3
	if inputs[second].InMemory() {
		second, third = third, second
	}
	var permuted uint8
	for i := range 8 {
		original := i>>2&1<<(2-chosen) | i>>1&1<<(2-second) | i&1<<(2-third)
		permuted |= table >> original & 1 << i
	}
	f.emit(ternary, updates, number(permuted), inputs[third], inputs[second], result)
}
