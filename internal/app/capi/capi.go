// Package capi is the library as the Python package calls it, through the C functions
// of cmd/liblife-torus. It is private to that package, which is always built with it.
//
// A call names an operation, and passes its arguments as JSON and any cells in
// buffers of the caller's. One that can be stopped runs in a goroutine
// while the caller waits in short turns, so that Python can raise KeyboardInterrupt between them:
//
//	Start ── Wait ── Wait ── ... ── Reply ── End
//
// End also cancels a call that is still running. The few operations that must cost
// next to nothing have functions of their own, which decline unless they can answer at once.
package capi

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"syscall"
	"time"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/sys/memory"
)

// waitTurn is the longest that the caller is kept from seeing a signal.
const waitTurn = 50 * time.Millisecond

// call is one operation under way.
type call struct {
	ctx    context.Context
	cancel context.CancelFunc
	done   chan struct{} // nil if it ran on the caller's thread

	input, output []byte   // the caller's
	content       [][]byte // a file to pass back, in pieces that are never moved
	notes         []string
	reply         []byte // a newline, and a line of JSON
}

func (c *call) note(text string) { c.notes = append(c.notes, text) }

// Write adds to the call's content. It fails once the call is cancelled, and before the
// content would exhaust the memory.
func (c *call) Write(p []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	last := len(c.content) - 1
	if last < 0 || len(c.content[last])+len(p) > cap(c.content[last]) {
		const copies = 3 // with Python's
		size := c.contentBytes()
		if err := memory.Check("the result", copies*float64(size+len(p)), freeBytes()); err != nil {
			return 0, err
		}
		c.content = append(c.content, make([]byte, 0, max(len(p), size/2)))
		last++
	}
	c.content[last] = append(c.content[last], p...)
	return len(p), nil
}

func (c *call) contentBytes() (n int) {
	for _, piece := range c.content {
		n += len(piece)
	}
	return n
}

var calls table[call]

// Start begins a call under a number that the caller picks, and is then as Wait. The buffers
// must stay valid until End. A call that is direct, or known to be brief, runs on the caller's
// own thread if it need not wait for a World.
func Start(id int64, name string, arguments, input, output []byte, brief bool) (replyBytes int) {
	c := &call{ctx: context.Background(), input: input, output: output}
	calls.put(id, c)
	op, isDirect := direct[name]
	if !isDirect {
		op = stoppable[name]
	}
	if isDirect || brief {
		if result, err := c.perform(name, op, arguments); !errors.Is(err, errBusy) {
			c.answer(result, err)
			return c.replyBytes()
		}
	}
	c.ctx, c.cancel = context.WithCancel(c.ctx)
	c.done = make(chan struct{})
	go func() {
		defer close(c.done)
		c.answer(c.perform(name, op, arguments))
	}()
	return Wait(id)
}

func (c *call) replyBytes() int { return c.contentBytes() + len(c.reply) }

// Wait returns the length of a call's reply, or -1 if it has none after a turn.
func Wait(id int64) (replyBytes int) {
	c := calls.get(id)
	select {
	case <-c.done:
		return c.replyBytes()
	case <-time.After(waitTurn):
		return -1
	}
}

// Reply fills dst with any content, a newline, and a line of JSON.
func Reply(id int64, dst []byte) {
	c := calls.get(id)
	for _, piece := range c.content {
		dst = dst[copy(dst, piece):]
	}
	copy(dst, c.reply)
}

// End stops a call, waits until it has let go of its buffers and World, and forgets it.
func End(id int64) {
	if c := calls.take(id); c != nil && c.done != nil {
		c.cancel()
		<-c.done
	}
}

type reply struct {
	Result json.RawMessage `json:"result,omitempty"`
	Notes  []string        `json:"notes,omitempty"`
	Error  *failure        `json:"error,omitempty"`
}

// failure is an error, with the kind that picks its exception.
type failure struct {
	Kind    string `json:"kind"`
	Message string `json:"message"`
}

var errPanic = errors.New("internal error")

func failureOf(err error) *failure {
	f := &failure{Kind: "value", Message: err.Error()}
	_, isPath := errors.AsType[*fs.PathError](err)
	_, isErrno := errors.AsType[syscall.Errno](err)
	mistyped, isMistyped := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case isMistyped:
		name := strings.ToLower(mistyped.Field[strings.LastIndex(mistyped.Field, ".")+1:])
		f.Kind = "type"
		f.Message = fmt.Sprintf("%s must be a %s, not a %s", name, mistyped.Type, mistyped.Value)
	case errors.Is(err, errPanic):
		f.Kind = "internal"
	case errors.Is(err, board.ErrMemory):
		f.Kind = "memory"
	case errors.Is(err, fs.ErrNotExist):
		f.Kind = "missing"
	case errors.Is(err, fs.ErrPermission):
		f.Kind = "permission"
	case isPath, isErrno:
		f.Kind = "system"
	}
	return f
}

func (c *call) answer(result json.RawMessage, err error) {
	r := reply{Result: result, Notes: c.notes}
	if err != nil {
		r = reply{Error: failureOf(err)}
		c.content = nil
	}
	line, _ := json.Marshal(r) // its parts are strings and valid JSON
	c.reply = append([]byte{'\n'}, line...)
}

func (c *call) perform(name string, op operation, arguments []byte) (result json.RawMessage, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%w in %s: %v", errPanic, name, cause)
		}
	}()
	return op(c, arguments)
}
