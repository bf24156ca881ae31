// Package emulator lets tests run the AVX-512 kernels on a CPU without AVX-512,
// by interpreting the very text that the assembler is given. Importing it makes
// kernel.AVX512 available; "auto" still picks a native kernel.
package emulator

import (
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/life-torus/life-torus/internal/kernel"
)

func init() {
	if runtime.GOARCH != "amd64" || kernel.AVX512.Native() {
		return
	}
	// Tests start in their package's folder, and may leave it.
	start, err := os.Getwd()
	if err != nil {
		panic(err)
	}
	source := sync.OnceValue(func() string { return readAssembly(start) })
	var programs sync.Map
	kernel.Emulate(func(routine string, job reflect.Value) {
		p, ok := programs.Load(routine)
		if !ok {
			p, _ = programs.LoadOrStore(routine, compile(textOf(routine, source), job.Type().Elem()))
		}
		p.(*program).run(job)
	})
}

// readAssembly returns all of package kernel's amd64 assembly, from a folder
// inside the module.
func readAssembly(dir string) string {
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		paths, _ := filepath.Glob(filepath.Join(dir, "internal", "kernel", "*_amd64.s"))
		var all strings.Builder
		for _, path := range paths {
			text, err := os.ReadFile(path)
			if err != nil {
				panic(err)
			}
			all.Write(text)
		}
		if all.Len() > 0 {
			return all.String()
		}
	}
	panic("emulator: the kernels' assembly is not in this folder or above it")
}

// program is a routine, ready to run.
type program struct {
	steps []step
}

type step struct {
	do       func(m *machine, operands []operand)
	operands []operand
}

var comment = regexp.MustCompile(`//.*`)

// textOf returns a fixed routine's assembly. A generated one is its own.
func textOf(routine string, source func() string) string {
	if _, text, generated := strings.Cut(routine, "TEXT ·"); generated {
		return text
	}
	_, text, found := strings.Cut(source(), "TEXT ·"+routine+"(SB)")
	if !found {
		panic("emulator: no routine " + routine)
	}
	return text
}

// compile parses a routine, whose job has that type.
func compile(body string, job reflect.Type) *program {
	body, _, _ = strings.Cut(body, "\tRET\n")
	lines := strings.Split(comment.ReplaceAllString(body, ""), "\n")[1:]
	// A step for each line makes a label's line number its address.
	symbols := map[string]int64{}
	for field := range job.Fields() {
		symbols[job.Name()+"_"+field.Name] = int64(field.Offset)
	}
	for i, line := range lines {
		if label, ok := strings.CutSuffix(line, ":"); ok {
			symbols[label] = int64(i)
		}
	}
	parsed := map[string]operand{}
	p := &program{make([]step, len(lines))}
	for i, line := range lines {
		mnemonic, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		if mnemonic == "" || strings.HasSuffix(mnemonic, ":") {
			continue
		}
		if p.steps[i].do = instructions[mnemonic]; p.steps[i].do == nil {
			panic("emulator: " + mnemonic + " is not emulated")
		}
		for text := range strings.FieldsFuncSeq(rest, func(c rune) bool { return c == ',' || c == ' ' }) {
			if _, found := parsed[text]; !found {
				parsed[text] = parseOperand(text, symbols)
			}
			p.steps[i].operands = append(p.steps[i].operands, parsed[text])
		}
	}
	return p
}

var machines = sync.Pool{New: func() any { return new(machine) }}

func (p *program) run(job reflect.Value) {
	m := machines.Get().(*machine)
	defer machines.Put(m)
	m.job = uint64(job.Pointer())
	m.next = 0
	m.scalars[slices.Index(scalarNames, "R15")] = uint64(reflect.ValueOf(&m.slots).Pointer())
	// A routine that reads a register before writing it must not get away with it.
	for i := range m.vectors {
		m.vectors[i] = splat(0xdeadbeefdeadbeef)
	}
	for ; m.next < len(p.steps); m.next++ {
		if s := &p.steps[m.next]; s.do != nil {
			s.do(m, s.operands)
		}
	}
	runtime.KeepAlive(job)
}
