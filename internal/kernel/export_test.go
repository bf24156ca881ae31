package kernel

import (
	"testing"

	"github.com/life-torus/life-torus/internal/kernel/routine"
	"github.com/life-torus/life-torus/internal/rules/automaton"
	"github.com/life-torus/life-torus/rule"
)

// Interpreted returns a Program that behaves as p does where no code can be made.
func (p *Program) Interpreted() *Program {
	if p == nil {
		return nil
	}
	first, second := newProgram(p.rule), newProgram(p.next.rule)
	first.next, second.next = second, first
	for k := range first.routines {
		for kind := range jobKinds {
			first.routines[k][kind].Store(&generated{err: errInterpreted})
			second.routines[k][kind].Store(&generated{err: errInterpreted})
		}
	}
	return first
}

// Generate makes all of p's routines, and returns why one is missing.
func (p *Program) Generate(k Kernel) error {
	for kind := range jobKinds {
		if err := p.routine(k, kind).err; err != nil {
			return err
		}
	}
	return nil
}

// EachLifeCircuit runs test with each circuit that some CPU would choose.
func EachLifeCircuit(t *testing.T, test func(t *testing.T)) {
	defer func() { lifeCircuit = fastestLifeCircuit() }()
	for name, circuit := range map[string]routine.LifeCircuit{"shortest": routine.Shortest, "fewer ternaries": routine.FewerTernaries} {
		lifeCircuit = circuit
		t.Run(name, test)
	}
}

// Uncached is Compile, for a rule that nothing has been made for yet.
func Uncached(r rule.Rule) *Program { return newProgram(r) }

// GenerateTile is Generate for one routine.
func (p *Program) GenerateTile(k Kernel) error { return p.routine(k, tileJob).err }

// Ways prepares s, and returns it beside the other ways of stepping by its rule. The error
// says why it has no routine, if it should have one.
func (s *States) Ways(r rule.Rule, columns int) (ways map[string]*States, err error) {
	s.Prepare(columns)
	ways = map[string]*States{"chosen": s}
	if !s.hasLogic() {
		return ways, nil
	}
	lookingUp := *s
	lookingUp.logic.Outputs = nil
	lookingUp.uncoloured = nil
	lookingUp.lookup = newLookup(automaton.Of(r).Tree(), false)
	ways["lookup"] = &lookingUp
	if s.kernel == Generic {
		return ways, nil
	}
	interpreted := *s
	interpreted.routine = func() *generated { return &generated{err: errInterpreted} }
	ways["interpreted"] = &interpreted
	return ways, s.routine().err
}
