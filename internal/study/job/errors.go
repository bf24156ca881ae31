package job

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/rule"
)

// Errors that the caller may want to add its own advice to.
var (
	// ErrTimeLimit is the Cause of a run that stopped at its time limit.
	ErrTimeLimit = errors.New("time limit reached")
	// ErrEndlessChance refuses chance where it would never end.
	ErrEndlessChance = errors.New("steps by chance need a bounded board")
	// ErrNeedsCrop refuses frames that a resumed run could not match.
	ErrNeedsCrop = errors.New("with a checkpoint, pictures of an endless board need a crop")
)

// UsageError is a request that contradicts itself or its input, as opposed to a
// run that failed.
type UsageError struct{ error }

// Unwrap returns the cause.
func (e UsageError) Unwrap() error { return e.error }

func usagef(format string, args ...any) error { return UsageError{fmt.Errorf(format, args...)} }

// maxGIFFrames would play for over five hours at the fastest rate.
const maxGIFFrames = 1_000_000

// LongGIFError refuses an animation of too many frames.
type LongGIFError struct{ Generations int64 }

func (e LongGIFError) Error() string {
	return fmt.Sprintf("a GIF may have %d frames, and %d generations would make more", maxGIFFrames, e.Generations)
}

// NeedsCapError refuses a search that might never end.
type NeedsCapError struct {
	Board board.Board
	Rule  rule.Rule
}

func (NeedsCapError) Error() string {
	return "the search for a repeat needs a cap on an endless board, where an escaping glider never repeats"
}

// OccupiedError says that the checkpoint's path holds something else.
type OccupiedError struct {
	Err       error
	Resumable bool // it is the checkpoint of another run
}

func (e OccupiedError) Error() string { return e.Err.Error() }

// Unwrap returns the cause.
func (e OccupiedError) Unwrap() error { return e.Err }

// SeriesError refuses to resume a run whose series is not as its checkpoint left it.
type SeriesError struct{ error }

// Unwrap returns the cause.
func (e SeriesError) Unwrap() error { return e.error }

// StopError says that a run stopped short of its end, at a whole generation.
type StopError struct {
	Cause      error // a signal, ErrTimeLimit, or a board that outgrew its room
	Generation int64
	Saved      bool // the checkpoint holds that generation
}

func (e StopError) Error() string {
	switch {
	case e.Saved:
		return fmt.Sprintf("%v; generation %d is saved", e.Cause, e.Generation)
	case outgrown(e.Cause):
		return fmt.Sprintf("stopped at generation %d: %v", e.Generation, e.Cause)
	}
	return fmt.Sprintf("%v at generation %d", e.Cause, e.Generation)
}

// Unwrap returns the cause.
func (e StopError) Unwrap() error { return e.Cause }

// outgrown reports whether err left a whole generation that has no room to go on.
func outgrown(err error) bool {
	return errors.Is(err, board.ErrMemory) || errors.Is(err, board.ErrRange)
}

// fileError words err as "cannot VERB PATH: cause".
func fileError(verb, path string, err error) error {
	if err == nil {
		return nil
	}
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		err = e.Err
	}
	return fmt.Errorf("cannot %s %s: %w", verb, path, err)
}

// standardOutput words stdout's errors like those of any other file.
type standardOutput struct{ io.Writer }

func (s standardOutput) Write(p []byte) (int, error) {
	n, err := s.Writer.Write(p)
	return n, fileError("write", "to stdout", err)
}

// Name returns the path of the file behind stdout, or "".
func (s standardOutput) Name() string {
	if f, ok := s.Writer.(*os.File); ok {
		return f.Name()
	}
	return ""
}
