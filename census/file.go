package census

import (
	"cmp"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"regexp"
	"strconv"
	"strings"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/internal/save"
	"github.com/life-torus/life-torus/internal/sys/atomicfile"
	"github.com/life-torus/life-torus/internal/sys/interrupt"
	"github.com/life-torus/life-torus/internal/sys/workfile"
)

// A haul is saved as a CSV for people, and as JSON beside it. The JSON is complete,
// and is all that is read back, so a kill between the two loses nothing.
const recordVersion = 1

// parseRecord reads what Save wrote.
func parseRecord(text []byte) (*Haul, error) {
	var record haulRecord
	err := json.Unmarshal(text, &record)
	if err != nil || record.Version != recordVersion || record.Objects == nil {
		return nil, fmt.Errorf("it is not the record of a search, version %d", recordVersion)
	}
	s := record.search()
	if s != (Search{Symmetry: givenSymmetry, Rule: s.Rule, Soups: s.Soups, Shards: 1}) {
		if s, _, err = s.checked(); err != nil {
			return nil, err
		}
	}
	// Whatever passes here goes into a CSV, and so into spreadsheets.
	code := regexp.MustCompile(`^[A-Za-z]\w*$`)
	counts := tally{}
	for _, o := range record.Objects {
		if !code.MatchString(o.Apgcode) || o.Count < 1 {
			return nil, fmt.Errorf("it counts %d of %q", o.Count, o.Apgcode)
		}
		counts.add(o.Apgcode, o.Count, o.Samples...)
	}
	return &Haul{Search: s, Objects: counts.objects(), Longest: longestOf(record.Longest)}, nil
}

// WriteCSV writes the columns apgcode, name, count and samples, the last being the
// numbers of soups, parted by blanks.
func (h *Haul) WriteCSV(w io.Writer) error {
	rows := [][]string{{"apgcode", "name", "count", "samples"}}
	for _, o := range h.Objects {
		samples := strings.Trim(fmt.Sprint(o.Samples), "[]")
		rows = append(rows, []string{o.Apgcode, o.Name, strconv.FormatInt(o.Count, 10), samples})
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// Save writes h's CSV to path, and beside it, as path.json, what LoadHaul reads.
// Each file is replaced in one step, and a path that ends in .gz is compressed. A
// pipe or device gets the CSV alone. A path.json that is not a search's is an error,
// and so is a path that a search is writing.
func (h *Haul) Save(path string) error {
	unlock, err := workfile.Lock(path)
	if err != nil {
		return err
	}
	defer unlock()
	if atomicfile.Replaceable(path) {
		if _, err := workfile.ReadRecord(path, parseRecord); err != nil {
			return err
		}
	}
	return h.write(path)
}

// write writes the CSV even if the record fails.
func (h *Haul) write(path string) error {
	var unrecorded error
	if atomicfile.Replaceable(path) {
		unrecorded = workfile.WriteRecord(path, recordOf(h, recordVersion))
	}
	file, err := save.Create(path)
	if err != nil {
		return err
	}
	defer file.Abort()
	if err := h.WriteCSV(file); err != nil {
		return err
	}
	return cmp.Or(file.Commit(), unrecorded)
}

// haulFile is where a search that is under way saves its Haul.
type haulFile struct {
	path     string // empty for nowhere
	progress *life.Progress
	spare    workfile.Spare
	failure  error // of the last update
}

// update saves h at the path, or else in a spare file.
func (f *haulFile) update(h *Haul) {
	if f.path == "" {
		return
	}
	err := h.write(f.path)
	f.spare.Recorded = true
	if err == nil || interrupt.ClosedPipe(err) {
		f.spare.Remove()
		f.failure = err
		return
	}
	if f.spare.Write(f.path, nil, h.write) {
		err = fmt.Errorf("%w; the search is kept as %s", err, f.spare.Path)
	}
	if f.failure == nil {
		f.progress.Note(err.Error())
	}
	f.failure = err
}

// updateMidway is update, unless the path is a pipe or device, which takes only the last.
func (f *haulFile) updateMidway(h *Haul) {
	if atomicfile.Replaceable(f.path) {
		f.update(h)
	}
}

// explain adds to the error that stopped a search why its file is not up to date, if it is not.
func (f *haulFile) explain(stop error) error {
	if f.failure == nil {
		return stop
	}
	return errors.Join(stop, f.failure)
}

// LoadHaul reads the Haul that was saved at path.
func LoadHaul(path string) (*Haul, error) {
	h, err := workfile.ReadRecord(path, parseRecord)
	if occupied, ok := errors.AsType[workfile.OccupiedError](err); ok {
		return nil, occupied.Err // nothing was to be written there
	}
	if err == nil && h == nil {
		err = fmt.Errorf("cannot read %s%s, the record that a search keeps beside %[1]s: %[3]w",
			path, workfile.RecordSuffix, fs.ErrNotExist)
	}
	return h, err
}

// resume returns the part of s that is at path, or an empty Haul if there is none.
func resume(s Search, path string) (*Haul, error) {
	fresh := &Haul{Search: s}
	fresh.Search.Soups = 0
	if path == "" {
		return fresh, nil
	}
	if !atomicfile.Replaceable(path) {
		return fresh, atomicfile.Check(path)
	}
	h, err := workfile.Earlier(path, parseRecord)
	if h == nil {
		return fresh, err
	}
	if err := workfile.Match(path, "search", h.Search.traits(), s.traits()); err != nil {
		return nil, err
	}
	if h.Search.Count() > s.Count() {
		return nil, workfile.Occupiedf("%s already holds %d soups, more than the %d asked for",
			path, h.Search.Count(), s.Count())
	}
	return h, nil
}
