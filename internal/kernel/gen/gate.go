package main

var gateRoutines = []routine{
	{"gateAnd", "gateJob", func(f *function) { f.gate(f.and) }},
	{"gateAndNot", "gateJob", func(f *function) { f.gate(f.andNot) }},
	{"gateOr", "gateJob", func(f *function) { f.gate(f.or) }},
	{"gateXor", "gateJob", func(f *function) { f.gate(f.xor) }},
}

func (f *function) gate(op func(a, b value) value) {
	const line = 64
	to, a, b := f.arg("to"), f.arg("a"), f.arg("b")
	f.loop(f.arg("words"), line/8, nil, func() {
		for i := 0; i < line; i += f.width {
			f.store(op(at(a).plus(i), at(b).plus(i)), at(to).plus(i))
		}
		for _, p := range []value{to, a, b} {
			f.advance(p, line)
		}
	})
}
