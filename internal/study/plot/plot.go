// Package plot draws the CSV files that life-torus writes: series, ensembles and
// benchmarks, and the timings of other programs. Each is recognised by its header
// and boiled down to curves, which gonum/plot then draws.
package plot

import (
	"cmp"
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

// OptionError is about an option that does not suit the files.
type OptionError struct {
	Option string // x, y, histogram or log; empty for WritePooled
	Value  string
	Why    string
}

func (e OptionError) Error() string {
	return strings.TrimSpace(e.Option+" "+e.Value) + " cannot apply: " + e.Why
}

// kind is a kind of file.
type kind struct {
	name       string
	columns    []string // those that its header must have
	xs, ys     []string // what its axes can show
	histograms []string
	// rowBytes is the most memory that pooling takes for a row, besides the row itself.
	rowBytes float64
	start    func(Options) collector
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

const benchmark = "a benchmark"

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
		rowBytes:   128,
		start:      newEnsemble,
	},
	{
		name: "an ensemble's series",
		columns: []string{
			"rule", "width", "height", "initial_density", "seed", "shard", "shards",
			"generation", "runs", "mean_density", "standard_error",
		},
		xs:       []string{"generation"},
		ys:       []string{"mean_density"},
		rowBytes: 256,
		start:    newMeanSeries,
	},
	{
		name:    "a series",
		columns: []string{"generation", "population", "density"},
		xs:      []string{"generation"},
		ys:      []string{"density", "population", "births", "deaths", "activity"},
		start:   newSeries,
	},
	{
		name:     benchmark,
		columns:  []string{"workers", "seconds"},
		xs:       []string{"workers"},
		ys:       []string{"gcells_per_second", "seconds", "speedup", "efficiency", "waiting"},
		rowBytes: 256,
		start:    newBench,
	},
}

func kindOf(header []string) *kind {
	for i, k := range kinds {
		if hasAll(header, k.columns) {
			return &kinds[i]
		}
	}
	return nil
}

func hasAll(header, columns []string) bool {
	return !slices.ContainsFunc(columns, func(column string) bool { return !slices.Contains(header, column) })
}

// Data is the files of one picture.
type Data struct {
	opts      Options
	kind      *kind
	first     string
	collector collector
	rows      int // in all files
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
		err := cmp.Or(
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
	t.rows = d.rows
	d.collector.read(name, t)
	d.rows = t.rows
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
		return OptionError{axis, column, k.name + " has none"}
	}
	return OptionError{axis, column, fmt.Sprintf("for %s, choose from %s", k.name, strings.Join(columns, ", "))}
}

// Figure returns the picture of at least one file, and notes on what it leaves out.
func (d *Data) Figure() (*Figure, []string, error) {
	var notes []string
	f, hidden := &Figure{title: label(d.opts.Title)}, 0
	for _, p := range d.collector.panels(&notes) {
		if p.names != nil && d.opts.LogX && !d.opts.LogY {
			return nil, nil, OptionError{"log", "x", "the x axis shows names"}
		}
		p.logX = d.opts.LogX && p.names == nil
		p.logY = d.opts.LogY
		hidden += p.prune()
		if len(p.curves) > 0 {
			f.panels = append(f.panels, p)
		}
		if len(p.curves) > maxCurves {
			return nil, nil, fmt.Errorf("that makes %d curves, and a picture can tell %d apart; "+
				"choose another x axis, or fewer rows", len(p.curves), maxCurves)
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
		return nil, OptionError{Value: "a CSV of means", Why: d.kind.name + " has no runs to pool; write a .svg or .png"}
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
