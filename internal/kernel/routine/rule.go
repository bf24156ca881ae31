package routine

import (
	"cmp"
	"slices"

	"github.com/life-torus/life-torus/internal/kernel/asm"
	"github.com/life-torus/life-torus/internal/kernel/circuit"
	"github.com/life-torus/life-torus/rule"
)

// layout says whether the high half of each lane has its rows in reverse, as in a
// kernel.Leaves job.
type layout bool

const (
	unfolded layout = false
	folded   layout = true
)

// features are what a circuit may read of a row. All are worked out and carried
// round loops, and those that the circuit does not read are then dropped as unused.
type features [circuit.Features]value

func (f builder) features(r row) (all features) {
	all[circuit.West], all[circuit.Cell], all[circuit.East] = r.west, r.cell, r.east
	west, cell, east := f.Load(r.west), f.Load(r.cell), f.Load(r.east)
	all[circuit.FlankLo] = f.Xor(west, east)
	all[circuit.FlankHi] = f.And(west, east)
	if f.ISA == asm.AVX512 {
		sums := f.row(west, cell, east)
		all[circuit.SumLo], all[circuit.SumHi] = sums.lo(), sums.hi()
		return all
	}
	all[circuit.SumLo] = f.Xor(all[circuit.FlankLo], cell)
	if f.ISA == asm.AVX2 {
		all[circuit.SumHi] = f.OrAnd(all[circuit.FlankHi], all[circuit.FlankLo], cell)
	} else {
		all[circuit.SumHi] = f.Choose(all[circuit.FlankLo], cell, west)
	}
	return all
}

func (f builder) rules(rules []rule.Rule, l layout) (steppers []stepper) {
	for _, r := range rules {
		steppers = append(steppers, f.rule(r, l))
	}
	return steppers
}

// rule returns the circuit for r.
//
// Of four rows A B C D, a rule that is the same upside down steps B from A B C, and
// C from D C B. The gates that treat B and C alike are then needed only once.
func (f builder) rule(r rule.Rule, l layout) stepper {
	c := circuit.Of(r)
	if f.ISA == asm.AVX512 {
		c = c.Ternary()
	}
	reversible := r == r.FlipY()
	return func(first, second row) *column {
		e := evaluator{builder: f, circuit: c, ones: f.Splat(^uint64(0)), made: map[gate]value{}}
		var byHalves func(low, high value) value
		if l == folded && !reversible {
			byHalves = f.Blender(lowHalf)
		}
		above, middle := f.features(first), f.features(second)
		col := new(column)
		for i := range above {
			col.carried = append(col.carried, &above[i], &middle[i])
		}
		firstOfPair := false
		col.feed = func(next row) value {
			below := f.features(next)
			rows := [circuit.Rows]features{above, middle, below}
			above, middle = middle, below
			firstOfPair = !firstOfPair
			up, down := &rows[circuit.Above], &rows[circuit.Below]
			switch {
			case firstOfPair:
				clear(e.made)
			case reversible:
				*up, *down = *down, *up
			}
			if byHalves != nil {
				for i := range up {
					up[i], down[i] = byHalves(up[i], down[i]), byHalves(down[i], up[i])
				}
			}
			return e.evaluate(&rows)
		}
		return col
	}
}

// evaluator emits a circuit's gates.
type evaluator struct {
	builder
	circuit circuit.Circuit
	ones    value
	made    map[gate]value // those that need not be emitted again
}

type gate struct {
	op circuit.Op
	in [3]value
}

func (e *evaluator) evaluate(rows *[circuit.Rows]features) value {
	wires := make([]value, 0, int(circuit.Inputs)+len(e.circuit.Gates))
	for _, row := range rows {
		wires = append(wires, row[:]...)
	}
	wires = append(wires, e.ones)
	readers := e.circuit.Readers()
	for _, g := range e.circuit.Gates {
		var in [3]value
		for i, w := range g.In {
			if readers[w] > 1 {
				wires[w] = e.Load(wires[w])
			}
			in[i] = wires[w]
		}
		wires = append(wires, e.gate(gate{g.Op, in}, slices.Max(g.In) < circuit.Inputs))
	}
	return e.Load(wires[e.circuit.Output])
}

// gate emits g, unless it is one that two rows may share and has been made already.
func (e *evaluator) gate(g gate, shareable bool) value {
	if !shareable {
		return e.emit(g)
	}
	result, found := e.made[g]
	if !found {
		result = e.emit(g)
		e.made[g] = result
		e.made[gate{g.op.Swapped(), [3]value{g.in[1], g.in[0], g.in[2]}}] = result
	}
	return result
}

func (e *evaluator) emit(g gate) value {
	a, b, c := g.in[0], g.in[1], g.in[2]
	switch g.op {
	case circuit.And:
		return e.And(a, b)
	case circuit.Or:
		return e.Or(a, b)
	case circuit.Xor:
		return e.Xor(a, b)
	case circuit.AndNot:
		return e.AndNot(a, b)
	case circuit.AndNot.Swapped():
		return e.AndNot(b, a)
	}
	return e.Ternary(a, b, cmp.Or(c, b), uint8(g.op))
}
