package ensemble

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/sys/atomicfile"
)

// parameters is a Plan as it is kept beside its CSV.
type parameters struct {
	Version     int       `json:"version"`
	Rule        []string  `json:"rule"`
	Size        []string  `json:"size"`
	Density     []float64 `json:"density"`
	Runs        int64     `json:"runs"`
	Seed        uint64    `json:"seed"`
	Generations int64     `json:"generations"`
	Shard       string    `json:"shard"`
	// A plan with any of these has version 2, so that a program that knows nothing of
	// them will not continue it.
	Board  string    `json:"board,omitempty"`
	Update []float64 `json:"update,omitempty"`
	Noise  []float64 `json:"noise,omitempty"`
}

func (p *Plan) parameters() parameters {
	kept := parameters{
		Version: 1, Rule: spell(p.Rules), Size: spell(p.Sizes), Density: p.Densities, Runs: p.Runs, Seed: p.Seed,
		Generations: p.Cap, Shard: p.Shard.String(), Update: p.Updates, Noise: p.Noises,
	}
	if p.Board.Kind != board.Torus {
		kept.Board = p.boardName()
	}
	if kept.Board != "" || p.hasChance() {
		kept.Version = latestVersion
	}
	return kept
}

const latestVersion = 2

func spell[T any](items []T) []string {
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = fmt.Sprint(item)
	}
	return words
}

// flags returns p as a command line would give it, but for --runs.
func (p parameters) flags() []string {
	list := func(flag string, items []string) string {
		if len(items) == 0 {
			return "no " + flag
		}
		return flag + " " + strings.Join(items, ",")
	}
	return []string{
		list("--rule", p.Rule), list("--size", p.Size), list("--density", spell(p.Density)),
		"--board " + cmp.Or(p.Board, "torus"), list("--update", spell(p.Update)), list("--noise", spell(p.Noise)),
		fmt.Sprint("--seed ", p.Seed), fmt.Sprint("-n ", p.Generations), "--shard " + p.Shard,
	}
}

// Continue sends the rows to an ordinary file, and keeps the plan in path.json.
// If the file has rows already, they must be the first of this plan's, and are
// not run again; otherwise it is refused and left as it is.
func (e *Ensemble) Continue(path string) (err error) {
	if err := atomicfile.Check(path + ".json"); err != nil {
		return err
	}
	old, err := readParameters(path)
	if err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	defer func() {
		if err != nil {
			_ = file.Close() // nothing has been written
		}
	}()
	if !atomicfile.Lock(file) {
		return fmt.Errorf("another ensemble is writing %s; give each job or shard a file of its own", path)
	}
	end, err := e.readBack(file, old)
	if err != nil {
		return err
	}
	err = atomicfile.Write(path+".json", func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(e.plan.parameters())
	})
	if err != nil {
		return err
	}
	if err := file.Truncate(end); err != nil {
		return err
	}
	if _, err := file.Seek(end, io.SeekStart); err != nil {
		return err
	}
	e.file = file
	e.out = bufio.NewWriterSize(file, 64<<10)
	if end == 0 {
		e.out.WriteString(e.speller.header)
	}
	return nil
}

// readBack counts the rows that file has as done, and returns where they end. A
// last line without its newline was cut short, and does not count.
func (e *Ensemble) readBack(file *os.File, old *parameters) (end int64, err error) {
	path, in := file.Name(), bufio.NewReaderSize(file, 64<<10)
	if _, err := in.Peek(1); errors.Is(err, io.EOF) {
		return 0, nil
	}
	if err := e.checkParameters(path, old); err != nil {
		return 0, err
	}
	for number := 1; ; number++ {
		line, err := in.ReadSlice('\n')
		last, tooLong := errors.Is(err, io.EOF), errors.Is(err, bufio.ErrBufferFull)
		switch {
		case last && (number > 1 || strings.HasPrefix(e.speller.header, string(line))):
			return end, nil
		case tooLong && len(bytes.Trim(line, "\x00")) < longestLine && onlyZeros(in):
			return end, nil
		case err != nil && !last && !tooLong:
			return 0, err
		case number == 1 && string(line) == e.speller.header:
		case number == 1 || !e.readRow(line):
			return 0, fmt.Errorf("%s: line %d is not as this ensemble writes it, so it cannot be continued; "+
				"if the file has been edited or saved by a spreadsheet, remove it or choose another -o", path, number)
		}
		end += int64(len(line))
	}
}

// onlyZeros reads the rest of a file, which a power cut can leave as zeros.
func onlyZeros(in *bufio.Reader) bool {
	for {
		if c, err := in.ReadByte(); c != 0 || err != nil {
			return errors.Is(err, io.EOF)
		}
	}
}

func (e *Ensemble) readRow(line []byte) bool {
	r, ok := e.cursor.next()
	if !ok {
		return false
	}
	r.seed = e.plan.seedOf(r)
	if !e.speller.parse(line, &r) {
		return false
	}
	e.summary.add(r)
	e.ended.Add(1)
	return true
}

// readParameters returns those that are kept beside path, or nil if there are none.
// Any other file there is an error, since Continue would replace it.
func readParameters(path string) (*parameters, error) {
	text, err := os.ReadFile(path + ".json")
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(text) == 0 {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	old := new(parameters)
	if json.Unmarshal(text, old) != nil || old.Version < 1 || old.Shard == "" {
		return nil, fmt.Errorf("%s.json does not hold an ensemble's parameters; remove it or choose another -o", path)
	}
	return old, nil
}

// checkParameters returns an error unless a file made with old can be continued.
func (e *Ensemble) checkParameters(path string, old *parameters) error {
	if old == nil {
		return fmt.Errorf("%s exists, but not %[1]s.json, which would say what parameters it was made with; "+
			"remove it or choose another -o", path)
	}
	if old.Version > latestVersion {
		return fmt.Errorf("%s.json is not from this version of life-torus, so %[1]s cannot be continued; "+
			"choose another -o", path)
	}
	now := e.plan.parameters()
	was := slices.DeleteFunc(old.flags(), func(flag string) bool { return slices.Contains(now.flags(), flag) })
	if old.Runs > now.Runs {
		was = append(was, fmt.Sprint("--runs ", old.Runs))
	}
	if len(was) > 0 {
		return fmt.Errorf("%s was made with other parameters (%s); use those to continue it, or choose another -o",
			path, strings.Join(was, " "))
	}
	return nil
}
