// Package plot draws the CSV files that life-torus writes: series, ensembles and
// benchmarks. Each is recognised by its header and boiled down to curves, which
// gonum/plot then draws.
package plot

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/life-torus/life-torus/internal/format/text"
)

// Options say what to draw. The zero value picks what suits the files.
type Options struct {
	X, Y       string // the axes' columns
	LogX, LogY bool
	Title      string
}

// ErrOption is wrapped by errors about an option that does not suit the files.
var ErrOption = errors.New("cannot apply")

// kind is a kind of file.
type kind struct {
	name    string
	columns []string // those that its header must have
	xs, ys  []string // what its axes can show
	start   func(Options) collector
}

// collector gathers the rows of one kind of file.
type collector interface {
	read(file string, t *table)
	// panels may add to the notes.
	panels(notes *[]string) []panel
}

var kinds = []kind{
	{
		"an ensemble",
		[]string{"rule", "width", "height", "initial_density", "run", "seed", "generation", "population", "final_density", "settled_at", "period"},
		[]string{"initial_density", "width", "height", "cells", "rule", "run"},
		[]string{"final_density", "settled_at", "period", "population", "generation"},
		newEnsemble,
	},
	{
		"a benchmark",
		[]string{"scaling", "size", "processes", "workers", "kernel", "seconds", "gcells_per_second"},
		[]string{"workers"},
		[]string{"gcells_per_second", "seconds"},
		newBench,
	},
	{"a series", []string{"generation", "population", "density"}, []string{"generation"}, []string{"density", "population"}, newSeries},
}

func kindOf(header []string) *kind {
	for i, k := range kinds {
		if !slices.ContainsFunc(k.columns, func(column string) bool { return !slices.Contains(header, column) }) {
			return &kinds[i]
		}
	}
	return nil
}

// Data is the files of one picture.
type Data struct {
	opts      Options
	kind      *kind
	first     string
	collector collector
}

// New returns Data with no files yet.
func New(opts Options) *Data { return &Data{opts: opts} }

// Read adds a file, which must be of the same kind as those before.
func (d *Data) Read(name string, r io.Reader) error {
	t, err := openTable(r)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	if d.kind == nil {
		if err := errors.Join(t.kind.offers("x", d.opts.X, t.kind.xs), t.kind.offers("y", d.opts.Y, t.kind.ys)); err != nil {
			return err
		}
		d.kind, d.first, d.collector = t.kind, name, t.kind.start(d.opts)
	}
	if t.kind != d.kind {
		return fmt.Errorf("%s is %s, but %s is %s; plot them separately", name, t.kind.name, d.first, d.kind.name)
	}
	if d.collector.read(name, t); t.err != nil {
		return fmt.Errorf("%s: %w", name, t.err)
	}
	return nil
}

func (k *kind) offers(axis, column string, columns []string) error {
	if column == "" || slices.Contains(columns, column) {
		return nil
	}
	return fmt.Errorf("--%s %s %w: for %s, choose from %s", axis, column, ErrOption, k.name, strings.Join(columns, ", "))
}

// Figure returns the picture of at least one file, and notes on what it leaves out.
func (d *Data) Figure() (*Figure, []string, error) {
	var notes []string
	f, hidden := &Figure{title: label(d.opts.Title)}, 0
	for _, p := range d.collector.panels(&notes) {
		if p.names != nil && d.opts.LogX && !d.opts.LogY {
			return nil, nil, fmt.Errorf("--log=x %w: the x axis shows names", ErrOption)
		}
		p.logX, p.logY = d.opts.LogX && p.names == nil, d.opts.LogY
		if hidden += p.prune(); len(p.curves) > 0 {
			f.panels = append(f.panels, p)
		}
		if len(p.curves) > maxCurves {
			return nil, nil, fmt.Errorf("that makes %d curves, and a picture can tell %d apart; choose another --x, or fewer rows", len(p.curves), maxCurves)
		}
	}
	if hidden > 0 {
		notes = append(notes, fmt.Sprintf("a log axis cannot show 0; points left out: %d", hidden))
	}
	if len(f.panels) == 0 {
		return nil, nil, errors.New(strings.Join(append([]string{"there is nothing to plot"}, notes...), "; "))
	}
	return f, notes, nil
}

// label makes a stranger's text fit to draw.
func label(s string) string {
	const most = 80
	if runes := []rune(text.Clean(s)); len(runes) > most {
		return string(runes[:most-1]) + "…"
	}
	return text.Clean(s)
}
