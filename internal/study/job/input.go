package job

import (
	"context"
	"io"
	"os"
	"path/filepath"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/cellset"
	"github.com/life-torus/life-torus/internal/sys/interrupt"
	"github.com/life-torus/life-torus/pattern"
	"github.com/life-torus/life-torus/rule"
)

// Input says where the first generation comes from.
type Input struct {
	Path   string         // also a classic's name or an apgcode; empty for a soup or no cells
	Format pattern.Format // empty to go by the content
	Skip   int            // lines at the top of the file
	Soup   *Soup
	// Pattern is its caller's, and is left as it is.
	Pattern *pattern.Pattern
	Board   *board.Board // in place of the input's; without a size, of the input's size
	Rule    *rule.Rule   // in place of the input's
	// RuleFolders are where a rule that the file names is looked for, after the file's own.
	RuleFolders []string
	// Note, if not nil, is told what the reader has to say about the file.
	Note func(string)
	// Advise is as in pattern.ReadOptions.
	Advise func(pattern.Reading) string
}

// Soup describes a random torus.
type Soup struct {
	Width   int64   `json:"width"`
	Height  int64   `json:"height"`
	Density float64 `json:"density"`
	Seed    uint64  `json:"seed"`
}

// Load returns the input's pattern and the format that it was in, which for a
// soup is grid, or RLE if its rule has more than two states.
func (in Input) Load(ctx context.Context, stdin io.Reader, maxMemory int64) (*pattern.Pattern, pattern.Format, error) {
	defer interrupt.Immediate(ctx)()
	return in.load(Settings{Backend: Local{}, Stdin: stdin, Options: life.Options{MaxMemory: maxMemory}})
}

// ReadOptions says how to read the input's file.
func (in Input) ReadOptions(maxMemory int64) pattern.ReadOptions {
	opts := pattern.ReadOptions{
		Name: in.Path, Format: in.Format, Skip: in.Skip, Rule: in.Rule, Board: in.Board,
		RuleFolders: in.RuleFolders, MaxMemory: maxMemory, Note: in.Note, Advise: in.Advise,
	}
	if in.Path == Standard {
		opts.Name = "stdin"
	} else {
		opts.RuleFolders = append([]string{filepath.Dir(in.Path)}, in.RuleFolders...)
	}
	return opts
}

func (in Input) load(s Settings) (*pattern.Pattern, pattern.Format, error) {
	opts := in.ReadOptions(s.Options.MaxMemory)
	switch {
	case in.Pattern != nil:
		p := *in.Pattern
		if p.Cells == nil {
			p.Cells = new(board.List)
		}
		var err error
		p.Cells, err = cellset.Under(p.Rule, p.Cells)
		return &p, pattern.RLE, err
	case in.Soup != nil:
		p, err := in.soup(s)
		if err == nil && p.Rule.States() > 2 {
			return p, pattern.RLE, nil
		}
		return p, pattern.Grid, err
	case in.Path == "":
		p, err := in.place(&pattern.Pattern{Cells: new(board.List)})
		return p, pattern.RLE, err
	case in.Path == Standard:
		return s.Backend.Read(s.Stdin, opts)
	}
	info, err := os.Stat(in.Path)
	if err != nil || info.IsDir() {
		return pattern.Open(in.Path, opts) // which knows the names, and words the error
	}
	f, err := os.Open(in.Path)
	if err != nil {
		return nil, "", fileError("read", in.Path, err)
	}
	defer f.Close() //nolint:errcheck // it was only read
	if s.Observer != nil && info.Mode().IsRegular() {
		defer s.Observer.Begin(reading(f, info.Size()))()
	}
	return s.Backend.Read(f, opts)
}

func (in Input) soup(s Settings) (*pattern.Pattern, error) {
	soup := *in.Soup
	if err := s.Backend.CheckSoup(soup, s.Options.MaxMemory); err != nil {
		return nil, err
	}
	p, err := life.Soup(int(soup.Width), int(soup.Height), soup.Density, soup.Seed)
	if err != nil {
		return nil, err
	}
	return in.place(p)
}

// place gives p the input's rule and board, as a reader does for a file.
func (in Input) place(p *pattern.Pattern) (_ *pattern.Pattern, err error) {
	if in.Rule != nil {
		p.Rule = *in.Rule
	}
	if p.Cells, err = cellset.Under(p.Rule, p.Cells); err != nil {
		return nil, err
	}
	if in.Board != nil {
		return pattern.Place(p, *in.Board)
	}
	return p, nil
}
