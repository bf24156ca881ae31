// Package exec runs machine code that was made at run time. Its pages are written
// and then made executable, and are never both.
package exec

import (
	"runtime"
	"unsafe"
)

// Code is machine code in memory of its own, which is freed when it is unreachable.
type Code struct{ entry uintptr }

// Load makes code from asm.Function.Encode ready to call. It fails where the system
// forbids that.
func Load(code []byte) (*Code, error) {
	pages, err := mapCode(code)
	if err != nil {
		return nil, err
	}
	c := &Code{uintptr(unsafe.Pointer(&pages[0]))}
	runtime.AddCleanup(c, unmap, pages)
	return c, nil
}

// Call runs the code on a job.
func (c *Code) Call(job unsafe.Pointer) {
	call(c.entry, job)
	runtime.KeepAlive(c)
}
