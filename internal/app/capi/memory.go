package capi

import (
	"encoding/json"
	"errors"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"sync/atomic"
	"time"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/sys/memory"
)

// freeBytes returns what the Worlds and calls so far have left of the machine's memory.
// Go cannot survive running out of it, so nothing may be allowed more.
func freeBytes() int64 { return max(1, memory.Limit(0)-heapBytes()) }

func heapBytes() int64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
}

// retried gives an operation that lacked memory a second try after a collection, since
// dropped Worlds count as used until then. Its failure must leave nothing changed.
func retried(op operation) operation {
	return func(c *call, arguments []byte) (json.RawMessage, error) {
		result, err := op(c, arguments)
		if !errors.Is(err, board.ErrMemory) {
			return result, err
		}
		runtime.GC()
		c.notes = nil
		return op(c, arguments)
	}
}

var (
	collectionDue atomic.Bool
	collecting    sync.Mutex // held during a collection, and the pause after it
)

// returnMemory has garbage collected soon, if there may be much. Go would only get
// round to it at its next large allocation, which in Python may never come.
func returnMemory() {
	const (
		little = 32 << 20
		// spacing is how many times as long as a collection the pause after it is, so
		// that dropping many Worlds costs little.
		spacing = 10
	)
	if heapBytes() < little || !collectionDue.CompareAndSwap(false, true) {
		return
	}
	go func() {
		collecting.Lock()
		defer collecting.Unlock()
		collectionDue.Store(false)
		began := time.Now()
		debug.FreeOSMemory()
		time.Sleep(spacing * time.Since(began))
	}()
}
