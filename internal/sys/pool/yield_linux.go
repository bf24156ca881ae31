package pool

import "golang.org/x/sys/unix"

// yield lets any other thread that waits for this CPU have it.
func yield() { unix.RawSyscallNoError(unix.SYS_SCHED_YIELD, 0, 0, 0) }
