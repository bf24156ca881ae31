// Package asm builds a function for AVX-512, AVX2 or NEON from one description,
// and gives it as text for Go's assembler or as machine code.
//
//	describe        a Function's methods append instructions on virtual registers
//	                (vector.go, lanes.go, scalar.go, loop.go)
//	Allocate        drops what is unused, spills what does not fit, and chooses
//	                registers (live.go, spill.go, allocate.go)
//	Text or Encode  look each instruction up in a table (amd64.go, arm64.go)
//
// A function takes one argument, a pointer to a struct called its job.
package asm

import "slices"

// ISA is an instruction set.
type ISA uint8

// The instruction sets.
const (
	NEON ISA = iota
	AVX2
	AVX512
)

func (isa ISA) String() string { return [...]string{"NEON", "AVX2", "AVX512"}[isa] }

// class is a kind of operand.
type class uint8

const (
	vector class = iota + 1 // a vector register
	scalar                  // a general register
	slot                    // a spilled vector: in memory, but allocated as registers are
	memory
	immediate
)

// register is a virtual register: an index into Function.classes. 0 is none.
type register int32

// Value is an operand: a virtual register, a number, or the memory at
// base + index*scale + offset.
type Value struct {
	class      class
	scale      uint8
	field      uint8    // if not 0, the offset of Function.fields[field] counts too
	reg, index register // reg is a memory operand's base
	offset     int64    // or an immediate's number
}

func number[N int | int64 | uint8](n N) Value { return Value{class: immediate, offset: int64(n)} }

// InMemory reports whether v is not in a register.
func (v Value) InMemory() bool { return v.class == memory || v.class == slot }

// effect is what an instruction does to its last operand.
type effect uint8

const (
	reads effect = iota
	writes
	updates // both
)

// instruction has its operands in the order of Go's assembler: the destination is last.
type instruction struct {
	op       op
	effect   effect
	label    label // that it jumps to, or marks
	operands []Value
}

// result returns the register that in changes, or 0.
func (in *instruction) result() register {
	if last := len(in.operands) - 1; in.effect != reads && in.operands[last].class != memory {
		return in.operands[last].reg
	}
	return 0
}

// inputs returns the operands whose registers in reads.
func (in *instruction) inputs() []Value {
	if in.effect == writes && in.result() != 0 {
		return in.operands[:len(in.operands)-1]
	}
	return in.operands
}

func (in *instruction) isCopy() bool { return in.op == copyVector || in.op == copyScalar }

// Function collects instructions for one instruction set.
type Function struct {
	ISA   ISA
	Width int // bytes in a vector

	job     Value
	fields  []string // of the job, as they are used
	code    []instruction
	classes []class
	labels  label
	numbers []int // the machine's register for each virtual one, once allocated
}

// New returns the function whose instructions describe appends.
func New(isa ISA, describe func(f *Function)) *Function {
	f := &Function{ISA: isa, Width: 16 << isa, fields: []string{""}, classes: []class{0}}
	f.job = f.compute(scalar, loadJob)
	describe(f)
	if isa != NEON {
		f.emit(zeroUpper, reads)
	}
	f.emit(ret, reads)
	return f
}

func (f *Function) fresh(c class) Value {
	f.classes = append(f.classes, c)
	return Value{class: c, reg: register(len(f.classes) - 1)}
}

// compute emits an instruction whose last operand is a new register, which it returns.
func (f *Function) compute(c class, o op, inputs ...Value) Value {
	result := f.fresh(c)
	f.emit(o, writes, append(slices.Clip(inputs), result)...)
	return result
}

// emit appends an instruction, after loading the inputs that it cannot read from memory.
func (f *Function) emit(o op, e effect, operands ...Value) {
	if o.commutes() && f.ISA != NEON && operands[1].InMemory() {
		operands[0], operands[1] = operands[1], operands[0]
	}
	roles := f.spelling(o).roles
	for i, v := range operands {
		if v.InMemory() && !takesMemory(roles[i]) {
			operands[i] = f.Load(v)
		}
	}
	f.code = append(f.code, instruction{op: o, effect: e, operands: operands})
}

// Assign copies a scalar to a scalar, or a vector from anywhere to anywhere.
func (f *Function) Assign(to, from Value) {
	switch {
	case to.class == scalar:
		f.emit(copyScalar, writes, from, to)
	case to.InMemory():
		f.emit(storeVector, writes, from, to)
	case from.InMemory():
		f.emit(loadVector, writes, from, to)
	default:
		f.emit(copyVector, writes, from, to)
	}
}

// Clone returns a copy of a register that can be changed on its own.
func (f *Function) Clone(v Value) Value {
	c := f.fresh(v.class)
	f.Assign(c, v)
	return c
}
