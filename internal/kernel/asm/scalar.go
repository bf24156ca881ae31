package asm

import (
	"math/bits"
	"slices"
)

// At returns the memory that the scalar p points to.
func At(p Value) Value { return Value{class: memory, reg: p.reg} }

// Plus returns the memory that many bytes after v.
func (v Value) Plus(bytes int) Value {
	v.offset += int64(bytes)
	return v
}

// Indexed returns the memory at p + index*scale. scale is 1, 2, 4 or 8.
func (f *Function) Indexed(p, index Value, scale int) Value {
	if f.ISA == NEON {
		return At(f.compute(scalar, addShifted, number(log2(scale)), index, p))
	}
	return Value{class: memory, reg: p.reg, index: index.reg, scale: uint8(scale)}
}

// Element returns an element of the array at p. Its index is the 32 bits in memory
// at index, and its size is 24 times a power of two.
func (f *Function) Element(p, index Value, size int) Value {
	if f.ISA != NEON {
		return f.Indexed(p, f.compute(scalar, load32Times, number(size/8), index), 8)
	}
	n := f.compute(scalar, load32, index)
	return f.Indexed(p, f.compute(scalar, addShifted, number(1), n, n), size/3)
}

func (f *Function) field(name string) Value {
	if !slices.Contains(f.fields, name) {
		f.fields = append(f.fields, name)
	}
	return Value{class: memory, reg: f.job.reg, field: uint8(slices.Index(f.fields, name))}
}

// Arg loads an integer, a pointer or a slice's start from a field of the job.
func (f *Function) Arg(field string) Value { return f.LoadScalar(f.field(field)) }

// ArgAddress returns the address of a field of the job.
func (f *Function) ArgAddress(field string) Value {
	m := f.field(field)
	if f.ISA == NEON {
		return f.compute(scalar, addNumber, Value{class: immediate, field: m.field}, f.job)
	}
	return f.compute(scalar, address, m)
}

// LoadScalar returns the 64 bits in memory at m.
func (f *Function) LoadScalar(m Value) Value { return f.compute(scalar, loadScalar, m) }

// Constant returns n as a scalar.
func (f *Function) Constant(n int64) Value { return f.compute(scalar, constant, number(n)) }

// inPlace changes the scalar p by an instruction that, on arm64, names it twice.
func (f *Function) inPlace(o op, p Value, inputs ...Value) {
	if f.ISA == NEON {
		f.emit(o, writes, append(inputs, p, p)...)
	} else {
		f.emit(o, updates, append(inputs, p)...)
	}
}

// Advance adds n to the scalar p.
func (f *Function) Advance(p Value, n int) { f.inPlace(addNumber, p, number(n)) }

// AdvanceBy adds scale times the scalar n to p. scale is 1, 2, 4 or 8.
func (f *Function) AdvanceBy(p, n Value, scale int) {
	if f.ISA == NEON {
		f.inPlace(addShifted, p, number(log2(scale)), n)
	} else {
		f.emit(address, writes, f.Indexed(p, n, scale), p)
	}
}

// AlignUp moves p up to a multiple of the vectors' width, on amd64 alone.
func (f *Function) AlignUp(p Value) {
	f.Advance(p, f.Width-1)
	f.inPlace(andNumber, p, number(-f.Width))
}

// Sum returns that of two scalars.
func (f *Function) Sum(a, b Value) Value {
	if f.ISA == NEON {
		return f.compute(scalar, addShifted, number(0), a, b)
	}
	return f.compute(scalar, address, f.Indexed(a, b, 1))
}

// Times returns the scalar n multiplied by a power of two.
func (f *Function) Times(n Value, factor int) Value {
	product := f.Clone(n)
	f.inPlace(shiftScalar, product, number(log2(factor)))
	return product
}

// Negated returns the negative of the scalar n.
func (f *Function) Negated(n Value) Value {
	negative := f.Clone(n)
	f.inPlace(negateScalar, negative)
	return negative
}

// PrefetchNear asks for m's line in the first-level cache. It cannot fault.
func (f *Function) PrefetchNear(m Value) { f.emit(prefetchNear, reads, m) }

// PrefetchFar is PrefetchNear for the second-level cache.
func (f *Function) PrefetchFar(m Value) { f.emit(prefetchFar, reads, m) }

func log2(n int) int { return bits.TrailingZeros(uint(n)) }
