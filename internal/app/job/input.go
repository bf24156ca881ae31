package job

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/sys/interrupt"
	"github.com/life-torus/life-torus/internal/sys/memory"
	"github.com/life-torus/life-torus/pattern"
	"github.com/life-torus/life-torus/rule"
)

// Standard is the path that stands for stdin or stdout.
const Standard = "-"

// Input says where the first generation comes from.
type Input struct {
	Path   string         // empty for a soup
	Format pattern.Format // empty to go by the content
	Soup   *Soup
	Board  *board.Board // in place of the input's; without a size, of the input's size
	Rule   *rule.Rule   // in place of the input's
}

// Soup describes a random torus.
type Soup struct {
	Width   int64   `json:"width"`
	Height  int64   `json:"height"`
	Density float64 `json:"density"`
	Seed    uint64  `json:"seed"`
}

// Load returns the input's pattern and the format that it was in, which for a
// soup is grid.
func (in Input) Load(ctx context.Context, stdin io.Reader, maxMemory int64) (*pattern.Pattern, pattern.Format, error) {
	defer interrupt.Immediate(ctx)()
	return in.load(Settings{Backend: Local{}, Stdin: stdin, Options: life.Options{MaxMemory: maxMemory}})
}

func (in Input) load(s Settings) (*pattern.Pattern, pattern.Format, error) {
	opts := pattern.ReadOptions{Name: in.Path, Format: in.Format, MaxMemory: s.Options.MaxMemory, Rule: in.Rule, Board: in.Board}
	switch {
	case in.Soup != nil:
		p, err := in.soup(s.Backend, opts.MaxMemory)
		return p, pattern.Grid, err
	case in.Path == Standard:
		opts.Name = "stdin"
		return s.Backend.Read(s.Stdin, opts)
	}
	return s.readFile(opts)
}

// readFile reads the file that opts names.
func (s Settings) readFile(opts pattern.ReadOptions) (*pattern.Pattern, pattern.Format, error) {
	f, err := open(opts.Name)
	if err != nil {
		return nil, "", err
	}
	defer f.Close() //nolint:errcheck // it was only read
	defer s.showReading(f).Close()
	return s.Backend.Read(f, opts)
}

func (in Input) soup(backend Backend, maxMemory int64) (*pattern.Pattern, error) {
	s := in.Soup
	// A soup takes no memory until an engine holds it, and a thin one little even
	// then, but every look at it costs its whole area.
	if _, local := backend.(Local); local && memory.CheckGrid(s.Width, s.Height, 0) != nil {
		if err := memory.CheckGrid(s.Width, s.Height, maxMemory); err != nil {
			return nil, err
		}
	}
	p, err := life.Soup(int(s.Width), int(s.Height), s.Density, s.Seed)
	if err != nil {
		return nil, err
	}
	if in.Rule != nil {
		p.Rule = *in.Rule
	}
	if in.Board != nil {
		return pattern.Place(p, *in.Board)
	}
	return p, nil
}

// open is os.Open with errors in plain words.
func open(path string) (*os.File, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, fileError("read", path, err)
	}
	if info, err := f.Stat(); err == nil && info.IsDir() {
		_ = f.Close() // it was only opened
		return nil, fmt.Errorf("cannot read %s: it is a folder", path)
	}
	return f, nil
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
