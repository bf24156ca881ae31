package ensemble

import (
	"bytes"
	"strconv"
)

const header = "rule,width,height,initial_density,run,seed,generation,population,final_density,settled_at,period\n"

// row is one run.
type row struct {
	combination int
	run         int64
	seed        uint64
	outcome
}

// outcome is how a run ended. period is 0 if it met the cap.
type outcome struct{ generation, population, period int64 }

func (o outcome) settledAt() int64 { return o.generation - o.period }

func (o outcome) density(size Size) float64 {
	return float64(o.population) / (float64(size.Width) * float64(size.Height))
}

// speller spells a plan's rows as CSV.
type speller struct {
	plan     *Plan
	prefixes []string // the columns that each combination fixes
}

func newSpeller(p *Plan) speller {
	prefixes := make([]string, p.combinations())
	for i := range prefixes {
		r, size, density := p.combination(i)
		prefixes[i] = r.String() + "," + strconv.Itoa(size.Width) + "," + strconv.Itoa(size.Height) + "," + formatFloat(density) + ","
	}
	return speller{p, prefixes}
}

func (s speller) append(line []byte, r row) []byte {
	_, size, _ := s.plan.combination(r.combination)
	line = append(line, s.prefixes[r.combination]...)
	for _, n := range [...]int64{r.run, int64(r.seed), r.generation, r.population} {
		line = append(strconv.AppendInt(line, n, 10), ',')
	}
	line = strconv.AppendFloat(line, r.density(size), 'f', -1, 64)
	if r.period == 0 {
		return append(line, ",,\n"...)
	}
	line = strconv.AppendInt(append(line, ','), r.settledAt(), 10)
	line = strconv.AppendInt(append(line, ','), r.period, 10)
	return append(line, '\n')
}

// parse fills in r's outcome from line, and reports whether line is exactly what
// append would make of it.
func (s speller) parse(line []byte, r *row) bool {
	fields := bytes.Split(bytes.TrimSuffix(line, []byte("\n")), []byte(","))
	if len(fields) != 11 {
		return false
	}
	number := func(field []byte) int64 {
		n, _ := strconv.ParseUint(string(field), 10, 63) // what is no number is spelt back differently
		return int64(n)
	}
	r.outcome = outcome{generation: number(fields[6]), population: number(fields[7]), period: number(fields[10])}
	possible := r.period <= r.generation && (r.generation == s.plan.Cap || (r.period > 0 && r.generation < s.plan.Cap))
	return possible && bytes.Equal(line, s.append(make([]byte, 0, 128), *r))
}
