// Package progress tells people how a long job is going: a bar on a terminal,
// or plain lines for a batch log. Drawing happens on a timer, so the job itself
// pays one atomic store for each report.
package progress

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"
	"unicode/utf8"

	"golang.org/x/term"
)

const (
	delay   = time.Second // a job that ends sooner shows no bar
	refresh = 200 * time.Millisecond
	echo    = len("^C") // columns kept for what the terminal prints after the bar on an interrupt
)

// Options describe a job and how to show it.
type Options struct {
	Label string // what is going on, such as "stepping"; may be empty
	Unit  string // what is counted, such as "gen" or "soups"
	Start int64  // the count at the start, which is not 0 for a job that was resumed
	Total int64  // the count at the end; 0 if unknown
	// Poll, if set, is asked for the count from another goroutine, in place of Add.
	Poll func() int64
	// Quiet turns the bar off.
	Quiet bool
	// Lines, if positive, is the time between plain lines. They replace the
	// bar, and are written whether or not there is a terminal.
	Lines time.Duration
}

// Bar shows one job's progress. Its methods are safe for concurrent use.
type Bar struct {
	opts  Options
	count atomic.Int64
	out   io.Writer
	stop  func()

	mu    sync.Mutex
	drawn int // columns to erase
}

// New starts reporting on stderr. The caller must Close the Bar.
func New(stderr io.Writer, opts Options) *Bar { return start(stderr, opts, terminalWidth(stderr)) }

// start takes a function that gives the terminal's width, or nil if out is no terminal.
func start(out io.Writer, opts Options, width func() int) *Bar {
	b := &Bar{opts: opts, out: out, stop: func() {}}
	b.count.Store(opts.Start)
	if b.opts.Poll == nil {
		b.opts.Poll = b.count.Load
	}
	switch {
	case opts.Lines > 0:
		b.every(opts.Lines, opts.Lines, func(s status) { fmt.Fprintln(out, s.line()) })
	case !opts.Quiet && width != nil:
		// The last column stays free: some terminals wrap as soon as it is filled.
		b.every(delay, refresh, func(s status) { b.draw(s.bar(max(width()-1-echo, 0))) })
	}
	return b
}

// IsTerminal reports whether w is a terminal.
func IsTerminal(w io.Writer) bool {
	f, ok := w.(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}

func terminalWidth(w io.Writer) func() int {
	if !IsTerminal(w) {
		return nil
	}
	return func() int {
		if width, _, err := term.GetSize(int(w.(*os.File).Fd())); err == nil && width > 0 {
			return width
		}
		return 80
	}
}

// every calls show after the first wait and then at each interval, until Close.
func (b *Bar) every(first, interval time.Duration, show func(status)) {
	quit, ended := make(chan struct{}), make(chan struct{})
	b.stop = sync.OnceFunc(func() { close(quit); <-ended })
	began := time.Now()
	go func() {
		defer close(ended)
		var meter Meter
		meter.Observe(began, b.opts.Start)
		for timer := time.NewTimer(first); ; timer.Reset(interval) {
			select {
			case <-quit:
				return
			case now := <-timer.C:
				done := b.opts.Poll()
				meter.Observe(now, done)
				b.mu.Lock()
				show(status{b.opts, done, meter.Rate(now), now.Sub(began)})
				b.mu.Unlock()
			}
		}
	}()
}

// Add adds to the count.
func (b *Bar) Add(n int64) { b.count.Add(n) }

// Hide takes the bar off the screen while write prints whole lines there.
func (b *Bar) Hide(write func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.drawn > 0 {
		fmt.Fprintf(b.out, "\r%s\r", strings.Repeat(" ", b.drawn))
		b.drawn = 0
	}
	write()
}

// Close erases the bar. Nothing is written, and Poll is not called, once it has
// returned. It may be called more than once.
func (b *Bar) Close() {
	b.stop()
	b.Hide(func() {})
}

// draw uses no escape code, only a carriage return, so that any terminal will do.
func (b *Bar) draw(line string) {
	fmt.Fprint(b.out, "\r"+line)
	b.drawn = utf8.RuneCountInString(line) + echo
}
