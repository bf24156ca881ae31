package asm

// These operations work on parts of lanes, or across them.

// Blender returns Choose for a mask that is made of whole 16-bit fields.
func (f *Function) Blender(mask uint64) func(a, b Value) Value {
	if f.ISA != AVX2 {
		masks := f.Splat(mask)
		return func(a, b Value) Value { return f.Choose(masks, f.Load(a), b) }
	}
	var fields uint8
	for i := range 8 {
		fields |= uint8(mask>>(i%4*16)&1) << i
	}
	return func(a, b Value) Value { return f.compute(vector, blend, number(^fields), b, a) }
}

// Min16 returns the lesser of each unsigned 16-bit field.
func (f *Function) Min16(a, b Value) Value { return f.compute(vector, min16, a, b) }

// AddBytes returns a + b, for each byte.
func (f *Function) AddBytes(a, b Value) Value { return f.compute(vector, addBytes, a, b) }

// SumBytes returns the sum of each lane's bytes.
func (f *Function) SumBytes(v Value) Value {
	if f.ISA != NEON {
		return f.compute(vector, sumBytes, f.Zero(), v)
	}
	for _, o := range []op{sumPairs8, sumPairs16, sumPairs32} {
		v = f.compute(vector, o, v)
	}
	return v
}

// ByteTable returns the same 16 bytes in each part of a vector.
func (f *Function) ByteTable(low, high uint64) Value {
	return f.compute(vector, zipLow64, f.Splat(high), f.Splat(low))
}

// ShuffleBytes returns, on amd64 alone, the byte that each of indices names among
// the same 16 of table.
func (f *Function) ShuffleBytes(table, indices Value) Value {
	return f.compute(vector, shuffleBytes, indices, table)
}

// BitCounter returns a count of the bits in each byte of a vector, under mask.
func (f *Function) BitCounter(mask Value) func(Value) Value {
	if f.ISA == NEON {
		return func(v Value) Value { return f.compute(vector, countBytes, f.And(v, mask)) }
	}
	// Each half of a byte looks its count up.
	counts := f.ByteTable(0x0302020102010100, 0x0403030203020201)
	nibbles := f.Splat(0x0f0f0f0f0f0f0f0f)
	lowMask, highMask := f.And(mask, nibbles), f.And(f.ShiftRight(mask, 4), nibbles)
	return func(v Value) Value {
		v = f.Load(v)
		low := f.ShuffleBytes(counts, f.And(v, lowMask))
		high := f.ShuffleBytes(counts, f.And(f.ShiftRight(v, 4), highMask))
		return f.AddBytes(low, high)
	}
}

// From here on lanes are 32 bits wide, and a quad is four of them.

// Transpose takes as many vectors as there are lanes. Lane j of result i is lane i
// of rows[j].
func (f *Function) Transpose(rows []Value) []Value {
	half := len(rows) / 2
	if half == 0 {
		return rows
	}
	a, b := f.Transpose(rows[:half]), f.Transpose(rows[half:])
	columns := make([]Value, len(rows))
	for i := range half {
		first, second := i, half+i
		if half == 2 {
			first, second = 2*i, 2*i+1
		}
		columns[first], columns[second] = f.interleave(a[i], b[i], half)
	}
	return columns
}

// OrAcrossLanes returns the vector whose lane i is the union of the lanes of rows[i].
func (f *Function) OrAcrossLanes(rows []Value) Value {
	half := len(rows) / 2
	if half == 0 {
		return rows[0]
	}
	return f.Or(f.interleave(f.OrAcrossLanes(rows[:half]), f.OrAcrossLanes(rows[half:]), half))
}

// interleave is a stage of a transposition, where a and b are each made of that
// many rows. The first two work within each quad, and the others on whole quads:
//
//	          first result    second result
//	1 row     a0 b0 a1 b1     a2 b2 a3 b3
//	2 rows    a0 a1 b0 b1     a2 a3 b2 b3
//	more      A0 A2 B0 B2     A1 A3 B1 B3
func (f *Function) interleave(a, b Value, rows int) (first, second Value) {
	switch rows {
	case 1:
		return f.compute(vector, zipLow32, b, a), f.compute(vector, zipHigh32, b, a)
	case 2:
		return f.compute(vector, zipLow64, b, a), f.compute(vector, zipHigh64, b, a)
	}
	even, odd := number(0x88), number(0xdd)
	if f.ISA == AVX2 {
		even, odd = number(1), number(0x31)
	}
	return f.compute(vector, evenQuads, even, b, a), f.compute(vector, oddQuads, odd, b, a)
}
