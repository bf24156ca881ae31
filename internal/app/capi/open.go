package capi

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/cellset"
	"github.com/life-torus/life-torus/internal/format/array"
	"github.com/life-torus/life-torus/internal/format/contents"
	"github.com/life-torus/life-torus/internal/format/flagval"
	"github.com/life-torus/life-torus/pattern"
)

// source says where a new World's cells come from. With no Kind there are none.
type source struct {
	Kind          string // "path", "soup", an empty "torus", or for the call's input "content" or "array"
	Path          []byte // since a string in JSON must be Unicode
	Format        string
	Skip          int
	Width, Height int64
	Density       float64
	Rule, Board   string // override the source's own
	Rules         []byte // the path of a folder of rule tables
	Options       options
}

func (s source) readOptions(c *call) (opts pattern.ReadOptions, err error) {
	opts = pattern.ReadOptions{
		Name: string(s.Path), Skip: s.Skip, MaxMemory: s.Options.room(), Note: c.note, Advise: asKeywords,
	}
	if s.Format != "" {
		if opts.Format, err = pattern.ParseFormat(s.Format); err != nil {
			return opts, err
		}
	}
	if len(s.Rules) > 0 {
		if _, err := os.ReadDir(string(s.Rules)); err != nil {
			return opts, fmt.Errorf("rules: %w", err)
		}
		opts.RuleFolders = []string{string(s.Rules)}
	}
	if s.Rule != "" {
		folders := opts.RuleFolders
		if s.Kind == "path" {
			folders = append([]string{filepath.Dir(string(s.Path))}, folders...)
		}
		r, suffix, err := pattern.OpenRule(s.Rule, folders...)
		if err != nil {
			return opts, err
		}
		opts.Rule = &r
		if suffix.Kind != board.Infinite {
			opts.Board = &suffix
		}
	}
	if s.Board != "" {
		if opts.Board != nil {
			return opts, errors.New("board and the rule's suffix both name a board; drop one")
		}
		b, err := flagval.Board(s.Board)
		if err != nil {
			return opts, fmt.Errorf("board %q: %w", s.Board, err)
		}
		opts.Board = &b
	}
	return opts, nil
}

// asKeywords spells a reading as Python's keyword arguments.
func asKeywords(r pattern.Reading) string {
	return strings.Join(r.Options(func(name, value string) string {
		if name != "skip" {
			value = strconv.Quote(value)
		}
		return name + "=" + value
	}), ", ")
}

func statesOfRule(c *call, s source) (int, error) {
	opts, err := s.readOptions(c)
	if err != nil {
		return 0, err
	}
	return opts.Rule.States(), nil
}

// arrayCells returns the cells of one board, from a byte each.
func (s source) arrayCells(bytes []byte, opts pattern.ReadOptions) board.Cells {
	if opts.Rule != nil && opts.Rule.States() > 2 {
		return cellset.OfStates(board.Rect{MaxX: s.Width, MaxY: s.Height}, bytes, false)
	}
	return &array.Board{Width: int(s.Width), Height: int(s.Height), Cells: bytes}
}

// pattern returns the source's cells, and notes if a World would drop their marks.
func (s source) pattern(c *call) (*pattern.Pattern, error) {
	p, err := s.read(c)
	if err != nil {
		return nil, err
	}
	if note := (*contents.Pattern)(p).FitMarks(s.Options.life().Chance.Random()); note != "" {
		c.note(note)
	}
	return p, nil
}

func (s source) read(c *call) (p *pattern.Pattern, err error) {
	opts, err := s.readOptions(c)
	if err != nil {
		return nil, err
	}
	switch s.Kind {
	case "path":
		p, _, err = pattern.Open(string(s.Path), opts)
		return p, err
	case "content":
		p, _, err = pattern.Read(bytes.NewReader(c.input), opts)
		return p, err
	case "soup":
		if p, err = life.Soup(int(s.Width), int(s.Height), s.Density, s.Options.Seed); err != nil {
			return nil, err
		}
	case "array", "torus":
		torus := board.Board{Kind: board.Torus, Width: s.Width, Height: s.Height}
		if err := torus.Validate(); err != nil {
			return nil, err
		}
		p = &pattern.Pattern{Cells: new(board.List), Board: torus}
		if s.Kind == "array" {
			p.Cells = s.arrayCells(c.input, opts)
		}
	default:
		p = &pattern.Pattern{Cells: new(board.List)}
	}
	if opts.Rule != nil {
		p.Rule = *opts.Rule
	}
	if opts.Board != nil {
		return pattern.Place(p, *opts.Board)
	}
	return p, nil
}

type openArguments struct {
	New int64
	source
}

func open(c *call, a openArguments) (nothing, error) {
	p, err := a.pattern(c)
	if err != nil {
		return nothing{}, err
	}
	return nothing{}, create(a.New, p, a.Options)
}

type classic struct {
	Name        string `json:"name"`
	Title       string `json:"title"`
	Discoverer  string `json:"discoverer"`
	Year        int    `json:"year,omitempty"`
	Description string `json:"description"`
}

func classics(*call, nothing) (list []classic, err error) {
	for _, c := range pattern.Classics() {
		list = append(list, classic{c.Name, c.Title, c.Discoverer, c.Year, c.Description})
	}
	return list, nil
}
