//go:build amd64 || arm64

package exec

import (
	"unsafe"

	"github.com/life-torus/life-torus/internal/kernel/asm"
)

// The assembly's frame has room for this much scratch, and to align it.
const _ uint = 16384 - asm.SlotBytes

//go:noescape
func call(entry uintptr, job unsafe.Pointer)
