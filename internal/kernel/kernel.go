// Package kernel holds the engines' inner loops, once for each instruction set.
//
// A loop is described once, in package routine, and package asm makes it for AVX-512,
// AVX2 and NEON. A twin in plain Go, written by hand, is the generic kernel.
//
//	Life, and loops that step nothing   routine -> asm -> gen -> the .s files here
//	any other rule, at run time         circuit -> routine -> asm -> exec
//
// A rule's routines are made when a job first needs them, and used only if they agree
// with the interpreter in sheet.go. That also takes over in the generic kernel, and
// where the system forbids new code.
package kernel

//go:generate go run ./gen

import (
	"errors"
	"fmt"
	"runtime"
	"sync"

	"github.com/klauspost/cpuid/v2"
)

// Kernel is an instruction set to step cells with. Its methods are the inner loops.
type Kernel uint8

// The kernels. Generic is plain Go and runs anywhere.
const (
	Generic Kernel = iota
	NEON
	AVX2
	AVX512
)

// MaxLanes is the most that Lanes returns.
const MaxLanes = 8

var kernels = [...]struct {
	name  string
	lanes int
}{Generic: {"generic", 1}, NEON: {"neon", 2}, AVX2: {"avx2", 4}, AVX512: {"avx512", 8}}

// String returns the name that Select takes.
func (k Kernel) String() string { return kernels[k].name }

// Lanes returns the number of 64-bit words in one of k's vectors.
func (k Kernel) Lanes() int { return kernels[k].lanes }

// Native reports whether this CPU has every instruction that k uses.
func (k Kernel) Native() bool {
	switch k {
	case AVX512:
		return runtime.GOARCH == "amd64" &&
			cpuid.CPU.Supports(cpuid.AVX512F, cpuid.AVX512BW, cpuid.AVX512DQ, cpuid.AVX512VL)
	case AVX2:
		return runtime.GOARCH == "amd64" && cpuid.CPU.Supports(cpuid.AVX2)
	case NEON:
		return runtime.GOARCH == "arm64" // which always has it
	default:
		return true
	}
}

// Available returns the kernels that can run here, the fastest first.
func Available() []Kernel {
	var all []Kernel
	for _, k := range []Kernel{AVX512, AVX2, NEON, Generic} {
		if k.Native() || (k == AVX512 && emulator != nil) {
			all = append(all, k)
		}
	}
	return all
}

// Select returns the kernel of that name. "" and "auto" give the fastest one
// that this CPU has and that agrees with plain Go on a fixed tile.
func Select(name string) (Kernel, error) {
	if name == "" || name == "auto" {
		return best(), nil
	}
	for _, k := range Available() {
		if k.String() == name {
			return k, nil
		}
	}
	for _, k := range kernels {
		if k.name == name {
			return 0, fmt.Errorf("%w: this CPU cannot run the %s kernel; it has %v",
				errors.ErrUnsupported, name, Available())
		}
	}
	return 0, fmt.Errorf("unknown kernel %q; choose auto, avx512, avx2, neon or generic", name)
}

var best = sync.OnceValue(func() Kernel {
	for _, k := range Available() {
		if k.Native() && k.agreesWithGeneric() {
			return k
		}
	}
	return Generic
})
