package asm

import (
	"fmt"
	"strings"
)

// Text returns an allocated function for Go's assembler. job is the name of its
// job's type, whose offsets go_asm.h gives.
func (f *Function) Text(name, job string) string {
	var text strings.Builder
	fmt.Fprintf(&text, "// func %s(job *%s)\nTEXT ·%[1]s(SB), NOSPLIT, $0-8\n", name, job)
	for in := range f.allocated() {
		s := f.spelling(in.op)
		operands := make([]any, len(in.operands))
		for i, v := range in.operands {
			operands[i] = operand{v, f, job}
		}
		line := fmt.Sprintf(s.text, operands...)
		switch {
		case in.op == mark:
			fmt.Fprintf(&text, "\nlabel%d:\n", in.label)
		case in.label != 0:
			fmt.Fprintf(&text, "\t%s label%d\n", line, in.label)
		case strings.HasPrefix(line, "//"):
			fmt.Fprintf(&text, "\tWORD $%#x %s\n", (&encoder{Function: f}).arm64Word(in, s), line)
		default:
			fmt.Fprintf(&text, "\t%s\n", line)
		}
	}
	return text.String()
}

type operand struct {
	Value
	f   *Function
	job string
}

// Format spells the operand. %v is the usual way, %d is a number without its $, and
// a vector may be named as %x (X3), %y (Y3), %f (F3) or %s (V3, for its lanes to follow).
func (o operand) Format(w fmt.State, verb rune) {
	f, n := o.f, o.f.numbers[o.reg]
	offset := fmt.Sprint(o.offset)
	if o.field != 0 {
		offset = o.job + "_" + f.fields[o.field]
	}
	switch {
	case o.class == immediate && verb == 'd':
		fmt.Fprint(w, offset)
	case o.class == immediate:
		fmt.Fprint(w, "$", offset)
	case o.class == scalar:
		fmt.Fprint(w, f.scalarName(f.scalars()[n]))
	case o.class == slot:
		fmt.Fprintf(w, "%d(%s)", n*f.Width, f.scalarName(f.slotBase()))
	case o.class == memory:
		fmt.Fprintf(w, "%s(%s)", strings.TrimPrefix(offset, "0"), f.scalarName(f.scalars()[n]))
		if o.index != 0 {
			fmt.Fprintf(w, "(%s*%d)", f.scalarName(f.scalars()[f.numbers[o.index]]), o.scale)
		}
	case verb == 'v':
		fmt.Fprintf(w, [...]string{NEON: "V%d.B16", AVX2: "Y%d", AVX512: "Z%d"}[f.ISA], n)
	case verb == 's':
		fmt.Fprint(w, "V", n)
	default:
		fmt.Fprint(w, strings.ToUpper(string(verb)), n)
	}
}

func (f *Function) scalarName(number byte) string {
	if f.ISA != NEON && number < 8 {
		return [...]string{"AX", "CX", "DX", "BX", "SP", "BP", "SI", "DI"}[number]
	}
	return fmt.Sprint("R", number)
}
