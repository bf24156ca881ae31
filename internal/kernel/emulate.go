package kernel

import "reflect"

// emulator runs an AVX-512 routine on the job that a pointer leads to. The routine
// is the name of a fixed one, or the text of a generated one. emulator is nil but in
// tests on a CPU without AVX-512.
var emulator func(routine string, job reflect.Value)

// Emulate makes AVX512 available through run. Package emulator calls it before
// any test starts.
func Emulate(run func(routine string, job reflect.Value)) { emulator = run }

// emulate works on a copy, so that real jobs need not escape to the heap.
func emulate[Job any](routine string, job Job) Job {
	emulator(routine, reflect.ValueOf(&job))
	return job
}
