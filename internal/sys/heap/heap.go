// Package heap keeps the process's memory close to what it really uses.
//
// By default Go lets garbage grow as large as the live heap, which would double
// the footprint of a large board. Boards hold no pointers, so collecting more
// often costs next to nothing.
package heap

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"

	"github.com/life-torus/life-torus/internal/sys/memory"
)

const (
	// slack is the garbage that is always allowed, so that small runs never collect.
	slack = 12 << 20
	// firstGoal is the heap size at which Go first collects when GOGC is 100.
	firstGoal = 4 << 20
)

// Govern needs the machine's memory, which takes longer to find out than a small
// run takes. This way it is found while other packages are being initialized.
func init() { go memory.Machine() }

// Govern tunes the garbage collector for a process that may hold maxMemory
// bytes, where 0 is the default limit. GOGC and GOMEMLIMIT, if set, prevail.
func Govern(maxMemory int64) {
	if os.Getenv("GOMEMLIMIT") == "" {
		// The program itself needs a little, and a collector that cannot reach its limit never rests.
		debug.SetMemoryLimit(min(memory.Limit(maxMemory), math.MaxInt64-slack) + slack)
	}
	if os.Getenv("GOGC") == "" {
		schedule(0)
	}
}

// schedule sets the next collection's goal, and sets it again after that collection.
func schedule(live uint64) {
	debug.SetGCPercent(percent(live))
	runtime.AddCleanup(new([32]byte), func(struct{}) { schedule(marked()) }, struct{}{})
}

// marked returns the bytes that the last collection found in use.
func marked() uint64 { return metric("/gc/heap/live:bytes") }

func metric(name string) uint64 {
	sample := []metrics.Sample{{Name: name}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

// Left returns how much of maxMemory is not in use. Unless little can be, it
// collects the garbage to find out.
func Left(maxMemory int64) int64 {
	const overhead = 4 << 20 // what the program holds besides cells
	if metric("/memory/classes/heap/objects:bytes") <= overhead {
		return maxMemory
	}
	runtime.GC()
	used := max(int64(marked())-overhead, 0)
	return max(maxMemory-used, 1)
}

// percent returns the GOGC that allows slack or a tenth of live, whichever is more.
func percent(live uint64) int {
	return int(max(10, 100*slack/max(live, firstGoal)))
}
