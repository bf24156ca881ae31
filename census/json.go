package census

import "encoding/json"

// MarshalJSON writes what life-torus identify --stats does, but for its key file.
func (id Identity) MarshalJSON() ([]byte, error) {
	type bounds struct {
		X      int64 `json:"x"`
		Y      int64 `json:"y"`
		Width  int64 `json:"width"`
		Height int64 `json:"height"`
	}
	repeats, measured := id.Period > 0, id.MaxPopulation > 0
	r := id.Bounds
	return json.Marshal(struct {
		Kind          Kind     `json:"kind"`
		Becomes       *string  `json:"becomes"`
		Generation    int64    `json:"generation"`
		Period        *int64   `json:"period"`
		DX            *int64   `json:"dx"`
		DY            *int64   `json:"dy"`
		Speed         *string  `json:"speed"`
		Direction     *string  `json:"direction"`
		Apgcode       *string  `json:"apgcode"`
		Name          *string  `json:"name"`
		MinPopulation *int64   `json:"min_population"`
		MaxPopulation *int64   `json:"max_population"`
		Heat          *float64 `json:"heat"`
		Bounds        *bounds  `json:"bounds"`
	}{
		id.Kind, textOrNull(string(id.Becomes)), id.Generation,
		orNull(id.Period, repeats), orNull(id.DX, repeats), orNull(id.DY, repeats),
		textOrNull(id.Speed), textOrNull(id.Direction), textOrNull(id.Apgcode), textOrNull(id.Name),
		orNull(id.MinPopulation, measured), orNull(id.MaxPopulation, measured), orNull(id.Heat, measured),
		orNull(bounds{r.MinX, r.MinY, r.Width(), r.Height()}, measured),
	})
}

// MarshalJSON writes what life-torus census --stats does.
func (c Census) MarshalJSON() ([]byte, error) {
	return json.Marshal(struct {
		Lifespan   *int64         `json:"lifespan"`
		Settled    bool           `json:"settled"`
		Generation int64          `json:"generation"`
		Population int64          `json:"population"`
		Objects    []objectRecord `json:"objects"`
		Unnamed    int64          `json:"unnamed_cells"`
		Growth     *string        `json:"growth"`
	}{
		orNull(c.Generation, c.Settled), c.Settled, c.Generation, c.Population,
		recordsOf(c.Objects), c.Unnamed, textOrNull(c.Growth),
	})
}

type haulRecord struct {
	Version  int            `json:"record_version,omitempty"` // in a file
	Seed     string         `json:"seed"`
	Symmetry string         `json:"symmetry"`
	Rule     string         `json:"rule"`
	Soups    int64          `json:"soups"`
	Shard    int64          `json:"shard"`
	Shards   int64          `json:"shards"`
	Searched int64          `json:"searched"`
	Longest  []Lifespan     `json:"longest"`
	Objects  []objectRecord `json:"objects"`
}

// MarshalJSON writes what life-torus search --stats does.
func (h Haul) MarshalJSON() ([]byte, error) { return json.Marshal(recordOf(&h, 0)) }

func recordOf(h *Haul, version int) haulRecord {
	s := h.Search
	return haulRecord{
		Version: version, Seed: s.Seed, Symmetry: s.Symmetry, Rule: s.Rule.String(),
		Soups: s.Soups, Shard: s.Shard, Shards: s.Shards, Searched: s.Count(),
		Longest: append([]Lifespan{}, h.Longest...), Objects: recordsOf(h.Objects),
	}
}

type objectRecord struct {
	Apgcode string  `json:"apgcode"`
	Name    *string `json:"name"`
	Count   int64   `json:"count"`
	Samples []int64 `json:"samples,omitempty"`
}

func recordsOf(objects []Object) []objectRecord {
	records := make([]objectRecord, len(objects))
	for i, o := range objects {
		records[i] = objectRecord{o.Apgcode, textOrNull(o.Name), o.Count, o.Samples}
	}
	return records
}

// orNull returns what JSON writes as null unless ok.
func orNull[T any](value T, ok bool) *T {
	if !ok {
		return nil
	}
	return &value
}

func textOrNull(text string) *string { return orNull(text, text != "") }
