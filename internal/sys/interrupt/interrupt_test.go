//go:build unix

package interrupt

import (
	"context"
	"os"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

type exit struct {
	status int
	advice string
}

func watch(t *testing.T) (context.Context, <-chan exit) {
	exits := make(chan exit, 4)
	ctx, stop := Watch(t.Context(), func(status int, advice string) { exits <- exit{status, advice} })
	t.Cleanup(stop)
	return ctx, exits
}

func raise(t *testing.T, s syscall.Signal) { require.NoError(t, syscall.Kill(os.Getpid(), s)) }

func TestFirstSignalCancelsAndSecondExits(t *testing.T) {
	ctx, exits := watch(t)
	Advise(ctx, "resume")
	raise(t, syscall.SIGINT)
	<-ctx.Done()
	assert.Equal(t, 130, Caught(ctx).Status())
	time.Sleep(2 * echo)
	assert.Empty(t, exits)
	raise(t, syscall.SIGINT)
	assert.Equal(t, exit{130, "resume"}, <-exits)
}

func TestAnEchoIsNoSecondSignal(t *testing.T) {
	synctest.Test(t, func(t *testing.T) { // whose clock stands still
		var statuses []int
		w := &watcher{exit: func(status int, _ string) { statuses = append(statuses, status) }}
		signals := make(chan os.Signal, 3)
		for _, s := range []os.Signal{syscall.SIGTERM, syscall.SIGTERM, syscall.SIGINT} {
			signals <- s
		}
		close(signals)
		w.watch(signals, func(error) {})
		assert.Equal(t, []int{130}, statuses)
	})
}

func TestImmediate(t *testing.T) {
	ctx, exits := watch(t)
	done := Immediate(ctx)
	raise(t, syscall.SIGTERM)
	assert.Equal(t, 143, (<-exits).status)
	done()

	raise(t, syscall.SIGINT)
	<-ctx.Done()
	assert.Empty(t, exits)
	Immediate(ctx)()
	assert.Equal(t, 130, (<-exits).status, "a signal that came before counts")
}

func TestAfter(t *testing.T) {
	ctx, _ := watch(t)
	late := make(chan string, 2)
	After(ctx, 0, func() { late <- "finished in time" })()
	defer After(ctx, 10*time.Millisecond, func() { late <- "stuck" })()
	raise(t, syscall.SIGTERM)
	assert.Equal(t, "stuck", <-late)
}
