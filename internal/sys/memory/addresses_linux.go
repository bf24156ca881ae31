package memory

import (
	"fmt"
	"math"
	"os"

	"golang.org/x/sys/unix"
)

// runtimeRoom is the addresses to leave for the threads and tables that Go adds
// as a program runs, and for rounding the heap up to whole arenas.
const runtimeRoom = 64 << 20

// addressLimit returns the memory that ulimit -v and ulimit -d leave.
func addressLimit() int64 {
	return min(roomUnder(unix.RLIMIT_AS), roomUnder(unix.RLIMIT_DATA))
}

// roomUnder counts half of the free addresses. Memory that has been given back
// still takes addresses, so a board that moves, as from its file's grid into an
// engine, needs them twice.
func roomUnder(resource int) int64 {
	var limit unix.Rlimit
	if unix.Getrlimit(resource, &limit) != nil || limit.Cur >= math.MaxInt64 {
		return math.MaxInt64
	}
	var all, data, other int64 // pages
	statm := readText("/proc/self/statm")
	_, _ = fmt.Sscan(statm, &all, &other, &other, &other, &other, &data) // 0 will do for an error
	used := all
	if resource == unix.RLIMIT_DATA {
		used = data
	}
	const least = 8 << 20 // so that small runs go on working
	return max((int64(limit.Cur)-used*int64(os.Getpagesize())-runtimeRoom)/2, least)
}
