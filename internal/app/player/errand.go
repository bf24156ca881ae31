package player

import (
	"context"
	"fmt"
)

// errands runs work that may be slow and cannot be stopped, such as making a World, so that
// the player can stop waiting for it. It holds one while any is under way, since two at
// once might not fit in memory.
type errands chan struct{}

// await returns the result of work, which must not use the player or its World. If ctx ends
// first, the work goes on alone, and discard gets its result.
func await[T any](ctx context.Context, turn errands, work func() (T, error), discard func(T)) (result T, err error) {
	select {
	case turn <- struct{}{}:
	case <-ctx.Done():
		return result, context.Cause(ctx)
	}
	type outcome struct {
		result T
		err    error
	}
	done := make(chan outcome)
	go func() {
		defer func() { <-turn }()
		result, err := guarded(work)
		select {
		case done <- outcome{result, err}:
		case <-ctx.Done():
			if err == nil {
				discard(result)
			}
		}
	}()
	select {
	case o := <-done:
		return o.result, o.err
	case <-ctx.Done():
		return result, context.Cause(ctx)
	}
}

// guarded turns a panic into an error. On an errand's goroutine it would end the program,
// with the drawings unsaved.
func guarded[T any](work func() (T, error)) (result T, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error: %v", cause)
		}
	}()
	return work()
}
