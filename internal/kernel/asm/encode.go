package asm

import (
	"fmt"
	"iter"
	"reflect"
)

const loopAlignment = 32

func (f *Function) scalars() []byte {
	if f.ISA == NEON {
		return arm64Scalars
	}
	return amd64Scalars
}

// slotBase returns the register that points to the slots.
func (f *Function) slotBase() byte { return f.scalars()[len(f.scalars())-1] }

// allocated returns the instructions, without copies of a register to itself.
func (f *Function) allocated() iter.Seq[*instruction] {
	return func(yield func(*instruction) bool) {
		for i := range f.code {
			in := &f.code[i]
			idle := in.isCopy() && f.numbers[in.operands[0].reg] == f.numbers[in.operands[1].reg]
			if !idle && !yield(in) {
				return
			}
		}
	}
}

type encoder struct {
	*Function
	offsets []int64 // of Function.fields
	labels  []int
	code    []byte
	err     error
}

// Encode returns the machine code of an allocated function, whose job has that type.
// The code may lie at any multiple of 32. It takes the job in AX or R0 and, in R15 or
// R19, SlotBytes of scratch that start on a cache line. It keeps no register but
// those that Go's assembly must.
func (f *Function) Encode(job reflect.Type) ([]byte, error) {
	e := encoder{Function: f, offsets: make([]int64, len(f.fields)), labels: make([]int, f.labels+1)}
	for i, name := range f.fields[1:] {
		field, found := job.FieldByName(name)
		if !found {
			return nil, fmt.Errorf("%s has no field %s", job, name)
		}
		e.offsets[i+1] = int64(field.Offset)
	}
	// No instruction's size depends on a label, so the first pass finds them all.
	for range 2 {
		e.code = e.code[:0]
		for in := range f.allocated() {
			switch {
			case in.op == mark:
				e.labels[in.label] = len(e.code)
			case f.ISA == NEON:
				e.arm64(in, f.spelling(in.op))
			default:
				e.amd64(in, f.spelling(in.op))
			}
		}
	}
	return e.code, e.err
}

// located is an operand in the machine's own numbers.
type located struct {
	memory      bool
	base, index byte // base is a register operand's number too
	scale       int  // 0 without an index
	offset      int64
}

func (e *encoder) locate(v Value) located {
	at := located{memory: v.InMemory(), scale: int(v.scale), offset: v.offset}
	if v.field != 0 {
		at.offset += e.offsets[v.field]
	}
	switch n := e.numbers[v.reg]; v.class {
	case vector:
		at.base = byte(n)
	case slot:
		at.base = e.slotBase()
		at.offset = int64(n * e.Width)
	case scalar, memory:
		at.base = e.scalars()[n]
		if v.index != 0 {
			at.index = e.scalars()[e.numbers[v.index]]
		}
	}
	return at
}
