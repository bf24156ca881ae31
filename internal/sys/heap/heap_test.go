package heap

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestTheGoalFollowsTheLiveHeap(t *testing.T) {
	t.Setenv("GOGC", "")
	t.Setenv("GOMEMLIMIT", "")
	Govern(1 << 30)
	assert.EqualValues(t, 1<<30+slack, debug.SetMemoryLimit(-1))

	const size = 200 << 20
	board := make([]byte, size)
	goal := []metrics.Sample{{Name: "/gc/heap/goal:bytes"}}
	assert.Eventually(t, func() bool {
		runtime.GC()
		metrics.Read(goal)
		return goal[0].Value.Uint64() > size && goal[0].Value.Uint64() < size*1.15
	}, time.Minute, time.Millisecond)
	runtime.KeepAlive(board)
}
