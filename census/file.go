package census

import (
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"regexp"
	"strconv"
	"strings"

	"github.com/life-torus/life-torus/internal/format/save"
	"github.com/life-torus/life-torus/internal/sys/atomicfile"
	"github.com/life-torus/life-torus/rule"
)

// A haul is saved as a CSV for people, and as JSON beside it. The JSON is complete,
// and is all that is read back, so a kill between the two loses nothing.
const (
	recordSuffix  = ".json"
	recordVersion = 1
)

type haulRecord struct {
	Version  int        `json:"record_version"`
	Seed     string     `json:"seed"`
	Symmetry string     `json:"symmetry"`
	Rule     string     `json:"rule"`
	Soups    int64      `json:"soups"`
	Shard    int64      `json:"shard"`
	Shards   int64      `json:"shards"`
	Searched int64      `json:"searched"`
	Longest  []Lifespan `json:"longest"`
	Objects  []Object   `json:"objects"`
}

// MarshalJSON writes what life-torus search --stats does.
func (h Haul) MarshalJSON() ([]byte, error) {
	s := h.Search
	return json.Marshal(haulRecord{
		Version: recordVersion, Seed: s.Seed, Symmetry: s.Symmetry, Rule: s.Rule.String(),
		Soups: s.Soups, Shard: s.Shard, Shards: s.Shards, Searched: s.Count(),
		Longest: append([]Lifespan{}, h.Longest...), Objects: append([]Object{}, h.Objects...),
	})
}

// UnmarshalJSON reads what MarshalJSON wrote.
func (h *Haul) UnmarshalJSON(text []byte) error {
	var record haulRecord
	err := json.Unmarshal(text, &record)
	if err != nil || record.Version != recordVersion || record.Objects == nil {
		return fmt.Errorf("it is not the record of a search, version %d", recordVersion)
	}
	r, err := rule.Parse(record.Rule)
	if err != nil {
		return err
	}
	s, _, err := Search{record.Seed, record.Symmetry, r, record.Soups, record.Shard, record.Shards}.checked()
	if err != nil {
		return err
	}
	// Whatever passes here goes into a CSV, and so into spreadsheets.
	code := regexp.MustCompile(`^[A-Za-z]\w*$`)
	for _, o := range record.Objects {
		if !code.MatchString(o.Apgcode) || o.Count < 1 {
			return fmt.Errorf("it counts %d of %q", o.Count, o.Apgcode)
		}
	}
	*h = Haul{Search: s, Objects: tallyOf(record.Objects).objects()}
	h.addLongest(record.Longest...)
	return nil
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
// pipe or device gets the CSV alone.
func (h *Haul) Save(path string) error {
	if atomicfile.Replaceable(path) {
		err := atomicfile.Write(path+recordSuffix, func(w io.Writer) error { return json.NewEncoder(w).Encode(h) })
		if err != nil {
			return err
		}
	}
	file, err := save.Create(path)
	if err != nil {
		return err
	}
	defer file.Abort()
	if err := h.WriteCSV(file); err != nil {
		return err
	}
	return file.Commit()
}

// LoadHaul reads the Haul that was saved at path.
func LoadHaul(path string) (*Haul, error) {
	text, err := os.ReadFile(path + recordSuffix)
	if err != nil {
		return nil, fmt.Errorf("cannot read the record that a search keeps beside %s: %w", path, err)
	}
	h := new(Haul)
	if err := json.Unmarshal(text, h); err != nil {
		return nil, fmt.Errorf("cannot read %s%s: %w", path, recordSuffix, err)
	}
	return h, nil
}

// resume returns the part of s that is at path, or an empty Haul if there is no file.
func resume(s Search, path string) (*Haul, error) {
	fresh := &Haul{Search: s}
	fresh.Search.Soups = 0
	if path == "" {
		return fresh, nil
	}
	if err := atomicfile.Check(path); err != nil || !atomicfile.Replaceable(path) {
		return fresh, err
	}
	if info, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() == 0 {
		return fresh, nil
	}
	const advice = "remove it, or name another file"
	h, err := LoadHaul(path)
	if err != nil {
		return nil, fmt.Errorf("%s exists, and cannot be continued; %s: %w", path, advice, err)
	}
	if err := s.sameAs(h.Search); err != nil {
		return nil, fmt.Errorf("%s holds another search: %w; %s", path, err, advice)
	}
	if h.Search.Count() > s.Count() {
		return nil, fmt.Errorf("%s already holds %d soups, more than the %d asked for; %s",
			path, h.Search.Count(), s.Count(), advice)
	}
	return h, nil
}
