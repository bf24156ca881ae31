package hashlife

import "github.com/klauspost/cpuid/v2"

func hasFastLookUp() bool { return cpuid.CPU.Supports(cpuid.AVX2, cpuid.BMI1) }

// lookUpFast is lookUpGeneric for slices that have spare room past their ends.
// It only checks versions if t is shared.
//
//go:noescape
func lookUpFast(t *table, keys []key, results []id, waiting []uint32, shared bool) (n int)
