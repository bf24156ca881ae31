package bench

import (
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strconv"
	"text/tabwriter"
)

func (p Plan) scaling() string {
	if p.Weak {
		return "weak"
	}
	return "strong"
}

// WriteTable writes each team's median speed, for people.
func (p Plan) WriteTable(w io.Writer, results [][]Series) error {
	fmt.Fprintf(w, "%s scaling, %s kernel, median of %d\n\n",
		p.scaling(), results[0][0].Timings[0].Kernel, p.Repeats)
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', tabwriter.AlignRight)
	several := slices.ContainsFunc(p.Teams, func(t Team) bool { return t.Processes > 1 })
	processes := func(cell string) string {
		if several {
			return cell + "\t"
		}
		return ""
	}
	fmt.Fprintf(table, "board\t%sworkers\tgenerations\tseconds\tGcell/s\tspeed-up\tefficiency\twaiting\t\n",
		processes("processes"))
	for _, series := range results {
		first := series[0]
		for _, s := range series {
			b, seconds := s.Trial.Board(), s.medianSeconds()
			speedUp := s.rate(seconds) / first.rate(first.medianSeconds())
			fmt.Fprintf(table, "%dx%d\t%s%d\t%d\t", b.Width, b.Height,
				processes(strconv.Itoa(s.Trial.Processes)), s.Timings[0].Workers, s.Trial.Generations)
			fmt.Fprintf(table, "%.3f\t%.1f\t%.2f\t%.0f%%\t%.0f%%\t\n",
				seconds, s.rate(seconds), speedUp, 100*speedUp*first.used()/s.used(), 100*s.medianWaiting())
		}
	}
	return table.Flush()
}

// used returns the workers that took part, in all processes.
func (s Series) used() float64 { return float64(s.Trial.Processes * s.Timings[0].Workers) }

// WriteCSV writes a row for each repeat.
func (p Plan) WriteCSV(w io.Writer, results [][]Series) error {
	rows := [][]string{{
		"scaling", "size", "width", "height", "processes", "workers", "kernel", "repeat",
		"generations", "seconds", "gcells_per_second", "waiting",
	}}
	for i, series := range results {
		for _, s := range series {
			for repeat, t := range s.Timings {
				rows = append(rows, []string{
					p.scaling(), p.Sizes[i].String(),
					strconv.Itoa(s.Trial.Width), strconv.FormatInt(s.Trial.Board().Height, 10),
					strconv.Itoa(s.Trial.Processes), strconv.Itoa(t.Workers), t.Kernel, strconv.Itoa(repeat + 1),
					strconv.FormatInt(s.Trial.Generations, 10),
					strconv.FormatFloat(t.Seconds, 'g', 6, 64), strconv.FormatFloat(s.rate(t.Seconds), 'g', 6, 64),
					strconv.FormatFloat(t.Waiting, 'g', 3, 64),
				})
			}
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
}
