package exec

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

func mapCode(code []byte) ([]byte, error) {
	size := uintptr(len(code))
	address, err := windows.VirtualAlloc(0, size, windows.MEM_RESERVE|windows.MEM_COMMIT, windows.PAGE_READWRITE)
	if err != nil {
		return nil, err
	}
	pages := unsafe.Slice(*(**byte)(unsafe.Pointer(&address)), size)
	copy(pages, code)
	var before uint32
	if err := windows.VirtualProtect(address, size, windows.PAGE_EXECUTE_READ, &before); err != nil {
		unmap(pages)
		return nil, err
	}
	flush := windows.NewLazySystemDLL("kernel32.dll").NewProc("FlushInstructionCache")
	if ok, _, err := flush.Call(uintptr(windows.CurrentProcess()), address, size); ok == 0 {
		unmap(pages)
		return nil, err
	}
	return pages, nil
}

func unmap(pages []byte) {
	_ = windows.VirtualFree(uintptr(unsafe.Pointer(&pages[0])), 0, windows.MEM_RELEASE)
}
