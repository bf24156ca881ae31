// Package plot draws the CSV files that life-torus writes: series, ensembles and
// benchmarks. Each is recognised by its header and boiled down to curves, which
// gonum/plot then draws.
package plot

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/life-torus/life-torus/internal/format/text"
)

// Options say what to draw. The zero value picks what suits the files.
type Options struct {
	X, Y string // the axes' columns
	// Histogram is a column of an ensemble whose distribution is drawn instead.
	Histogram  string
	LogX, LogY bool
	Title      string
}

// ErrOption is wrapped by errors about an option that does not suit the files.
var ErrOption = errors.New("cannot apply")

// kind is a kind of file.
type kind struct {
	name       string
	columns    []string // those that its header must have
	xs, ys     []string // what its axes can show
	histograms []string
	start      func(Options) collector
}

// collector gathers the rows of one kind of file. What it makes of them never
// depends on the order of the files.
type collector interface {
	read(file string, t *table)
	// panels may add to the notes.
	panels(notes *[]string) []panel
	// pooled returns the numbers behind the panels, under a header, or nil if the
	// files have nothing to pool. It comes after panels.
	pooled() [][]string
}

var kinds = []kind{
	{
		name: "an ensemble",
		columns: []string{
			"rule", "width", "height", "initial_density", "run", "seed",
			"generation", "population", "final_density", "settled_at", "period",
		},
		xs:         []string{"initial_density", "width", "height", "cells", "rule", "run", "update", "noise"},
		ys:         []string{"final_density", "settled_at", "period", "population", "generation", relaxationTime},
		histograms: []string{"settled_at", "period", "final_density", "population", "generation"},
		start:      newEnsemble,
	},
	{
		name: "an ensemble's series",
		columns: []string{
			"rule", "width", "height", "initial_density", "seed", "shard", "shards",
			"generation", "runs", "mean_density", "standard_error",
		},
		xs:    []string{"generation"},
		ys:    []string{"mean_density"},
		start: newMeanSeries,
	},
	{
		name:    "a benchmark",
		columns: []string{"scaling", "size", "processes", "workers", "kernel", "seconds", "gcells_per_second"},
		xs:      []string{"workers"},
		ys:      []string{"gcells_per_second", "seconds", "speedup", "efficiency", "waiting"},
		start:   newBench,
	},
	{
		name:    "a series",
		columns: []string{"generation", "population", "density"},
		xs:      []string{"generation"},
		ys:      []string{"density", "population", "births", "deaths", "activity"},
		start:   newSeries,
	},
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
		k := t.kind
		err := errors.Join(
			k.offers("x", d.opts.X, k.xs),
			k.offers("y", d.opts.Y, k.ys),
			k.offers("histogram", d.opts.Histogram, k.histograms),
		)
		if err != nil {
			return err
		}
		d.kind = k
		d.first = name
		d.collector = k.start(d.opts)
	}
	if t.kind != d.kind {
		return fmt.Errorf("%s is %s, but %s is %s; plot them separately", name, t.kind.name, d.first, d.kind.name)
	}
	d.collector.read(name, t)
	if t.err != nil {
		return fmt.Errorf("%s: %w", name, t.err)
	}
	return nil
}

func (k *kind) offers(axis, column string, columns []string) error {
	if column == "" || slices.Contains(columns, column) {
		return nil
	}
	if len(columns) == 0 {
		return fmt.Errorf("--%s %w to %s", axis, ErrOption, k.name)
	}
	return fmt.Errorf("--%s %s %w: for %s, choose from %s", axis, column, ErrOption, k.name,
		strings.Join(columns, ", "))
}

// Figure returns the picture of at least one file, and notes on what it leaves out.
func (d *Data) Figure() (*Figure, []string, error) {
	var notes []string
	f, hidden := &Figure{title: label(d.opts.Title)}, 0
	for _, p := range d.collector.panels(&notes) {
		if p.names != nil && d.opts.LogX && !d.opts.LogY {
			return nil, nil, fmt.Errorf("--log=x %w: the x axis shows names", ErrOption)
		}
		p.logX = d.opts.LogX && p.names == nil
		p.logY = d.opts.LogY
		hidden += p.prune()
		if len(p.curves) > 0 {
			f.panels = append(f.panels, p)
		}
		if len(p.curves) > maxCurves {
			return nil, nil, fmt.Errorf(
				"that makes %d curves, and a picture can tell %d apart; choose another --x, or fewer rows",
				len(p.curves),
				maxCurves,
			)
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

// WritePooled writes the means, or the histogram's counts, as CSV. It returns notes
// on what they leave out.
func (d *Data) WritePooled(w io.Writer) (notes []string, err error) {
	d.collector.panels(&notes)
	rows := d.collector.pooled()
	if rows == nil {
		return nil, fmt.Errorf("a CSV of means %w: %s has no runs to pool; write a .svg or .png", ErrOption,
			d.kind.name)
	}
	for _, row := range rows {
		for i, field := range row {
			if strings.IndexAny(field, "=+-@") == 0 { // which a spreadsheet would take for a formula
				row[i] = "'" + field
			}
		}
	}
	return notes, csv.NewWriter(w).WriteAll(rows)
}

// label makes a stranger's text fit to draw.
func label(s string) string {
	const most = 80
	runes := []rune(text.Clean(s))
	runes = slices.DeleteFunc(runes, func(c rune) bool { return c == 0xfffe || c == 0xffff }) // XML has neither
	if len(runes) > most {
		return string(runes[:most-1]) + "…"
	}
	return string(runes)
}
