// Package routine describes package kernel's inner loops, each once for AVX-512,
// AVX2 and NEON. The job types there say what they do.
//
// Those that step cells take the circuit that does it. Life's is written out
// (life.go), and its routines are assembled with the program. Any other rule's comes
// from package circuit (rule.go), and its routines are made at run time.
package routine

import (
	"github.com/life-torus/life-torus/internal/kernel/asm"
	"github.com/life-torus/life-torus/rule"
)

// Routine is one inner loop.
type Routine struct {
	Name     string
	Job      string // the struct in package kernel that holds its arguments
	describe func(f builder)
}

// Build returns r's instructions, which have yet to be allocated.
func (r Routine) Build(isa asm.ISA) *asm.Function {
	return asm.New(isa, func(f *asm.Function) { r.describe(builder{f}) })
}

// builder has the descriptions as its methods.
type builder struct{ *asm.Function }

type value = asm.Value

// Fixed returns the routines that are assembled with the program, by their file.
func Fixed() map[string][]Routine {
	return map[string][]Routine{
		"chance": {
			{"draw", "Draw", builder.drawMask},
			{"flip", "Masked", builder.flipMasked},
			{"restore", "Masked", builder.restoreMasked},
			{"births", "Masked", builder.findBirths},
		},
		"gate": {
			{"gateAnd", "gateJob", func(f builder) { f.gate(f.And) }},
			{"gateAndNot", "gateJob", func(f builder) { f.gate(f.AndNot) }},
			{"gateOr", "gateJob", func(f builder) { f.gate(f.Or) }},
			{"gateXor", "gateJob", func(f builder) { f.gate(f.Xor) }},
		},
		"leaves": {{"leavesLife", "Leaves", func(f builder) { f.stepLeaves(f.life()) }}},
		"move": {
			{"moveBits", "Moves", builder.moveBits},
			{"moveReversed", "Moves", builder.moveReversed},
			{"revert", "Masked", builder.revert},
			{"zip", "Zip", builder.zip},
		},
		"slide": slideRoutines(),
		"spin":  {{"spin", "spinJob", builder.spin}},
		"strip": {
			{"stripLife", "Strip", func(f builder) { f.stepStrip(f.life()) }},
			{"packedStripLife", "Strip", func(f builder) { f.stepPackedStrip(f.life()) }},
		},
		"tile": {
			{"tileLife", "Tile", builder.stepLifeTile},
			{"splice", "Splice", builder.splice},
			{"count", "Count", builder.count},
		},
		"visit": {{"visitLife", "Visits", func(f builder) { f.visit(f.life()) }}},
		"weave": {
			{"cutRuns", "Weave", builder.cutRuns},
			{"joinRuns", "Weave", builder.joinRuns},
			{"transposeRuns", "Weave", builder.transposeRuns},
		},
	}
}

// Tile returns the routine that does a kernel.Tile job under r.
func Tile(r rule.Rule) Routine {
	return Routine{"tileRule", "Tile", func(f builder) { f.stepTile(f.rule(r.Transpose(), unfolded)) }}
}

// Strip returns the routine that does a kernel.Strip job under r.
func Strip(r rule.Rule) Routine {
	return Routine{"stripRule", "Strip", func(f builder) { f.stepStrip(f.rule(r, unfolded)) }}
}

// PackedStrip is Strip for a job without a hash.
func PackedStrip(r rule.Rule) Routine {
	return Routine{"packedStripRule", "Strip", func(f builder) { f.stepPackedStrip(f.rule(r, unfolded)) }}
}

// Visits returns the routine that does a kernel.Visits job, under rules that take turns.
func Visits(rules ...rule.Rule) Routine {
	return Routine{"visitRule", "Visits", func(f builder) { f.visit(f.rules(rules, unfolded)...) }}
}

// Leaves returns the routine that does a kernel.Leaves job, under rules that take turns.
func Leaves(rules ...rule.Rule) Routine {
	return Routine{"leavesRule", "Leaves", func(f builder) { f.stepLeaves(f.rules(rules, folded)...) }}
}
