package kernel

import (
	"sync"
	"sync/atomic"

	"github.com/life-torus/life-torus/internal/kernel/circuit"
	"github.com/life-torus/life-torus/internal/kernel/recent"
	"github.com/life-torus/life-torus/internal/rules/automaton"
	"github.com/life-torus/life-torus/rule"
)

// Program is a rule, made ready for the kernels. The nil Program is Life, which has
// routines of its own. A Program may be used by many goroutines at once.
type Program struct {
	rule rule.Rule
	next *Program // for the following generation; itself, unless two rules alternate

	// For the interpreter: the rule, and its transpose.
	plan, sidewaysPlan func() *plan

	mutex    sync.Mutex // held to make a routine
	routines [len(kernels)][jobKinds]atomic.Pointer[generated]
}

// Compile returns the Program that steps cells by r exactly, as a bounded board needs.
func Compile(r rule.Rule) *Program { return alternate(r, r) }

// CompileUnbounded returns the Program for a board without end, to step from that
// generation. It differs from Compile if r has B0: see [rule.Rule.WithoutB0].
func CompileUnbounded(r rule.Rule, generation int64) *Program {
	return alternate(r.WithoutB0()).After(generation)
}

// After returns the Program that takes over from p that many generations later.
// It is p itself, unless the number is odd and two rules alternate. They do so
// unaided within a job that spans generations.
func (p *Program) After(generations int64) *Program {
	if p == nil || generations%2 == 0 {
		return p
	}
	return p.next
}

// Effort returns about how many times as long as under Life a cell may take.
func (p *Program) Effort() int {
	if p == nil {
		return 1
	}
	return effortOf(circuit.Of(p.rule).Gates)
}

func effortOf(gates []circuit.Gate) int {
	const lifeGates = 20
	return 1 + len(gates)/lifeGates
}

func alternate(even, odd rule.Rule) *Program {
	if even.IsLife() && odd.IsLife() {
		return nil
	}
	return programs.Get([2]rule.Rule{even, odd}, func() *Program {
		p := newProgram(even)
		if odd != even {
			p.next = newProgram(odd)
			p.next.next = p
		}
		return p
	})
}

func newProgram(r rule.Rule) *Program {
	if err := automaton.RequirePlain(r, "a kernel"); err != nil {
		panic(err) // callers refuse such a rule, or pass its Base
	}
	p := &Program{rule: r}
	p.next = p
	p.plan = sync.OnceValue(func() *plan { return newPlan(circuit.Of(r)) })
	p.sidewaysPlan = sync.OnceValue(func() *plan { return newPlan(circuit.Of(r.Transpose())) })
	return p
}

var programs recent.Cache[[2]rule.Rule, *Program]
