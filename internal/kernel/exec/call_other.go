//go:build !amd64 && !arm64

package exec

import "unsafe"

func call(uintptr, unsafe.Pointer) { panic("exec: no code is made for this architecture") }
