package kernel

import (
	"bytes"
	"reflect"
	"slices"
	"sync"

	"github.com/life-torus/life-torus/internal/kernel/circuit"
	"github.com/life-torus/life-torus/internal/kernel/routine"
	"github.com/life-torus/life-torus/internal/rules/automaton"
	"github.com/life-torus/life-torus/internal/sys/memory"
	"github.com/life-torus/life-torus/rule"
)

// States steps tiles under a rule of range 1 with more than two states, by
//
//	a routine that is made for the rule's logic         routine/states.go
//	interpreting that logic, as for a Program           sheet.go
//	for a table too large for logic, a cell at a time   lookup.go
//
// Under all but the smallest tables it may also keep a plane of the cells that have just
// changed, and choose the way row by row: see changes.go.
type States struct {
	kernel  Kernel
	states  int
	planes  int // with that of the changes
	changes bool
	logic   circuit.Logic // with no outputs, if the table is too large
	lookup  *lookup       // nil if logic does it all

	columns int
	plan    *plan
	routine func() *generated
	copier  *States // with a plane of changes
	// Under a Super rule, for rows without colours or labels, which take a third of the gates.
	uncoloured *States
}

// NewStates chooses how to step by r. With roomToSpare it may ask for a plane of
// changes. Prepare comes next.
func (k Kernel) NewStates(r rule.Rule, roomToSpare bool) *States {
	// With fewer gates than the first, stepping a cell costs little more than copying it.
	// With more than the second, looking it up is quicker, or far quicker to prepare.
	fewGates, mostGates := 80, 200+100*k.Lanes()
	s := &States{kernel: k, states: r.States(), planes: circuit.Planes(r.States())}
	logic, small := circuit.OfStates(r, false, mostGates)
	s.changes = roomToSpare && automaton.KindOf(r) == automaton.Table && (!small || len(logic.Gates) > fewGates)
	if s.changes {
		s.planes++
		logic, small = circuit.OfStates(r, true, mostGates)
	}
	if small {
		s.logic = logic
	}
	if automaton.KindOf(r) == automaton.Super {
		s.uncoloured = &States{kernel: k, planes: s.planes, logic: circuit.OfUncoloured(r)}
	}
	if !small || s.changes {
		s.lookup = newLookup(automaton.Of(r).Tree(), s.changes)
	}
	return s
}

// States returns the rule's number of states.
func (s *States) States() int { return s.states }

// Planes returns the number of bits in one.
func (s *States) Planes() int { return circuit.Planes(s.states) }

// KeepsChanges reports whether a plane of changes follows those. Before the first step it
// must have at least the cells that are not 0, or all under B0, and later any that are edited.
func (s *States) KeepsChanges() bool { return s.changes }

func (s *States) hasLogic() bool { return s.logic.Outputs != nil }

// Effort returns about how many times as long as under Life a cell may take.
func (s *States) Effort() int {
	if !s.hasLogic() {
		return 64 * s.kernel.Lanes()
	}
	return effortOf(s.logic.Gates)
}

// Prepare readies s for jobs with that many columns. Many goroutines may then call Step.
func (s *States) Prepare(columns int) {
	s.columns = columns
	if s.changes {
		s.copier = s.copying()
	}
	if s.uncoloured != nil {
		s.uncoloured.Prepare(columns)
	}
	if !s.hasLogic() {
		return
	}
	inputs := make([]place, s.logic.Inputs) // the last is onesArray
	for x := range 3 {
		for y := range 3 {
			for plane := range s.planes {
				inputs[circuit.StateInput(s.planes, x, y, plane)] = place{firstInputArray + plane, y*(columns+2) + x}
			}
		}
	}
	s.plan = planLogic(s.logic, inputs)
	s.routine = sync.OnceValue(func() *generated {
		g, err := s.generate()
		if err != nil {
			return &generated{err: err}
		}
		return g
	})
}

// generate returns a routine that agrees with the interpreter on some random cells.
func (s *States) generate() (*generated, error) {
	if s.kernel == Generic {
		return nil, errInterpreted
	}
	g, err := s.kernel.assemble(routine.States(s.logic, s.columns), reflect.TypeFor[Tile]())
	if err != nil || g.code == nil {
		return g, err
	}
	rows := 2 + 128/s.columns
	got := noise((rows + 2) * s.rowWords())
	want := slices.Clone(got)
	call(g, &Tile{Cells: got, Rows: rows})
	s.interpret(want, rows)
	if !slices.Equal(got, want) {
		return nil, errDisagrees
	}
	return g, nil
}

func (s *States) rowWords() int { return s.planes * s.columns * s.kernel.Lanes() }

// Step does a Tile job in which a row is the columns of each plane in turn. It passes
// over the job's Program, and prefetches for every plane. A cell whose state the rule
// lacks does no harm, but the next states around it are arbitrary.
func (s *States) Step(job *Tile) {
	_ = job.Cells[(job.Rows+2)*s.rowWords()-1] // the assembly checks no bounds
	switch {
	case s.changes:
		s.followChanges(job)
	case s.uncoloured != nil && !s.hasColours(job):
		s.uncoloured.stepByLogic(job)
	case s.hasLogic():
		s.stepByLogic(job)
	default:
		s.lookUp(job.Cells, job.Rows)
	}
}

// hasColours reports whether a job under a Super rule reads any state above 7.
func (s *States) hasColours(job *Tile) bool {
	rowWords, first := s.rowWords(), circuit.UncolouredPlanes*s.columns*s.kernel.Lanes()
	for y := range job.Rows + 2 {
		if !allZero(job.Cells[y*rowWords:][first:rowWords]) {
			return true
		}
	}
	return false
}

var zeros [2 * 8 * MaxWeaveWords * MaxLanes]byte

// allZero takes up to two planes of a row. Comparing bytes takes a vector at a time.
func allZero(words []uint64) bool { return bytes.Equal(memory.Bytes(words), zeros[:8*len(words)]) }

func (s *States) stepByLogic(job *Tile) {
	if !call(s.routine(), job) {
		s.interpret(job.Cells, job.Rows)
	}
}

// interpret takes a few rows at a time, so that a sheet stays in the cache.
func (s *States) interpret(cells []uint64, rows int) {
	const sheetWords = 256
	lanes := s.kernel.Lanes()
	padded := (s.columns + 2) * lanes
	most := max(1, sheetWords/padded)
	for top := 0; top < rows; top += most {
		part, n := cells[top*s.rowWords():], min(most, rows-top)
		sheet := s.loadSheet(s.plan, part, n+2)
		sheet.evaluate(n*padded - 2*lanes)
		for plane, output := range s.plan.outputs {
			s.storePlane(part, plane, sheet.at(output), n)
		}
		sheet.release()
	}
}

// loadSheet returns a sheet whose input arrays are the planes of some rows of a tile.
// Each of those rows has the two columns after its last, and a sheet's row is one vector.
func (s *States) loadSheet(p *plan, cells []uint64, rows int) *sheet {
	lanes := s.kernel.Lanes()
	words, padded := s.columns*lanes, (s.columns+2)*lanes
	sheet := s.kernel.blankSheet(p, rows*(s.columns+2), lanes)
	for plane := range s.planes {
		array := sheet.input(plane)
		for y := range rows {
			from, to := cells[(y*s.planes+plane)*words:][:words], array[y*padded:][:padded]
			copy(to, from)
			for i, word := range from[:2*lanes] {
				to[words+i] = word >> 1
			}
		}
	}
	return sheet
}

// storePlane is the reverse of loadSheet for one array.
func (s *States) storePlane(cells []uint64, plane int, array []uint64, rows int) {
	lanes := s.kernel.Lanes()
	words, padded := s.columns*lanes, (s.columns+2)*lanes
	for y := range rows {
		copy(cells[(y*s.planes+plane)*words:][:words], array[y*padded:])
	}
}
